# SPDX-License-Identifier: GPL-3.0-or-later
"""`tare measure --find` and `--flagged`, on harnesses that print fixed figures."""

import json
import shlex
import signal
import subprocess

import pytest
from measuring import (BRIEF, HANG, commit_all, count_worktrees, git, logging_script, read_log, script, stored,
                       wait_for_hang, wait_until_ended)

PRINTED = ("--results", "-", *BRIEF)
TEN_PERCENT = 'case $1 in A) v=1000;; B) v=1100;; esac; echo "BenchmarkSort 100 $v ns/op"'
NEVER_SETTLED = 'v=1000; [ $1 = A ] || v=$((500 + (n - 1) / 2 % 2 * 1500)); echo "BenchmarkNoisy 100 $v ns/op"'

# Runs those of ./costs that the filter in $1 matches, as Go would, and logs it.
SUITE = r'''echo "$1" >> "$HOME/log"
while read -r name cost; do
  if echo "$name" | grep -Eq "$1"; then for i in 1 2 3 4; do echo "$name 100 $((cost + i)) ns/op 3 allocs/op"; done; fi
done < costs'''


def reopen(tare, *options):
    return tare.report("compare", "@#1", "@#2", *options)


def get_filters(tare):
    return read_log(tare).splitlines()


def test_it_stops_once_settled_and_reopens_the_same(tare):
    sides = logging_script(tare, TEN_PERCENT)
    report = tare.report("measure", *sides, *PRINTED, "--find", 3, "--threshold", 7, "--min-change", "2ns")
    row, = report["rows"]
    assert (row["verdict"], row["certainty"], row["sequential"]["pairs"]) == ("regression", "confirmed", 12)
    log = read_log(tare)
    assert len(log) == 2 + 2 * 12 and {log[i:i + 2] for i in range(0, len(log), 2)} <= {"AB", "BA"}
    assert report["candidate"]["environment"]["judged-with-threshold"] == "7%"
    tare.write("tare.ini", "[defaults]\nmethod = welch\nfind = 50%\nthreshold = 20%\n")
    assert reopen(tare)["rows"] == report["rows"]
    assert reopen(tare, "--method", "paired")["rows"][0]["decided_by"] == "paired"


def test_a_coin_orders_the_pairs_until_the_limit(tare):
    sides = logging_script(tare, NEVER_SETTLED)
    done = tare.run("measure", *sides, *PRINTED, "--find", 3, "--max-pairs", 40, "--unsettled-status", 125, status=125)
    firsts = read_log(tare)[2::2]
    assert len(firsts) == 40 and set(firsts) == {"A", "B"} and firsts != "ABBA" * 10
    assert "tare measure --continue --baseline './bench A'" in done.stdout


def test_time_runs_out_and_continuing_goes_on_from_there(tare):
    options = (*logging_script(tare, TEN_PERCENT), *PRINTED, "--name", "sort")
    row, = tare.report("measure", *options, "--find", 3, "--max-time", "1ns")["rows"]
    assert (row["verdict"], row["sequential"]["pairs"]) == ("inconclusive", 1)
    assert "another size" in tare.run("measure", *options, "--continue", "--find", 5, status=2).stderr
    others = ["./bench A" if word == "./bench B" else word for word in options]
    assert "another command" in tare.run("measure", *others, "--continue", status=2).stderr
    assert tare.report("measure", *options, "--continue", "--max-pairs", 4)["rows"][0]["sequential"]["pairs"] == 5
    row, = tare.report("measure", *options, "--continue")["rows"]
    assert (row["verdict"], row["sequential"]["pairs"], row["candidate"]["runs"]) == ("regression", 12, 12)
    assert tare.report("compare", "@sort-baseline", "@sort-candidate")["rows"] == [row]
    assert stored(tare) == [False, False]
    assert "nothing to continue" in tare.run("measure", *options, "--continue", status=2).stderr


def test_ctrl_c_keeps_the_complete_pairs_but_other_code_cannot_continue_them(tare):
    options = (*logging_script(tare, f"[ $n != 10 ] || {{ {HANG}; }}\n{TEN_PERCENT}"), *PRINTED, "--find", "3")
    commit_all(tare)
    with subprocess.Popen([tare.program, "measure", *options, "--check", "true", "--format", "json"], text=True,
                          cwd=tare.project, env=tare.env, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        pids = wait_for_hang(tare)
        process.send_signal(signal.SIGINT)
        report = json.loads(process.communicate(timeout=60)[0])
    assert process.returncode == -signal.SIGINT
    wait_until_ended(pids)
    assert [report["rows"][0][side]["runs"] for side in ("baseline", "candidate")] == [3, 3]
    assert reopen(tare)["rows"] == report["rows"] and "checked only before" in str(report["notes"])

    tare.write("sort.c", "int sort;")
    assert "code has changed" in tare.run("measure", *options, "--continue", status=2).stderr
    (tare.project / "sort.c").unlink()
    report = tare.report("measure", *options, "--continue")
    assert report["rows"][0]["verdict"] == "regression" and "checked only before" not in str(report["notes"])


def test_a_crash_half_way_keeps_the_pairs_before_it(tare):
    options = (*logging_script(tare, f"[ $n != 10 ] || exit 3\n{TEN_PERCENT}"), *PRINTED, "--find", 3)
    done = tare.run("measure", *options, status=2)
    assert done.stdout == "" and "exit status 3" in done.stderr and "--continue" in done.stderr
    assert [reopen(tare)["rows"][0][side]["runs"] for side in ("baseline", "candidate")] == [3, 3]
    assert "whole command line" in tare.run("measure", "--continue", status=2).stderr
    report = tare.report("measure", *options, "--continue")
    assert report["rows"][0]["verdict"] == "regression" and len(read_log(tare)) == 10 + 2 + 2 * 9
    assert "An execution failed" in str(report["notes"])


def test_pairs_that_fail_the_last_check_are_not_kept(tare):
    tare.run("measure", *logging_script(tare, TEN_PERCENT), *PRINTED, "--max-pairs", 2, "--check", "! test -e ~/log",
             status=2)
    assert stored(tare) == [False, False]


def test_a_timed_command_waits_only_for_its_time(tare):
    report = tare.report("measure", "--baseline", "true", "--candidate", "true", *BRIEF, "--max-pairs", 3)
    row, = report["rows"]
    assert (row["metric"], row["decided_by"], row["sequential"]["pairs"]) == ("Time", "sequential", 3)


def test_the_warm_up_says_how_often_to_repeat_a_timed_command(tare):
    sides = (*logging_script(tare, "sleep 0.01"), "--max-pairs", 2)
    report = tare.report("measure", *sides, "--slot-time", "45ms")
    repeats = int(report["candidate"]["environment"]["repeat-count"])
    assert 1 <= repeats <= 5 and len(read_log(tare)) == 2 * (3 + 2 * repeats)
    assert "Calibration failed" in str(tare.report("measure", *sides, "--slot-time", 600, "--max-repeats", 2)["notes"])


@pytest.fixture
def slower(tare):
    """A committed suite with its baseline stored, and new.txt from a working tree in which Sort is 10% slower."""
    def run(name):
        tare.write(name, subprocess.check_output(["./bench", "."], cwd=tare.project, env=tare.env))

    script(tare, "bench", SUITE)
    tare.write(".gitignore", "*.txt\n")
    tare.write("costs", "BenchmarkHash 5000\nBenchmarkSort 10000\nBenchmarkSortAll 7000\n")
    commit_all(tare)
    run("old.txt")
    tare.run("baseline", "old.txt")
    tare.write("costs", "BenchmarkHash 5000\nBenchmarkSort 11000\nBenchmarkSortAll 7000\n")
    run("new.txt")
    (tare.home / "log").unlink()
    return tare


def test_settled_benchmarks_leave_the_filter(slower):
    report = slower.report("measure", "--against", "HEAD", "--find", 3, *PRINTED, "--candidate", "./bench {filter}")
    times = {row["name"]: row for row in report["rows"] if row["unit"] == "ns"}
    # Three rows share the limit, so 10% takes 14 pairs rather than 12.
    assert {name: (row["verdict"], row["candidate"]["runs"]) for name, row in times.items()} == {
        "BenchmarkHash": ("no-change", 6), "BenchmarkSort": ("regression", 14), "BenchmarkSortAll": ("no-change", 6)}
    filters = get_filters(slower)
    assert filters[:4] == ["."] * 4 and filters[4:8] == ["^BenchmarkSort$"] * 4
    assert sum("Hash" in text for text in filters) == 2 * 5


def test_failing_fast_ends_at_the_first_regression_and_can_be_continued(tare):
    options = (*logging_script(tare, f"{TEN_PERCENT}\n{NEVER_SETTLED}"), *PRINTED, "--fail-fast", "--max-pairs", 20)

    def measure(*more):
        return [(row["verdict"], row["sequential"]["pairs"]) for row in tare.report("measure", *options, *more)["rows"]]

    assert measure() == [("regression", 13), ("inconclusive", 13)]
    assert measure("--continue") == [("regression", 13), ("inconclusive", 33)]


def test_a_regression_is_announced_while_others_are_open(tare):
    suite = f"{TEN_PERCENT}\n{NEVER_SETTLED}\n[ $n != 40 ] || {{ {HANG}; }}"
    with subprocess.Popen([tare.program, "measure", *logging_script(tare, suite), *map(str, PRINTED), "--find", "3"],
                          text=True, cwd=tare.project, env=tare.env, stdout=subprocess.PIPE,
                          stderr=subprocess.PIPE) as process:
        assert "“BenchmarkSort” is a confirmed regression (+10.0%)" in process.stderr.readline()
        process.send_signal(signal.SIGINT)
        report, rest = process.communicate(timeout=60)
    assert "BenchmarkSort" in report and "confirmed regression" not in rest


@pytest.mark.parametrize("command", [("./bench", "{filter}"), ("./bench", ".")])
def test_flagged_measures_only_what_is_in_doubt_against_the_baseline(slower, command):
    baseline = git(slower, "rev-parse", "HEAD")
    git(slower, "commit", "--all", "--message", "Sort more slowly")
    report = json.loads(slower.run("measure", "--flagged", "new.txt", *BRIEF, "--fail-on", "confirmed", "--format",
                                   "json", "--", *command, status=1).stdout)
    assert [(row["name"], row["verdict"], row["decided_by"]) for row in report["rows"]] == [
        ("BenchmarkSort", "regression", "sequential"), ("BenchmarkSort", "no-change", "exact")]
    assert report["baseline"]["environment"]["commit"] == baseline and count_worktrees(slower) == 0
    assert get_filters(slower) == [command[1].replace("{filter}", "^BenchmarkSort$")] * 26


def test_flagged_says_why_it_measures_nothing(slower):
    assert "nothing was measured" in slower.run("measure", "--flagged", "old.txt", "--", "./bench", ".").stderr
    assert "Give the command" in slower.run("measure", "--flagged", "new.txt", status=2).stderr
    assert "none of the benchmarks" in slower.run("measure", "--flagged", "new.txt", *BRIEF, "--", "./bench", "Hash",
                                                  status=2).stderr
    assert "timed by their harness" in slower.run("measure", "--flagged", "new.txt", "--duet", "--", "./bench", ".",
                                                  status=2).stderr
    assert "Leave out --batches" in slower.run("measure", "--flagged", "new.txt", "--find", 3, "--batches", 2, "--",
                                               "./bench", status=2).stderr


def test_the_report_offers_a_line_that_confirms(slower):
    script(slower, "../home/bin/go", 'exec ./bench "$5"')
    line, = [line for line in slower.run("compare", "new.txt").stdout.splitlines() if "--flagged" in line]
    words = shlex.split(line)
    assert words[:6] == ["tare", "measure", "--flagged", "new.txt", "--find", "3"]
    done = slower.run(*words[1:2], "--warm-up", 0, "--fail-on", "confirmed", *words[2:], status=1,
                      env={"PATH": f"{slower.home}/bin:{slower.env['PATH']}"})
    assert "BenchmarkSort" in done.stdout


def test_comparing_again_points_to_the_fullest_experiment_on_the_same_code(slower):
    assert "in pairs already" not in slower.run("compare", "new.txt").stdout
    for options in ("--name", "first try"), ("--max-pairs", 8):
        slower.run("measure", "--flagged", "new.txt", *BRIEF, *options, "--", "./bench", "{filter}")
    lines = slower.run("compare", "new.txt").stdout.partition("in pairs already")[2].splitlines()
    words = shlex.split(lines[1])
    assert words == ["tare", "compare", "@first try-baseline", "@first try-candidate"] and "--flagged" in lines[3]
    assert slower.run(*words[1:]).stdout.startswith("1 regression: BenchmarkSort")
    assert "already" not in slower.run("compare", "new.txt", "--format", "markdown").stdout

    with open(slower.project / "bench", "a") as bench:
        bench.write("# Edited.\n")
    (slower.project / "new.txt").touch()
    assert "in pairs already" not in slower.run("compare", "new.txt").stdout
