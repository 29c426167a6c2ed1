# SPDX-License-Identifier: GPL-3.0-or-later
"""What is exact, what one value can tell, and what lies below a harness's resolution."""

import numpy as np
import pytest
from pytest import approx
from scipy import stats
from sets import judge, noisy, series


def judge_values(tare, name, unit, before, after, *options):
    sides = [tare.write(f"{index}.json", [{"name": name, "unit": unit, "value": value}])
             for index, value in enumerate((before, after))]
    return tare.report("compare", *sides, *options)["rows"][0]


@pytest.mark.parametrize("name, unit", [
    ("Scan allocated", "bytes"), ("bundle.js", "kB"), ("Memory allocated", "MiB"), ("Scan", "allocs/op"),
    ("Scan allocations", "count"), ("Speaker", "B"),
])
def test_one_exact_value_is_enough(tare, name, unit):
    row = judge_values(tare, name, unit, 4000, 8000)
    assert (row["verdict"], row["evidence"], row["change"]) == ("regression", "exact", 1)


@pytest.mark.parametrize("name, unit", [
    ("Scan allocations", "ms"), ("Peak allocated", "MB"), ("maxRSS", "kB"), ("Resident size", "B"),
    ("heapUsed", "MB"), ("memory_usage", "B"), ("WorkingSet64", "B"),
])
def test_one_noisy_value_needs_a_threshold(tare, name, unit):
    row = judge_values(tare, name, unit, 4000, 8000)
    assert row["verdict"] == "inconclusive"
    assert "--threshold" in row["reason"]
    row = judge_values(tare, name, unit, 4000, 8000, "--threshold", 10)
    assert (row["verdict"], row["evidence"]) == ("regression", "single-run")


@pytest.mark.parametrize("unit, after, verdict", [
    ("ms", 110, "no-change"), ("ms", 89, "improvement"), ("ops/s", 89, "regression"), ("ops/s", 111, "improvement"),
])
def test_one_value_against_a_threshold(tare, unit, after, verdict):
    assert judge_values(tare, "Scan", unit, 100, after, "--threshold", 10)["verdict"] == verdict


def test_the_metric_outweighs_the_name_and_values_outweigh_both(tare):
    def verdict(before, **fields):
        return judge(tare, series(before, unit="B", **fields), series([200], unit="B", **fields))["verdict"]

    assert verdict([100], name="FindPeak", metric="allocated") == "regression"
    assert verdict([100], name="FindPeak", metric="B/op", flags=["exact"]) == "regression"
    assert verdict([100], metric="max_bytes_used", flags=["exact"]) == "inconclusive"
    assert verdict([90, 110], metric="allocated") == "inconclusive"


@pytest.mark.parametrize("metric, unit", [("Peak memory", "B"), ("Rate", "ops/s")])
def test_constant_values_of_a_noisy_kind_are_not_confirmed(tare, metric, unit):
    row = judge(tare, series([100] * 5, metric=metric, unit=unit), series([200] * 5, metric=metric, unit=unit))
    assert (row["verdict"], row["evidence"]) == ("regression", "single-run")


@pytest.mark.parametrize("deviation", [{}, {"deviation": 0}])
@pytest.mark.parametrize("unit", ["ns", "ops/s"])
def test_a_timing_without_deviation_is_inconclusive(tare, deviation, unit):
    before, after = (series({"count": 100, "mean": mean, **deviation}, unit=unit) for mean in (2013, 2045))
    assert judge(tare, before, after)["verdict"] == "inconclusive"


def test_a_stray_allocation_is_noted(tare):
    row = judge(tare, series([0] * 64, unit="B"), series([0] * 20 + [25] + [0] * 43, unit="B"))
    assert row["verdict"] == "no-change"
    assert "1 stray sample of the candidate’s 64 costs 25 B" in row["notes"][0]


@pytest.mark.parametrize("after, fields, verdict", [
    ([0] * 14 + [0.0021], {}, "no-change"),
    (noisy(0.01), {}, "no-change"),
    (noisy(1.5), {"resolution": 2}, "no-change"),
    ([0] * 14 + [900], {}, "inconclusive"),
    ([1e6] * 15, {}, "inconclusive"),
    ([5e6], {}, "inconclusive"),
    (noisy(40), {"resolution": 2}, "regression"),
    ([5e6] * 15, {}, "regression"),
])
def test_times_clamped_at_zero(tare, after, fields, verdict):
    row = judge(tare, series([0] * 15, **fields), series(after, **fields))
    assert (row["verdict"], row["evidence"]) == (verdict, "single-run")


@pytest.mark.parametrize("before, after, verdict", [
    (0.097, 0.101, "no-change"), (0, 0.4, "no-change"), (0.45, 0.55, "no-change"), (0.4, 0.001, "no-change"),
    (0.001, 24, "regression"), (24, 48, "regression"), (24, 0.001, "improvement"),
])
def test_resolution_has_no_cliff(tare, before, after, verdict):
    sides = [series(noisy(level, seed=seed), unit="B", resolution=0.5, flags=["exact"])
             for seed, level in enumerate((before, after))]
    assert judge(tare, *sides)["verdict"] == verdict


@pytest.mark.parametrize("before, after, verdict", [
    (0, 0, "no-change"), (0, 1, "inconclusive"), (1, 2, "inconclusive"), (0, 50, "regression"), (10, 20, "regression"),
])
def test_single_times_in_whole_ticks(tare, before, after, verdict):
    sides = [series([ticks * 1e7], resolution=1e7) for ticks in (before, after)]
    assert judge(tare, *sides, "--threshold", 10)["verdict"] == verdict


def test_resolution_does_not_excuse_noise(tare):
    sides = [series([50, 100, 150 + extra], resolution=1) for extra in (0, 1)]
    assert judge(tare, *sides)["verdict"] == "inconclusive"


@pytest.mark.parametrize("better, verdict", [("lower", "improvement"), ("higher", "regression")])
@pytest.mark.parametrize("as_runs", [True, False])
@pytest.mark.parametrize("is_rise", [False, True])
def test_a_large_change_is_tested_on_logarithms(tare, better, verdict, as_runs, is_rise):
    before, after = [11.2, 24.9, 16.7], [2.2, 2.7, 2.3]
    if is_rise:
        before, after, verdict = after, before, "improvement" if verdict == "regression" else "regression"
    row = judge(tare, *(series(*([[value] for value in side] if as_runs else [side]), better=better)
                        for side in (before, after)))
    test = stats.ttest_ind(np.log(after), np.log(before), equal_var=False)
    difference = np.log(after).mean() - np.log(before).mean()
    margin = stats.t.ppf(0.975, row["welch"]["df"]) * difference / test.statistic

    assert row["verdict"] == verdict
    assert row["welch"]["p"] == approx(test.pvalue)
    assert [row["low"], row["change"], row["high"]] == approx(np.expm1(difference + np.array([-margin, 0, margin])))
    assert "logarithms" in row["notes"][0]


def test_a_large_fall_between_summaries(tare):
    row = judge(tare, series({"count": 3, "mean": 17.6, "deviation": 6.9}),
                series({"count": 3, "mean": 2.4, "deviation": 0.26}))
    assert (row["verdict"], row["change"]) == ("improvement", approx(2.4 / 17.6 - 1))
    assert row["low"] > -1
