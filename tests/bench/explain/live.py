#!/usr/bin/env python3
# SPDX-License-Identifier: GPL-3.0-or-later
"""Profiles programs with a planted slowdown under perf, callgrind and Go, with `tare measure --profile`."""

import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

HERE = Path(__file__).resolve().parent
BUILD = Path(os.environ.get("TARE_BUILD_DIR", HERE.parents[2] / "build")).resolve()
GO_TEST = "./orders.test -test.bench=. -test.cpuprofile=cpu.prof -test.benchtime="

# The program that a trial needs, its title, its two commands, and its options.
TRIALS = [
    ("perf", "perf", "./blocks 250 1", "./blocks 250 2", "--profile", "perf"),
    ("perf", "perf, unchanged", "./blocks 250 1", "./blocks 250 1", "--profile", "perf"),
    ("perf", "perf, stripped", "./stripped 250 1", "./stripped 250 2", "--profile", "perf"),
    ("perf", "perf, waiting", "./blocks 250 1; sleep 0", "./blocks 250 1; sleep 0.2", "--profile", "perf", "--shell"),
    ("valgrind", "callgrind", "./blocks 50 1", "./blocks 50 2", "--profile", "callgrind"),
    ("go", "Go", f"{GO_TEST}600x", f"env SLOW=1 {GO_TEST}600x", "--profile", "cpu.prof", "--results", "-"),
    ("go", "Go, for a fixed time", f"{GO_TEST}300ms", f"env SLOW=1 {GO_TEST}300ms", "--profile", "cpu.prof",
     "--results", "-"),
]


def build(folder):
    for name, flag in ("blocks", "-g"), ("stripped", "-s"):
        subprocess.run(["cc", "-O1", flag, HERE / "blocks.c", "-o", folder / name], check=True)
    shutil.copy(HERE / "orders_test.go", folder)
    (folder / "go.mod").write_text("module example.org/orders\n")
    if shutil.which("go"):
        subprocess.run(["go", "test", "-c", "-vet=off"], cwd=folder, check=True)


def main():
    with tempfile.TemporaryDirectory() as scratch:
        build(Path(scratch))
        for program, title, before, after, *options in TRIALS:
            if sys.argv[1:] and title not in sys.argv[1:]:
                continue
            print(f"\n=== {title}", flush=True)
            if not shutil.which(program):
                print(f"{program} is not installed")
                continue
            subprocess.run([BUILD / "tare", "measure", "--store", "tare.db", "--find", "10",
                            "--baseline", before, "--candidate", after, *options], cwd=scratch)


if __name__ == "__main__":
    main()
