# SPDX-License-Identifier: GPL-3.0-or-later
"""The results of airspeed velocity, recorded from asv 0.6."""

import json
import shutil

import pytest
from rows import by_key, check, failures, notes, refusal, show

SORT = "shop.Sort.time_sorted"


@pytest.fixture
def recorded(data):
    return data / "asv" / "box" / "e457b17b-virtualenv-py3.13.json"


@pytest.fixture
def results(recorded):
    return json.loads(recorded.read_text())


def test_samples_agree_with_the_recorded_medians(tare, recorded, results):
    medians = results["results"][SORT][0]
    rows = show(tare, recorded)
    check(rows[f"{SORT}(10, 'up')", "Time"], runs=1, samples=6, median=medians[0] * 1e9)
    check(rows[f"{SORT}(1000, 'up')", "Time"], runs=1, samples=6, median=medians[2] * 1e9)


def test_benchmarks_json_names_parameters_and_units(tare, recorded):
    rows = show(tare, recorded)
    assert rows[f"{SORT}(1000, 'up')", "Time"]["parameters"] == {
        "name": SORT, "size": "1000", "order": "up", "environment": "virtualenv-py3.13"}
    check(rows["shop.track_hits", "Value"], mean=42, unit="hits", better="lower")


def test_a_file_alone_has_units_by_name(tare, results):
    rows = show(tare, tare.write("a.json", results))
    assert rows[f"{SORT}(1000, 'up')", "Time"]["parameters"]["arg2"] == "up"
    check(rows["shop.peakmem_list", "Peak memory"], mean=18616320, unit="B")
    check(rows["shop.track_hits", "Value"], mean=42, unit="")


def test_null_is_a_failure_and_nan_a_skip(tare, recorded):
    assert (f"{SORT}(10, 'down')", "Time") in show(tare, recorded)
    assert set(failures(tare, recorded)) == {f"{SORT}(1000, 'down')", "shop.time_broken"}


def test_without_samples_the_median_is_a_summary(tare, results):
    row = results["results"][SORT]
    del row[results["result_columns"].index("samples"):]
    path = tare.write("a.json", results)
    check(show(tare, path)[f"{SORT}(10, 'up')", "Time"], samples=6, median=row[0][0] * 1e9)
    assert "--record-samples" in str(tare.report("compare", path, path))


def test_a_changed_benchmark_is_incomparable(tare, results):
    before = tare.write("a.json", results)
    results["results"][SORT][2] = "other"
    rows = by_key(tare.report("compare", before, tare.write("b.json", results)))
    assert rows[f"{SORT}(10, 'up')", "Time"]["verdict"] == "incomparable"


def test_the_commits_of_a_machine_are_builds_oldest_first(tare, recorded, results):
    shutil.copytree(recorded.parent.parent, tare.project / "results")
    results.update(commit_hash="0123456789", date=results["date"] + 1000)
    results["results"]["shop.track_hits"][0] = [84]
    tare.write("results/box/01234567-virtualenv-py3.13.json", results)
    report = tare.report("compare", "results/box")
    assert (report["baseline"]["build"], report["candidate"]["build"]) == ("e457b17b", "01234567")
    check(by_key(report)["shop.track_hits", "Value"], runs=1, mean=84)


def test_environments_are_not_pooled(tare, results):
    for name in "old", "new":
        tare.write(f"runs/{name}.json", {**results, "env_name": name})
    check(show(tare, "runs")["shop.track_hits [environment=old]", "Value"], runs=1)
    assert "Skipped" not in notes(tare, "runs")


def test_version_1(tare):
    path = tare.write("a.json", {"version": 1, "commit_hash": "abc", "params": {}, "results": {
        "a.time_bare": 0.5, "a.time_failed": None,
        "a.time_sized": {"params": [["1", "2"]], "result": [1, 3], "samples": [None, [2, 3, 7]]}}})
    rows = show(tare, path)
    check(rows["a.time_bare", "Time"], mean=0.5e9)
    check(rows["a.time_sized(1)", "Time"], mean=1e9)
    check(rows["a.time_sized(2)", "Time"], mean=4e9)
    assert list(failures(tare, path)) == ["a.time_failed"]


def test_refusals(tare, recorded, results):
    assert "a folder for each machine" in refusal(tare, recorded.parent.parent / "benchmarks.json")
    results["results"][SORT][0].pop()
    assert "do not match its parameters" in refusal(tare, tare.write("a.json", results))
