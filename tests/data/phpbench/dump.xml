<?xml version="1.0"?>
<phpbench xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance" version="1.4.1">
  <suite tag="" context="" date="2025-03-01T10:00:00+00:00" config-path="phpbench.json" uuid="134ff0d1">
    <env>
      <uname>
        <value name="os" type="string">Linux</value>
        <value name="version" type="string">#1 SMP</value>
        <value name="machine" type="string">x86_64</value>
      </uname>
      <php>
        <value name="version" type="string">8.3.6</value>
      </php>
    </env>
    <benchmark class="\Shop\Bench\HashBench">
      <subject name="benchMd5">
        <executor name="remote">
          <parameter name="executor" value="remote" type="string"/>
        </executor>
        <variant sleep="0" output-time-unit="milliseconds" output-time-precision="" output-mode="throughput" revs="1000" warmup="2" retry-threshold="">
          <parameter-set name="small">
            <parameter name="size" value="10" type="integer"/>
            <parameter name="options" type="collection">
              <parameter name="raw" value="1" type="boolean"/>
            </parameter>
          </parameter-set>
          <iteration time-net="250" time-revs="1000" time-avg="0.25" mem-peak="700000" mem-real="2097152" mem-final="650000" comp-z-value="-0.98" comp-deviation="-7.41"/>
          <iteration time-net="300" time-revs="1000" time-avg="0.3" mem-peak="700000" mem-real="2097152" mem-final="650000" comp-z-value="1.39" comp-deviation="11.11"/>
          <iteration time-net="260" time-revs="1000" time-avg="0.26" mem-peak="700000" mem-real="2097152" mem-final="650000" comp-z-value="-0.46" comp-deviation="-3.7"/>
          <stats max="0.3" mean="0.27" min="0.25" mode="0.256" rstdev="8.0" stdev="0.0216" sum="0.81" variance="0.000467"/>
        </variant>
        <variant sleep="0" output-time-unit="milliseconds" output-time-precision="" output-mode="throughput" revs="1000" warmup="2" retry-threshold="">
          <parameter-set name="huge">
            <parameter name="size" value="1000000000" type="integer"/>
          </parameter-set>
          <errors>
            <error exception-class="RuntimeException" code="0" file="HashBench.php" line="12">Out of memory</error>
          </errors>
        </variant>
      </subject>
      <subject name="benchCrc">
        <executor name="local"/>
        <variant sleep="0" output-time-unit="microseconds" output-time-precision="" output-mode="time" revs="10" warmup="0" retry-threshold="">
          <parameter-set name="0"/>
          <failures>
            <failure>mode(variant.time.avg) &lt; 1 microsecond</failure>
          </failures>
          <iteration time-net="40" time-revs="10" time-avg="4" comp-z-value="-1" comp-deviation="-20"/>
          <iteration time-net="60" time-revs="10" time-avg="6" comp-z-value="1" comp-deviation="20"/>
          <stats max="6" mean="5" min="4" mode="5" rstdev="20" stdev="1" sum="10" variance="1"/>
        </variant>
      </subject>
    </benchmark>
    <result key="time" class="PhpBench\Model\Result\TimeResult"/>
    <result key="mem" class="PhpBench\Model\Result\MemoryResult"/>
    <result key="comp" class="PhpBench\Model\Result\ComputedResult"/>
  </suite>
</phpbench>
