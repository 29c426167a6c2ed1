# SPDX-License-Identifier: GPL-3.0-or-later
"""The Stored Sets dialog, and a store that the command line changes while the window is open."""

import re

import pytest

from harness import table

MARKUP = "<b>R&D"


def store(tare, name, sort_ms, command="import"):
    tare.run(command, tare.write(f"sets/{sort_ms}.csv", table({"Sort": sort_ms, "Hash": 5})), "--name", name)


@pytest.fixture
def history(app, tare):
    store(tare, "release", 10, "baseline")
    store(tare, MARKUP, 20)
    store(tare, "attempt", 30)
    app.start()
    app.activate("win.history")
    dialog = app.window("Stored Sets")
    dialog.find("label", "release")
    return dialog


def select(history, name):
    row = history.find("label", name).ancestor("list item")
    row.select()
    history.wait(lambda: row.has_state("selected"), f"{name} to be selected")


def titles(history):
    return [row.labels()[:1] for row in history.find_all("list item")]


def wait_listed(app, tare, name, listed=True):
    app.wait(lambda: (name in tare.run("list").stdout) == listed, f"the store to agree about {name}")


def test_empty_history_explains_itself_and_follows_the_command_line(app, tare):
    app.start()
    app.activate("win.history")
    history = app.window("Stored Sets")
    history.find("label", "No Stored Sets Yet")

    store(tare, "nightly", 10)
    history.find("label", "nightly")
    history.wait_gone("label", "No Stored Sets Yet")

    tare.run("remove", "@nightly")
    history.find("label", "No Stored Sets Yet")


def test_sets_are_listed_newest_first_as_typed_and_searched(app, history):
    assert titles(history) == [["attempt"], [MARKUP], ["release"]]
    assert "Stored baseline" in history.find("label", "release").ancestor("list item").labels()
    assert "@attempt" in app.hover(history.find("label", "attempt"), 1, 1)

    app.type("RELE")
    app.wait(lambda: titles(history) == [["release"]], "the search")
    app.type("x")
    history.find("label", "No Results Found")


def test_rename_refuses_a_name_in_use(app, tare, history):
    select(history, "attempt")
    app.key("F2")
    entry = history.find("text", "Name")
    app.wait(lambda: entry.text == "attempt", "the old name")

    entry.set_text("release")
    history.wait_text("already have this name")
    assert not history.find("button", "Set Name").has_state("sensitive")

    entry.set_text("pool-rewrite")
    app.key("Return")
    history.find("label", "pool-rewrite")
    assert tare.report("show", "@pool-rewrite")["rows"]


def test_deletions_share_one_undo(app, tare, history):
    select(history, MARKUP)
    history.find("button", "Delete").click()
    history.wait_text(f"“{MARKUP}” deleted")
    select(history, "attempt")
    app.key("Delete")
    history.wait_text("2 sets deleted")
    wait_listed(app, tare, "attempt", listed=False)

    app.key("ctrl+z")
    app.wait(lambda: titles(history) == [["attempt"], [MARKUP], ["release"]], "both sets to be back")


def test_undo_is_still_offered_after_closing(app, tare, history):
    select(history, "attempt")
    history.find("button", "Delete").click()
    wait_listed(app, tare, "attempt", listed=False)
    app.key("ctrl+w")  # Escape would dismiss the toast.
    app.wait_for_focus(app.main_window)

    app.window().find("button", "Undo").click()
    wait_listed(app, tare, "attempt")


def test_an_exported_set_is_a_source(app, tare, history):
    path = tare.project / "exported.json"
    select(history, "attempt")
    app.choose_file(path, history.find("button", "Export").click)
    history.wait_text("Saved “exported.json”")
    assert tare.report("show", path)["rows"] == tare.report("show", "@attempt")["rows"]


def test_any_set_goes_on_either_side_and_the_stored_baseline_stays(app, tare, history):
    for name, side in (("attempt", "Candidate"), (MARKUP, "Baseline")):
        select(history, name)
        history.find("button", re.compile(f"^Use as {side}")).click()
        history.find("label", name).ancestor("list item").find("label", side)
    app.close_dialog()

    app.wait_text(re.compile(r"^\+(49|50)\.\d%"))
    assert tare.report("show", "@baseline")["rows"] == tare.report("show", "@release")["rows"]


def test_enter_opens_a_set_as_the_candidate(app, history):
    app.key("Down", "Return")
    app.wait_for_focus(app.main_window)
    app.wait_text(re.compile(r"^\+(99|100)\.\d%"))


def test_the_comparison_follows_a_baseline_stored_by_the_command_line(app, tare):
    store(tare, "old", 10, "baseline")
    app.start(tare.write("now.csv", table({"Sort": 30, "Hash": 5})))
    app.wait_text(re.compile(r"^\+(199|200)\.\d%"))

    store(tare, "new", 20, "baseline")
    app.wait_text(re.compile(r"^\+(49|50)\.\d%"))
