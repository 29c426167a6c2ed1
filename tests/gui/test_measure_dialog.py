# SPDX-License-Identifier: GPL-3.0-or-later
"""The Measure dialog, with scripted commands."""

import os

import pytest
from measuring import HANG, commit_all, count_worktrees, script, stored, wait_for_hang, wait_until_ended


def open_dialog(app):
    app.activate("win.measure")
    dialog = app.window("Measure")
    dialog.find("button", "Start")
    return dialog


def find_field(dialog, title):
    return dialog.find("text", title)


def choose(app, dialog, title, steps):
    """Picks the choice that is so many steps down a row's list."""
    app.pointer_click(dialog.find("combo box", title))
    app.settle()
    app.key(*["Down"] * steps, "Return")


def set_up(app, command):
    dialog = open_dialog(app)
    find_field(dialog, "Git Revision").set_text("HEAD")
    find_field(dialog, "Command").set_text(command)
    return dialog


def test_an_experiment_opens_its_result_and_is_remembered_but_never_rerun(app, tare):
    script(tare, "my bench", 'echo x >> "$HOME/log"; sleep 0.02; echo "BenchmarkSort 1 $(cat cost) ns/op"')
    tare.write("cost", "1000")
    commit_all(tare)
    tare.write("cost", "1250")

    dialog = set_up(app.start(), "'./my bench'")
    choose(app, dialog, "Read", 1)
    dialog.find("button", "Start").click()
    app.wait_for_focus(app.main_window)
    app.wait_text("+25.0%")
    assert tare.report("compare", "@#1", "@#2")["rows"][0]["bootstrap"]["pairs"] == 32
    tare.run("show", "@baseline", status=2)

    (tare.home / "log").unlink()
    dialog = open_dialog(app.restart())
    assert find_field(dialog, "Command").text == "'./my bench'"
    assert not (tare.home / "log").exists()


def test_start_waits_for_the_fields_that_the_choice_needs(app):
    dialog = open_dialog(app.start())
    start = dialog.find("button", "Start")
    find_field(dialog, "Command").set_text("true")
    assert not start.has_state("sensitive")
    choose(app, dialog, "Compare", 2)
    app.wait(lambda: start.has_state("sensitive"), "a self-check to need no revision")


def test_a_failure_shows_the_last_output_as_text(app, tare):
    script(tare, "bench", 'echo "<b>no input</b> & no luck" >&2; exit 4')
    commit_all(tare)
    dialog = set_up(app.start(), "./bench")
    dialog.find("button", "Start").click()
    dialog.wait_text("failed with exit status 4")
    assert dialog.wait_text("no luck") == "<b>no input</b> & no luck"
    dialog.find("button", "Edit Set-Up").click()
    assert find_field(dialog, "Command").text == "./bench"


@pytest.mark.parametrize("way", ["cancel", "quit"])
def test_stopping_ends_the_command_and_leaves_nothing(app, tare, way):
    script(tare, "bench", HANG)
    temporary = commit_all(tare)
    dialog = set_up(app.start(env={"TMPDIR": str(temporary)}), "./bench")
    dialog.find("button", "Start").click()
    pids = wait_for_hang(tare)
    dialog.wait_text("Warming up")
    if way == "cancel":
        dialog.find("button", "Cancel").click()
        dialog.find("button", "Start")
    else:
        app.quit()
    wait_until_ended(pids)
    assert (os.listdir(temporary), count_worktrees(tare)) == ([], 0)
    assert stored(tare) == [False, False]


def test_the_sandbox_explains_why_nothing_can_run(app):
    app.start(env={"FLATPAK_ID": "app.tare.Tare"}).activate("win.measure")
    dialog = app.window("Measure")
    dialog.wait_text("Flatpak sandbox")
    assert dialog.find_all("button", "Start") == []
