# SPDX-License-Identifier: GPL-3.0-or-later
"""The list: its rows, chips, search, sorting and selection."""

import re

from tables import chip, name_of, rows, table, wait_row, wait_rows, wait_selected

BEFORE = {"Step 10": 10, "Step 2": 10, "Écrire": 10, "Hash<T> & co": 10, "Old": 10}
AFTER = {"Step 10": 12, "Step 2": 15, "Écrire": 10, "Hash<T> & co": 5, "New": 99}
UNCHANGED, NOT_RUN = "1 benchmark with no clear change", "1 benchmark not run this time"
WORST_FIRST = ("Step 2", "Step 10", "Hash<T> & co", "New", UNCHANGED, NOT_RUN)


def start(app, tare, before=BEFORE, after=AFTER):
    app.start(tare.write("before.csv", table(before)), tare.write("after.csv", table(after)))


def test_rows_come_worst_first_and_speak_their_verdicts(app, tare):
    start(app, tare)
    wait_rows(app, *WORST_FIRST)
    assert [row.name.split(", ")[1] for row in rows(app)[:4]] == [
        "Possible regression", "Possible regression", "Possible improvement", "Added"]
    wait_selected(app, "Step 2")
    app.wait_text("Collect 3 runs of each side")


def test_chips_filter_by_verdict(app, tare):
    start(app, tare)
    chip(app, "2 possible regressions").click()
    wait_rows(app, "Step 2", "Step 10")
    chip(app, "1 possible improvement").click()
    wait_rows(app, "Hash<T> & co")
    wait_selected(app, "Hash<T> & co")
    chip(app, "All 6").click()
    wait_rows(app, *WORST_FIRST)


def test_a_filter_ends_with_its_last_row(app, tare):
    start(app, tare)
    chip(app, "1 possible improvement").click()
    wait_rows(app, "Hash<T> & co")
    tare.write("after.csv", table(BEFORE))
    chip(app, "All 5")
    app.wait(lambda: len(rows(app)) == 5, "all rows")


def test_a_chip_for_failed_budgets(app, tare):
    tare.write("tare.ini", "[rule cap]\nmatch = New\nbudget = 50 ms\n")
    start(app, tare)
    chip(app, "1 over budget").click()
    wait_rows(app, "New")
    assert "over budget" in rows(app)[0].name


def test_search(app, tare):
    start(app, tare)
    search = app.find(None, "Search benchmarks")
    search.set_text("10 STEP")
    wait_rows(app, "Step 10")
    search.set_text("éCR")
    wait_rows(app, "Écrire")
    search.set_text("no such thing")
    app.wait_text("No Benchmarks Found")
    assert not app.is_enabled("win.save-plot")

    app.key("ctrl+f", "Escape")
    wait_rows(app, *WORST_FIRST)


def test_typing_in_the_list_searches(app, tare):
    start(app, tare)
    wait_rows(app, *WORST_FIRST)
    app.type("hash")
    wait_rows(app, "Hash<T> & co")


def test_sorting_keeps_the_selection(app, tare):
    start(app, tare, {"b10": 10, "b2": 10, "a": 10, "c": 10}, {"b10": 12, "b2": 5, "a": 11, "c": 15})
    wait_rows(app, "c", "b10", "a", "b2")
    rows(app)[1].select()
    app.find("button", "Benchmark").click()
    wait_rows(app, "a", "b2", "b10", "c")
    wait_selected(app, "b10")
    app.find("button", "Change").click()
    wait_rows(app, "c", "b10", "a", "b2")
    app.find("button", "Sort by Verdict").click()
    wait_rows(app, "c", "b10", "a", "b2")


def test_the_keyboard_moves_the_selection(app, tare):
    start(app, tare)
    wait_selected(app, "Step 2")
    app.key("Down")
    wait_selected(app, "Step 10")
    app.key("ctrl+f", "alt+Down")
    wait_selected(app, "Hash<T> & co")
    app.key("alt+Up", "alt+Up", "alt+Up")
    wait_selected(app, "Step 2")


def test_a_reload_keeps_selection_and_scroll(app, tare):
    before = {f"Case {i:03}": 10 for i in range(300)}
    start(app, tare, before, {name: 20 + i for i, name in enumerate(before)})
    wait_selected(app, "Case 299")
    app.key("End")
    wait_selected(app, "Case 000")
    app.key("Up", "Up")
    wait_selected(app, "Case 002")
    app.settle()
    place = wait_row(app, "Case 001").extents

    after = {name: 20 + i for i, name in enumerate(before)} | {"Case 002": 25.5}
    tare.write("after.csv", table(after))
    app.find("list item", re.compile(r"^Case 002, .*, \+155.0%"))
    wait_selected(app, "Case 002")
    assert name_of(rows(app)[-3]) != "Case 002"
    app.settle()
    assert wait_row(app, "Case 001").extents == place


def test_extra_metrics(app, tare):
    app.start(tare.write("bench.txt", "BenchmarkCopy-8 100 2000 ns/op 512.00 MB/s\n"))
    app.wait(lambda: len(rows(app)) == 1, "the main metric")
    app.activate("win.all-metrics")
    app.find("list item", re.compile("1 more metric$"))
    app.key("Right")
    app.wait(lambda: len(rows(app)) == 2, "both metrics")
    assert all(" · " in name_of(row) for row in rows(app))

    app.restart()
    app.find("list item", re.compile("1 more metric$"))


def test_notes_on_the_comparison(app, tare):
    same = table(BEFORE)
    app.start(tare.write("a.csv", same), tare.write("b.csv", same))
    notes = tare.report("compare", "a.csv", "b.csv")["notes"]
    app.find("button", re.compile(f"^{len(notes)} Note")).click()
    app.wait_text(notes[0])


def test_chips_for_worse_tails_and_skips(app, tare):
    def write(name, slow, **fields):
        ticks = [slow if index % 25 == 0 else 100 + index % 3 for index in range(100)]
        shared = {"metric": "Time", "unit": "ns", "better": "lower"}
        return tare.write(name, {"tare_set": 1, "series": [
            {**shared, "name": "Tick", "runs": [{"samples": ticks}]}, {**shared, "name": "Wide", **fields}]})

    app.start(write("before.json", 100, runs=[{"samples": [5, 6]}]),
              write("after.json", 1000, runs=[], skip_reason="needs AVX"))
    app.wait_text("1 result has a worse tail: Tick.")
    app.wait_text("1 result was skipped.")
    chip(app, "1 with a worse tail").click()
    wait_rows(app, "Tick")
    chip(app, "1 skipped").click()
    wait_rows(app, "Wide")
    assert rows(app)[0].name.split(", ")[1] == "Skipped"
    app.wait_text("needs AVX")
