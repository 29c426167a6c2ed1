<?xml version="1.0" encoding="UTF-8"?>
<Catch name="catch2">
  <Group name="catch2">
    <TestCase name="Strings" filename="catch2.cc" line="10">
      <Section name="short" filename="catch2.cc" line="12">
        <BenchmarkResults name="fill" samples="20" resamples="1000" iterations="2068" clockResolution="100.511" estimatedDuration="1.98528e+06">
          <!--All values in nano seconds-->
          <mean value="48.5743" lowerBound="47.1156" upperBound="51.7768" ci="0.95"/>
          <standardDeviation value="4.48426" lowerBound="1.1049" upperBound="7.29917" ci="0.95"/>
          <outliers variance="0.385333" lowMild="0" lowSevere="0" highMild="0" highSevere="3"/>
        </BenchmarkResults>
        <OverallResults successes="0" failures="0" expectedFailures="0"/>
      </Section>
      <Section name="long &amp; &lt;large>" filename="catch2.cc" line="16">
        <BenchmarkResults name="fill" samples="20" resamples="1000" iterations="478" clockResolution="100.511" estimatedDuration="2.0076e+06">
          <!--All values in nano seconds-->
          <mean value="222.023" lowerBound="215.461" upperBound="242.092" ci="0.95"/>
          <standardDeviation value="23.7078" lowerBound="10.0582" upperBound="42.1192" ci="0.95"/>
          <outliers variance="0.482871" lowMild="1" lowSevere="0" highMild="0" highSevere="3"/>
        </BenchmarkResults>
        <OverallResults successes="0" failures="0" expectedFailures="0"/>
      </Section>
      <OverallResult success="true"/>
    </TestCase>
    <TestCase name="Devices" filename="catch2.cc" line="22">
      <BenchmarkResults name="open">
        <failed message="no device"/>
      </BenchmarkResults>
      <OverallResult success="true"/>
    </TestCase>
    <OverallResults successes="0" failures="0" expectedFailures="0"/>
    <OverallResultsCases successes="2" failures="0" expectedFailures="0"/>
  </Group>
  <OverallResults successes="0" failures="0" expectedFailures="0"/>
  <OverallResultsCases successes="2" failures="0" expectedFailures="0"/>
</Catch>
