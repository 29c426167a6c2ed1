# SPDX-License-Identifier: GPL-3.0-or-later
"""People get their language and number format. Programs get the same bytes everywhere."""

import re

import pytest


@pytest.fixture
def sides(tare, data):
    """The candidate is a folder with a stray file, so that a reader has something to remark on."""
    tare.write("after/1.csv", (data / "report" / "candidate.csv").read_text())
    tare.write("after/notes.txt", "Nothing to see here.\n")
    return data / "report" / "baseline.csv", "after"


@pytest.mark.parametrize("form", ["text", "markdown"])
def test_reports_for_people_are_translated(tare, sides, german, form):
    report = tare.run("compare", *sides, "--format", form, env=german).stdout
    assert "Regressionen, am schlimmsten" in report and "1 von 2 Budgets überschritten" in report
    assert "Im Ordner übersprungen" in report
    assert re.search(r"2,51\sms", report)


def test_errors_and_help_are_translated(tare, german):
    assert "gibt es nicht" in tare.run("show", "absent.csv", env=german, status=2).stderr
    assert "Beispiele:" in tare.run("compare", "--help", env=german).stdout


@pytest.mark.parametrize("form", ["json", "csv", "samples"])
def test_machine_formats_are_the_same_in_every_locale(tare, sides, german, form):
    plain = tare.run("compare", *sides, "--format", form).stdout
    for env in (german, {"LC_ALL": "C"}):
        assert tare.run("compare", *sides, "--format", form, env=env).stdout == plain


def test_what_is_stored_in_one_language_reads_in_another(tare, sides, german):
    tare.run("baseline", "after", env=german)
    assert "Skipped in the folder" in tare.run("show", "@baseline").stdout
    assert tare.run("export", "@baseline", env=german).stdout == tare.run("export", "@baseline").stdout
