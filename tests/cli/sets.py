# SPDX-License-Identifier: GPL-3.0-or-later
"""Exported sets, which can state everything that any reader finds."""

import random


def series(*runs, name="a", metric="Time", unit="ns", **fields):
    """Each run is a list of samples, or a recorded summary."""
    return {"name": name, "metric": metric, "unit": unit, "better": "lower", **fields,
            "runs": [{"samples": [], "summary": run} if isinstance(run, dict) else {"samples": run} for run in runs]}


def noisy(level, count=20, seed=1, noise=0.002):
    generator = random.Random(seed)
    return [generator.gauss(level, level * noise) for _ in range(count)]


def write_sets(tare, *sides):
    """Each side is a series or a list of them."""
    return [tare.write(f"set{index}.json", {"tare_set": 1, "series": side if isinstance(side, list) else [side]})
            for index, side in enumerate(sides)]


def judge(tare, before, after, *options):
    return tare.report("compare", *write_sets(tare, before, after), *options)["rows"][0]


def holding(tare, *arguments):
    """The conditions of --fail-on that hold."""
    conditions = "regression likely confirmed budget missing failed inconclusive incomparable tail".split()
    told = tare.run(*arguments, "--fail-on", ",".join(conditions), status=None).stderr
    return {condition for condition in conditions if f"--fail-on {condition} holds" in told}
