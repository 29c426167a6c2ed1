<?xml version="1.0" encoding="UTF-8"?>
<testsuite xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance" xsi:noNamespaceSchemaLocation="https://maven.apache.org/surefire/maven-surefire-plugin/xsd/surefire-test-report.xsd" name="shop.CartTest" time="0.081" tests="6" errors="0" skipped="1" failures="3">
  <properties>
    <property name="java.specification.version" value="17"/>
  </properties>
  <testcase name="adds" classname="shop.CartTest" time="0.026"/>
  <testcase name="draws" classname="shop.CartTest" time="0">
    <skipped message="needs a GPU"/>
  </testcase>
  <testcase name="flaky" classname="shop.CartTest" time="0.019">
    <flakyFailure message="first try" type="java.lang.AssertionError">
      <stackTrace>java.lang.AssertionError: first try
	at shop.CartTest.flaky(CartTest.java:8)
</stackTrace>
    </flakyFailure>
  </testcase>
  <testcase name="wrong" classname="shop.CartTest" time="0">
    <failure message="wrong total" type="java.lang.AssertionError">java.lang.AssertionError: wrong total
	at shop.CartTest.wrong(CartTest.java:9)
</failure>
    <rerunFailure message="wrong total" type="java.lang.AssertionError">
      <stackTrace>java.lang.AssertionError: wrong total
	at shop.CartTest.wrong(CartTest.java:9)
</stackTrace>
    </rerunFailure>
  </testcase>
</testsuite>
