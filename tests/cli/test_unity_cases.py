# SPDX-License-Identifier: GPL-3.0-or-later
"""Which of Unity's results are one benchmark, what its parameters are, and which samples count."""

import json

import pytest
from rows import check, notes, refusal, show

CASE = "Game.Sort(Game.Case)"
CATEGORY = '<properties><property name="Category" value="Performance"/></properties>'


def group(samples, name="Time", unit=0):
    return {"Name": name, "Unit": unit, "Samples": samples}


def result(name, *groups):
    return {"Name": name, "SampleGroups": groups}


def timed(name, level):
    return result(name, group([level * (1 + step / 1000) for step in range(-5, 6)]))


def marker(test):
    return f"##performancetestresult2:{json.dumps(test)}\n"


def run_info(date):
    return f'##performancetestruninfo2:{json.dumps({"TestSuite": "Editmode", "Date": date, "Results": []})}\n'


def case(name, content, outcome="Passed"):
    return f'<test-case fullname="{name}" result="{outcome}">{content}</test-case>'


def as_json(tests):
    return {"TestSuite": "Editmode", "Results": tests}


def as_xml(tests, *more):
    cases = [case(test["Name"], f"<output>{marker(test)}</output>") for test in tests]
    return f"<test-run>{''.join([*cases, *more])}</test-run>"


def as_log(tests, date=1):
    return marker(tests[0]) + run_info(date) + "".join(map(marker, tests[1:]))


def as_bare_log(tests):
    return "".join(map(marker, tests))


def as_metrics(tests):
    return [{"test": test["Name"], "sampleGroup": "Time", "unit": "ns", "median": test["SampleGroups"][0]["Samples"][5]}
            for test in tests]


LAYOUTS = [as_json, as_xml, as_log, as_bare_log]


def compare(tare, before, after):
    return tare.report("compare", tare.write("before", before), tare.write("after", after))["rows"]


@pytest.mark.parametrize("layout", [*LAYOUTS, as_metrics])
def test_cases_of_one_name_are_a_row_each(tare, layout):
    rows = compare(tare, *(layout([timed(CASE, level) for level in levels]) for levels in ([1, 10, 99], [1, 15, 99])))
    assert {row["parameters"]["occurrence"]: (row["baseline"]["median"], row["candidate"]["median"])
            for row in rows} == {"1 of 3": (1, 1), "2 of 3": (10, 15), "3 of 3": (99, 99)}
    assert {row["candidate"]["runs"] for row in rows} == {1}


@pytest.mark.parametrize("left", [[10], [10, 99]])
def test_a_case_that_goes_does_not_shift_the_others(tare, left):
    rows = compare(tare, *(as_json([timed("Other", 1), *(timed("Named", level) for level in levels)])
                           for levels in ([1, 10, 99], left)))
    assert {row["verdict"] for row in rows if row["name"] != "Other"} == {"added", "removed"}


@pytest.mark.parametrize("join", [
    lambda runs: [as_json(tests) for tests in runs],
    lambda runs: "".join(as_log(tests, date) for date, tests in enumerate(runs)),
    lambda runs: "".join(run_info(date) + as_bare_log(tests) for date, tests in enumerate(runs)),
    lambda runs: "".join("Initialize engine version: 6000.0\n" + as_bare_log(tests) for tests in runs),
    lambda runs: "".join(map(as_bare_log, runs)),
])
def test_cases_pool_over_the_runs_of_a_file(tare, join):
    runs = [[timed(CASE, 10 + drift), timed(CASE, 50 + drift), timed("Other", 90 + drift)] for drift in (-1, 0, 1)]
    rows = show(tare, tare.write("runs", join(runs))).values()
    assert sorted((round(row["candidate"]["mean"]), row["candidate"]["runs"]) for row in rows) == [
        (10, 3), (50, 3), (90, 3)]


def test_a_log_without_run_information_says_how_it_was_split(tare):
    assert "another run" in notes(tare, tare.write("a.log", as_bare_log([timed("A", 1), timed("A", 2)])))
    assert len(show(tare, tare.write("b.log", as_log([timed("A", 1), timed("A", 2)])))) == 2


def test_calibrated_records_of_one_name(tare, data):
    record = json.loads("{" + (data / "unity-output/player.log").read_text().splitlines()[2].split("{", 1)[1])
    text = "".join(f"MAP_GET 8 True {json.dumps({**record, 'Seed': seed})}\n" for seed in (1, 2))
    rows = tare.report("compare", tare.write("a.log", text))["rows"]
    shared = {"name": "MAP_GET", "arg1": "8", "arg2": "True"}
    assert {row["name"]: row["parameters"] for row in rows} == {
        "MAP_GET 8 True": {**shared, "occurrence": "1 of 2"}, "MAP_GET 8 True (2)": {**shared, "occurrence": "2 of 2"}}


def test_groups_of_one_name_are_a_metric_each(tare):
    test = result("A", group([1, 3]), group([7, 0, 0], "Time.GC()", 8), group([20]), group([7, 2], "Time.GC()", 8))
    rows = show(tare, tare.write("a.json", as_json([test])))
    assert {metric: (row["candidate"]["runs"], row["candidate"]["mean"]) for (_, metric), row in rows.items()} == {
        "Time [1 of 2]": (1, 2), "Time [2 of 2]": (1, 20), "Time.GC() [1 of 2]": (1, 0), "Time.GC() [2 of 2]": (1, 2)}


def test_arguments_are_parameters(tare):
    expected = {
        "S.Sort(100,Quick)": {"name": "S.Sort", "arg1": "100", "arg2": "Quick"},
        'S(8).Sort("a,\\")",[1, 2],(3, 4))': {"name": "S.Sort", "arg1": "8", "arg2": 'a,\\")', "arg3": "[1, 2]",
                                              "arg4": "(3, 4)"},
        "S.Split(',')": {"name": "S.Split", "arg1": ","},
        "S.Load (cold) scene": {},
        'S.Cut("a': {},
    }
    rows = show(tare, tare.write("a.json", as_json([timed(name, 1) for name in expected])))
    assert {name: row["parameters"] for (name, _), row in rows.items()} == expected


@pytest.mark.parametrize("layout", LAYOUTS)
def test_allocations_of_warm_ups_are_left_out(tare, layout):
    test = result("A", group([9, 9, 1, 2, 3], "Load.GC()", 8), group([5, 5, 5], "Load"), group([4] * 4, "Own.GC()", 8))
    rows = show(tare, tare.write("a", layout([test])))
    check(rows["A", "Load.GC()"], samples=3, mean=2)
    check(rows["A", "Own.GC()"], samples=4)


@pytest.mark.parametrize("outcome, output", [
    ("Skipped", ""), ("Inconclusive", ""), ("Skipped", f"<output>{marker(result('B'))}</output>"),
])
def test_ignored_test_is_skipped_with_its_reason(tare, outcome, output):
    ignored = case("B", f"<reason><message> Needs a GPU </message></reason>{output}", outcome)
    rows = compare(tare, as_xml([timed("A", 1), timed("B", 1)]), as_xml([timed("A", 1)], ignored))
    [row] = [row for row in rows if row["name"] == "B"]
    assert row["verdict"] == "removed"
    assert [series.get("skip_reason") for series in json.loads(tare.run("export", "after").stdout)["series"]] == [
        None, "Needs a GPU"]


def test_ignored_ordinary_tests_are_no_benchmarks(tare):
    cases = [f"<test-suite>{CATEGORY}{case('Cases(1)', '', 'Skipped')}</test-suite>", case("Unit", "", "Skipped"),
             case("Marked", CATEGORY, "Skipped"), case("Later", "", "Skipped")]
    assert {name for name, _ in show(tare, tare.write("a.xml", as_xml([], *cases)))} == {"Cases(1)", "Marked"}
    assert "without performance" in refusal(tare, tare.write("b.xml", as_xml([], cases[1], case("Passes", ""))))
