# SPDX-License-Identifier: GPL-3.0-or-later
"""Find the Commit…, in real repositories."""

import re

import pytest
from measuring import HANG, wait_for_hang, wait_until_ended
from pasts import BUILD, RUN, Past


@pytest.fixture
def past(tare):
    return Past(tare)


def open_from_comparison(app, past, build=BUILD):
    past.tare.run("measure", "--against", past.first, "--find", "3%", "--warm-up", "0", "--build", build, *RUN)
    past.take_builds()
    app.start("@#1", "@#2").find("button", "Find the Commit…").click()
    dialog = app.window("Find the Commit")
    dialog.find("button", "Start")
    return dialog


def test_a_confirmed_regression_leads_to_its_commit_and_on_to_the_comparison(app, past):
    ids = [past.commit(), past.commit(broken=True), past.commit(), past.commit("Sort <b>twice", sort=120),
           past.commit()]
    dialog = open_from_comparison(app, past)
    fields = ("Good Revision", "Bad Revision", "Command", "Build Command (Optional)")
    assert [dialog.find("text", name).text for name in fields] == [past.first[:10], ids[4][:10], "cat results", BUILD]
    assert not (past.tare.home / "builds").exists()

    dialog.find("button", "Start").click()
    dialog.wait_text(f"The first bad commit is {ids[3][:10]} Sort <b>twice")
    dialog.wait_text("100 ns → 120 ns, +20.0%")
    dialog.wait_text(f"Skipped {ids[1][:10]}")
    assert "Sort <b>twice" in app.hover(dialog.find(None, "Commits"), 4.5 / 6, 0.57)
    assert app.copied(dialog.find("button", "Copy Markdown").click).startswith("### The first bad commit")
    assert past.is_tidy()

    dialog.find("button", "Compare with Its Parent").click()
    app.wait_for_focus(app.main_window)
    app.wait_text(f"Baseline · {ids[2][:10]}")
    rows = past.tare.report("compare", "@#3", "@#4")["rows"]
    assert {row["name"]: row["verdict"] for row in rows} == {"BenchmarkSort": "regression",
                                                             "BenchmarkParse": "no-change"}
    assert app.find_all("button", "Find the Commit…") == []


def test_a_stopped_search_goes_on_from_the_suspects_that_are_left(app, past):
    ids = [past.commit(), past.commit(), past.commit(parse=120), past.commit()]
    hang = f'; if [ $(git rev-parse HEAD) = {ids[2]} -a ! -e "$HOME/pids" ]; then {HANG}; fi'
    dialog = open_from_comparison(app, past, BUILD + hang)
    dialog.find("button", "Start").click()
    pids = wait_for_hang(past.tare)
    dialog.wait_text(f"Building {ids[2][:10]} · 2 suspects")
    dialog.find("button", "Stop").click()
    dialog.wait_text("Stopped with 2 suspects left")
    wait_until_ended(pids)
    assert past.is_tidy()

    past.take_builds()
    dialog.find("button", "Continue").click()
    dialog.wait_text(f"The first bad commit is {ids[2][:10]}")
    assert set(past.take_builds()[0]) == set(ids[1:])


def test_mistaken_ends_can_be_mended_and_suspects_are_listed(app, past):
    ids = [past.commit(), past.commit("Break it", broken=True), past.commit("Mend it", parse=120)]
    dialog = open_from_comparison(app, past)
    dialog.find("text", "Good Revision").set_text("absent")
    dialog.find("button", "Start").click()
    dialog.wait_text("no branch, tag or commit “absent”")
    dialog.find("button", "Edit Set-Up").click()
    dialog.find("text", "Good Revision").set_text(ids[0])
    dialog.find("button", "Start").click()
    dialog.wait_text("The first bad commit is one of these 2")
    dialog.wait_text(re.compile(f"{ids[2][:10]} Mend it.*\n{ids[1][:10]} Break it.*Skipped"))
    dialog.find("button", "Compare Before and After")


def test_the_answer_is_copied_in_english_where_reports_are(app, past, german):
    past.commit(sort=120)
    past.commit()
    past.tare.run("measure", "--against", past.first, "--find", "3%", "--warm-up", "0", "--build", BUILD, *RUN)
    app.start("@#1", "@#2", env=german).find("button", re.compile("Commit finden"))
    app.activate("win.export")
    app.window("Exportieren").find("checkbox", re.compile("nglisch"))
    app.key("alt+e")
    app.window("Exportieren").find("label", re.compile("1 regression"))
    app.key("Escape")
    app.wait_for_focus(app.main_window)

    app.find("button", re.compile("Commit finden")).click()
    dialog = app.window("Commit finden")
    dialog.find("button", "Starten").click()
    dialog.wait_text("Der erste schlechte Commit")
    assert app.copied(dialog.find("button", "Markdown kopieren").click).startswith("### The first bad commit")
