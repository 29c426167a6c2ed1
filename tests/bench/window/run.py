#!/usr/bin/python3
# SPDX-License-Identifier: GPL-3.0-or-later
"""Measures the window on a private display with the Cairo renderer, and prints a table.

Run it with `ninja -C build bench-window`, on a machine that is otherwise idle."""

import argparse
import collections
import os
import random
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[2] / "gui"))
from harness import Desktop, table  # noqa: E402
from harness.app import APP_ENV, write_gtk_settings  # noqa: E402

STARTS = 15
FRAME_GOAL_MS = 16
START_GOAL = 1.5


class Bench:
    def __init__(self, desktop, folder, programs):
        self.folder, self.programs = folder, programs
        self.env = {**desktop.tool_env(), **APP_ENV, "HOME": str(folder), "GTK_A11Y": "none",
                    "GSETTINGS_BACKEND": "memory"}
        write_gtk_settings(folder)

    def run(self, program, *args):
        """Returns each measurement's values, with clock readings counted from the start of the process."""
        with tempfile.TemporaryDirectory(dir=self.folder) as data:
            start_ms = time.monotonic() * 1000
            output = subprocess.run([self.programs / program, *args], cwd=self.folder, check=True, text=True,
                                    env={**self.env, "XDG_DATA_HOME": data}, stdout=subprocess.PIPE).stdout
        values = collections.defaultdict(list)
        for name, value in (line.split("\t") for line in output.splitlines()):
            values[name].append(float(value) - (start_ms if name in ("first-frame", "results-shown") else 0))
        return values

    def write_pair(self, name, n_rows, runs, samples):
        choose = random.Random(1)
        before = {f"Suite{row % 40}.Fixture{row % 400}.Case{row}": choose.lognormvariate(1, 1)
                  for row in range(n_rows)}
        after = {name: median * choose.choice([1, 1, 1, 1.03, 1.2, 0.8]) for name, median in before.items()}
        paths = [self.folder / f"{name}-{side}.csv" for side in ("before", "after")]
        for seed, (path, medians) in enumerate(zip(paths, (before, after))):
            path.write_text(table(medians, runs, samples, seed))
        return paths


def print_row(what, figure, goal="", met=None):
    goal += "" if met is None else ": met" if met else ": MISSED"
    print(f"| {what:<46} | {figure:<32} | {goal:<26} |", flush=True)


def print_frames(subject, values, names):
    for name in names:
        median, p95 = statistics.median(values[name]), statistics.quantiles(values[name], n=20)[-1]
        print_row(f"{subject}: {name}", f"{median:.1f} ms a frame, p95 {p95:.1f} ms",
                  f"median under {FRAME_GOAL_MS} ms", median < FRAME_GOAL_MS)


def measure_start(bench):
    commands = {
        "empty libadwaita window": ["empty-window"],
        "Tare, nothing open": ["window-scenarios", "start"],
        "Tare, opening 26 benchmarks": ["window-scenarios", "open", *bench.write_pair("small", 26, 12, 100)],
    }
    # In turns, so that a drifting machine treats all alike. The first round warms the caches.
    rounds = [{name: bench.run(*command) for name, command in commands.items()} for _ in range(STARTS + 1)]

    def median(name, key="first-frame"):
        return statistics.median(one[name][key][0] for one in rounds[1:])

    yardstick, *names = commands
    print_row(f"First frame: {yardstick}", f"{median(yardstick):.0f} ms")
    for name in names:
        ratio = median(name) / median(yardstick)
        print_row(f"First frame: {name}", f"{median(name):.0f} ms, {ratio:.2f} times that",
                  f"within {START_GOAL} times", ratio <= START_GOAL)
    print_row("Those 26 benchmarks on screen", f"{median(names[-1], 'results-shown'):.0f} ms")


def measure_list(bench):
    values = bench.run("window-scenarios", "list", *bench.write_pair("wide", 10_000, 3, 20))
    print_row("10,000 rows: on screen", f"{values['results-shown'][0]:.0f} ms")
    print_frames("10,000 rows", values, ["scrolling", "paging", "folding", "filtering", "filtering anew", "selecting"])


def measure_plot(bench):
    values = bench.run("window-scenarios", "plot", *bench.write_pair("deep", 1, 10, 100_000))
    print_row("A million samples a side: on screen", f"{values['results-shown'][0]:.0f} ms")
    print_frames("A million samples", values, [name for name in values if name.startswith(("hover", "zoom"))])


def measure_history(bench):
    subprocess.run([bench.programs.parent / "history" / "bench-history", "--write", bench.folder], check=True,
                   stdout=subprocess.DEVNULL)
    values = bench.run("window-scenarios", "history", "--store", "tare.db", "@#1", "@#2")
    print_frames("History, 2,000 commits of 500", values, ["hovering", "zooming", "selecting", "scrolling"])


def measure_flame(bench):
    subprocess.run([bench.programs.parent / "explain" / "bench-explain", "--write", bench.folder], check=True,
                   stdout=subprocess.DEVNULL)
    values = bench.run("window-scenarios", "flame")
    print_frames("Flame graph, 100,000 stacks", values, ["hovering", "moving", "searching", "zooming"])


def measure_memory(bench):
    before, after = bench.write_pair("reloaded", 100, 3, 30)
    resident = bench.run("window-scenarios", "reload", before, after)["resident"]
    # By then the caches of fonts, icons and the allocator have filled, as has the history.
    warm = 100
    first, last = statistics.median(resident[warm:warm + 50]), statistics.median(resident[-50:])
    print_row(f"Resident memory, after {warm} and {len(resident)} reloads", f"{first:.1f} MB, {last:.1f} MB",
              "within 2%", last < first * 1.02)


def main():
    parts = {"start": measure_start, "list": measure_list, "plot": measure_plot, "flame": measure_flame,
             "memory": measure_memory, "history": measure_history}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("programs", type=Path, help="the build folder's tests/bench/window")
    parser.add_argument("--only", choices=parts, action="append")
    options = parser.parse_args()

    with Desktop() as desktop, tempfile.TemporaryDirectory() as folder:
        bench = Bench(desktop, Path(folder), options.programs.resolve())
        print(f"{os.cpu_count()} cores, load {os.getloadavg()[0]:.1f}\n")
        print_row("Measurement", "Result", "Goal")
        print_row("---", "---", "---")
        for name in options.only or parts:
            parts[name](bench)


if __name__ == "__main__":
    main()
