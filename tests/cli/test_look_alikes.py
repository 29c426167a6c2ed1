# SPDX-License-Identifier: GPL-3.0-or-later
"""What only resembles results, or repeats them, is not taken for more of them."""

import pytest
from rows import notes, refusal, show


@pytest.mark.parametrize("content", [
    '# Records\n\nA line is `TAG {"ReferenceMilliseconds": [...], "SubjectMilliseconds": [...]}`.\n',
    '# Runs\n\n```json\n{"build": "1.4", "pair_id": "p1",\n "p95_ms": 18.4}\n```\n\nOne for each run.\n',
    'import csv\nHEADER = [\n  "timeStamp", "elapsed", "label", "responseCode",\n  "success", "bytes",\n]\n',
    "Look for the line `Time (mean ± σ):` in the log.\n",
    "[[1,2],[3,4]]",
])
def test_a_mention_is_an_unknown_format(tare, content):
    assert "format that Tare knows" in refusal(tare, tare.write("file", content))


def test_two_short_lists_say_how_they_were_read(tare):
    assert "iteration counts" in notes(tare, tare.write("lists.json", [[1, 2], [30, 40]]))


def test_the_statistics_of_pandas_are_no_samples(tare):
    table = ",sort_ms\ncount,100\nmean,10\nstd,0.5\nmin,9\n25%,9.5\n50%,10\n75%,11\nmax,30\n"
    assert "only totals and statistics" in refusal(tare, tare.write("described.csv", table))


@pytest.mark.parametrize("batch", ["many", 0, None])
def test_a_batch_must_be_a_number(tare, batch):
    results = {"results": [{"name": "copy", "epochs": 1, "batch": batch, "measurements": [{"elapsed": 1}]}]}
    assert "The batch of “copy”" in refusal(tare, tare.write("file", results))


def test_an_aggregate_adds_only_the_runs_that_are_new(tare):
    for name, runs in ("1", [1]), ("2", [2]), ("all", [1, 2, 3]):
        tare.write(f"captures/{name}.json", {"Info": {"ProcessName": "game"}, "Runs": [
            {"Hash": f"H{run}", "CaptureData": {"MsBetweenPresents": [16, 17, 16 + run]}} for run in runs]})
    assert show(tare, "captures")["game", "Frame time"]["candidate"]["runs"] == 3
    assert "“all.json” that another file" in str(tare.report("show", "captures")["notes"])


def test_the_text_beside_surefire_reports_is_noted_once(tare):
    for name in "A", "B":
        tare.write(f"reports/TEST-shop.{name}.xml", f'<testsuite><testcase name="{name}" time="1"/></testsuite>')
        tare.write(f"reports/shop.{name}.txt", f"Test set: shop.{name}\n")
    result = tare.run("show", "reports")
    assert result.stderr == "" and "shop.B.txt" in result.stdout
