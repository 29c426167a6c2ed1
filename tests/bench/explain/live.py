#!/usr/bin/env python3
# SPDX-License-Identifier: GPL-3.0-or-later
"""Profiles programs with a planted slowdown under perf, callgrind and Go, and shows what `tare explain` names."""

import argparse
import os
import shutil
import subprocess
import tempfile
from pathlib import Path

HERE = Path(__file__).resolve().parent
BUILD = Path(os.environ.get("TARE_BUILD_DIR", HERE.parents[2] / "build")).resolve()


def run(folder, *command, **env):
    return subprocess.run(command, cwd=folder, env={**os.environ, **env}, check=True, capture_output=True).stdout


def profile_perf(folder, path, is_slow):
    run(folder, "perf", "record", "-o", "perf.data", "-N", "--no-bpf-event", "-e", "cpu-clock", "-F", "2000",
        "--call-graph", "dwarf,1024", "./blocks", "250", "2" if is_slow else "1")
    path.write_bytes(run(folder, "perf", "script", "-i", "perf.data"))


def profile_callgrind(folder, path, is_slow):
    run(folder, "valgrind", "--tool=callgrind", f"--callgrind-out-file={path}",
        "./blocks", "10", "2" if is_slow else "1")


def profile_go(folder, path, is_slow):
    run(folder, "./orders.test", "-test.bench=.", "-test.benchtime=600x", f"-test.cpuprofile={path}",
        SLOW="1" if is_slow else "")


def build(folder):
    for name in "blocks.c", "orders_test.go":
        shutil.copy(HERE / name, folder)
    run(folder, "cc", "-O1", "-g", "blocks.c", "-o", "blocks")
    (folder / "blocks.c").unlink()  # Go refuses C in a package's folder
    (folder / "go.mod").write_text("module example.org/orders\n")
    if shutil.which("go"):
        run(folder, "go", "test", "-c", "-vet=off", GOCACHE=str(folder / "cache"))


def try_profiler(folder, program, profile, n_pairs):
    """Pairs take turns at which side runs first."""
    sides = [folder / program / side for side in ("before", "after")]
    for pair in range(n_pairs):
        for is_slow in (pair % 2, 1 - pair % 2):
            sides[is_slow].mkdir(parents=True, exist_ok=True)
            profile(folder, sides[is_slow] / f"run-{pair + 1}", is_slow)
    subprocess.run([BUILD / "tare", "explain", *sides], check=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--keep", type=Path, help="work in this folder, and leave the profiles there")
    with tempfile.TemporaryDirectory() as scratch:
        folder = (parser.parse_args().keep or Path(scratch)).resolve()
        folder.mkdir(exist_ok=True)
        build(folder)
        for trial in ("perf", profile_perf, 8), ("valgrind", profile_callgrind, 1), ("go", profile_go, 8):
            print(f"\n{trial[0]}:", flush=True)
            try:
                try_profiler(folder, *trial)
            except FileNotFoundError:
                print("not installed")
            except subprocess.CalledProcessError as failure:
                print((failure.stderr or b"").decode(errors="replace"))


if __name__ == "__main__":
    main()
