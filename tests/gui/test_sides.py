# SPDX-License-Identifier: GPL-3.0-or-later
"""Choosing what is compared: the cards, builds, collected runs and projects."""

import os
import re

from tables import builds_table, card, open_path, table, wait_row, wait_rows


def wait_change(app, change, name="Sort"):
    app.find("list item", re.compile(f"^{name}, [^,]*, {re.escape(change)}"))


def choose(app, side, title):
    card(app, side).click()
    app.find("button", title).click()
    app.wait_gone("button", "Open a File…")


def test_the_cards_choose_stored_sets(app, tare):
    tare.run("import", tare.write("a.csv", table({"Sort": 10})), "--name", "old_<one>")
    tare.run("import", tare.write("b.csv", table({"Sort": 40})), "--name", "other")
    tare.run("baseline", tare.write("c.csv", table({"Sort": 20})), "--name", "main")
    app.start(tare.write("results.csv", table({"Sort": 30})))
    wait_change(app, "+50.0%")

    choose(app, "Baseline", "old_<one>")
    wait_change(app, "+200.0%")
    choose(app, "Candidate", "other")
    wait_change(app, "+300.0%")
    choose(app, "Baseline", "Stored Baseline")
    wait_change(app, "+100.0%")
    choose(app, "Candidate", "results.csv")
    wait_change(app, "+50.0%")
    card(app, "Baseline", "main")


def test_a_chosen_set_that_is_removed_gives_way(app, tare):
    tare.run("import", tare.write("a.csv", table({"Sort": 10})), "--name", "old")
    tare.run("baseline", tare.write("c.csv", table({"Sort": 20})), "--name", "main")
    app.start("@old", tare.write("results.csv", table({"Sort": 30})))
    card(app, "Baseline", "old")
    tare.run("remove", "@old")
    card(app, "Baseline", "main")
    assert not app.find_all("alert")


def test_swapping_keeps_watching(app, tare):
    app.start(tare.write("a.csv", table({"Sort": 20})), tare.write("b.csv", table({"Sort": 40})))
    wait_change(app, "+100.0%")
    app.find("button", "Swap Sides").click()
    wait_change(app, "−50.0%")
    card(app, "Baseline", "b")
    tare.write("b.csv", table({"Sort": 80}))
    wait_change(app, "−75.0%")
    app.key("ctrl+t")
    wait_change(app, "+300.0%")


def test_choosing_one_side_of_a_swapped_pair_leaves_the_other(app, tare):
    tare.run("import", tare.write("c.csv", table({"Sort": 10})), "--name", "old")
    app.start(tare.write("a.csv", table({"Sort": 20})), tare.write("b.csv", table({"Sort": 40})))
    app.activate("win.swap")
    wait_change(app, "−50.0%")
    choose(app, "Baseline", "old")
    wait_change(app, "+100.0%, from 10.0 ms to 20.0 ms")


def test_the_build_chooser(app, tare):
    app.start(tare.write("builds.csv", builds_table(v1={"Sort": 10}, v2={"Sort": 20}, v3={"Sort": 40})))
    card(app, "Candidate", "v3")
    choose(app, "Baseline", "v1")
    wait_change(app, "+300.0%")
    choose(app, "Candidate", "v2")
    wait_change(app, "+100.0%")
    choose(app, "Candidate", "v1")
    wait_change(app, "−50.0%")


def test_sources_with_nothing_in_common(app, tare):
    app.start(tare.write("a.csv", table({"A": 1, "B": 1})), tare.write("b.csv", table({"C": 1, "D": 1})))
    app.find("alert")
    wait_rows(app, "C", "D")


def test_another_suite_leaves_a_chosen_baseline_behind(app, tare):
    app.start(tare.write("a.csv", table({"A": 1, "B": 1})), tare.write("b.csv", table({"A": 2, "B": 1})))
    wait_change(app, "+100.0%", "A")
    open_path(app, tare.write("c.csv", table({"C": 1, "D": 1})))
    wait_rows(app, "C", "D")
    card(app, "Baseline", "None yet")


def test_opening_files_and_folders_with_the_chooser(app, tare):
    for run in range(3):
        tare.write(f"runs/{run}.csv", table({"Sort": 30 + run / 100}))
    app.start()
    app.choose_file(tare.write("a.csv", table({"Sort": 20})), lambda: app.activate("win.open-baseline"))
    card(app, "Baseline", "a")
    app.choose_file(tare.project / "runs", lambda: app.activate("win.open-folder"))
    assert card(app, "Candidate", "runs").description.startswith("3 runs")


def wait_runs(app, side, count):
    app.wait(lambda: card(app, side).description.startswith(f"{count} run"), f"{count} runs as {side}")


def rerun(app, tare, median, count):
    tare.write("results.csv", table({"Sort": median}))
    wait_runs(app, "Candidate", count)


def test_without_git_runs_are_added_by_hand(app, tare):
    app.start(tare.write("results.csv", table({"Sort": 20})))
    wait_row(app, "Sort, 20.0 ms")
    tare.write("results.csv", table({"Sort": 20.1}))
    app.find("button", "Add as Another Run").click()
    wait_runs(app, "Candidate", 2)
    app.activate("win.collect-runs")
    rerun(app, tare, 19.9, 3)

    # Neither a touched file nor a restart is another run.
    os.utime(tare.project / "results.csv")
    app.activate("win.reload")
    app.restart()
    wait_runs(app, "Candidate", 3)
    rerun(app, tare, 20.2, 4)


def test_pairing_by_order_is_offered_from_eight_runs(app, tare):
    app.start(tare.write("before.csv", table({"Sort": 20}, runs=8)),
              tare.write("after.csv", table({"Sort": 30}, runs=7)))
    wait_runs(app, "Candidate", 7)
    assert not app.is_enabled("win.pair-by-order")
    tare.write("after.csv", table({"Sort": 30}, runs=8))
    app.activate("win.pair-by-order")
    app.wait_text("8 pairs")


def test_the_empty_window_offers_recent_projects(app, tare):
    app.start(tare.write("results.csv", table({"Sort": 20})))
    wait_rows(app, "Sort")
    elsewhere = tare.home / "elsewhere"
    elsewhere.mkdir()
    app.restart(cwd=elsewhere)
    app.wait_text("Recent Projects")
    assert not app.is_enabled("win.store-baseline") and not app.is_enabled("win.copy-markdown")
    app.find("button", "project").click()
    wait_rows(app, "Sort")


def test_from_the_desktop_the_project_is_the_file_s(app, tare):
    tare.run("baseline", tare.write("out/results.csv", table({"Sort": 20})))
    app.start(tare.write("out/results.csv", table({"Sort": 30})), cwd=tare.home)
    wait_change(app, "+")
    app.restart(cwd=tare.home)
    wait_change(app, "+")


def test_the_empty_window_offers_unity_results(app, tare):
    results = tare.home / ".config" / "unity3d" / "Studio" / "Game" / "PerformanceTestResults.json"
    results.parent.mkdir(parents=True)
    results.write_text(table({"Spawn": 20}))
    app.start()
    app.find("button", "Game").click()
    wait_rows(app, "Spawn")


def test_the_demo_keeps_apart_from_the_store(app, tare):
    app.start()
    app.find("button", "Try the Demo").click()
    assert "Synthetic" in card(app, "Candidate").description
    app.find("button", re.compile(r"\d+ (\w+ )?regression"))
    app.activate("win.store-baseline")
    card(app, "Candidate", "Waiting")
    assert not (tare.home / ".local" / "share" / "tare").exists()

    open_path(app, tare.write("results.csv", table({"Sort": 20})))
    wait_rows(app, "Sort")
    assert "results" in tare.run("list").stdout


def test_cancel_keeps_what_is_on_show(app, tare):
    app.start(tare.write("results.csv", table({"Sort": 20})))
    wait_rows(app, "Sort")
    endless = tare.project / "endless.csv"
    os.mkfifo(endless)
    writer = os.open(endless, os.O_RDWR)
    try:
        open_path(app, endless)
        app.wait_text("Reading endless.csv…")
        app.find("button", "Cancel").click()
        app.wait_gone("button", "Cancel")
        tare.write("results.csv", table({"Sort": 30}))
        wait_row(app, "Sort, 30.0 ms")
    finally:
        os.close(writer)
    assert not app.find_all("alert")
