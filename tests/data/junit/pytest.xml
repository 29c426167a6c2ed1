<?xml version="1.0" encoding="utf-8"?><testsuites><testsuite name="pytest" errors="0" failures="1" skipped="2" tests="6" time="0.086" timestamp="2026-12-27T12:19:17.717520" hostname="box"><testcase classname="test_shop" name="test_sort[10]" time="0.011" /><testcase classname="test_shop" name="test_sort[30]" time="0.031" /><testcase classname="test_shop.TestCart" name="test_add" time="0.006" /><testcase classname="test_shop.TestCart" name="test_wrong" time="0.001"><failure message="assert (1 + 1) == 3">self = &lt;test_shop.TestCart object&gt;

    def test_wrong(self):
&gt;       assert 1 + 1 == 3
E       assert (1 + 1) == 3

test_shop.py:16: AssertionError</failure></testcase><testcase classname="test_shop" name="test_draw" time="0.000"><skipped type="pytest.skip" message="needs a GPU">test_shop.py:19: needs a GPU</skipped></testcase><testcase classname="test_shop" name="test_known" time="0.000"><skipped type="pytest.xfail" message="known" /></testcase></testsuite></testsuites>
