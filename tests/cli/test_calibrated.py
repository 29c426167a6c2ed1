# SPDX-License-Identifier: GPL-3.0-or-later
"""Calibrated records: the exact bootstrap, the acceptance rules and the check of logged figures."""

import json

import numpy as np
import pytest
from pytest import approx
from samples import outcome, steady


def xorshift_interval(reference, subject, seed):
    batches = (np.log(reference) - np.log(subject)).reshape(-1, 4).sum(axis=1)
    state, ratios = (seed | 1) & 0xffffffff, []
    for _ in range(2000):
        total = 0
        for _ in batches:
            state ^= (state << 13) & 0xffffffff
            state ^= state >> 17
            state ^= (state << 5) & 0xffffffff
            total += batches[state % len(batches)]
        ratios.append(np.exp(total / len(reference)))
    return np.quantile(ratios, [0.025, 0.975])


def judge_record(tare, reference, subject, *options, **fields):
    record = {"ReferenceMilliseconds": reference, "SubjectMilliseconds": subject, "Iterations": 16, "Seed": -78,
              **fields}
    (row,) = tare.report("compare", tare.write("player.log", f"SAMPLES 1000 {json.dumps(record)}\n"), *options)["rows"]
    return row


def slots(level, noise=0.003, count=32, seed=2):
    return steady(level, count, noise, seed)


REFERENCE = slots(100, seed=1)


def test_interval_is_reproduced_exactly(tare):
    subject = slots(80, 0.2)
    found = judge_record(tare, REFERENCE, subject)["calibrated"]
    assert found["ratio"] == approx(np.exp(np.mean(np.log(REFERENCE) - np.log(subject))), rel=1e-12)
    assert [found["low"], found["high"]] == approx(xorshift_interval(REFERENCE, subject, -78), rel=1e-12)


@pytest.mark.parametrize("level, verdict", [
    (90, "improvement"), (96, "no-change"), (104, "no-change"), (105, "inconclusive"), (107, "regression")])
def test_stable_verdicts(tare, level, verdict):
    row = judge_record(tare, REFERENCE, slots(level))
    assert outcome(row) == (verdict, "calibrated", "paired")
    assert row["calibrated"]["stable"] is True and row["calibrated"]["margin"] is None


@pytest.mark.parametrize("reference, subject, fields, cause", [
    (REFERENCE, slots(50, 0.05), {}, "unstable"),
    (REFERENCE, slots(5), {}, "insufficient"),
    (REFERENCE[:28], slots(50, count=28), {}, "insufficient"),
    (REFERENCE[:31], slots(50, count=31), {}, "incomplete"),
    (REFERENCE, slots(50, count=31) + [None], {}, "incomplete"),
    (REFERENCE, slots(50), {"SlotDiagnostics": {"IsDiagnosticOnly": True}}, "diagnostics"),
])
def test_what_makes_a_record_inconclusive(tare, reference, subject, fields, cause):
    row = judge_record(tare, reference, subject, **fields)
    assert outcome(row)[:2] == ("inconclusive", "calibrated")
    assert cause in row["reason"]
    assert row["calibrated"]["ratio"] > 1.9
    assert (row["calibrated"]["low"] is None) == (cause == "incomplete")


@pytest.mark.parametrize("subject, margin", [
    (slots(70), "meets-margin"), (slots(80), "below-margin"), (slots(50, 0.05), None)])
def test_margin(tare, subject, margin):
    assert judge_record(tare, REFERENCE, subject, "--min-speedup", 1.3)["calibrated"]["margin"] == margin


def test_a_wrong_logged_figure_is_reported_and_not_used(tare):
    row = judge_record(tare, REFERENCE, slots(100), Comparison={"Ratio": 2.5, "Cycles": 32})
    assert row["verdict"] == "no-change"
    assert "logged Ratio of 2.5" in row["notes"][0]


def test_another_method_can_decide(tare):
    row = judge_record(tare, REFERENCE, slots(50, 0.05), "--method", "paired")
    assert outcome(row)[:2] == ("improvement", "paired")


def test_real_record_equals_its_logged_figures(tare, shared):
    path = shared / "corpus/calibrated/intmap.log"
    logged = json.loads("{" + path.read_text().split("{", 1)[1])
    (row,) = tare.report("compare", path)["rows"]
    assert [row["calibrated"][key] for key in ("ratio", "low", "high")] == approx(
        [logged["Comparison"]["Ratio"], logged["RatioLower95"], logged["RatioUpper95"]], rel=1e-9)
    assert row["verdict"] == "inconclusive" and "unstable" in row["reason"]
    assert "logged" not in " ".join(row["notes"])


def test_real_budget_table(tare, shared):
    rows = tare.report("show", shared / "corpus/budgets/unity-helpers.tsv")["rows"]
    budgets = {row["name"]: row["budget"] for row in rows if row["budget"]}
    assert sorted(budget["pass"] for budget in budgets.values()) == [False] * 7 + [True] * 19
    assert budgets["RTree2DRangeQuery"]["used"] == approx(12.395)
