# SPDX-License-Identifier: GPL-3.0-or-later
"""Looks at what the readers made of a file."""

import pytest


def by_key(report):
    return {(row["name"], row["metric"]): row for row in report["rows"]}


def show(tare, path, *options):
    """Returns the rows of a source by name and metric."""
    return by_key(tare.report("show", path, *options))


def show_all(tare, path):
    return show(tare, path, "--all-metrics")


def environment(tare, path):
    return tare.report("show", path)["candidate"]["environment"]


def notes(tare, path):
    return str(tare.report("show", path)["notes"])


def refusal(tare, path):
    return tare.run("show", path, status=2).stderr


def failures(tare, path):
    """Returns the reason of each benchmark that is marked as failed."""
    rows = tare.report("compare", path, path)["rows"]
    return {row["name"]: row["reason"] for row in rows if row["verdict"] == "failed"}


def check(row, **expected):
    """Checks the fields of a row and the statistics of its candidate."""
    found = {**row, **row["candidate"]}
    assert {key: found[key] for key in expected} == pytest.approx(expected, rel=1e-9, abs=0), row["name"]
