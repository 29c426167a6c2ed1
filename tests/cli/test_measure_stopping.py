# SPDX-License-Identifier: GPL-3.0-or-later
"""How `tare measure` fails, times out, is interrupted and shows its progress."""

import contextlib
import os
import pty
import signal
import subprocess
from pathlib import Path

import pytest
from measuring import (BATCH, BRIEF, HANG, WARM_UP, commit_all, count_worktrees, git, logging_script, read_log,
                       script, stored, wait_for_hang, wait_until, wait_until_ended)


def start(tare, *args, stderr=subprocess.PIPE, **options):
    return subprocess.Popen([tare.program, "measure", *args], cwd=tare.project, env={**tare.env, "TERM": "xterm"},
                            stdout=subprocess.PIPE, stderr=stderr, text=True, **options)


def test_a_failure_stops_at_once_and_shows_the_end_of_the_output(tare):
    sides = logging_script(tare, r'[ $n -lt 13 ] || { seq 5000; printf "\033[31mout of \377 luck\a\n"; exit 3; }')
    done = tare.run("measure", *sides, *BRIEF, status=2)
    assert read_log(tare) == WARM_UP + "AB" + BATCH[:5]
    assert "Candidate: “./bench B” failed with exit status 3." in done.stderr
    assert "4999\n" in done.stderr and "4900" not in done.stderr and "luck" in done.stderr
    assert "\033" not in done.stderr and "[31m" not in done.stderr and "\a" not in done.stderr
    assert (done.stdout, stored(tare)) == ("", [False, False])


@pytest.mark.parametrize("command, complaint", [
    ("no-such-program", "no program “no-such-program” in PATH"),
    ("./missing", "No such file"),
    ("'sleep 1'", "leave out the quotes"),
    ("./plain.txt", "Permission denied"),
    ("sh -c 'kill -KILL $$'", "signal 9"),
    ("sh -c 'echo to standard error >&2; false'", "  to standard error"),
])
def test_each_way_of_failing_is_named(tare, command, complaint):
    tare.write("plain.txt", "")
    assert complaint in tare.run("measure", "--baseline", command, "--candidate", "true", status=2).stderr


def test_output_that_holds_no_results_is_an_error(tare):
    done = tare.run("measure", "--self-check", "--results", "-", "--", "echo", "no tests to run", status=2)
    assert "results of “echo 'no tests to run'” cannot be read" in done.stderr
    assert "  no tests to run" in done.stderr
    assert "printed nothing" in tare.run("measure", "--self-check", "--results", "-", "--", "true", status=2).stderr


def test_the_output_of_a_command_that_succeeded_is_not_blamed(tare):
    done = tare.run("measure", "--self-check", "--build", "echo built", "--results", ".", "--", "true", status=2)
    assert "built" not in done.stderr


def test_a_check_that_fails_at_first_runs_nothing(tare):
    done = tare.run("measure", *logging_script(tare), "--check", 'test "$TARE_SIDE" = baseline', status=2)
    assert "Candidate:" in done.stderr and not (tare.home / "log").exists()


def test_exit_statuses_survive_a_parent_that_ignores_its_children(tare):
    with start(tare, "--self-check", "--shell", "--", "exit 3",
               preexec_fn=lambda: signal.signal(signal.SIGCHLD, signal.SIG_IGN)) as process:
        assert "exit status 3" in process.communicate(timeout=60)[1]


def test_a_check_that_fails_after_the_last_sample_stores_nothing(tare):
    done = tare.run("measure", *logging_script(tare), *BRIEF, "--batches", 1, "--check", "! test -e ~/log", status=2)
    assert read_log(tare).endswith(BATCH)
    assert "“! test -e ~/log” failed" in done.stderr
    assert stored(tare) == [False, False]


@pytest.mark.parametrize("preamble", ["", "trap '' TERM"])
def test_a_timeout_ends_the_whole_process_group(tare, preamble):
    script(tare, "bench", f"{preamble}\necho so far\n{HANG}")
    done = tare.run("measure", "--self-check", "--timeout", "3s", "--", "./bench", status=2)
    assert "timed out after 3 s" in done.stderr and "so far" in done.stderr
    wait_until_ended(wait_for_hang(tare))
    assert stored(tare) == [False, False]


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM, signal.SIGHUP])
def test_interruption_ends_the_group_removes_the_worktree_and_stores_nothing(tare, number):
    logging_script(tare, f"echo 5 > out.txt; [ $n -lt 10 ] || {{ {HANG}; }}")
    old = tare.write("out.txt", "1\n")
    temporary = commit_all(tare)
    with start(tare, "--against", "HEAD", "--results", "out.txt", *BRIEF, "--", "./bench", "x",
               preexec_fn=lambda: signal.signal(number, signal.SIG_DFL)) as process:
        pids = wait_for_hang(tare)
        process.send_signal(number)
        output, errors = process.communicate(timeout=60)
    assert (process.returncode, output) == (-number, "")
    assert "Nothing was stored" in errors
    wait_until_ended(pids)
    assert (os.listdir(temporary), count_worktrees(tare)) == ([], 0)
    assert (old.read_text(), stored(tare)) == ("1\n", [False, False])


@pytest.mark.parametrize("name, other_name", [("r.csv", "r.csv"), ("r.csv", "link/r.csv"), ("new/r.csv", "new/r.csv")])
@pytest.mark.parametrize("stage", [(), ("--build", HANG)], ids=["measuring", "building"])
def test_a_second_experiment_may_not_use_the_same_results(tare, name, other_name, stage):
    mine = tare.write("r.csv", "mine")
    (tare.project / "link").symlink_to(".")
    quick = ("measure", "--self-check", *BRIEF, "--batches", 1, "--shell", "--results")
    with start(tare, "--self-check", "--results", name, *stage, "--shell", "--", f"mkdir new; {HANG}") as first:
        try:
            wait_for_hang(tare)
            second = tare.run(*quick, other_name, "--build", "touch built", "--", f"echo 1 > {name}", status=2)
            tare.run(*quick, "other.txt", "--", "echo 1 > other.txt")
        finally:
            first.terminate()
    assert "Another experiment" in second.stderr and not (tare.project / "built").exists()
    tare.run(*quick, name, "--", f"mkdir -p new; echo 1 > {name}")
    assert mine.read_text() == "mine"


def test_commands_do_not_outlive_a_killed_tare(tare):
    with start(tare, "--self-check", "--shell", "--", HANG) as process:
        pids = wait_for_hang(tare)
        process.kill()
    wait_until_ended(pids)


def test_the_next_experiment_removes_only_the_worktree_of_a_killed_one(tare):
    script(tare, "bench", HANG)
    temporary = commit_all(tare)
    git(tare, "worktree", "add", "--detach", temporary / "tare-worktree-mine")
    another = ("measure", "--against", "HEAD", *BRIEF, "--batches", 1, "--", "true")
    with start(tare, "--against", "HEAD", "--", "./bench") as process:
        try:
            pids = wait_for_hang(tare)
            tare.run(*another)
            assert len(list(temporary.glob("*/bench"))) == count_worktrees(tare) == 2
        finally:
            process.kill()
    wait_until_ended(pids)
    tare.run(*another)
    assert (os.listdir(temporary), count_worktrees(tare)) == (["tare-worktree-mine"], 1)


def kill_while_measuring(tare, *args):
    """Returns once the command, which is to end in HANG, and its stopwatch are gone too."""
    with start(tare, *args) as process:
        pids = wait_for_hang(tare)
        stopwatch = Path(f"/proc/{pids[0]}/stat").read_text().rpartition(")")[2].split()[1]
        process.kill()
    wait_until_ended([*pids, stopwatch])


def measure_briefly(tare, *args):
    return tare.run("measure", "--self-check", *BRIEF, "--batches", 1, "--shell", *args)


@pytest.mark.parametrize("has_written", [False, True])
def test_the_next_experiment_puts_back_the_results_that_a_killed_one_set_aside(tare, has_written):
    script(tare, "bench", f'echo 5 > out.txt; [ "$PWD" = "{tare.project}" ] || exit 0\n'
                          f'{"" if has_written else "rm out.txt"}\n{HANG}')
    temporary = commit_all(tare)
    mine = tare.write("out.txt", "1\n")
    kill_while_measuring(tare, "--against", "HEAD", "--results", "out.txt", *BRIEF, "--", "./bench")
    assert count_worktrees(tare) == 1
    if has_written:
        subprocess.run(["rm", "-r", *temporary.iterdir()], check=True)  # as a restart does
    done = measure_briefly(tare, "--results", "out.txt", "--", "echo 7 > out.txt")
    assert (mine.read_text(), list(tare.project.glob("out.txt.*"))) == ("1\n", [])
    assert (os.listdir(temporary), count_worktrees(tare), "killed" in done.stdout) == ([], 0, False)


def test_results_written_since_a_kill_stay_and_the_older_ones_are_named(tare):
    mine = tare.write("out.txt", "1\n")
    kill_while_measuring(tare, "--self-check", "--results", "out.txt", "--shell", "--", f"echo 5 > out.txt; {HANG}")
    ended_at = (tare.project / "out.txt.tare-stamp").stat().st_mtime_ns
    wait_until(lambda: mine.write_text("2\n") and mine.stat().st_ctime_ns > ended_at)
    done = measure_briefly(tare, "--results", "out.txt", "--", "echo 7 > out.txt")
    older, = tare.project.glob("out.txt.*")
    assert (mine.read_text(), older.read_text()) == ("2\n", "1\n") and older.name in done.stdout


def test_a_folder_of_results_survives_a_kill(tare):
    sample = '{"sampling_mode": "Linear", "iters": [1, 2, 3], "times": [10, 21, 29]}'
    mine = tare.write("criterion/sort/new/sample.json", sample)
    kill_while_measuring(tare, "--self-check", "--results", "criterion", "--shell", "--", f"mkdir criterion/x; {HANG}")
    tare.run("measure", "--self-check", "--results", "criterion", "--", "false", status=2)
    assert (mine.read_text(), os.listdir(tare.project / "criterion")) == (sample, ["sort"])
    assert list(tare.project.glob("criterion.*")) == []


def test_further_interruptions_do_not_cut_the_cleaning_up_short(tare):
    script(tare, "bench", HANG)
    temporary = commit_all(tare)
    mine = tare.write("out.txt", "1\n")
    with start(tare, "--against", "HEAD", "--results", "out.txt", "--", "./bench", start_new_session=True) as process:
        wait_for_hang(tare)
        wait_until(lambda: os.killpg(process.pid, signal.SIGINT) or process.poll() is not None)
    assert (os.listdir(temporary), count_worktrees(tare), mine.read_text()) == ([], 0, "1\n")


def test_what_an_execution_leaves_running_is_ended_with_it(tare):
    tare.run("measure", "--self-check", "--shell", *BRIEF, "--batches", 1, "--", "sleep 600 & echo $! >> ~/log")
    assert len(read_log(tare).split()) == 16
    wait_until_ended(read_log(tare).split())


def test_a_terminal_shows_progress_and_the_time_left(tare):
    sides = logging_script(tare, 'while [ $n = 15 ] && ! [ -e "$HOME/go" ]; do sleep 0.05; done')
    terminal, its_end = pty.openpty()
    shown = b""
    with start(tare, *sides, *BRIEF, stderr=its_end) as process, contextlib.suppress(OSError):
        os.close(its_end)
        while chunk := os.read(terminal, 4096):
            shown += chunk
            if b"Measuring pair 4 of 32  About " in shown or shown.count(b"\r") > 300:
                (tare.home / "go").touch()
    os.close(terminal)
    assert process.returncode == 0
    assert b"Measuring pair 4 of 32  About " in shown and b" left" in shown


def test_a_log_gets_no_progress(tare):
    errors = tare.run("measure", *logging_script(tare), *BRIEF, "--batches", 1).stderr
    assert errors == "Both sides are stored. To reopen them: tare compare @#1 @#2\n"
