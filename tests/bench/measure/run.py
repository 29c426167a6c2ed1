#!/usr/bin/env python3
# SPDX-License-Identifier: GPL-3.0-or-later
"""How often `tare measure` and hyperfine tell a real command's slowdown from noise, and their overhead."""

import argparse
import json
import math
import os
import shlex
import statistics
import subprocess
import tempfile
from collections import Counter
from pathlib import Path

BUILD = Path(os.environ.get("TARE_BUILD_DIR", Path(__file__).resolve().parents[3] / "build")).resolve()
SPIN = shlex.quote(str(BUILD / "tests/bench/measure/spin"))
RUNS = 32


def run_tare(folder, baseline, candidate):
    done = subprocess.run([BUILD / "tare", "measure", "--store", folder / "tare.db", "--format", "json",
                           "--baseline", baseline, "--candidate", candidate],
                          cwd=folder, check=True, capture_output=True)
    return json.loads(done.stdout)["rows"][0]


def run_hyperfine(folder, *commands, runs=RUNS):
    export = folder / "hyperfine.json"
    subprocess.run(["hyperfine", "-N", "--warmup", "3", "--runs", str(runs), "--export-json", export, *commands],
                   check=True, capture_output=True)
    return json.loads(export.read_text())["results"]


def read_hyperfine(baseline, candidate):
    """hyperfine gives no verdict but "R ± S times faster": this takes it for one where R ± S excludes 1."""
    ratio = candidate["mean"] / baseline["mean"]
    spread = ratio * math.hypot(*(side["stddev"] / side["mean"] for side in (baseline, candidate)))
    verdict = "regression" if ratio - spread > 1 else "improvement" if ratio + spread < 1 else "inconclusive"
    return verdict, ratio - 1


def print_row(*cells):
    print("| " + " | ".join(map(str, cells)) + " |", flush=True)


def print_header(*cells):
    print_row(*cells)
    print_row(*["---"] * len(cells))


def print_answers(case, tool, answers):
    counts = Counter(verdict for verdict, _ in answers)
    changes = [change for _, change in answers]
    print_row(case, tool, *(f"{counts[verdict]} of {len(answers)}" for verdict in
                            ("regression", "improvement", "no-change", "inconclusive")),
              f"{statistics.median(changes):+.1%} ({min(changes):+.1%} to {max(changes):+.1%})")


def compare_verdicts(folder, experiments):
    probe = 10_000_000
    steps = round(probe * 0.025 / run_hyperfine(folder, f"{SPIN} {probe}", runs=5)[0]["min"])
    print_header("Candidate", "Tool", "Regression", "Improvement", "No clear change", "Inconclusive",
                 "Change: median (range)")
    for case, factor in (("the same command", 1), ("10% more work", 1.1)):
        commands = f"{SPIN} {steps}", f"{SPIN} {round(steps * factor)}"
        tare, hyperfine = [], []
        for _ in range(experiments):
            row = run_tare(folder, *commands)
            tare.append((row["verdict"], row["bootstrap"]["change"]))
            hyperfine.append(read_hyperfine(*run_hyperfine(folder, *commands)))
        print_answers(case, "tare measure", tare)
        print_answers(case, "hyperfine -N", hyperfine)
    print(f"\nThe command spins for about 25 ms; each tool runs each side {RUNS} times. hyperfine gives no")
    print("verdict: it counts as finding a change where its ratio, plus or minus its deviation, excludes 1.\n")


def compare_overhead(folder, rounds):
    tare, hyperfine = [], []
    for _ in range(rounds):
        tare.append(run_tare(folder, SPIN, SPIN)["candidate"]["median"] / 1e3)
        hyperfine.append(run_hyperfine(folder, SPIN, runs=2000)[0]["median"] * 1e6)
    ours, theirs = statistics.median(tare), statistics.median(hyperfine)
    print_header("Empty program", "tare measure", "hyperfine -N", "Difference")
    print_row(f"median of {rounds} rounds", f"{ours:.0f} µs", f"{theirs:.0f} µs", f"{ours / theirs - 1:+.1%}")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--experiments", type=int, default=20, help="for each case and tool (20)")
    parser.add_argument("--rounds", type=int, default=9, help="of timing the empty program (9)")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        compare_verdicts(Path(folder), options.experiments)
        compare_overhead(Path(folder), options.rounds)


if __name__ == "__main__":
    main()
