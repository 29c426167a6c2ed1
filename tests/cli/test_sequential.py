# SPDX-License-Identifier: GPL-3.0-or-later
"""The sequential rule on recorded pairs, against its formulas written out again here."""

import math
import random
import statistics

import pytest
from sets import series, write_sets

FIND = ("--method", "sequential", "--find", 3)
TARGET = math.log(1.03)


def score(numbers):
    factors = (lambda x: 2 * TARGET * x / (TARGET**2 + x * x), lambda x: 8 * TARGET * x / (16 * TARGET**2 + x * x),
               lambda x: max(-1, min(1, x / (4 * TARGET))))
    first, second, third = (math.prod(1 + 0.8 * factor(x) for x in numbers) for factor in factors)
    return (4 * first + second + third) / 6


def settle(ratios, limit):
    """The verdict, and the pairs that it takes."""
    changes = [math.log(ratio) for ratio in ratios[:120]]
    below = above = False
    for n in range(1, len(changes) + 1):
        below |= score([TARGET - d for d in changes[:n]]) >= 20
        above |= score([TARGET + d for d in changes[:n]]) >= 20
        for verdict, holds in (("regression", score(changes[:n]) >= limit),
                               ("improvement", score([-d for d in changes[:n]]) >= limit),
                               ("no-change", below and above)):
            if holds:
                return verdict, n
    return "inconclusive", len(changes)


def find_end(changes, sign):
    median = statistics.median(changes)
    steps = [j * TARGET / 16 for j in range(1, 129)] + [8 * TARGET * 1.05**j for j in range(1, 120)]
    ends = (median + sign * step for step in steps)
    return next(math.expm1(end) for end in ends if score([sign * (end - d) for d in changes]) >= 40)


def paired(runs, **fields):
    named = series(*runs, **fields)
    for index, run in enumerate(named["runs"]):
        run["pair"] = str(index + 1)
    return named


def write_ratios(tare, rows, **fields):
    return write_sets(tare, [paired([[1000]] * len(ratios), name=name, **fields) for name, ratios in rows.items()],
                      [paired([[1000 * r] for r in ratios], name=name, **fields) for name, ratios in rows.items()])


def judge(tare, ratios, *options, **fields):
    return tare.report("compare", *write_ratios(tare, {"a": ratios}, **fields), *FIND, *options)["rows"][0]


@pytest.mark.parametrize("ratio, verdict, pairs", [
    (1, "no-change", 6), (1.01, "no-change", 7), (1.03, "regression", 10), (1.1, "regression", 12),
    (0.8, "improvement", 12)])
def test_constant_ratios(tare, ratio, verdict, pairs):
    row = judge(tare, [ratio] * 30)
    assert (row["verdict"], row["decided_by"], row["sequential"]["pairs"]) == (verdict, "sequential", pairs)
    assert row["change"] == row["sequential"]["change"] == pytest.approx(ratio - 1)


def test_a_noisy_suite_shares_one_limit_which_no_filter_changes(tare):
    generator = random.Random(5)
    rows = {f"row{i}": [level * math.exp(generator.gauss(0, noise)) for _ in range(130)] for i, (level, noise)
            in enumerate([(1, 0.02), (1.04, 0.03), (0.9, 0.1), (1.01, 0.4), (1.5, 0.01)])}
    paths = write_ratios(tare, rows)
    judged = {row["name"]: row for row in tare.report("compare", *paths, "--find", 3)["rows"]}
    for name, ratios in rows.items():
        verdict, n = settle(ratios, 200 * len(rows))
        changes = [math.log(ratio) for ratio in ratios[:n]]
        assert judged[name]["verdict"] == verdict
        assert judged[name]["sequential"] == pytest.approx({
            "pairs": n, "change": math.expm1(statistics.median(changes)), "low": find_end(changes, -1),
            "high": find_end(changes, 1), "find": 0.03})
    assert "raise --max-pairs" in judged["row3"]["reason"]
    alone, = tare.report("compare", *paths, *FIND, "--filter", "row1")["rows"]
    assert alone["sequential"] == judged["row1"]["sequential"]
    for options in (), ("--format", "markdown"):
        text = tare.run("compare", *paths, *FIND, *options).stdout
        assert "The sequential rule" in text and "sequential +" in text.replace("\xa0", " ")


def test_a_rate_that_falls_is_worse(tare):
    row = judge(tare, [0.9] * 30, unit="ops/s", better="higher")
    assert row["verdict"] == "regression" and row["low"] < row["change"] == pytest.approx(-0.1)
    assert row["change"] < row["high"] < 0


def test_a_threshold_is_held_against_the_estimate(tare):
    verdicts = [judge(tare, [1.04] * 30, "--threshold", limit)["verdict"] for limit in (3, 5)]
    assert verdicts == ["regression", "no-change"]


def test_few_pairs_leave_the_interval_open(tare):
    row = judge(tare, [1.1] * 4)
    assert (row["verdict"], row["sequential"]["low"], row["sequential"]["high"]) == ("inconclusive", None, None)


def test_the_lower_quartile_stands_for_a_run_but_not_against_a_budget(tare):
    paths = write_sets(tare, paired([[100, 100, 100, 100]] * 20), paired([[300, 100, 300, 300]] * 20, budget=200))
    row, = tare.report("compare", *paths, *FIND)["rows"]
    assert (row["verdict"], row["budget"]["value"]) == ("no-change", 300)
    assert tare.report("compare", *paths, *FIND, "--run-value", "median")["rows"][0]["verdict"] == "regression"


def test_what_the_rule_cannot_judge(tare):
    assert judge(tare, [1.5] * 2, metric="Allocations", unit="allocs/op")["decided_by"] == "exact"
    assert judge(tare, [0] + [1.5] * 19)["decided_by"] == "paired"
    row, = tare.report("compare", *write_sets(tare, series([1, 2]), series([3, 4])), *FIND)["rows"]
    assert row["verdict"] == "inconclusive" and "needs pairs" in row["reason"]
