# SPDX-License-Identifier: GPL-3.0-or-later
"""Writes samples as long-form tables, for the tests of methods and verdicts."""

import csv
import io

import numpy as np


def steady(level, count=30, noise=0.002, seed=1):
    """Normal samples around a level."""
    return list(np.random.default_rng(seed).normal(level, abs(level) * noise, count))


def runs(name, *all_samples, key="run", **columns):
    """The rows of one benchmark, with a run, or a pair, for each list of samples."""
    return [{"name": name, key: index + 1, "value": repr(float(value)), "unit": "ns", **columns}
            for index, samples in enumerate(all_samples) for value in samples]


def pairs(name, values, batch_size=None, **columns):
    """The rows of one benchmark, with one sample in each pair."""
    rows = runs(name, *[[value] for value in values], key="pair", **columns)
    if batch_size:
        for index, row in enumerate(rows):
            row["batch"] = index // batch_size + 1
    return rows


def table(rows):
    text = io.StringIO()
    writer = csv.DictWriter(text, list({key: None for row in rows for key in row}))
    writer.writeheader()
    writer.writerows(rows)
    return text.getvalue()


def write_sides(tare, baseline, candidate):
    return tare.write("before.csv", table(baseline)), tare.write("after.csv", table(candidate))


def compare(tare, baseline, candidate, *options, **settings):
    return tare.report("compare", *write_sides(tare, baseline, candidate), *options, **settings)


def judge(tare, baseline, candidate, *options):
    """The only row of a comparison."""
    (row,) = compare(tare, baseline, candidate, *options)["rows"]
    return row


def by_name(report):
    return {row["name"]: row for row in report["rows"]}


def outcome(row):
    return row["verdict"], row["decided_by"], row["evidence"]
