# SPDX-License-Identifier: GPL-3.0-or-later
"""What a reader learns from the first lines of a report, and what is left out of it."""

import re
import shlex

import pytest
from reporting import Rendered, around, google_benchmark, write_sides


@pytest.mark.parametrize("condition, status, title", [("regression", 1, "🔴 Gate failed"),
                                                      ("confirmed", 0, "🟢 Gate passed")])
def test_the_gate_comes_first(tare, condition, status, title):
    gate = ("compare", *write_sides(tare, {"Sort": 10}, {"Sort": 12}), "--fail-on", condition)
    markdown = tare.run(*gate, "--format", "md", status=status).stdout
    assert markdown.splitlines()[:2] == ["<!-- tare-report -->", f"### {title}"]
    assert tare.run(*gate, status=status).stdout.startswith(title[2:])


def test_a_crash_comes_before_what_is_unsure(tare):
    before = tare.write("before.json", google_benchmark({"Slow": 10, "Broken": 10}))
    after = tare.write("after.json", google_benchmark({"Slow": 12, "Broken": "crash"}))
    assert tare.report("compare", before, after)["headline"] == (
        "1 benchmark failed: Broken. 1 possible regression: Slow at +20.0%.")


def test_the_terminal_counts_what_did_not_change(tare):
    sides = write_sides(tare, {"Company.Product.Slower": 10, "Company.Product.Steady": 10},
                        {"Company.Product.Slower": 12, "Company.Product.Steady": 10.01})
    text = tare.run("compare", *sides).stdout
    assert "…Slower" in text and "Steady" not in text and "No clear change (1)" in text
    assert re.search(r"\+2\.00 ms +\+20\.0%", text) and re.search(r"Welch \S+ to \S+ · in order \S+ to \S+", text)
    assert "…Steady" in tare.run("compare", *sides, "--verbose").stdout


@pytest.mark.parametrize("columns", ["80", "120"])
def test_a_real_suite_fits_a_screen(tare, shared, columns):
    sides = [shared / "corpus" / "unity-json" / f"v3-states-{side}.json" for side in ("before", "after")]
    assert len(tare.run("compare", *sides, env={"COLUMNS": columns}).stdout.splitlines()) <= 55


def test_long_names_are_broken_to_fit_a_comment(tare):
    name = "Execute_TypedMutator_ValuePayload_OneSlice_NoRegistry_AndThenSome"
    markdown = tare.run("compare", *write_sides(tare, {name: 10}, {name: 20}), "--format", "md").stdout
    row, = (line for line in markdown.splitlines() if line.startswith("| `"))
    assert max(map(len, re.findall("`(.*?)`", row))) <= 30
    assert Rendered(markdown).names == [name]


def test_advice_is_a_command_with_the_same_options(tare):
    results = [{"command": command, "mean": time, "times": around(time)}
               for command, time in (("sleep 1", 1), ("sleep 2", 2))]
    text = tare.run("compare", tare.write("times.json", {"results": results}), "--threshold", "7").stdout
    assert "in about 97 seconds" in text, "32 pairs of 3 s, and the warm-up"
    assert shlex.split(text.splitlines()[-1]) == [
        "tare", "measure", "--shell", "--baseline", "sleep 1", "--candidate", "sleep 2", "--threshold", "7"]


@pytest.mark.parametrize("form", ["text", "markdown"])
def test_english_can_be_asked_for(tare, german, form):
    command = ("compare", *write_sides(tare, {"Sort": 10}, {"Sort": 12}), "--format", form)
    assert tare.run(*command, "--english", env=german).stdout == tare.run(*command).stdout
