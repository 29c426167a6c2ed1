<?xml version="1.0" encoding="UTF-8"?>
<testsuites tests="10" failures="2" errors="0" time="0.424795">
	<testsuite tests="10" failures="2" time="0.047000" name="example.test/shop" timestamp="2026-12-27T12:19:56Z">
		<properties>
			<property name="go.version" value="go1.26.3 linux/amd64"></property>
		</properties>
		<testcase classname="example.test/shop" name="TestWrong" time="0.000000">
			<failure message="Failed" type="">=== RUN   TestWrong&#xA;    shop_test.go:14: wrong total&#xA;--- FAIL: TestWrong (0.00s)&#xA;</failure>
		</testcase>
		<testcase classname="example.test/shop" name="TestWrong" time="0.000000">
			<failure message="Failed" type="">=== RUN   TestWrong&#xA;    shop_test.go:14: wrong total&#xA;--- FAIL: TestWrong (0.00s)&#xA;</failure>
		</testcase>
		<testcase classname="example.test/shop" name="TestDraw" time="0.000000">
			<skipped message="=== RUN   TestDraw&#xA;    shop_test.go:16: needs a GPU&#xA;--- SKIP: TestDraw (0.00s)&#xA;"></skipped>
		</testcase>
		<testcase classname="example.test/shop" name="TestDraw" time="0.000000">
			<skipped message="=== RUN   TestDraw&#xA;    shop_test.go:16: needs a GPU&#xA;--- SKIP: TestDraw (0.00s)&#xA;"></skipped>
		</testcase>
		<testcase classname="example.test/shop" name="TestSort/size=10" time="0.020000"></testcase>
		<testcase classname="example.test/shop" name="TestSort" time="0.020000"></testcase>
		<testcase classname="example.test/shop" name="TestQuick" time="0.000000"></testcase>
		<testcase classname="example.test/shop" name="TestSort/size=10" time="0.020000"></testcase>
		<testcase classname="example.test/shop" name="TestSort" time="0.020000"></testcase>
		<testcase classname="example.test/shop" name="TestQuick" time="0.000000"></testcase>
	</testsuite>
</testsuites>