# SPDX-License-Identifier: GPL-3.0-or-later
"""The list's folds, by pointer and keyboard, and how it shows certainty."""

from tables import chip, name_of, rows, table, wait_row, wait_rows, wait_selected

BEFORE = {"Slow": 10, "Same 1": 10, "Same 2": 10, "Gone": 10}
AFTER = {"Slow": 15, "Same 1": 10, "Same 2": 10}
UNCHANGED, NOT_RUN = "2 benchmarks with no clear change", "1 benchmark not run this time"
CLOSED = ("Slow", UNCHANGED, NOT_RUN)
OPEN = ("Slow", UNCHANGED, "Same 1", "Same 2", NOT_RUN)


def start(app, tare):
    app.start(tare.write("before.csv", table(BEFORE)), tare.write("after.csv", table(AFTER)))
    wait_rows(app, *CLOSED)
    app.find("button", "Benchmark").click()


def focused(app):
    return [name_of(row) for row in rows(app) if row.has_state("focused")]


def test_folds_by_keyboard(app, tare):
    start(app, tare)
    app.key("Down", "Right")
    wait_rows(app, *OPEN)
    assert wait_row(app, UNCHANGED).has_state("expanded")

    app.key("Down", "Down", "Left")
    wait_rows(app, *CLOSED)
    wait_selected(app, UNCHANGED)
    assert not wait_row(app, UNCHANGED).has_state("expanded")

    app.key("Down", "Return")
    wait_rows(app, *CLOSED, "Gone")
    app.key("Home", "alt+Down")
    wait_selected(app, "Same 1")

    app.key("Tab")
    app.wait(lambda: not focused(app), "Tab to leave the list")
    app.key("shift+Tab")
    app.wait(lambda: focused(app) == ["Same 1"], "the focus to return to the selection")
    app.key("shift+Tab")
    app.wait(lambda: app.find("button", "Change").has_state("focused"), "the focus to reach the header")


def test_a_section_that_opens_at_the_foot_stays_in_view_with_its_first_lines(app, tare):
    changed, same = ([f"{kind} {index:03}" for index in range(250)] for kind in ("Slow", "Same"))
    app.start(tare.write("before.csv", table(dict.fromkeys(changed + same, 10))),
              tare.write("after.csv", table(dict.fromkeys(changed, 15) | dict.fromkeys(same, 10))))
    wait_row(app, "Slow")
    app.key("End")
    fold = "250 benchmarks with no clear change"
    wait_selected(app, fold)
    for key in ("Right", "Left", "Right"):
        app.key(key)
        app.settle()

    _, top, _, height = app.find("list", "Benchmarks").extents
    _, fold_top, _, fold_height = wait_row(app, fold).extents
    room = top + height - fold_top - fold_height
    assert round(room / wait_row(app, "Same").extents[3]) == 2


def test_folds_outlast_a_reload_and_a_search(app, tare):
    start(app, tare)
    search = app.find(None, "Search benchmarks")
    search.set_text("same 2")
    wait_rows(app, "Same 2")
    search.set_text("")
    wait_rows(app, *CLOSED)

    app.pointer_click(wait_row(app, UNCHANGED))
    wait_rows(app, *OPEN)
    tare.write("after.csv", table(AFTER | {"Slow": 40}))
    wait_row(app, "Slow, Likely regression, +300.0%")
    wait_rows(app, *OPEN)
    wait_selected(app, UNCHANGED)
    chip(app, "1 likely regression").click()
    wait_rows(app, "Slow")


def test_a_mended_benchmark_stays_in_view(app, tare):
    start(app, tare)
    tare.write("after.csv", table(AFTER | {"Slow": 10, "Same 1": 20}))
    wait_rows(app, "Same 1", UNCHANGED, "Same 2", "Slow", NOT_RUN)
    wait_selected(app, "Slow")
