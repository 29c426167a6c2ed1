# SPDX-License-Identifier: GPL-3.0-or-later
"""False alarms and detection on recordings of real runs with known changes."""

import functools
import gzip

import pytest


@functools.cache
def load(path):
    with gzip.open(path, "rt") as file:
        return {(int(number), arm, workload): samples for number, arm, workload, *samples in map(str.split, file)}


@pytest.fixture(params=["own", "third-party"])
def recording(request, data):
    if request.param == "own":
        return load(data.parent / "bench/trust/recording.txt.gz")
    return load(request.getfixturevalue("shared") / "noise/recording.txt.gz")


def rates(tare, recording, arm, key, count, *options):
    """The share of each verdict, over windows of `count` rounds that start at every fourth."""
    n_rounds = max(number for number, _, _ in recording) + 1
    workloads = sorted({workload for _, _, workload in recording})
    files = []
    for side in "base", arm:
        lines = [f"{workload} {start},{number},{value}\n"
                 for workload in workloads for start in range(0, n_rounds - count + 1, 4 if count > 3 else 1)
                 for number in range(start, start + count) for value in recording[number, side, workload]]
        files.append(tare.write(f"{side}.csv", f"name,{key},time_ns\n" + "".join(lines)))
    report = tare.report("compare", *files, *options)
    return {verdict: total / len(report["rows"]) for verdict, total in report["counts"].items()}


@pytest.mark.parametrize("key, count, most", [("pair", 32, 0.01), ("run", 3, 0.03)])
def test_false_alarms(tare, recording, key, count, most):
    found = rates(tare, recording, "same", key, count)
    assert found["regression"] + found["improvement"] <= most


@pytest.mark.parametrize("threshold, least", [(5, 0.65), (1, 0.9)])
def test_ten_percent_is_found(tare, recording, threshold, least):
    found = rates(tare, recording, "plus10", "pair", 32, "--threshold", threshold)
    assert found["regression"] >= least
    assert found["improvement"] == 0


@pytest.mark.parametrize("n_rounds", [1, 20])
def test_single_runs_are_rarely_likely(tare, recording, n_rounds):
    """Each comparison is a suite of all workloads, in `n_rounds` rounds."""
    workloads = sorted({workload for _, _, workload in recording})
    rows = []
    for start in range(0, 100, max(n_rounds, 4)):
        files = [tare.write(f"{arm}.csv", "name,time_ns\n" + "".join(
            f"{workload} {number},{value}\n" for workload in workloads for number in range(start, start + n_rounds)
            for value in recording[number, arm, workload])) for arm in ("base", "same")]
        rows += tare.report("compare", *files)["rows"]
    assert sum(row["certainty"] == "possible" for row in rows) > 0.2 * len(rows)
    assert sum(row["certainty"] in ("likely", "confirmed") for row in rows) <= 0.05 * len(rows)
