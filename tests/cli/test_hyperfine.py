# SPDX-License-Identifier: GPL-3.0-or-later
"""hyperfine's JSON export."""

import json

import pytest
from rows import check, failures, notes, show, show_all


@pytest.fixture
def recorded(data):
    return data / "harnesses" / "recorded"


@pytest.fixture
def written(data):
    return data / "harnesses" / "written"


def load(path):
    return json.loads(path.read_text())


def test_hyperfine_runs_are_runs(tare, recorded):
    rows = show(tare, recorded / "hyperfine-two.json")
    for result in load(recorded / "hyperfine-two.json")["results"]:
        check(rows[result["command"], "Time"], runs=6, samples=6, mean=result["mean"] * 1e9,
              median=result["median"] * 1e9)


def test_hyperfine_commands_are_builds(tare, recorded):
    report = tare.report("compare", recorded / "hyperfine-two.json")
    assert [row["verdict"] for row in report["rows"]] == ["regression"]


def test_hyperfine_repeated_commands_stay_apart(tare, recorded):
    rows = show(tare, recorded / "hyperfine-unused-parameter.json")
    assert {name for name, _ in rows} == {f"true (level={level})" for level in (1, 2, 3)}
    results = [{"command": command, "times": [1]} for command in ("a", "a (2)", "a")]
    assert {name for name, _ in show(tare, tare.write("a.json", {"results": results}))} == {"a", "a (2)", "a (3)"}


def exiting(tare, name, codes, time=1):
    times = [time * (1 + index / 100) for index in range(len(codes))]
    return tare.write(name, {"results": [{"command": "grep", "times": times, "exit_codes": codes}]})


def test_a_status_that_all_runs_share_keeps_their_times(tare, recorded):
    path = recorded / "hyperfine-failing.json"
    check(show(tare, path)["false", "Time"], runs=3, mean=load(path)["results"][0]["mean"] * 1e9)
    slower = exiting(tare, "b.json", [1] * 4, time=2)
    check(tare.report("compare", exiting(tare, "a.json", [1] * 4), slower)["rows"][0], verdict="regression")
    check(tare.report("compare", exiting(tare, "a.json", [0] * 4), slower)["rows"][0], verdict="failed")


def test_mixed_statuses_are_mentioned(tare):
    assert "exited with an error" in notes(tare, exiting(tare, "a.json", [1, 0, 0]))
    for codes in [1, 2], [None, None]:
        assert list(failures(tare, exiting(tare, "a.json", codes))) == ["grep"]


def test_a_scan_shares_the_command_as_typed(tare):
    results = [{"command": f"{tool} -{n} part1", "parameters": {"n": str(n)}, "times": [1]}
               for n in (1, 9) for tool in ("gzip", "xz")]
    rows = show(tare, tare.write("a.json", {"results": results}))
    assert [rows[result["command"], "Time"]["parameters"] for result in results] == [
        {"name": tool + " -{n} part1", "n": n} for n in "19" for tool in ("gzip", "xz")]


def test_the_primary_metric_is_a_main_one(tare, written):
    path = tare.write("a.json", {**load(written / "hyperfine-2.json"), "primary_metric": "instructions"})
    check(show(tare, path)["pack (level=1)", "instructions"], mean=905, better="lower")


def test_hyperfine_2(tare, written):
    path = written / "hyperfine-2.json"
    assert {metric for _, metric in show(tare, path)} == {"Time", "Peak memory"}
    rows = show_all(tare, path)
    check(rows["pack (level=1)", "Time"], runs=2, mean=11e6)
    check(rows["pack (level=1)", "Peak memory"], unit="B", mean=7.5e6)
    check(rows["pack (level=1)", "instructions"], mean=905)
    assert "exited with an error" in notes(tare, path)
