#!/usr/bin/env python3
# SPDX-License-Identifier: GPL-3.0-or-later
"""How often and how soon `tare measure` and hyperfine tell a command's slowdown from noise, and their overhead."""

import argparse
import contextlib
import json
import math
import os
import random
import shlex
import statistics
import subprocess
import tempfile
import time
from collections import defaultdict, namedtuple
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

BUILD = Path(os.environ.get("TARE_BUILD_DIR", Path(__file__).resolve().parents[3] / "build")).resolve()
SPIN = shlex.quote(str(BUILD / "tests/bench/measure/spin"))
RUNS = 32

# For each change in percent, the ways that are to find it. The fixed protocol's own threshold, 5%, would hide both.
WAYS = {
    3: ["hyperfine -N", "--threshold 1%", "--find 3", "--clock cpu --find 3", "--duet --find 3"],
    1: ["--duet --find 1", "--duet --find 1 --slot-time 0"],
}

Answer = namedtuple("Answer", "verdict change pairs seconds load")


def run_tare(folder, baseline, candidate, *options):
    done = subprocess.run([BUILD / "tare", "measure", "--store", folder / "tare.db", "--format", "json", *options,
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


def ask(way, commands):
    with tempfile.TemporaryDirectory() as folder:
        start = time.monotonic()
        if way.startswith("hyperfine"):
            found = *read_hyperfine(*run_hyperfine(Path(folder), *commands)), RUNS
        else:
            row = run_tare(Path(folder), *commands, *way.split())
            figures = row.get("sequential") or row["bootstrap"]
            found = row["verdict"], figures["change"], figures["pairs"]
        return Answer(*found, time.monotonic() - start, os.getloadavg()[0])


def describe(values, style):
    """The median, and what 9 in 10 stay within."""
    ordered = sorted(values)
    return f"{statistics.median(ordered):{style}} ({ordered[math.ceil(0.9 * len(ordered)) - 1]:{style}})"


def print_answers(way, changed, unchanged):
    found = sum(answer.verdict == "regression" for answer in changed)
    alarms = sum(answer.verdict in ("regression", "improvement") for answer in unchanged)
    print_row(f"`{way}`", f"{found} of {len(changed)}",
              f"{statistics.median(answer.change for answer in changed):+.1%}",
              describe((answer.pairs for answer in changed), ".0f"),
              describe((answer.seconds for answer in changed), ".2f"), f"{alarms} of {len(unchanged)}",
              describe((answer.seconds for answer in unchanged), ".2f"))


def count_steps(folder, seconds):
    """How many steps take so much CPU time, and how many more make the whole command, start-up included, 1% slower."""
    probe = 10_000_000
    empty, busy = (result["user"] + result["system"]
                   for result in run_hyperfine(folder, SPIN, f"{SPIN} {probe}", runs=30))
    step = (busy - empty) / probe
    return round((seconds - empty) / step), seconds / 100 / step


def compare_verdicts(folder, percent, options):
    milliseconds = options.milliseconds
    steps, one_percent = count_steps(folder, milliseconds / 1e3)
    trials = [(way, extra) for way in WAYS[percent] for extra in (percent, 0, 0)] * options.experiments
    answers, loads = defaultdict(list), []
    random.shuffle(trials)

    def run(trial):
        way, extra = trial
        return ask(way, (f"{SPIN} {steps}", f"{SPIN} {round(steps + extra * one_percent)}"))

    with ThreadPoolExecutor(options.jobs) as pool:
        for trial, answer in zip(trials, pool.map(run, trials)):
            answers[trial].append(answer)
            loads.append(answer.load)

    print(f"+{percent}% in a command of {milliseconds:g} ms, at a load of {min(loads):.1f} to {max(loads):.1f} "
          f"(median {statistics.median(loads):.1f}). Medians, and in brackets the 90th percentile.\n")
    print_header("Way", "Found", "Read as", "Pairs", "Seconds", "False alarms", "Seconds if unchanged")
    for way in WAYS[percent]:
        print_answers(way, answers[way, percent], answers[way, 0])
    print()


@contextlib.contextmanager
def keep_busy(count):
    spinners = [subprocess.Popen([*shlex.split(SPIN), str(10**13)]) for _ in range(count)]
    try:
        yield
    finally:
        for spinner in spinners:
            spinner.kill()
            spinner.wait()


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
    parser.add_argument("--experiments", type=int, default=20, help="of each way; twice as many without a change (20)")
    parser.add_argument("--change", type=int, choices=WAYS, action="append", help="in percent (all)")
    parser.add_argument("--milliseconds", type=float, default=10, help="that the command takes (10)")
    parser.add_argument("--load", type=int, default=os.cpu_count(), help="busy processes to add (one for each core)")
    parser.add_argument("--jobs", type=int, default=1, help="experiments to run at once (1)")
    parser.add_argument("--rounds", type=int, default=9, help="of timing the empty program (9)")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        with keep_busy(options.load):
            for percent in options.change or WAYS:
                compare_verdicts(Path(folder), percent, options)
        if options.rounds > 0:
            compare_overhead(Path(folder), options.rounds)


if __name__ == "__main__":
    main()
