# SPDX-License-Identifier: GPL-3.0-or-later
"""Sources of every sort: a bad one is refused with its cause and changes nothing, a packed or piped one is read."""

import gzip
import json

import pytest

from rows import show

RESULTS = json.dumps({"TestSuite": "Playmode", "Results": [
    {"Name": "Sort", "SampleGroups": [{"Name": "Time", "Unit": 2, "Samples": [1.5, 2.5, 3.5]}]}]}, indent=1)


@pytest.mark.parametrize("content, cause", [
    (None, "no such file"),
    ("", "is empty"),
    ("\ufeff\r\n", "is empty"),
    (RESULTS[:-30], "truncated"),
    (gzip.compress(RESULTS.encode())[:-10], "cut short"),
    ("name,value,unit\nSort,1,ms\nSort,2", "cut short"),
    ('{"name": "shop", "version": "1.0"}', "not in a benchmark result format"),
    ("Nothing was measured today.\n", "not in a benchmark result format"),
    (b"PK\3\4\x14\0\6\0\x08\0\0\0" + bytes(range(256)), "Save a spreadsheet as CSV"),
], ids=["missing", "empty", "blank", "cut-json", "cut-gzip", "cut-table", "other-json", "prose", "workbook"])
def test_bad_file_leaves_the_baseline_and_the_report(tare, content, cause):
    tare.run("baseline", tare.write("good.json", RESULTS))
    stored = tare.run("export", "@baseline").stdout
    report = tare.write("report.md", "earlier")
    if content is not None:
        tare.write("bad.json", content)

    for command in (["show"], ["compare", "-o", report], ["baseline"], ["baseline", "good.json"], ["import"]):
        done = tare.run(*command, "bad.json", status=2)
        assert "bad.json" in done.stderr and cause in done.stderr and done.stdout == ""
    assert tare.run("export", "@baseline").stdout == stored
    assert report.read_text() == "earlier"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("pack", [bytes, gzip.compress])
def test_standard_input_and_gzip(tare, encoding, pack):
    content = pack(RESULTS.encode(encoding))
    expected = show(tare, tare.write("plain.json", RESULTS))
    assert expected["Sort", "Time"]["candidate"]["mean"] == 2.5e6
    assert show(tare, tare.write("results", content)) == expected
    assert tare.report("show", "-", stdin=content)["rows"] == list(expected.values())


def test_empty_standard_input(tare):
    assert "stdin: The file is empty" in tare.run("show", "-", status=2).stderr


def test_folder_skips_foreign_files_but_not_damaged_ones(tare):
    tare.write("runs/1.json", RESULTS)
    tare.write("runs/notes.txt", "Measured on battery.\n")
    assert "notes.txt" in str(tare.report("show", "runs")["notes"])

    tare.write("runs/2.json", RESULTS[:-30])
    assert "2.json" in tare.run("show", "runs", status=2).stderr
