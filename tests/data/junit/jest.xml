<?xml version="1.0" encoding="UTF-8"?>
<testsuites name="jest tests" tests="5" failures="1" errors="0" time="0.854">
  <testsuite name="cart" errors="0" failures="1" skipped="1" timestamp="2026-12-27T12:19:19" time="0.806" tests="5">
    <testcase classname="cart adds" name="cart adds" time="0.034">
    </testcase>
    <testcase classname="cart loads" name="cart loads" time="0.006">
    </testcase>
    <testcase classname="cart loads" name="cart loads" time="0.041">
    </testcase>
    <testcase classname="cart breaks" name="cart breaks" time="0.009">
      <failure>Error: expect(received).toBe(expected) // Object.is equality

Expected: 2
Received: 1</failure>
    </testcase>
    <testcase classname="cart pays" name="cart pays" time="0">
      <skipped/>
    </testcase>
  </testsuite>
</testsuites>
