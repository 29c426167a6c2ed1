# SPDX-License-Identifier: GPL-3.0-or-later
"""The paired bootstrap in order, which informs, and pairing by order, which decides."""

import numpy as np
import pytest
import samples
from pytest import approx
from scipy import stats
from sets import judge, noisy, series


def runs(level, count, seed):
    return [noisy(level, 5, seed + index, 0.05) for index in range(count)]


@pytest.mark.parametrize("count", [9, 10, 41, 200])
def test_samples_are_paired_as_far_as_both_sides_reach(tare, count):
    before, after = noisy(100, count, 1, 0.05), noisy(110, count + 3, 2, 0.05)
    changes = np.divide(after[:count], before) - 1
    found = judge(tare, series(before), series(after), "--resamples", 50000)["in_order"]
    assert (found["over"], found["pairs"], found["change"]) == ("samples", count, approx(np.median(changes)))
    medians = stats.bootstrap([changes], np.median, n_resamples=20000, method="percentile",
                              random_state=1).bootstrap_distribution
    for end, share in ("low", 0.025), ("high", 0.975):
        least, most = np.quantile(medians, [share - 0.005, share + 0.005])
        assert least - 1e-12 <= found[end] <= most + 1e-12


def test_runs_are_paired_from_eight_a_side(tare):
    before, after = runs(100, 8, 0), runs(110, 9, 50)
    row = judge(tare, series(*before), series(*after))
    change = np.median(np.median(after[:8], axis=1) / np.median(before, axis=1) - 1)
    assert [row["in_order"][key] for key in ("over", "pairs", "change")] == ["runs", 8, approx(change)]
    assert (row["decided_by"], row["bootstrap"]["paired"]) == ("welch", False)
    found = judge(tare, series(*before[:7]), series(*after))["in_order"]
    assert (found["over"], found["pairs"]) == ("samples", 35)


@pytest.mark.parametrize("before", [
    series(noisy(100), flags=["unordered"]),
    series(sorted(noisy(100))),
    series({"mean": 100, "deviation": 1, "count": 20}),
    series([0] * 20),
])
def test_nothing_is_paired_without_order_or_ratios(tare, before):
    assert judge(tare, before, series(noisy(110)))["in_order"] is None


def test_named_pairs_need_no_guess(tare):
    row = samples.judge(tare, samples.pairs("a", noisy(100)), samples.pairs("a", noisy(110, seed=2)))
    assert (row["in_order"], row["screen"], row["certainty"]) == (None, None, "confirmed")


def test_one_pair_has_no_interval(tare):
    assert judge(tare, series([100]), series([110, 120]))["in_order"] == {
        "over": "samples", "pairs": 1, "change": approx(0.1), "low": None, "high": None}


@pytest.mark.parametrize("count", [1, 3, 10])
def test_exact_rows_keep_their_verdict_under_pairing_by_order(tare, count):
    row = judge(tare, series(*[[100]] * count, unit="B"), series(*[[102]] * count, unit="B"), "--pair-by", "order")
    assert (row["verdict"], row["decided_by"], row["certainty"]) == ("regression", "exact", "confirmed")


def test_too_few_pairs_are_inconclusive_where_they_are_asked_for(tare):
    row = judge(tare, series(noisy(100)), series(noisy(150)), "--pair-by", "order")
    assert (row["verdict"], row["decided_by"]) == ("inconclusive", "paired")
