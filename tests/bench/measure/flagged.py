#!/usr/bin/env python3
# SPDX-License-Identifier: GPL-3.0-or-later
"""How soon `tare measure --flagged` and the fixed protocol confirm one slower benchmark in a Go suite of 20."""

import argparse
import json
import math
import os
import subprocess
import tempfile
import time
from pathlib import Path

from run import BUILD, keep_busy, print_header, print_row

N_BENCHMARKS = 20
CULPRIT = "BenchmarkSpin07"

SUITE = """package suite

import "testing"

var sink uint64

//go:noinline
func spin(b *testing.B, steps int) {
    state := uint64(1)
    for left := b.N * steps; left > 0; left-- {
        state ^= state << 13
        state ^= state >> 7
        state ^= state << 17
    }
    sink = state
}
"""


def write_suite(folder, factor):
    steps = {f"BenchmarkSpin{i:02}": 1000 + 100 * i for i in range(N_BENCHMARKS)}
    steps[CULPRIT] = round(steps[CULPRIT] * factor)
    (folder / "suite_test.go").write_text(
        SUITE + "".join(f"func {name}(b *testing.B) {{ spin(b, {count}) }}\n" for name, count in steps.items()))


def run(folder, *words):
    return subprocess.run(words, cwd=folder, check=True, capture_output=True, text=True).stdout


def tare(folder, command, *words):
    return BUILD / "tare", command, "--store", folder / ".git/tare.db", *words


def go_test(pattern, benchtime):
    return "go", "test", "-run", "^$", "-bench", pattern, "-benchtime", benchtime


def prepare(folder, benchtime):
    """Stores a baseline, slows the culprit by 10% and leaves the new results in new.txt."""
    (folder / "go.mod").write_text("module suite\n\ngo 1.19\n")
    (folder / ".gitignore").write_text("*.txt\n")
    write_suite(folder, 1)
    run(folder, "git", "init")
    run(folder, "git", "add", ".")
    run(folder, "git", "-c", "user.name=Tare", "-c", "user.email=tare@localhost", "commit", "-m", "Add the suite")
    (folder / "old.txt").write_text(run(folder, *go_test(".", benchtime), "-count", "5"))
    run(folder, *tare(folder, "baseline", "old.txt"))
    write_suite(folder, 1.1)
    (folder / "new.txt").write_text(run(folder, *go_test(".", benchtime), "-count", "5"))


def measure(folder, *words):
    """The seconds until the culprit's verdict is told and until the end, the rows measured, that verdict, and the other
    rows that are called changed."""
    start, told = time.monotonic(), math.inf
    with open(folder / "report.txt", "w+") as report:
        with subprocess.Popen(tare(folder, "measure", "--format", "json", *words), cwd=folder, stdout=report,
                              stderr=subprocess.PIPE, text=True, env={**os.environ, "LANGUAGE": "C"}) as process:
            for line in process.stderr:
                if f"{CULPRIT}” is a confirmed regression" in line:
                    told = time.monotonic() - start
        seconds = time.monotonic() - start
        if process.returncode != 0:
            raise subprocess.CalledProcessError(process.returncode, process.args)
        report.seek(0)
        rows = json.loads(report.read() or "{}").get("rows", [])
    verdicts = {row["name"].split(".")[-1]: row["verdict"] for row in rows}
    verdict = verdicts.pop(CULPRIT, "not flagged")
    return (f"{min(told, seconds):.1f}", f"{seconds:.1f}", len(rows), verdict,
            sum(other in ("regression", "improvement") for other in verdicts.values()))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--trials", type=int, default=3, help="each with a new baseline (3)")
    parser.add_argument("--benchtime", default="100ms", help="of each benchmark (100ms)")
    parser.add_argument("--load", type=int, default=0, help="busy processes to add (0)")
    options = parser.parse_args()
    ways = {
        "`--flagged`": ("--flagged", "new.txt", "--", *go_test("{filter}", options.benchtime)),
        "fixed": ("--against", "HEAD", "--results", "-", "--", *go_test(".", options.benchtime)),
    }
    print_header("Trial", "Way", "Seconds to its verdict", "To the end", "Rows", "The slower one", "False alarms",
                 "Load")
    with keep_busy(options.load):
        for trial in range(1, options.trials + 1):
            with tempfile.TemporaryDirectory() as folder:
                prepare(Path(folder), options.benchtime)
                for way, words in ways.items():
                    print_row(trial, way, *measure(Path(folder), *words), f"{os.getloadavg()[0]:.1f}")


if __name__ == "__main__":
    main()
