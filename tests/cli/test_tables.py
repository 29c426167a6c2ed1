# SPDX-License-Identifier: GPL-3.0-or-later
"""Tables lose and pool nothing without saying so."""

import json

import pytest

from rows import by_key, check, notes, show


def sweep(tare, name, times):
    rows = [f"sort,{threads},{run},{time + run / 100}\n" for run in range(1, 6) for threads, time in times.items()]
    return tare.write(name, "name,threads,run,time_ms\n" + "".join(rows))


def test_each_value_of_a_parameter_is_compared_on_its_own(tare):
    report = tare.report("compare", sweep(tare, "a.csv", {1: 100, 8: 15}), sweep(tare, "b.csv", {1: 100, 8: 30}))
    rows = {row["parameters"]["threads"]: row for row in report["rows"]}
    assert rows["8"]["name"] == "sort [threads=8]"
    assert rows["8"]["verdict"] == "regression"
    assert rows["8"]["change"] == pytest.approx(30.03 / 15.03 - 1)
    assert rows["1"]["change"] == pytest.approx(0)


def test_a_parameter_with_one_value_finds_its_counterpart(tare):
    report = tare.report("compare", sweep(tare, "a.csv", {1: 100, 8: 15}), sweep(tare, "b.csv", {8: 15}))
    assert [row["change"] for row in report["rows"] if row["verdict"] != "removed"] == [pytest.approx(0)]


@pytest.mark.parametrize("column, cells, n_rows", [
    ("threads", ["1", "8"], 2),
    ("host", ["ant", "bee"], 1),
    ("ticks", ["1041", "977"], 1),
    ("built", ["3fa9c1e77b", "90bc4d1e02"], 1),
])
def test_files_of_a_folder_are_parted_by_parameters_only(tare, column, cells, n_rows):
    for i, cell in enumerate(cells):
        tare.write(f"runs/{i}.csv", f"name,{column},value\nsort,{cell},{i}\n")
    assert len(show(tare, "runs")) == n_rows


@pytest.mark.parametrize("text, named", [
    ("name,ticks,value\na,1041,1\na,977,2\n", "“ticks”"),
    ("build,pair_id,p95_ms,charge\nx,1,16,97\nx,2,17,93\n", "“charge”"),
    ('{"name":"a","value":1,"ticks":1041}\n{"name":"a","value":2,"ticks":977}\n', "“ticks”"),
    ("name,value\n# head,1\nb,3\n", "“# head”"),
    ("name,value\na,1\nb,2\nTotal,3\n", "“Total”"),
    ("run,a\n1,1\n2,2\nMedian,1.5\n", "“Median”"),
])
def test_what_is_pooled_or_left_out_is_named(tare, text, named):
    assert named in notes(tare, tare.write("results.txt", text))


def test_a_clean_table_has_no_such_note(tare):
    path = tare.write("results.csv", "# warm, cached\nname,attempt,threads,time_ms\na,1,4,1\na,2,4,2\n")
    assert "“" not in notes(tare, path)


@pytest.mark.parametrize("header, is_assumed", [("value", True), ("time", False), ("throughput", False)])
def test_an_assumed_direction_is_marked(tare, header, is_assumed):
    exported = json.loads(tare.run("export", tare.write("results.csv", f"name,{header}\na,1\n")).stdout)
    assert ("assumed" in json.dumps(exported["series"])) == is_assumed


def test_samples_read_back_under_every_name(tare):
    names = ["add", "mul", "Total", "# head", "// x", "```", "=1+1", "'=1", "'tis", "-\\x41", " padded ", "a\u00a0b",
             "\ufeffmark", "e\u0301", "\x1b[1m\r", "two\nlines", 'say "a, b"', "C:\\runs", "name", "-", "{}"]
    source = tare.write("source.json", json.dumps([{"name": name, "value": i + 1} for i, name in enumerate(names)]))
    samples = tare.write("samples.csv", tare.run("show", source, "--format", "samples").stdout)
    rows = by_key(tare.report("show", samples))
    assert len(rows) == len(names)
    for i, name in enumerate(names):
        check(rows[name, "Value"], median=i + 1)
