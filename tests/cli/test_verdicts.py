# SPDX-License-Identifier: GPL-3.0-or-later
"""The verdict table, line by line, and the cases that other comparison tools get wrong."""

import numpy as np
import pytest
from pytest import approx
from samples import by_name, compare, judge, outcome, pairs, runs, steady, write_sides


def notes(report):
    return " ".join(report["notes"] + [note for row in report["rows"] for note in row["notes"]])


@pytest.mark.parametrize("level, noise, verdict, words", [
    (102, 0.002, "regression", "provisional"),
    (100.5, 0.002, "no-change", "within the 5%"),
    (97, 0.002, "no-change", "faster (1 run each). That is not shown to reach 10%"),
    (92, 0.002, "inconclusive", "faster (1 run each). That is not shown to reach 10%"),
    (85, 0.002, "improvement", "faster"),
    (103, 0.3, "inconclusive", "too uncertain"),
])
def test_welch_limits(tare, level, noise, verdict, words):
    row = judge(tare, runs("a", steady(100, noise=noise)), runs("a", steady(level, noise=noise, seed=2)))
    assert outcome(row) == (verdict, "welch", "single-run")
    assert words in row["reason"]


def test_no_value_is_said_to_be_more_than_wholly_lower(tare):
    row = judge(tare, runs("a", [0, 2, 3, 900]), runs("a", [0, 2, 3, 800]))
    assert row["welch"]["low"] < -1
    assert "vary too much to judge" in row["reason"]


def test_far_end_clause_and_the_rule_that_turns_it_off(tare):
    before, after = runs("a", [96, 100, 104] * 3), runs("a", [98, 106, 114] * 3)
    row = judge(tare, before, after)
    assert 0 < row["welch"]["low"] < 0.01 < 0.1 < row["welch"]["high"]
    assert row["verdict"] == "regression"
    tare.write("tare.ini", "[rule a]\nthreshold = 1%\n")
    assert judge(tare, before, after)["verdict"] == "inconclusive"


@pytest.mark.parametrize("factor, noise, verdict", [
    (1.10, 0.01, "regression"), (1.03, 0.002, "no-change"), (0.97, 0.002, "no-change"),
    (0.90, 0.01, "improvement"), (1.055, 0.03, "inconclusive")])
def test_paired_limits(tare, factor, noise, verdict):
    row = judge(tare, pairs("a", [100] * 12), pairs("a", 100 * factor * np.linspace(1 - noise, 1 + noise, 12)))
    assert outcome(row) == (verdict, "paired", "paired")
    assert (row["bootstrap"]["pairs_needed"] or 0) > 12 or verdict != "inconclusive"


def test_a_change_on_the_threshold_is_not_above_it(tare):
    row = judge(tare, pairs("a", [0.7] * 9, unit="ms"), pairs("a", [735] * 9, unit="us"))
    assert row["verdict"] == "inconclusive"


def test_too_few_pairs_or_batches(tare):
    for count, batch_size in (7, None), (28, 4):
        sides = pairs("a", steady(100, count), batch_size), pairs("a", steady(150, count), batch_size)
        assert outcome(judge(tare, *sides))[:2] == ("inconclusive", "paired")
        assert judge(tare, *sides, "--min-pairs", 7)["verdict"] == "regression"


def test_incomplete_slots_are_left_out(tare):
    row = judge(tare, pairs("a", steady(100, 12)), pairs("a", steady(150, 12))[2:])
    assert (row["verdict"], row["bootstrap"]["pairs"], row["bootstrap"]["excluded"]) == ("regression", 10, 2)
    assert "2 incomplete pairs" in row["notes"][0]


def test_pairs_by_order_only_on_request(tare):
    before = runs("a", *[[value] for value in steady(100, 10)])
    after = runs("a", *[[value] for value in steady(150, 13)])
    assert outcome(judge(tare, before, after)) == ("regression", "welch", "repeated")
    assert outcome(judge(tare, before, after, "--method", "paired"))[0] == "inconclusive"
    row = judge(tare, before, after, "--pair-by", "order")
    assert outcome(row) == ("regression", "paired", "repeated")
    assert (row["bootstrap"]["pairs"], row["bootstrap"]["excluded"]) == (10, 3)


def test_interleaving_cancels_a_machine_that_slows_steadily(tare):
    slots = list(zip("ABBABAAB" * 8, np.linspace(100, 160, 64)))
    sides = [pairs("a", [time for side, time in slots if side == wanted], 4) for wanted in "AB"]
    assert outcome(judge(tare, *sides)) == ("no-change", "paired", "paired")


@pytest.mark.parametrize("before, after, verdict", [
    ([0] * 5, [0] * 5, "no-change"),
    ([0] * 5, [3] * 5, "regression"),
    ([0] * 20, [0] * 19 + [1], "no-change"),
    ([0] * 19 + [1], [0] * 19 + [2], "no-change"),
    ([0] * 19 + [1], [0] * 18 + [1, 1], "regression"),
])
def test_zero_costs(tare, before, after, verdict):
    row = judge(tare, runs("a", before, unit="allocs/op"), runs("a", after, unit="allocs/op"))
    assert outcome(row) == (verdict, "exact", "exact")
    assert "%" not in row["reason"]
    assert "+3" in row["reason"] or after[0] != 3


def test_negative_baseline_has_no_percentage(tare):
    row = judge(tare, runs("a", steady(-5)), runs("a", steady(-2)))
    assert outcome(row)[:2] == ("inconclusive", None)
    assert row["welch"]["change"] is None and row["welch"]["p"] < 0.001


@pytest.mark.parametrize("before, after, unit, expected", [
    (1000, 1010, "B", ("regression", "exact", "exact")),
    (1000, 1009, "B", ("no-change", "exact", "exact")),
    (1000, 990, "B", ("improvement", "exact", "exact")),
    (10, 12.5, "ms", ("regression", "exact", "single-run")),
    (15, 16, "ms", ("inconclusive", "exact", "single-run")),
    (0.0001, 0.0002, "ms", ("inconclusive", "exact", "single-run")),
])
def test_constants(tare, before, after, unit, expected):
    assert outcome(judge(tare, runs("a", [before] * 9, unit=unit), runs("a", [after] * 9, unit=unit))) == expected


def test_one_sample_shows_the_change_and_names_the_flag(tare):
    report = tare.report("compare", tare.write("old.txt", "BenchmarkA 10 100 ns/op 2 allocs/op\n"),
                         tare.write("new.txt", "BenchmarkA 10 150 ns/op 3 allocs/op\n"))
    allocations, time = report["rows"]
    assert outcome(allocations) == ("regression", "exact", "exact")
    assert outcome(time) == ("inconclusive", None, "single-run")
    assert "+50.0%" in time["reason"] and "-count" in time["reason"]
    assert time["bootstrap"] is None or time["bootstrap"]["low"] is None


def test_units_and_directions(tare):
    before = (runs("scaled", steady(900), unit="us") + runs("kinds", steady(1), unit="ms")
              + runs("rate", steady(1), unit="ops/s") + runs("cost", steady(1), unit="ns/op")
              + runs("turned", steady(1), better="lower"))
    after = (runs("scaled", steady(1.1), unit="ms") + runs("kinds", steady(1), unit="bytes")
             + runs("rate", steady(2), unit="ops/s") + runs("cost", steady(2), unit="ns/op")
             + runs("turned", steady(1), better="higher"))
    report = compare(tare, before, after)
    assert {name: row["verdict"] for name, row in by_name(report).items()} == {
        "scaled": "regression", "kinds": "incomparable", "rate": "improvement", "cost": "regression",
        "turned": "incomparable"}
    assert by_name(report)["scaled"]["welch"]["change"] == approx(2 / 9)
    assert report["overall"] == approx({"change": (11 / 9) ** (1 / 3) - 1, "rows": 3})


def test_unknown_direction(tare):
    files = [tare.write(f"{value}.txt", f"BenchmarkA 1 {value} widgets\n" * 5) for value in (1, 2)]
    assert outcome(tare.report("compare", *files, "--all-metrics")["rows"][0])[:2] == ("inconclusive", None)
    tare.write("tare.ini", "[rule widgets]\nmetric = widgets\nbetter = higher\n")
    assert tare.report("compare", *files)["rows"][0]["verdict"] == "improvement"


def test_added_removed_and_renamed(tare):
    before = runs("A", steady(100)) + runs("B", steady(5)) + runs("parse", steady(10))
    after = runs("A", steady(120)) + runs("parse_v2", steady(12))
    report = compare(tare, before, after)
    assert [(row["name"], row["verdict"]) for row in report["rows"]] == [
        ("A", "regression"), ("B", "removed"), ("parse", "removed"), ("parse_v2", "added")]
    assert report["overall"] == approx({"change": 0.2, "rows": 1})
    assert "was = parse" in notes(report)

    tare.write("tare.ini", "[rule renamed]\nmatch = parse_v2\nwas = parse\n")
    rows = by_name(compare(tare, before, after))
    assert rows["parse_v2"]["verdict"] == "regression" and "parse" not in rows


def test_a_failure_is_never_a_gain(tare):
    lines = "".join(f"BenchmarkA 9 {100 + i} ns/op\nBenchmarkB 9 {100 + i} ns/op 8 B/op\n" for i in range(5))
    broken = "".join(line for line in lines.splitlines(True) if "A" in line) + "--- FAIL: BenchmarkB\n"
    report = tare.report("compare", tare.write("old.txt", lines), tare.write("new.txt", broken))
    assert [row["verdict"] for row in report["rows"]] == ["failed", "failed", "no-change"]
    assert report["overall"] == {"change": 0, "rows": 1}


def test_non_finite_samples_are_dropped_and_counted(tare):
    row = judge(tare, runs("a", steady(100)), runs("a", steady(120) + [np.nan, np.inf]))
    assert (row["verdict"], row["candidate"]["samples"]) == ("regression", 30)
    assert "2 samples were dropped" in row["notes"][0]


def test_each_benchmark_has_its_own_rule(tare):
    tare.write("tare.ini", "[rule tight]\nmatch = a\nthreshold = 2%\n[rule loose]\nmatch = b\nthreshold = 150%\n"
                           "[rule cap]\nmatch = c\nbudget = 0.1 us\n[rule small]\nmatch = d\nmin-change = 1 us\n"
                           "[rule traded]\nmatch = e\naccept = 30% safer locking\n"
                           "[rule gone]\nmatch = f\nignore = true\n")
    levels = {"a": 103, "b": 200, "c": 101, "d": 200, "e": 120, "f": 500}
    before = [row for name in levels for row in pairs(name, [100] * 9)]
    after = [row for name, level in levels.items() for row in pairs(name, steady(level, 9))]
    rows = by_name(compare(tare, before, after))
    assert {name: (row["verdict"], row["rule"]) for name, row in rows.items()} == {
        "a": ("regression", "tight"), "b": ("no-change", "loose"), "c": ("no-change", "cap"),
        "d": ("no-change", "small"), "e": ("regression", "traded")}
    assert rows["c"]["budget"]["pass"] is False
    assert "safer locking" in rows["e"]["reason"]
    tare.run("compare", *write_sides(tare, before, after), "--filter", "e", "--fail-on", "regression,confirmed")
    tare.run("compare", *write_sides(tare, before, after), "--filter", "c", "--fail-on", "budget", status=1)


@pytest.mark.parametrize("better, value, used, passes", [
    ("lower", 200, 1, True), ("lower", 250, 1.25, False), ("higher", 250, 0.8, True), ("higher", 100, 2, False)])
def test_budget_needs_no_baseline(tare, better, value, used, passes):
    source = tare.write("b.csv", f"name,value,better,budget\na,{value},{better},200\n")
    budget = tare.report("show", source)["rows"][0]["budget"]
    assert (budget["limit"], budget["used"], budget["pass"]) == (200, approx(used), passes)


def test_whole_suite_shift(tare):
    before = [row for i in range(8) for row in runs(f"b{i}", steady(100 + i, seed=i))]
    after = [row for i in range(8) for row in runs(f"b{i}", steady(1.11 * (100 + i), seed=9 + i))]
    assert "8 of 8 results got worse by about 11" in notes(compare(tare, before, after))


def test_tail_that_trimming_hides(tare):
    report = compare(tare, runs("a", steady(100, 100)), runs("a", steady(100, 96, seed=2) + steady(1000, 4)))
    assert report["rows"][0]["verdict"] == "no-change"
    assert "4 samples of 100" in notes(report)


def test_two_modes(tare):
    assert "two modes, near 10.0 ns and 50.0 ns" in notes(compare(tare, runs("a", [30] * 40), runs("a", [10, 50] * 20)))


def test_nothing_in_common_is_an_error(tare):
    files = write_sides(tare, runs("a", steady(1)), runs("b", steady(1)))
    assert "no benchmark in common" in tare.run("compare", *files, status=2).stderr
