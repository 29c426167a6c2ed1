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


def write_benchmark(tare, folder, time, **description):
    tare.write(f"{folder}/benchmark.json", description)
    tare.write(f"{folder}/sample.json", {"iters": [1, 1, 1, 1], "times": [time + n for n in (-1, 0, 0, 1)]})


def test_a_baseline_of_some_benchmarks_hides_no_others(tare):
    for name, baseline in ("lex", "new"), ("lex", "before"), ("emit", "new"), ("emit", "base"):
        write_benchmark(tare, f"criterion/{name}/{baseline}", 100, group_id=name, full_id=name)
    assert {name for name, _ in show(tare, "criterion")} == {"lex", "emit"}


def test_a_benchmark_that_the_later_baseline_lacks_is_removed(tare):
    for name, baseline, time in ("lex", "before", 100), ("lex", "after", 200), ("lex", "new", 200), \
                                ("emit", "before", 50), ("emit", "new", 50):
        write_benchmark(tare, f"criterion/{name}/{baseline}", time, group_id=name, full_id=name)
    rows = tare.report("compare", "criterion")["rows"]
    assert {row["name"]: row["verdict"] for row in rows} == {"lex": "regression", "emit": "removed"}


@pytest.mark.parametrize("doubled", [
    {"BytesDecimal": 2048}, {"Bits": 16384}, {"ElementsAndBytes": {"elements": 1, "bytes": 2048}},
])
def test_declared_work_is_judged_as_throughput(tare, doubled):
    names = {"group_id": "hash", "function_id": "sha", "value_str": "big", "full_id": "hash/sha/big"}
    write_benchmark(tare, "after/hash/new", 1600, throughput=doubled, **names)
    header = "group,function,value,throughput_num,throughput_type,sample_measured_value,unit,iteration_count\n"
    before = tare.write("raw.csv", header + "".join(f"hash,sha,big,1024,bytes,{n},ns,1\n" for n in (999, 1000, 1001)))
    [row] = tare.report("compare", before, "after")["rows"]
    assert row["verdict"] == "improvement"
    assert row["parameters"] == {"name": "hash", "function": "sha", "value": "big"}
