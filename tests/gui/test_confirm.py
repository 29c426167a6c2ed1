# SPDX-License-Identifier: GPL-3.0-or-later
"""Confirm…, with a script in the place of Go."""

import os
import re
import subprocess

import pytest
from measuring import HANG, commit_all, count_worktrees, git, read_log, script, wait_for_hang, wait_until_ended

PROPOSAL = "go test -run '^$' -bench {filter} -benchtime 100ms ./..."

# Runs those of ./costs that the filter in $5 matches, and logs it. It hangs in the execution that ~/hang names.
GO = rf'''echo "$5" >> "$HOME/log"
[ "$(wc -l < "$HOME/log")" != "$(cat "$HOME/hang")" ] || {{ {HANG}; }}
while read -r name cost; do
  if echo "$name" | grep -Eq "$5"; then for i in 1 2 3 4; do echo "$name 100 $((cost + i)) ns/op"; done; fi
done < costs'''


@pytest.fixture
def start(app, tare):
    """Opens new results in which Sort is 10% slower. So is Hash, but that was luck."""
    def record(name, costs):
        tare.write("costs", costs)
        tare.write(name, subprocess.check_output([go, *"1234."], cwd=tare.project, env=tare.env))

    go = script(tare, "../home/bin/go", GO)
    hang_at(tare, 0)
    tare.write(".gitignore", "*.txt\n")
    record("old.txt", "BenchmarkHash 5000\nBenchmarkJoin 7000\nBenchmarkSort 10000\n")
    temporary = commit_all(tare)
    tare.run("baseline", "old.txt")
    record("new.txt", "BenchmarkHash 5400\nBenchmarkJoin 7000\nBenchmarkSort 11000\n")
    tare.write("costs", "BenchmarkHash 5000\nBenchmarkJoin 7000\nBenchmarkSort 11000\n")
    (tare.home / "log").unlink()
    env = {"PATH": f"{go.parent}:{tare.env['PATH']}", "TMPDIR": str(temporary)}
    return lambda *args: app.start(*(args or ["new.txt"]), env=env)


def hang_at(tare, execution):
    (tare.home / "hang").write_text(str(execution))


def open_dialog(app, button, first="Start"):
    app.find("button", button).click()
    dialog = app.window("Confirm")
    dialog.find("button", first)
    return dialog


def get_experiment(tare):
    """The two sets that were stored last."""
    return [f"@#{number}" for number in sorted(entry["id"] for entry in tare.report("list")["sets"])[-2:]]


def get_verdicts(tare):
    rows = tare.report("compare", *get_experiment(tare))["rows"]
    return {row["name"]: (row["verdict"], row["sequential"]["pairs"]) for row in rows}


def test_the_headline_settles_each_doubtful_row(app, tare, start):
    dialog = open_dialog(start(), "Confirm…")
    dialog.wait_text("2 benchmarks are measured")
    assert dialog.find("text", "Command").text == PROPOSAL
    assert dialog.find("text", "Baseline Commit").text == git(tare, "rev-parse", "HEAD")[:10]
    assert not (tare.home / "log").exists()

    dialog.find("button", "Start").click()
    dialog.find("button", "Close")
    dialog.wait_text(re.compile(r"No clear change · 6 pairs in \d"))
    dialog.wait_text(re.compile(r"Regression · 13 pairs in \d"))
    assert dialog.find_all("button", "Continue") == []
    filters = read_log(tare).splitlines()
    assert not any("Join" in text for text in filters) and "^BenchmarkSort$" in filters

    dialog.find("button", "Close").click()
    app.wait_for_focus(app.main_window)
    app.wait_text(re.compile(r"^1 regression"))
    assert app.find_all("button", re.compile("^Confirm")) == [] and count_worktrees(tare) == 0


def test_a_row_is_confirmed_alone_and_its_command_is_remembered(app, tare, start):
    dialog = open_dialog(start(), "Confirm This Benchmark…")
    dialog.wait_text("“BenchmarkSort” is measured")
    dialog.find("text", "Command").set_text("go test -v -x -bench {filter}")
    dialog.find("text", "Build Command (Optional)").set_text('echo built >> "$HOME/builds"')
    dialog.find("button", "Start").click()
    dialog.wait_text("Regression · 12 pairs")
    assert set(read_log(tare).splitlines()) == {"^BenchmarkSort$"}
    assert (tare.home / "builds").read_text() == "built\n" * 2

    app.quit()
    dialog = open_dialog(start(), "Confirm…")
    assert dialog.find("text", "Command").text == "go test -v -x -bench {filter}"
    dialog.find("button", "Reset").click()
    app.wait(lambda: dialog.find("text", "Command").text == PROPOSAL, "the proposal")


def test_stop_keeps_the_pairs_and_continue_goes_on_even_after_quitting(app, tare, start):
    def wait_for_pair(number):
        pids = wait_for_hang(tare)
        (tare.home / "pids").unlink()
        dialog.wait_text(f"Measuring pair {number}, 1 of 2 settled")
        return pids

    # Each side warms up until 100 ms have passed, which one execution of this takes.
    # Without {filter} both rows are in every pair, however long the executions take.
    dialog = open_dialog(start(), "Confirm…")
    script(tare, "../home/bin/warm", '[ -e "$HOME/warm" ] && [ "$(wc -l < "$HOME/warm")" -ge 2 ] || '
                                     '{ echo >> "$HOME/warm"; sleep 0.1; }; exec go "$@"')
    dialog.find("text", "Command").set_text("warm 1 2 3 4 .")
    hang_at(tare, 2 + 2 * 8 + 1)
    dialog.find("button", "Start").click()
    pids = wait_for_pair(9)
    dialog.wait_text("No clear change · 6 pairs")
    dialog.wait_text("Measuring · 8 pairs")
    dialog.find("button", "Stop").click()
    dialog.wait_text("1 result is not settled yet")
    wait_until_ended(pids)
    assert get_verdicts(tare)["BenchmarkSort"] == ("inconclusive", 8)

    (tare.home / "warm").unlink()
    hang_at(tare, 19 + 2 + 2 * 2 + 1)
    dialog.find("button", "Continue").click()
    pids = wait_for_pair(11)
    app.quit()
    wait_until_ended(pids)
    assert os.listdir(tare.env["TMPDIR"]) == []

    dialog = open_dialog(start(*get_experiment(tare)), "Continue…", "Continue")
    dialog.find("button", "Continue").click()
    dialog.wait_text("Regression · 13 pairs")
    dialog.find("button", "Close")
    assert get_verdicts(tare) == {"BenchmarkSort": ("regression", 13), "BenchmarkHash": ("no-change", 6)}


def test_the_same_file_leads_back_to_its_experiment(app, tare, start):
    tare.run("measure", "--flagged", "new.txt", "--max-pairs", 8, "--", tare.home / "bin/go", 1, 2, 3, 4, "{filter}")
    tare.write("new.txt", (tare.project / "new.txt").read_text())
    start().find("button", "Show the Pairs").click()
    dialog = open_dialog(app, "Continue…", "Continue")
    (tare.home / "log").unlink()
    dialog.find("button", "Continue").click()
    dialog.wait_text(re.compile(r"Regression · 13 pairs in \d"))
    assert read_log(tare).splitlines().count("^BenchmarkSort$") == 2 * (13 - 8)


def test_changed_code_starts_afresh(app, tare, start):
    tare.run("measure", "--flagged", "new.txt", "--max-pairs", 2, "--warm-up", 0, "--", tare.home / "bin/go", *"1234",
             "{filter}")
    tare.write("costs", "BenchmarkHash 5000\nBenchmarkSort 10000\n")
    dialog = open_dialog(start(*get_experiment(tare)), "Continue…", "Continue")
    dialog.find("button", "Continue").click()
    dialog.wait_text("The code has changed")
    dialog.find("button", "Edit Set-Up").click()
    dialog.find("button", "Start").click()
    dialog.find("button", "Close")
    assert set(get_verdicts(tare).values()) == {("no-change", 6)}


def test_two_files_need_a_commit(app, start):
    dialog = open_dialog(start("old.txt", "new.txt"), "Confirm…")
    dialog.wait_text("does not say which commit")
    assert not dialog.find("button", "Start").has_state("sensitive")
    dialog.find("text", "Baseline Commit").set_text("HEAD")
    app.wait(lambda: dialog.find("button", "Start").has_state("sensitive"), "Start")
