# SPDX-License-Identifier: GPL-3.0-or-later
"""Which series of the two sides share a row, and what that row answers to."""

import pytest


def compare(tare, before, after, *options, suffix="txt"):
    sides = tare.write(f"a.{suffix}", before), tare.write(f"b.{suffix}", after)
    return {(row["name"], row["metric"]): row for row in tare.report("compare", *sides, *options)["rows"]}


def table(**metrics):
    return "name,metric,unit,value\n" + "".join(f"Sort,{metric},ms,{value}\n" for metric, value in metrics.items())


def test_metrics_match_in_any_letter_case(tare):
    rows = compare(tare, table(Wall=10, CPU=4), table(wall=20, Cpu=5), suffix="csv")
    assert {key[1]: row["change"] for key, row in rows.items()} == pytest.approx({"wall": 1, "Cpu": 0.25})


def test_a_metric_prefers_its_own_spelling(tare):
    rows = compare(tare, table(wall=10), table(Wall=30, wall=20), suffix="csv")
    assert rows["Sort", "wall"]["change"] == pytest.approx(1) and rows["Sort", "Wall"]["verdict"] == "added"


def test_a_metric_named_after_its_unit_matches_in_any_multiple(tare):
    rows = compare(tare, "BenchmarkA 1 9 ns/op 2000000 ns/frame\n", "BenchmarkA 1 9 ns/op 0.003 sec/frame\n",
                   "--all-metrics")
    assert len(rows) == 2 and rows["BenchmarkA", "sec/frame"]["change"] == pytest.approx(0.5)


def test_a_rule_still_applies_when_a_namesake_lengthens_the_name(tare):
    tare.write("tare.ini", "[rule mine]\nmatch = BenchmarkA\nthreshold = 50%\n")
    rows = compare(tare, "BenchmarkA-4 1 9 ns/op\n", "BenchmarkA-2 1 9 ns/op\nBenchmarkA-4 1 9 ns/op\n")
    assert {key[0]: row["rule"] for key, row in rows.items()} == {"BenchmarkA-2": None, "BenchmarkA-4": "mine"}


def test_unmatched_namesakes_of_the_two_sides_do_not_share_a_name(tare):
    shared = "BenchmarkB-4 1 9 ns/op\n"
    rows = compare(tare, shared + "BenchmarkA-4 1 9 ns/op\n",
                   shared + "BenchmarkA 1 9 ns/op\nBenchmarkA-2 1 9 ns/op\n")
    assert sorted(row["verdict"] for row in rows.values()) == ["added", "added", "inconclusive", "removed"]


def jmh(*modes):
    return [{"benchmark": "B.run", "mode": mode, "primaryMetric": {"score": 5, "scoreUnit": unit, "rawData": [[5, 6]]},
             "secondaryMetrics": {"gc.alloc.rate.norm": {"score": size, "scoreUnit": "B/op", "rawData": [[size] * 2]}}}
            for mode, unit, size in modes]


def test_a_secondary_metric_matches_when_a_mode_comes_or_goes(tare):
    one, two = jmh(("avgt", "ns/op", 24)), jmh(("thrpt", "ops/s", 96), ("avgt", "ns/op", 48))
    rows = compare(tare, one, two)
    assert rows["B.run", "gc.alloc.rate.norm (avgt)"]["change"] == pytest.approx(1)
    assert rows["B.run", "gc.alloc.rate.norm (thrpt)"]["verdict"] == "added" and len(rows) == 4
    assert compare(tare, two, one)["B.run", "gc.alloc.rate.norm"]["change"] == pytest.approx(-0.5)


def test_unequally_many_equal_names_are_explained(tare):
    sides = [tare.write(str(n), {"results": [{"command": "make", "times": [1, 2]}] * n}) for n in (2, 1)]
    assert "different numbers of benchmarks named “make”" in tare.run("compare", *sides, status=2).stderr


def test_a_difference_of_environments_is_noted_once(tare):
    def notes(before, after):
        return [note for note in tare.report("compare", tare.write("a", before), tare.write("b", after))["notes"]
                if "differ" in note]

    assert len(notes("goos: linux\nBenchmarkA-8 1 9 ns/op\n", "goos: darwin\nBenchmarkA-4 1 8 ns/op\n")) == 2
    assert notes("BenchmarkA-4 1 9 ns/op\n", "BenchmarkA 1 20 ns/op\nBenchmarkA-4 1 8 ns/op\n") == []


def test_parameters_keep_home_folders_private(tare):
    path = tare.write("a.csv", "name,param_input,time_ms\nsort,/home/ann/words,5\n")
    for options, shown in ((), "~/words"), (("--include-private",), "/home/ann/words"):
        assert tare.report("show", path, *options)["rows"][0]["parameters"]["input"] == shown


def test_an_export_leaves_out_paths_that_no_name_spells(tare):
    path = tare.write("a.csv", "name,param_input,time_ms\nsort,/home/ann/words,5\n")
    exported = tare.run("export", path).stdout
    assert "/home/ann" not in exported and "/home/ann" in tare.run("export", path, "--include-private").stdout
    assert [row["change"] for row in tare.report("compare", tare.write("set.json", exported), path)["rows"]] == [0]
