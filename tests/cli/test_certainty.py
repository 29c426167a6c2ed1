# SPDX-License-Identifier: GPL-3.0-or-later
"""How sure a regression or improvement is, and the screen behind that."""

import csv
import io

import numpy as np
import pytest
from pytest import approx
from scipy import stats
from sets import holding, judge, noisy, series, write_sets

CALM = [1.01, 0.99, 1.02, 1.0]


def suite(factors, seed=2, **fields):
    return [series(noisy(100 * factor, seed=seed + 10 * index), name=f"b{index}", **fields)
            for index, factor in enumerate(factors)]


def sides(factors, **fields):
    return suite([1] * len(factors), seed=1, **fields), suite(factors, **fields)


def rows(tare, before, after, *options):
    report = tare.report("compare", *write_sets(tare, before, after), *options)
    return {row["name"]: row for row in report["rows"] if row["metric"] == "Time"}


def sureness(row):
    return row["verdict"], row["certainty"], row["doubt"]


def expected_limits(before, after, sign):
    logs = [[np.sort(sign * np.log(one["runs"][0]["samples"])) for one in side] for side in (before, after)]
    changes = np.log([np.median(np.exp(sign * b)) / np.median(np.exp(sign * a)) for a, b in zip(*logs)])
    for index in range(len(changes)):
        others = np.sort(np.delete(changes, index) ** 2)
        noise = min(others.mean(), 16 * others[:len(others) - len(changes) // 5].mean())
        widths = np.array([np.diff(np.quantile(side[index], [0.1, 0.75], method="inverted_cdf")) for side in logs])
        yield max(3, stats.t.ppf(0.975, len(others))) * np.sqrt(noise + np.sum(widths ** 2) / 4 + 0.005 ** 2)


@pytest.mark.parametrize("better, sign", [("lower", 1), ("higher", -1)])
@pytest.mark.parametrize("factors", [[1.3, 1.01], [1.3, 1.01, 0.99], [1.3, *CALM], [1.3, 0.7, 1.1, *CALM * 3]])
def test_limits_follow_the_formula(tare, factors, better, sign):
    before, after = sides(factors, better=better)
    found = rows(tare, before, after)
    for index, limit in enumerate(expected_limits(before, after, sign)):
        screen, limit = found[f"b{index}"]["screen"], min(limit, np.log(2.5))
        assert [screen["lower_limit"], screen["upper_limit"]] == approx(np.expm1([-limit, limit]))


@pytest.mark.parametrize("factors, expected", [
    ([1.3, *CALM], ("regression", "likely", None)),
    ([0.7, *CALM], ("improvement", "likely", None)),
    ([1.3, 1.3, *CALM * 2], ("regression", "likely", None)),
    ([1.3, 0.75, 1.2, 0.8, 1.25], ("regression", "possible", "noise")),
    ([1.3] * 5, ("regression", "possible", "noise")),
    ([0.2] * 8, ("improvement", "likely", None)),
    ([1.3, 5, 5, 5, *CALM], ("regression", "likely", None)),
    ([2.4], ("regression", "possible", "alone")),
    ([2.6], ("regression", "likely", None)),
    ([1.0, *CALM], ("no-change", None, None)),
])
def test_a_single_run_must_stand_out(tare, factors, expected):
    assert sureness(rows(tare, *sides(factors))["b0"]) == expected


@pytest.mark.parametrize("before, after, certainty", [
    (series([100], unit="B"), series([102], unit="B"), "confirmed"),
    (series(*[noisy(100, seed=seed) for seed in (1, 2, 3)]), series(*[noisy(110, seed=seed) for seed in (4, 5, 6)]),
     "likely"),
    (series(*[noisy(100, seed=seed) for seed in range(5)]), series(noisy(110)), "likely"),
    (series([0] * 20), series(noisy(100)), "likely"),
    (series(noisy(100)), series([0] * 20), "likely"),
    (series({"mean": 100, "deviation": 1, "count": 20}), series({"mean": 300, "deviation": 1, "count": 20}), "likely"),
    (series([100] * 20), series([120] * 20), "possible"),
])
def test_other_kinds_of_evidence(tare, before, after, certainty):
    assert judge(tare, before, after)["certainty"] == certainty


def test_what_is_shown_changes_no_certainty(tare):
    before, after = sides([1.3, *CALM])
    for side, factors in (before, [1] * 5), (after, [1.3, 0.5, 2, 0.6, 1.7]):
        side += suite(factors, seed=len(side) + int(factors[0] * 10), metric="CPU", flags=["extra"])
    whole = rows(tare, before, after)["b0"]
    assert whole["certainty"] == "likely"
    for options in ["--filter", "b0"], ["--all-metrics"], ["--filter", "b0", "--all-metrics"]:
        row = rows(tare, before, after, *options)["b0"]
        assert (row["certainty"], row["screen"]) == ("likely", whole["screen"])


def test_a_benchmark_cannot_vouch_for_itself_nor_memory_for_time(tare):
    before, after = sides([1.3])
    for side, seed in (before, 3), (after, 4):
        side += suite([1], seed, metric="CPU") + suite([1] * 5, seed, metric="Peak memory", unit="B")
    assert sureness(rows(tare, before, after)["b0"]) == ("regression", "possible", "alone")


def test_a_miss_does_not_read_as_no_change(tare):
    before, after = sides([0.93, 0.75, 1.2, 0.8, 1.25])
    row = rows(tare, before, after)["b0"]
    assert row["verdict"] == "inconclusive" and "cannot tell" in row["notes"][0]
    assert rows(tare, *sides([0.93, 1, 1, 1, 1]))["b0"]["notes"] == []


def test_rows_are_sorted_counted_and_gated_by_certainty(tare):
    before, after = sides([1.3, *CALM])
    for side, level, size in (before, 100, 100), (after, 160, 102):
        side += [series(noisy(level), name="peak", metric="RSS", unit="B"), series([size], name="size", unit="B")]
    arguments = ["compare", *write_sets(tare, before, after), "--threshold", 1.5, "--filter", "b0", "--filter", "???*"]
    report = tare.report(*arguments)
    assert [row["name"] for row in report["rows"]] == ["size", "b0", "peak"]
    assert report["certainties"]["regression"] == {"confirmed": 1, "likely": 1, "possible": 1}
    table = csv.DictReader(io.StringIO(tare.run(*arguments, "--format", "csv").stdout))
    assert [row["certainty"] for row in table] == ["confirmed", "likely", "possible"]
    assert [holding(tare, *arguments[:3], "--filter", name) for name in ("size", "b0", "peak")] == [
        {"regression", "likely", "confirmed"}, {"regression", "likely"}, {"regression"}]


@pytest.mark.parametrize("options", [[], ["--filter", "s*"]])
@pytest.mark.parametrize("control, doubt", [(100, None), (120, "control"), (92, "control")])
def test_a_control_that_moved_casts_doubt(tare, control, doubt, options):
    tare.write("tare.ini", "[rule idle]\nmatch = idle\ncontrol = true\n")
    before, after = [[series(*[noisy(level, seed=seed) for seed in seeds], name=name)
                      for name, level in zip(("idle", "small", "sizable"), levels)]
                     + [series([size], name="s", unit="B")]
                     for levels, seeds, size in (([100] * 3, (1, 2, 3), 100), ([control, 107, 150], (4, 5, 6), 102))]
    report = tare.report("compare", *write_sets(tare, before, after), *options)
    found = {row["name"]: sureness(row)[1:] for row in report["rows"]}
    assert (found["s"], found["sizable"]) == (("confirmed", None), ("likely", None))
    assert found["small"] == ("possible" if doubt else "likely", doubt)
    if doubt:
        assert report["moved_controls"] == {"rows": 1, "name": "idle", "metric": "Time",
                                            "change": approx(control / 100 - 1, abs=0.005)}
        assert "“idle”" in report["notes"][0]
    else:
        assert report["moved_controls"] is None
