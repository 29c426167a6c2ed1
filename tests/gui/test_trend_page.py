# SPDX-License-Identifier: GPL-3.0-or-later
"""The History page, and the steps that it offers."""

import re

from pasts import Past
from test_controls import audit  # noqa: F401


def record(past, subject="Change", **levels):
    commit = past.commit(subject, **levels)
    past.tare.run("import", "results", "--commit", commit, "--branch", past.git("branch", "--show-current"))
    return commit


def open_history(app, past):
    """Sort steps by 30% at the ninth of 14 commits, which are returned."""
    commits = [record(past, sort=(100 if night < 8 else 130) + night % 3 / 10, parse=50 + night % 2 / 10)
               for night in range(14)]
    app.start("@#1", "@#2", size=(800, 600))
    app.find("button", "History").click()
    app.wait_text("1 step for the worse")
    return commits


def test_a_step_leads_to_its_two_sides_and_to_the_search(app, tare, audit):  # noqa: F811
    commits = open_history(app, Past(tare))
    app.wait_text(commits[8][:10])
    audit.check("TarePlotArea")
    audit.assert_clean()
    markdown = app.copied(lambda: app.activate("win.copy-markdown"))
    assert markdown == tare.run("trend", "--format", "markdown").stdout
    app.choose_file(tare.project / "saved.md", lambda: app.activate("win.save-markdown"))
    app.wait_text("Saved “saved.md”")
    assert (tare.project / "saved.md").read_text() == markdown

    app.find("button", "Find the Commit…").click()
    dialog = app.window("Find the Commit")
    assert [dialog.find("text", name).text for name in ("Good Revision", "Bad Revision")] == [
        commit[:10] for commit in commits[7:9]]
    app.close_dialog()

    app.find("button", "Compare Before and After").click()
    app.wait_text(re.compile(f"Baseline · .*{commits[7][:10]}"))
    app.wait_text(re.compile(f"Candidate · .*{commits[8][:10]}"))
    assert app.get_state("win.page") == "compare"


def test_two_past_results_are_confirmed_at_their_own_commits(app, tare):
    past = Past(tare)
    commits = open_history(app, past)
    past.commit(sort=100)
    app.find("button", "Compare Before and After").click()
    app.find("button", "Confirm…").click()
    dialog = app.window("Confirm")
    dialog.wait_text(f"The candidate is the commit {commits[8][:10]}.")
    dialog.find("text", "Command").set_text("cat results")
    dialog.find("button", "Start").click()
    dialog.wait_text("1 regression: BenchmarkSort at +30.1%.")


def test_the_page_follows_the_store_and_accepts_a_step(app, tare):
    past = Past(tare)
    open_history(app, past)
    app.key("ctrl+f")
    app.type("parse")
    app.find("label", "BenchmarkParse")
    assert app.find_all("button", "Compare Before and After") == []
    app.key("Escape")

    for night in range(6):
        record(past, sort=130 + night / 10, parse=25 + night / 100)
    app.wait_text("1 improvement")

    app.key("ctrl+f")
    app.type("sort")
    app.find("label", "BenchmarkSort")
    app.find("button", "Accept…").click()
    app.window("Accept Regression")
    app.type("stable now")
    app.key("Return")
    app.window().wait_text("1 accepted regression")
    tare.run("trend", "--fail-on", "regression")
