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


def test_hyperfine_failing_command(tare, recorded):
    assert list(failures(tare, recorded / "hyperfine-failing.json")) == ["false"]


def test_hyperfine_2(tare, written):
    path = written / "hyperfine-2.json"
    assert {metric for _, metric in show(tare, path)} == {"Time", "Peak memory"}
    rows = show_all(tare, path)
    check(rows["pack (level=1)", "Time"], runs=2, mean=11e6)
    check(rows["pack (level=1)", "Peak memory"], unit="B", mean=7.5e6)
    check(rows["pack (level=1)", "instructions"], mean=905)
    assert "exited with an error" in notes(tare, path)
