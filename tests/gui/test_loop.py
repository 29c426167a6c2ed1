# SPDX-License-Identifier: GPL-3.0-or-later
"""The main loop: open, store a baseline, rerun, copy the report, and come back another day."""

import contextlib
import re
import sqlite3

import pytest

from tables import card, open_path, table, wait_row, wait_rows

BEFORE = {"Parse": 10, "Sort": 20}
AFTER = {"Parse": 10, "Sort": 30}
REGRESSION = "Sort, Likely regression, +50.0%, from 20.0 ms to 30.0 ms"
BAD_FILES = {
    "missing": None,
    "empty": "",
    "truncated": '{"Results": [{"Name": "A", "SampleGroups": [',
    "foreign": b"\x89PNG\r\n\x1a\n\0\0",
}


def start_comparing(app, tare):
    tare.run("baseline", tare.write("results.csv", table(BEFORE)))
    app.start(tare.write("results.csv", table(AFTER)))
    wait_row(app, REGRESSION)


def test_the_loop_survives_a_restart(app, tare):
    tare.write("results.csv", table(BEFORE))
    app.start("results.csv")
    wait_row(app, "Sort, 20.0 ms")
    card(app, "Baseline", "None yet")

    app.find("button", "Store as Baseline").click()
    card(app, "Candidate", "Waiting for new results")
    assert not app.is_enabled("win.store-baseline")

    tare.write("results.csv", table(AFTER))
    row = wait_row(app, REGRESSION)
    wait_rows(app, "Sort", "1 benchmark with no clear change")
    assert "threshold" in app.hover(row.find_all("image")[-1])
    assert app.copied(app.find("button", "Copy Markdown").click) == tare.run(
        "compare", "results.csv", "--format", "markdown").stdout

    app.resize(1010, 710)
    app.restart()
    wait_row(app, REGRESSION)
    assert app.desktop.get_geometry(app.main_window)[2:] == (1010, 710)
    tare.write("results.csv", table({"Parse": 5, "Sort": 20}))
    wait_row(app, "Parse, Likely improvement, −50.0%")


def test_undo_brings_back_the_previous_baseline(app, tare):
    start_comparing(app, tare)
    app.key("ctrl+b")
    card(app, "Candidate", "Waiting for new results")
    assert tare.report("compare", "results.csv")["counts"]["regression"] == 0

    app.key("ctrl+z")
    wait_row(app, REGRESSION)
    assert tare.report("compare", "results.csv")["counts"]["regression"] == 1
    assert not app.is_enabled("win.undo")


def test_undoing_the_first_baseline_leaves_none(app, tare):
    app.start(tare.write("results.csv", table(BEFORE)))
    app.activate("win.store-baseline")
    app.find("button", "Undo").click()
    card(app, "Baseline", "None yet")
    card(app, "Candidate", "results")
    tare.run("show", "@baseline", status=2)


def test_a_busy_store_neither_freezes_the_window_nor_loses_what_was_asked(app, tare):
    store = tare.project / "busy.db"
    app.start("--store", store, tare.write("results.csv", table(BEFORE)))
    wait_row(app, "Sort, 20.0 ms")

    with contextlib.closing(sqlite3.connect(store)) as other_program:
        other_program.execute("BEGIN EXCLUSIVE")
        app.activate("win.store-baseline")
        assert "Sort" in app.copied(app.find("button", "Copy Markdown").click)
        app.activate("app.quit")
        app.wait(lambda: not app.get_active_window(), "the window to close")
    app.wait_exit()
    assert "Sort" in tare.run("show", "@baseline", "--store", store).stdout


def test_new_results_never_replace_the_baseline(app, tare):
    start_comparing(app, tare)
    tare.write("results.csv", table({"Parse": 10, "Sort": 40}))
    wait_row(app, "Sort, Likely regression, +100.0%, from 20.0 ms")


@pytest.mark.parametrize("content", BAD_FILES.values(), ids=BAD_FILES)
def test_a_bad_file_leaves_everything_as_it_was(app, tare, content):
    start_comparing(app, tare)
    history = tare.run("list").stdout
    bad = tare.project / "bad.json" if content is None else tare.write("bad.json", content)

    open_path(app, bad)
    assert "bad.json" in "".join(app.find("alert").labels())
    wait_row(app, REGRESSION)
    app.wait_text("Watching results.csv")
    assert tare.run("list").stdout == history

    tare.write("results.csv", table({"Parse": 10, "Sort": 40}))
    wait_row(app, "Sort, Likely regression, +100.0%")
    app.wait_gone("alert")


def test_both_sides_show_when_the_watched_file_has_gone(app, tare):
    start_comparing(app, tare)
    app.quit()
    (tare.project / "results.csv").unlink()

    app.start()
    assert "results.csv" in "".join(app.find("alert").labels())
    wait_row(app, REGRESSION)
    tare.write("results.csv", table({"Parse": 10, "Sort": 40}))
    wait_row(app, "Sort, Likely regression, +100.0%")
    app.wait_gone("alert")


def test_a_file_that_does_not_exist_yet_is_watched(app, tare):
    app.start("results.csv")
    app.find("alert")
    app.find("button", "Dismiss").click()
    app.wait_gone("alert")
    tare.write("results.csv", table(BEFORE))
    wait_rows(app, "Parse", "Sort")


def test_a_broken_configuration_keeps_the_last_good_one(app, tare):
    start_comparing(app, tare)
    tare.write("tare.ini", "[rule loose]\nmatch = Sort\nthreshold = 80%\n")
    wait_row(app, "Sort, No clear change")

    tare.write("tare.ini", "[defaults]\ntreshold = 5%\n")
    app.wait_text("treshold")
    wait_row(app, "Sort, No clear change")

    (tare.project / "tare.ini").unlink()
    wait_row(app, REGRESSION)
    app.wait_gone("alert")


def test_another_store_and_configuration(app, tare):
    tare.run("baseline", "--store", "other.db", tare.write("results.csv", table(BEFORE)))
    tare.write("loose.ini", "[rule loose]\nmatch = Sort\nthreshold = 80%\n")
    app.start("--store", "other.db", "--config", "loose.ini", tare.write("results.csv", table(AFTER)))
    wait_row(app, "Sort, No clear change, +50.0%")
    assert not (tare.home / ".local" / "share" / "tare").exists()


def test_a_damaged_store_still_lets_results_be_seen(app, tare):
    store = tare.write("other.db", "This is not a database, and must stay as it is.\n" * 50)
    content = store.read_bytes()
    app.start("--store", store, tare.write("results.csv", table(BEFORE)))
    wait_rows(app, "Parse", "Sort")
    assert "other.db" in "".join(app.find("alert").labels())
    assert store.read_bytes() == content


def test_real_unity_results(app, tare, shared):
    corpus = shared / "corpus" / "unity-json"
    app.start(tare.write("results.json", (corpus / "v3-graphflow-before.json").read_bytes()))
    app.activate("win.store-baseline")
    card(app, "Candidate", "Waiting")
    tare.write("results.json", (corpus / "v3-graphflow-after.json").read_bytes())
    report = tare.report("compare", "results.json")
    app.find("button", f"All {len(report['rows'])}")
    app.find("list item", re.compile(re.escape(report["rows"][0]["name"]) + ".* from "))


def test_the_window_speaks_german(app, tare, german):
    app.start(tare.write("before.csv", table(BEFORE)), tare.write("after.csv", table(AFTER)), env=german)
    app.find("button", "Als Referenz speichern")
    app.wait_text("+50,0\xa0%")
