# SPDX-License-Identifier: GPL-3.0-or-later
"""Lists of names, values and units, as github-action-benchmark takes them."""

import pytest
from rows import check, notes, refusal, show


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


def test_equal_names_are_never_pooled_silently(tare):
    def write(*extras):
        return tare.write("a.json", [{"name": "A", "unit": "ms", "value": value, "extra": extra}
                                     for value, extra in zip((1, 3), extras)])

    rows = show(tare, write("warm", "cold"))
    check(rows["A [extra=warm]", "Time"], mean=1e6)
    check(rows["A [extra=cold]", "Time"], mean=3e6)
    path = write("cpu: 0.9 ms", "cpu: 2.9 ms")
    check(show(tare, path)["A", "Time"], samples=2)
    assert "taken as samples" in notes(tare, path)


@pytest.mark.parametrize("spread, verdict", [("± 500", "no-change"), ("±10%", "no-change"), (0, "regression")])
def test_a_size_with_a_range_is_not_exact(tare, spread, verdict):
    files = [tare.write(f"{value}.json", [{"name": "A", "unit": "bytes", "value": value, "range": spread}])
             for value in (4000, 4300)]
    assert tare.report("compare", *files)["rows"][0]["verdict"].replace("_", "-") == verdict
