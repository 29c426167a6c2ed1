# SPDX-License-Identifier: GPL-3.0-or-later
"""Test durations from JUnit XML. All fixtures but Gradle's were recorded from the tool that they are named after."""

import shutil

import pytest
from rows import by_key, check, failures, notes, refusal, show


@pytest.fixture
def junit(data):
    return data / "junit"


def times(tare, path, *options):
    """Returns the median in ms of each test that has one."""
    medians = {name: row["candidate"]["median"] for (name, _), row in show(tare, path, *options).items()}
    return {name: median / 1e6 for name, median in medians.items() if median is not None}


def suite(*cases, name="S"):
    return f'<testsuite name="{name}">{"".join(cases)}</testsuite>'


def case(name, time, content=""):
    return f'<testcase classname="C" name="{name}" time="{time}">{content}</testcase>'


@pytest.mark.parametrize("source, passed, failed", [
    ("pytest.xml", {"test_shop.test_sort[10]": 11, "test_shop.test_sort[30]": 31, "test_shop.TestCart.test_add": 6},
     {"test_shop.TestCart.test_wrong": "assert (1 + 1) == 3"}),
    ("jest.xml", {"cart adds": 34, "cart loads": 6, "cart loads (2)": 41}, {"cart breaks": "toBe(expected)"}),
    ("ctest.xml", {"sleeps": 55.8447}, {"fails": "failed", "missing": "Unable to find executable"}),
    ("gotestsum.xml", {"example.test/shop.TestSort": 20, "example.test/shop.TestSort/size=10": 20,
                       "example.test/shop.TestQuick": 0}, {"example.test/shop.TestWrong": "wrong total"}),
    ("gradle.xml", {"shop.CartTest.[1] 10": 10, "shop.CartTest.[1] 10 (2)": 250, "shop.CartTest.flaky()": 120}, {}),
    ("surefire-reports", {"shop.CartTest.adds": 26, "shop.CartTest.flaky": 19, "shop.StockTest.adds": 57},
     {"shop.CartTest.wrong": "wrong total"}),
])
def test_only_passing_tests_have_times(tare, junit, source, passed, failed):
    assert times(tare, junit / source) == pytest.approx(passed)
    reasons = failures(tare, junit / source)
    assert set(reasons) == set(failed)
    assert all(failed[name] in reasons[name] for name in failed)


def test_a_skipped_test_is_listed_and_is_no_improvement(tare):
    before = tare.write("a.xml", suite(case("t", 2), case("u", 1)))
    after = tare.write("b.xml", suite(case("t", 0, '<skipped message="no GPU"/>'), case("u", 1)))
    assert by_key(tare.report("compare", before, after))["C.t", "Time"]["verdict"] not in ("improvement", "failed")


def test_a_case_of_pytest_is_a_parameter(tare, junit):
    row = show(tare, junit / "pytest.xml")["test_shop.test_sort[30]", "Time"]
    assert row["parameters"] == {"name": "test_shop.test_sort", "arg1": "30", "suite": "pytest"}


@pytest.mark.parametrize("source", ["gradle.xml", "surefire-reports"])
def test_a_rerun_is_noted(tare, junit, source):
    assert "Some attempts at “shop.CartTest.flaky" in notes(tare, junit / source)


def test_a_namesake_does_not_hide_a_failure_of_jest(tare):
    cases = '<testcase classname="t" name="t" time="1"><failure/></testcase><testcase classname="t" name="t" time="2"/>'
    assert list(failures(tare, tare.write("a.xml", suite(cases)))) == ["t"]


def test_repeats_of_go_are_samples_of_one_run(tare, junit):
    check(show(tare, junit / "gotestsum.xml")["example.test/shop.TestSort", "Time"], runs=1, samples=2)


def test_each_report_of_a_class_is_a_run_of_its_tests(tare, junit):
    folder = shutil.copytree(junit / "surefire-reports", tare.project / "reports")
    shutil.copy(folder / "TEST-shop.StockTest.xml", folder / "again.xml")
    rows = show(tare, folder)
    check(rows["shop.CartTest.adds", "Time"], runs=1)
    check(rows["shop.StockTest.adds", "Time"], runs=2)


def test_nested_suites_tell_namesakes_apart(tare):
    nested = [suite(suite(case("t", time), name="inner"), name=name) for name, time in (("A", 1), ("B", 2))]
    both = tare.write("a.xml", suite(*nested, name="/checkout/phpunit.xml"))
    assert times(tare, both) == {"C.t [suite=A/inner]": 1000, "C.t [suite=B/inner]": 2000}
    rows = tare.report("compare", both, tare.write("b.xml", nested[1]))["rows"]
    assert [row["baseline"]["median"] for row in rows if row["baseline"] and row["candidate"]] == [2e9]


def test_a_suite_that_cannot_load_is_a_failure(tare):
    assert "no module" in failures(tare, tare.write("a.xml", suite('<error message="no module"/>')))["S"]


@pytest.mark.parametrize("text, seconds", [("1,234.5", 1234.5), ("0,5", 0.5), ("1.234", 1.234), ("1e-3", 0.001),
                                           ("2.5s", 2.5), ("-3", None), ("", None)])
def test_times_as_writers_spell_them(tare, text, seconds):
    found = times(tare, tare.write("a.xml", suite(case("t", text), case("u", 1))))
    assert found.get("C.t") == (seconds and pytest.approx(seconds * 1000))


def test_an_ambiguous_time_needs_the_decimal_mark(tare):
    path = tare.write("a.xml", suite(case("t", "1,234")))
    assert "--decimal-mark" in refusal(tare, path)
    assert times(tare, path, "--decimal-mark", "comma") == {"C.t": 1234}


@pytest.mark.parametrize("text, cause", [
    (suite("\n", case("t", "soon")), "a.xml:2: The time of this test is not a number"),
    (suite(case("t", 1))[:-5], "ends too early"),
    (suite("<testcase/>"), "has no “name”"),
    ("<testsuites/>", "holds no results"),
    (suite(case("t" * 20000, 1)), "longer than the limit"),
    (suite(case("t", 1) * 200, name="S" * 1000000), "limit of 150 MB"),
], ids=["time", "cut", "nameless", "empty", "long name", "many names"])
def test_refusals(tare, text, cause):
    assert cause in refusal(tare, tare.write("a.xml", text))
