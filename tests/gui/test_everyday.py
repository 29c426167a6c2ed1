# SPDX-License-Identifier: GPL-3.0-or-later
"""The loop as people use it in a git repository: subsets, branches, worktrees and repeated runs."""

import re
import subprocess

import pytest

from tables import card, table

SUITE = {f"Test{number:02}": 10 + number for number in range(12)}
SLOWER = {name: 1.5 * median for name, median in SUITE.items()}


def git(tare, *args):
    subprocess.run(["git", "-c", "user.name=Test", "-c", "user.email=test@example.invalid", *args],
                   cwd=tare.project, env=tare.env, check=True, capture_output=True)


def commit(tare, code):
    tare.write("code.c", code)
    git(tare, "add", "code.c")
    git(tare, "commit", "-m", code)


@pytest.fixture(autouse=True)
def repository(tare):
    git(tare, "init", "--initial-branch", "main")
    git(tare, "symbolic-ref", "HEAD", "refs/heads/main")
    commit(tare, "first")


def wait_card(app, side, text):
    app.wait(lambda: text in card(app, side).description, f"“{text}” on the {side} card")


def store(app):
    app.activate("win.store-baseline")
    card(app, "Candidate", "Waiting")


def wait_regressions(app, count):
    def find():
        markdown = app.copied(lambda: app.activate("win.copy-markdown"))
        return len({*re.findall(r"(Test\d\d).*\+50\.0", markdown)}) == count

    app.wait(find, f"{count} regressions")


def count_baselines(tare):
    return sum(stored["baseline"] for stored in tare.report("list")["sets"])


def test_storing_one_test_keeps_the_baselines_of_the_others(app, tare):
    app.start(tare.write("results.csv", table(SUITE)))
    store(app)
    tare.write("results.csv", table({"Test03": SUITE["Test03"]}))
    wait_card(app, "Candidate", "1 of 12 tests")
    store(app)
    app.wait_text("Updated 1 test, kept 11.")

    tare.write("code.c", "slower")
    tare.write("results.csv", table(SLOWER))
    assert card(app, "Candidate", "main ").name.endswith(", with edits")
    wait_regressions(app, 12)
    assert not app.is_enabled("win.add-to-baseline")
    assert count_baselines(tare) == 2


def test_baselines_follow_branches_and_worktrees(app, tare):
    app.start(tare.write("results.csv", table(SUITE)))
    store(app)
    git(tare, "switch", "-c", "feature")
    commit(tare, "second")
    tare.write("results.csv", table(SLOWER))
    card(app, "Candidate", "feature")
    store(app)

    git(tare, "switch", "main")
    tare.write("results.csv", table(SLOWER))
    card(app, "Candidate", "main")
    card(app, "Baseline", "main")
    wait_regressions(app, 12)

    worktree = tare.home / "worktree"
    git(tare, "worktree", "add", worktree, "feature")
    (worktree / "results.csv").write_text(table(SLOWER))
    app.restart("results.csv", cwd=worktree)
    card(app, "Baseline", "feature")
    app.wait_text("No source change since the baseline")
    assert count_baselines(tare) == 2

    git(tare, "switch", "--orphan", "unrelated")
    commit(tare, "third")
    tare.write("results.csv", table(SUITE))
    app.restart()
    app.wait_text("From another branch")


def test_runs_collect_themselves(app, tare):
    app.start(tare.write("results.csv", table(SUITE)))
    store(app)
    for run in range(5):
        (tare.home / f"{run}.csv").write_text(table(SUITE))

    # Like most harnesses, this one takes a moment to exit. The next run still empties the file at once.
    subprocess.run("for i in 0 1 2 3 4; do (cat ~/$i.csv; sleep 0.1) > results.csv; done",
                   shell=True, cwd=tare.project, env=tare.env, check=True)
    wait_card(app, "Candidate", "5 runs")
    app.find("button", "Add to Baseline").click()
    wait_card(app, "Baseline", "6 runs")
    app.find("button", "Undo").click()
    wait_card(app, "Baseline", "1 run")
    wait_card(app, "Candidate", "5 runs")

    tare.write("results.csv", table(SLOWER))
    app.wait_text("Run 6 stands far from the others")
    app.find("button", "Start Over").click()
    wait_card(app, "Candidate", "1 run")
    app.activate("win.undo")
    wait_card(app, "Candidate", "6 runs")

    tare.write("code.c", "slower")
    tare.write("results.csv", table(SLOWER))
    wait_card(app, "Candidate", "1 run")
    assert not app.is_enabled("win.pair-by-order")
    wait_regressions(app, 12)
