<?xml version="1.0" encoding="utf-8"?>
<test-run result="Failed(Child)" start-time="2026-03-01 10:00:00Z">
  <test-suite name="Suite">
    <output>##performancetestresult2:{"Name":"Suite.Pool","SampleGroups":[{"Name":"Time","Unit":2,"Samples":[1,2,6]}]}</output>
    <test-case fullname="Other.Name" result="Passed">
      <reason><message>Passed with a remark.</message></reason>
      <output><![CDATA[Time Microsecond Median:2000.00
##performancetestresult2:{"Name":"Suite.Pool","SampleGroups":[{"Name":"Time","Unit":2,]]><![CDATA["Samples":[1,2,6]}]}
##performancetestruninfo2:{"TestSuite":"Playmode","Hardware":{"ProcessorType":"Example CPU"},"Results":[]}]]></output>
    </test-case>
    <test-case fullname="Suite.Old" result="Skipped" label="Ignored">
      <output>##performancetestresult:{"TestName":"Suite.Old(\&quot;}&lt;\&quot;)","SampleGroups":[{"Definition":{"Name":"Time","SampleUnit":1},"Samples":[5,7]}]}</output>
    </test-case>
    <test-case fullname="Suite.Measured" result="Failed">
      <failure><message><![CDATA[  Expected: 1  ]]></message></failure>
      <output>##performancetestresult2:{"Name":"Suite.Measured","SampleGroups":[{"Name":"Load","Unit":2,"Samples":[3,4]}]}</output>
    </test-case>
    <test-case fullname="Suite.Threw" result="Failed" label="Error">
      <failure><message>NullReferenceException</message></failure>
      <output>##performancetestresult2:{"Name":"Suite.Threw","SampleGroups":[]}</output>
    </test-case>
    <test-case fullname="Suite.NeverRan" result="Skipped" site="Parent" start-time="0001-01-01 00:00:00Z" />
  </test-suite>
</test-run>
