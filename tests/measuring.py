# SPDX-License-Identifier: GPL-3.0-or-later
"""Scripted commands and repositories for the tests of `tare measure`."""

import subprocess
import time
from pathlib import Path

# Exactly three warm-up executions a side, and a repeat count of one, however fast the machine is.
BRIEF = ("--warm-up", "0", "--slot-time", "0")
WARM_UP = "AAABBB"
BATCH = "ABBABAAB"

# Notes its own id and that of a child, then stays until it is ended.
HANG = 'sleep 600 & echo "$$ $!" > "$HOME/pids.new"; mv "$HOME/pids.new" "$HOME/pids"; wait'


def script(tare, name, body):
    path = tare.write(name, f"#!/bin/sh\n{body}\n")
    path.chmod(0o755)
    return path


def logging_script(tare, body=""):
    """Writes ./bench, which appends its argument to the log; `body` sees the execution's number as $n."""
    script(tare, "bench", f'printf %s "$1" >> "$HOME/log"; n=$(wc -c < "$HOME/log")\n{body}')
    return ("--baseline", "./bench A", "--candidate", "./bench B")


def read_log(tare):
    return (tare.home / "log").read_text()


def stored(tare):
    """Whether each of the two sets that a first experiment stores is there."""
    return [tare.run("show", f"@#{number}", status=None).returncode == 0 for number in (1, 2)]


def git(tare, *args):
    identity = ("-c", "user.name=Test", "-c", "user.email=test@example.invalid")
    return subprocess.run(["git", *identity, *args], cwd=tare.project, env=tare.env, check=True,
                          capture_output=True, text=True).stdout.strip()


def snapshot(folder):
    """Every file of a checkout, git's own included."""
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def count_worktrees(tare):
    """Those that git knows of, beside the checkout itself."""
    return git(tare, "worktree", "list").count("\n")


def commit_all(tare):
    """Commits the project, and gives worktrees a temporary folder of their own, which is returned."""
    git(tare, "init", "--initial-branch=main")
    git(tare, "add", "--all")
    git(tare, "commit", "--message", "Add the benchmark")
    temporary = tare.home / "temporary files"
    temporary.mkdir(exist_ok=True)
    tare.env["TMPDIR"] = str(temporary)
    return temporary


def wait_until(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


def is_running(pid):
    try:
        return Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[0] != "Z"
    except (FileNotFoundError, ProcessLookupError):
        return False


def wait_for_hang(tare):
    """Returns the ids of a HANG command and of its child."""
    wait_until((tare.home / "pids").exists)
    return (tare.home / "pids").read_text().split()


def wait_until_ended(pids):
    wait_until(lambda: not any(map(is_running, pids)))
