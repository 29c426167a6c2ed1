# SPDX-License-Identifier: GPL-3.0-or-later
"""Criterion's folders and single files."""

import os

import pytest
from rows import by_key, check, refusal, show


@pytest.fixture
def written(data):
    return data / "harnesses" / "written"


def write_criterion(tare, baseline, time, age=0, tree="criterion"):
    folder = f"{tree}/parse/a__b/{baseline}"
    tare.write(f"{folder}/benchmark.json", {"group_id": "parse", "full_id": "parse/a::b"})
    path = tare.write(f"{folder}/sample.json", {"iters": [2, 4, 6], "times": [2 * time, 4 * time, 6 * (time + 3)]})
    os.utime(path, (1e9 - age, 1e9 - age))
    return path


def test_criterion_tree_is_its_latest_run(tare):
    path = write_criterion(tare, "new", 10)
    write_criterion(tare, "base", 10)
    (tare.project / "criterion" / "loop").symlink_to(".")
    for source in "criterion", path.parent, path:
        check(show(tare, source)["parse/a::b", "Time"], runs=1, samples=3, mean=11, median=10)
    assert "sample.json" in refusal(tare, path.parent / "benchmark.json")


def test_criterion_saved_baselines_are_builds(tare):
    for baseline, time, age in ("base", 5, 30), ("before", 10, 20), ("after", 20, 10), ("new", 20, 10):
        write_criterion(tare, baseline, time, age)
    report = tare.report("compare", "criterion")
    assert (report["baseline"]["label"], report["candidate"]["label"]) == ("before", "after")
    check(by_key(report)["parse/a::b", "Time"], median=20)


def test_criterion_trees_side_by_side_are_runs(tare):
    for run in 1, 2, 3:
        write_criterion(tare, "new", run, tree=f"runs/{run}")
    check(show(tare, "runs")["parse/a::b", "Time"], runs=3)


def test_criterion_custom_measurement(tare, written):
    path = write_criterion(tare, "new", 10)
    (path.parent / "raw.csv").write_text((written / "criterion-raw.csv").read_text().replace(",ns,", ",cycles,"))
    check(show(tare, "criterion")["parse/a::b", "Time"], unit="cycles")


def test_criterion_single_files(tare, written):
    check(show(tare, written / "criterion-raw.csv")["parse/json, small/64", "Time"], samples=3, mean=13)
    old_csv = tare.write("raw.csv", "group,function,value,sample_time_nanos,iteration_count\nfib,,,90,9\n")
    check(show(tare, old_csv)["fib", "Time"], mean=10)
    check(show(tare, tare.write("old.json", [[1, 2], [10, 40]]))["old", "Time"], mean=15)
    estimates = {"criterion_estimates_v1": {"mean": {"point_estimate": 7}}}
    check(show(tare, tare.write("b.json", {"name": "b", "benchmarks": {"fib": estimates}}))["fib", "Time"], mean=7)


def test_times_and_iterations_must_pair_up(tare):
    assert "as many" in refusal(tare, tare.write("file", {"iters": [1, 2], "times": [1]}))
