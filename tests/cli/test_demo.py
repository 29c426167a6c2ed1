# SPDX-License-Identifier: GPL-3.0-or-later
"""The demo's files, through the real readers and methods."""

import json
import statistics

import pytest


@pytest.fixture
def demo(tare):
    tare.run("demo", "--write", "demo")
    return tare.project / "demo"


@pytest.fixture
def pairs(demo):
    return json.loads((demo / "pairs.json").read_text())["runs"]


def judge(tare, runs):
    row, = tare.report("compare", tare.write("runs.json", runs))["rows"]
    return row


def read_all(folder):
    return {path.relative_to(folder): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def test_twenty_pairs_are_a_regression(tare, pairs):
    row = judge(tare, pairs)
    mean_change = statistics.mean(after["p95_ms"] / before["p95_ms"] - 1 for before, after in zip(pairs, pairs[20:]))
    assert (row["verdict"], row["decided_by"], row["bootstrap"]["pairs"]) == ("regression", "paired", 20)
    assert row["bootstrap"]["change"] == pytest.approx(mean_change)
    assert mean_change == pytest.approx(0.22, abs=0.015)


def test_seven_pairs_are_inconclusive(tare, pairs):
    row = judge(tare, [run for run in pairs if run["pair_id"] <= "p07"])
    assert (row["verdict"], row["bootstrap"]["pairs"]) == ("inconclusive", 7)


def test_low_coverage_is_inconclusive(tare, pairs):
    pairs[3]["samples"] = pairs[3]["expected_samples"] * 8 // 10
    row = judge(tare, pairs)
    assert (row["verdict"], row["bootstrap"]["pairs"]) == ("inconclusive", 20)


def test_everything_is_shown_and_labelled(tare, demo):
    report = tare.report("compare", "baseline", "candidate", cwd=demo)
    assert all(count > 0 for count in report["counts"].values())
    assert {row["budget"]["pass"] for row in report["rows"] if row["budget"]} == {True, False}
    assert any(row["notes"] for row in report["rows"])
    for sources in (["baseline", "candidate"], ["pairs.json"]):
        assert "synthetic" in tare.run("compare", *sources, "--format", "markdown", cwd=demo).stdout


def test_the_nights_hold_a_step_and_a_creep(tare, demo):
    rows = tare.report("trend", "nightly", cwd=demo)["rows"]
    found = {row["name"]: (change["gradual"], change["verdict"]) for row in rows for change in row["changes"]}
    assert found == {"Level.LoadCity": (False, "regression"), "Editor.ReimportAssets": (True, "regression"),
                     "Shaders.CompileAll": (False, "improvement")}


def test_it_repeats_and_leaves_the_store_alone(tare, demo):
    tare.run("demo", "--write", "again")
    tare.run("demo", "--write", "again")
    assert read_all(tare.project / "again") == read_all(demo)
    assert list(tare.home.iterdir()) == []


def test_it_replaces_no_file(tare):
    own = tare.write("tare.ini", "[defaults]\n")
    assert "tare.ini" in tare.run("demo", "--write", ".", status=2).stderr
    assert read_all(tare.project) == {own.relative_to(tare.project): b"[defaults]\n"}
