# SPDX-License-Identifier: GPL-3.0-or-later
"""Julia's BenchmarkTools, on files written after its source."""

import pytest
from rows import check, environment, notes, refusal, show, show_all

PARAMETERS = ["Parameters", {"evals": 1}]


@pytest.fixture
def suite(data):
    return data / "benchmarktools" / "suite.json"


def saved(*values):
    return [{"Julia": "1.10.4", "BenchmarkTools": "1.5.0"}, values]


def trial(*times):
    return ["Trial", {"times": times, "gctimes": [0] * len(times), "memory": 16, "allocs": 1}]


def group(**members):
    return ["BenchmarkGroup", {"data": members, "tags": []}]


def test_a_trial_is_a_run_of_times_per_evaluation(tare, suite):
    rows = show_all(tare, suite)
    check(rows["sort/quick/n=100", "Time"], runs=1, samples=4, mean=2250.25, unit="ns", better="lower")
    check(rows["sort/quick/n=100", "GC time"], extra=True, mean=1000)
    check(rows["sort/quick/n=100", "Memory"], extra=False, mean=896, unit="B")
    check(rows['sort/("merge", 100)', "Allocations"], extra=False, mean=2)
    assert environment(tare, suite)["runtime"] == "Julia 1.10.4"


def test_keys_are_parameters(tare, suite):
    assert show(tare, suite)["sort/quick/n=100", "Time"]["parameters"] == {"name": "sort", "arg1": "quick", "n": "100"}


def test_an_estimate_is_one_value(tare, suite):
    check(show(tare, suite)["sum", "Time"], samples=1, mean=41.25)


def test_trials_without_a_group_match_whatever_their_files_are_called(tare):
    report = tare.report("compare", tare.write("a.json", saved(trial(1, 3))), tare.write("b.json", saved(trial(4, 8))))
    assert [(row["baseline"]["mean"], row["candidate"]["mean"]) for row in report["rows"]
            if row["metric"] == "Time"] == [(2, 6)]


def test_several_saved_values_are_not_pooled(tare):
    path = tare.write("a.json", saved(group(f=trial(1)), group(f=trial(5)), PARAMETERS))
    rows = show(tare, path)
    check(rows["f", "Time"], mean=1)
    check(rows["f (2)", "Time"], mean=5)
    assert "“Parameters” are no measurements" in notes(tare, path)


@pytest.mark.parametrize("content, cause", [
    (saved(group(f=PARAMETERS)), "run(suite)"),
    (saved(group(f=["TrialJudgement", {"time": "regression"}])), "run(suite)"),
    (saved(group(f=3)), "no value that BenchmarkTools.save() writes"),
])
def test_refusals(tare, content, cause):
    assert cause in refusal(tare, tare.write("a.json", content))
