# SPDX-License-Identifier: GPL-3.0-or-later
"""Every format against its expected output. After a change of wording or layout, run this with
TARE_UPDATE_EXPECTED=1 and review the difference."""

import csv
import io
import os
import re
import shutil
import statistics

import pytest

COMPARE = ("compare", "baseline.csv", "candidate.csv", "--config", "rules.ini")
SHOW = ("show", "candidate.csv")
CASES = {
    "compare.txt": (*COMPARE, "--format", "text"),
    "compare-color.txt": (*COMPARE, "--color", "always", "--changes-only"),
    "compare.md": (*COMPARE, "--format", "markdown"),
    "compare-changes.md": (*COMPARE, "--format", "markdown", "--changes-only", "--tag", "linux"),
    "compare.json": (*COMPARE, "--format", "json"),
    "compare.csv": (*COMPARE, "--format", "csv"),
    "samples.csv": (*COMPARE, "--format", "samples", "--filter", "Frame.*"),
    "show.txt": (*SHOW, "--format", "text"),
    "show.md": (*SHOW, "--format", "markdown"),
    "show.json": (*SHOW, "--format", "json", "--filter", "Frame.*"),
    "show.csv": (*SHOW, "--format", "csv"),
}


@pytest.fixture(autouse=True)
def inputs(tare, data):
    for name in ("baseline.csv", "candidate.csv", "rules.ini"):
        shutil.copy(data / "report" / name, tare.project)
        os.utime(tare.project / name, (1710408360, 1710408360))


def without_last_digits(text):
    """The last digits of a statistic depend on the maths library."""
    return re.sub(r"\d+\.\d{8,}(e-?\d+)?", lambda match: f"{float(match[0]):.7g}", text)


@pytest.mark.parametrize("name", CASES)
def test_output_is_as_expected(tare, data, name):
    output = tare.run(*CASES[name], env={"COLUMNS": "80"}).stdout
    output = without_last_digits(re.sub(r"Tare \d+\.\d+\.\d+", "Tare VERSION", output))
    expected = data / "report" / "expected" / name
    if os.environ.get("TARE_UPDATE_EXPECTED"):
        expected.write_text(output)
    assert output == expected.read_text()


def test_json_and_csv_hold_the_statistics_of_the_input(tare):
    with open(tare.project / "candidate.csv") as file:
        samples = [float(row["value"]) * 1e6 for row in csv.DictReader(file) if row["name"] == "Frame.Combat"]
    row, = tare.report(*COMPARE, "--filter", "Frame.*")["rows"]
    line, = csv.DictReader(io.StringIO(tare.run(*COMPARE, "--filter", "Frame.*", "--format", "csv").stdout))

    for key, figure in (("min", min), ("max", max), ("mean", statistics.fmean), ("median", statistics.median)):
        assert row["candidate"][key] == pytest.approx(figure(samples), rel=1e-12)
        assert float(line[f"candidate_{key}"]) == row["candidate"][key]
    assert float(line["change"]) == row["bootstrap"]["change"]
    assert row["budget"]["used"] == pytest.approx(statistics.median(samples) / 18e6)


def test_json_has_the_fixed_shape(tare):
    report = tare.report(*COMPARE)
    rows = {(row["name"], row["metric"]): row for row in report["rows"]}
    paired, unpaired = rows["Frame.Combat", "Time"], rows["Sort.Large", "Time"]

    assert report["format"] == 1
    assert report["counts"] == {"regression": 5, "improvement": 1, "no-change": 1, "inconclusive": 2,
                                "added": 1, "removed": 1, "failed": 0, "incomparable": 1}
    assert {"label", "environment"} <= report["baseline"].keys()
    assert {"runs", "samples", "min", "median", "mean", "p95", "max", "mad"} <= paired["baseline"].keys()
    assert {"over", "p", "df", "change", "low", "high", "verdict"} <= paired["welch"].keys()
    assert {"paired": True, "pairs": 10, "excluded": 0, "verdict": "regression"}.items() <= paired["bootstrap"].items()
    assert {"paired": False, "pairs": 0, "verdict": None}.items() <= unpaired["bootstrap"].items()
    assert unpaired["calibrated"] is None and unpaired["budget"] is None
    assert rows["Sort.Large", "Allocated"]["change"] is None
    assert rows["Stream.Write", "Time"]["baseline"] is None
    assert rows["Lock.Acquire", "Time"]["rule"] == "locking"
    assert rows["Lock.Acquire", "Time"]["accepted"] == {"limit": 0.3, "reason": "traded for safer locking"}


def test_show_fills_only_the_candidate(tare):
    report = tare.report(*SHOW)
    assert report["baseline"] is None
    assert set(report["counts"].values()) == {0}
    for row in report["rows"]:
        assert row.keys() == tare.report(*COMPARE, "--filter", "Startup")["rows"][0].keys()
        assert [row[key] for key in ("verdict", "baseline", "welch", "bootstrap")] == [None] * 4
        assert row["candidate"]["samples"] > 0


def test_every_json_key_is_documented(tare, data):
    def keys(value):
        if isinstance(value, dict):
            return set(value).union(*map(keys, value.values()))
        return set().union(*map(keys, value)) if isinstance(value, list) else set()

    manual = (data.parent.parent / "docs" / "reports.md").read_text()
    assert [key for key in keys(tare.report(*COMPARE)) if f"`{key}`" not in manual] == []


def test_raw_samples_read_back_as_the_same_comparison(tare):
    chosen = ("--filter", "Frame.*", "--filter", "Queue.*")
    tare.run(*COMPARE, *chosen, "--format", "samples", "-o", "samples.csv")
    for first, second in zip(tare.report(*COMPARE, *chosen)["rows"], tare.report("compare", "samples.csv")["rows"],
                             strict=True):
        for key in ("name", "unit", "better", "verdict", "baseline", "candidate", "welch", "bootstrap"):
            assert first[key] == second[key]
