<?xml version="1.0" encoding="UTF-8"?>
<testsuite name="shop.CartTest" tests="5" skipped="1" failures="1" errors="0" timestamp="2024-05-01T10:00:00" hostname="box" time="1.9">
  <properties/>
  <testcase name="flaky()" classname="shop.CartTest" time="1.5">
    <failure message="java.lang.AssertionError: first try" type="java.lang.AssertionError">java.lang.AssertionError: first try
</failure>
  </testcase>
  <testcase name="[1] 10" classname="shop.CartTest" time="0.01"/>
  <testcase name="[1] 10" classname="shop.CartTest" time="0.25"/>
  <testcase name="draws()" classname="shop.CartTest" time="0.0">
    <skipped/>
  </testcase>
  <testcase name="flaky()" classname="shop.CartTest" time="0.12"/>
  <system-out><![CDATA[{"level": "info", "message": "started"}
[main] INFO <ready>
]]></system-out>
  <system-err><![CDATA[]]></system-err>
</testsuite>
