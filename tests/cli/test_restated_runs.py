# SPDX-License-Identifier: GPL-3.0-or-later
"""A folder counts a run once, however many of its files state it, and never takes two runs for one."""

import itertools
import json
import statistics

import pytest
from rows import check, failures, notes, show

TIMES = [98.8871, 94.5071, 95.7957, 106.7549, 96.9745, 103.3819]
SAID = "the same run as another file"


def export(kind, times=TIMES, title="Lab.Text-20260601-101500"):
    figures = {"N": len(times), "Min": min(times), "Max": max(times), "Mean": round(statistics.mean(times), 4),
               "StandardDeviation": statistics.stdev(times)}
    benchmark = {"FullName": "Split", "Statistics": figures}
    if kind != "summary":
        figures["OriginalValues"] = times
    if kind == "full":
        benchmark["Measurements"] = [
            {"IterationMode": "Workload", "IterationStage": "Result", "LaunchIndex": 1 + i // 3, "Operations": 1000,
             "Nanoseconds": time * 1000} for i, time in enumerate(times)]
    return {"Title": title, "HostEnvironmentInfo": {}, "Benchmarks": [benchmark]}


@pytest.mark.parametrize("kinds", itertools.permutations(["summary", "brief", "full"]), ids="-".join)
def test_the_richest_export_counts(tare, kinds):
    for number, kind in enumerate(kinds):
        tare.write(f"runs/{number}.json", export(kind))
    tare.write("runs/notes.txt", "Nothing to see\n")
    check(show(tare, "runs")["Split", "Time"], runs=2, samples=6, median=statistics.median(TIMES))
    assert "another file of the folder: 1.json, 2.json." in notes(tare, "runs")
    assert "adding no results: notes.txt." in notes(tare, "runs")


def test_exports_of_two_runs_in_any_order(tare):
    for kind, factor in itertools.product(["brief", "summary"], [1, 2]):
        tare.write(f"runs/{kind}-{factor}.json", export(kind, [time * factor for time in TIMES]))
    check(show(tare, "runs")["Split", "Time"], runs=2, samples=12, mean=statistics.mean(TIMES) * 1.5)


def test_undated_exports_go_by_their_names(tare):
    for name in "Text-report-brief.json", "Text-report-full.json":
        tare.write(f"runs/{name}", export("brief", title="Text"))
    check(show(tare, "runs")["Split", "Time"], runs=1, samples=6)


@pytest.mark.parametrize("first, second", [
    (export("brief"), export("brief", title="Lab.Text-20260601-101501")),
    (export("brief"), export("brief", TIMES[::-1])),
    (export("brief"), export("brief", TIMES[:-1] + [103.4])),
    (export("brief", [5] * 6), export("brief", [5] * 6)),
    (export("brief", title="Text"), export("brief", title="Text")),
], ids=["later", "other order", "one other value", "free of noise", "undated"])
def test_two_runs_stay_two(tare, first, second):
    tare.write("runs/1.json", first)
    tare.write("runs/2.json", second)
    check(show(tare, "runs")["Split", "Time"], runs=2, samples=12)
    assert SAID not in notes(tare, "runs")


def test_saved_and_exported_pytest_results(tare, data):
    content = json.loads((data / "harnesses" / "recorded" / "pytest-benchmark.json").read_text())
    tare.write("runs/exported.json", content)
    for benchmark in content["benchmarks"]:
        del benchmark["stats"]["data"]
    tare.write("runs/0001_saved.json", content)
    for row in show(tare, "runs").values():
        check(row, runs=1, samples=12)


@pytest.mark.parametrize("xml_name", ["0.xml", "2.xml"])
def test_unity_keeps_the_failure_that_only_its_xml_states(tare, xml_name):
    setup = {"Name": "Setup", "SampleGroups": []}
    level = {"Name": "Level", "SampleGroups": [{"Name": "Time", "Unit": 2, "Samples": TIMES}]}
    run = {"TestSuite": "Editmode", "Date": 1780000000000, "Results": []}
    tare.write("runs/1.json", {**run, "Results": [setup, level]})
    tare.write(f"runs/{xml_name}", f"""<test-run>
<test-case fullname="Setup" result="Failed"><failure><message>Scene not found</message></failure><output>
##performancetestresult2:{json.dumps(setup)}
##performancetestruninfo2:{json.dumps(run)}
</output></test-case>
<test-case fullname="Level" result="Passed"><output>
##performancetestresult2:{json.dumps(level)}
</output></test-case></test-run>""")
    check(show(tare, "runs")["Level", "Time"], runs=1, samples=6)
    assert "Scene not found" in failures(tare, "runs")["Setup"]
    assert SAID in notes(tare, "runs")
