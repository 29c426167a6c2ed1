# SPDX-License-Identifier: GPL-3.0-or-later
"""Lists of names, values and units, as github-action-benchmark takes them."""

import pytest
from rows import check, refusal, show


@pytest.fixture
def written(data):
    return data / "harnesses" / "written"


def test_name_value(tare, written):
    rows = show(tare, written / "name-value.json")
    check(rows["Start", "Time"], mean=12.5e6, better="lower")
    check(rows["Start", "Value"], mean=2 * 1024 ** 2, unit="B")
    check(rows["Requests", "Value"], better="higher")
    check(rows["Coverage", "Value"], mean=81.5, better=None)
    rows = show(tare, written / "name-value.json", "--direction", "higher")
    check(rows["Coverage", "Value"], better="higher")
    check(rows["Start", "Time"], better="lower")


def test_value_that_is_no_number(tare):
    assert "not a plain number" in refusal(tare, tare.write("file", [{"name": "A", "unit": "ms", "value": "fast"}]))
