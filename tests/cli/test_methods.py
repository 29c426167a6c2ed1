# SPDX-License-Identifier: GPL-3.0-or-later
"""The statistics, against SciPy and NumPy."""

import numpy as np
import pytest
from pytest import approx
from samples import compare, judge, pairs, runs, steady, write_sides
from scipy import optimize, stats


def trim(values, better="lower"):
    ordered = np.sort(values)
    cut = len(ordered) // 20
    return ordered[:len(ordered) - cut] if better == "lower" else ordered[cut:]


def critical_value(df):
    # SciPy's own inverse is good to only about 1e-8.
    return optimize.brentq(lambda t: stats.t.sf(t, df) - 0.025, 1, 20, xtol=1e-14)


def assert_welch(welch, before, after, origin=0):
    """Subtracting the origin is exact, and spares SciPy the digits that it would lose on large values."""
    before, after = before - origin, after - origin
    first, second = before.var(ddof=1) / len(before), after.var(ddof=1) / len(after)
    df = (first + second) ** 2 / (first ** 2 / (len(before) - 1) + second ** 2 / (len(after) - 1))
    margin = critical_value(df) * np.sqrt(first + second)
    difference, level = after.mean() - before.mean(), before.mean() + origin
    expected = {"p": stats.ttest_ind(before, after, equal_var=False).pvalue, "df": df, "change": difference / level,
                "low": (difference - margin) / level, "high": (difference + margin) / level}
    assert {key: welch[key] for key in expected} == approx(expected, rel=1e-8, abs=0)


@pytest.mark.parametrize("sizes", [(2, 2), (2, 9), (19, 20), (21, 40), (100, 73), (5000, 31), (100_000, 100_000)])
@pytest.mark.parametrize("level", [100, 1e9])
@pytest.mark.parametrize("shift", [0.3, 7])
def test_welch_over_samples(tare, sizes, level, shift):
    random = np.random.default_rng(sum(sizes))
    before = level + random.uniform(-1, 1, sizes[0])
    after = level + random.uniform(-1, 1, sizes[1]) + shift / np.sqrt(min(sizes))
    welch = judge(tare, runs("a", before), runs("a", after))["welch"]
    assert welch["over"] == "samples"
    assert_welch(welch, trim(before), trim(after), origin=level)


def test_higher_is_better_trims_the_low_tail(tare):
    before, after = steady(100, 60, 0.1), steady(110, 45, 0.2, seed=2)
    row = judge(tare, runs("a", before, unit="ops/s", better="higher"), runs("a", after, unit="ops/s", better="higher"))
    assert_welch(row["welch"], trim(before, "higher"), trim(after, "higher"))


def run_means(all_samples):
    return trim([trim(samples).mean() for samples in all_samples])


@pytest.mark.parametrize("n_runs, n_samples", [(3, 40), (20, 5)])
def test_welch_over_runs(tare, n_runs, n_samples):
    before = [steady(100, n_samples, 0.1, seed) for seed in range(n_runs)]
    after = [steady(104, n_samples, 0.1, 100 + seed) for seed in range(n_runs)]
    row = judge(tare, runs("a", *before), runs("a", *after))
    assert (row["welch"]["over"], row["evidence"]) == ("runs", "repeated")
    assert_welch(row["welch"], run_means(before), run_means(after))


@pytest.mark.parametrize("few", [1, 2])
def test_few_runs_borrow_the_other_sides_deviation(tare, few):
    before = [steady(100, 40, 0.1, seed) for seed in range(5)]
    after = [steady(104, 40, 0.1, 100 + seed) for seed in range(few)]
    error = run_means(before).std(ddof=1) * np.sqrt(1 / 5 + 1 / few)
    t = (run_means(after).mean() - run_means(before).mean()) / error
    for sides in (before, after), (after, before):
        row = judge(tare, runs("a", *sides[0]), runs("a", *sides[1]))
        assert (row["welch"]["df"], row["evidence"]) == (4, "single-run")
        assert row["welch"]["p"] == approx(2 * stats.t.sf(abs(t), 4), rel=1e-8)


def test_side_statistics_are_untrimmed(tare):
    samples = np.random.default_rng(1).lognormal(5, 1, 90)
    side = judge(tare, runs("a", samples[:50], samples[50:]), runs("a", steady(1)))["baseline"]
    expected = {"runs": 2, "samples": 90, "min": samples.min(), "median": np.median(samples), "mean": samples.mean(),
                "p95": np.sort(samples)[85], "max": samples.max(), "mad": stats.median_abs_deviation(samples)}
    assert {key: side[key] for key in expected} == approx(expected, rel=1e-12)


def assert_interval(found, data, statistic, **options):
    expected = stats.bootstrap(data, statistic, method="percentile", n_resamples=20_000, random_state=1,
                               **options).confidence_interval
    # With as many resamples on our side, each end is good to about 1% of the width.
    assert (found["low"], found["high"]) == approx(expected, abs=0.03 * (expected.high - expected.low))


def midmean(values, axis=-1):
    return stats.trim_mean(values, 0.25, axis=axis)


@pytest.mark.parametrize("count", [8, 21, 32])
@pytest.mark.parametrize("estimate, statistic", [("mean", np.mean), ("midmean", midmean)])
def test_paired_bootstrap(tare, count, estimate, statistic):
    before, after = np.array(steady(100, count, 0.05)), np.array(steady(110, count, 0.05, seed=2))
    row = judge(tare, pairs("a", before), pairs("a", after), "--estimate", estimate, "--resamples", 20_000)
    found = row["bootstrap"]
    assert (found["paired"], found["pairs"], found["excluded"]) == (True, count, 0)
    assert found["change"] == approx(statistic(after / before - 1), rel=1e-9)
    assert_interval(found, (after / before - 1,), statistic)


def test_batches_are_resampled_whole(tare):
    changes = np.repeat(steady(0.1, 10, 0.5), 4) + steady(0.001, 40, 1)
    row = judge(tare, pairs("a", [100] * 40, 4), pairs("a", 100 + 100 * changes, 4), "--resamples", 20_000)
    found = row["bootstrap"]
    batches = changes.reshape(10, 4)
    assert_interval(found, (np.arange(10),), lambda picks: midmean(batches[picks].ravel()), vectorized=False)


@pytest.mark.parametrize("sizes", [(200, 201), (301, 150)])
def test_unpaired_bootstrap(tare, sizes):
    before, after = steady(100, sizes[0], 0.1), steady(105, sizes[1], 0.1, seed=2)
    found = judge(tare, runs("a", before), runs("a", after), "--resamples", 20_000)["bootstrap"]
    assert found["paired"] is False
    assert found["change"] == approx(np.median(after) / np.median(before) - 1, rel=1e-9)
    assert_interval(found, (before, after), lambda a, b, axis: np.median(b, axis) / np.median(a, axis) - 1)


@pytest.mark.parametrize("run_value, reduce", [
    ("p95", lambda values: np.sort(values)[37]), ("median", np.median), ("mean", np.mean), ("min", np.min)])
def test_run_values(tare, run_value, reduce):
    before = [steady(100, 40, 0.1, seed) for seed in range(8)]
    after = [steady(100, 40, 0.2, 100 + seed) for seed in range(8)]
    row = judge(tare, runs("a", *before, key="pair"), runs("a", *after, key="pair"), "--run-value", run_value)
    assert row["bootstrap"]["change"] == approx(midmean([reduce(b) / reduce(a) - 1 for a, b in zip(before, after)]))


def test_results_repeat_on_any_number_of_threads(tare):
    before = [row for i in range(100) for row in pairs(f"b{i}", steady(100, 9 + i % 5, 0.1, i))]
    after = [row for i in range(100) for row in pairs(f"b{i}", steady(100, 9 + i % 5, 0.1, 100 + i))]
    files = write_sides(tare, before, after)
    reports = [tare.report("compare", *files, env={"TARE_THREADS": count})["rows"] for count in "127"]
    assert reports[0] == reports[1] == reports[2] == compare(tare, before[::-1], after[::-1])["rows"]
