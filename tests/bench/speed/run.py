# SPDX-License-Identifier: GPL-3.0-or-later
"""Usage: run.py TARE [peers] [scaling] [store] [rank] [many]

Times whole processes of Tare beside its peers, taking turns, and prints the medians as Markdown. The peers need
the packages of `build-aux/install-packages bench`; benchstat is timed if it is on the PATH. "many" also times the
build of Tare that OTHER_TARE names, if it is set.
"""

import os
import resource
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from collections import namedtuple
from pathlib import Path

import inputs

HERE = Path(__file__).resolve().parent
Cost = namedtuple("Cost", "seconds cpu_seconds megabytes")


def get_cpu_seconds():
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def run_once(command):
    start, cpu_start = time.perf_counter(), get_cpu_seconds()
    subprocess.run(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL, check=True)
    return time.perf_counter() - start, get_cpu_seconds() - cpu_start


def peak_megabytes(command):
    # Through time(1), since a child of this large process would start from its peak.
    subprocess.run(["/usr/bin/time", "-f", "%M", "-o", "peak", *command], capture_output=True, check=True)
    return int(Path("peak").read_text()) * 1024 / 1e6


def measure(*commands, rounds=7):
    peaks = [peak_megabytes(command) for command in commands]
    times = zip(*[[run_once(command) for command in commands] for _ in range(rounds)])
    return [Cost(*map(statistics.median, zip(*runs)), peak) for runs, peak in zip(times, peaks)]


def write_pair(writer, *dimensions):
    paths = [Path(f"{writer.__name__}-{'-'.join(map(str, dimensions))}-{seed}") for seed in (0, 1)]
    for seed, path in enumerate(paths):
        if not path.exists():
            writer(path, seed, *dimensions)
    return paths


def describe(cost):
    return f"{cost.seconds * 1000:,.{int(cost.seconds < 0.1)}f} ms, {cost.megabytes:.0f} MB"


def print_row(*cells):
    print("|", " | ".join(cells), "|", flush=True)


def print_header(*titles):
    print()
    print_row(*titles)
    print("|---" * len(titles) + "|")


def print_race(title, files, ours, peer_name, peer):
    size = f"{files[0].stat().st_size / 1e6:.2g} MB"
    print_row(f"{title}, {size}", describe(ours), peer_name, describe(peer), f"{peer.seconds / ours.seconds:.2f}")


def race_peers(tare):
    subprocess.run(["c++", "-O2", "-o", "simdjson-peer", HERE / "simdjson-peer.cpp", "-lsimdjson"], check=True)
    print_header("Input, per side", "Tare", "Peer", "Peer's cost", "Peer's time over Tare's")

    files = write_pair(inputs.write_unity, 2000, 1000)
    ours, python, parser = measure([tare, "compare", *files], [sys.executable, HERE / "scipy_peer.py", *files],
                                   ["./simdjson-peer", files[0]])
    print_race("Unity JSON, 2,000 × 1,000 samples", files, ours, "Python with SciPy, t-test alone", python)
    print_race("The same", files, ours, "simdjson, parsing one side", parser)

    files = write_pair(inputs.write_google_benchmark, 500, 30)
    ours, peer = measure([tare, "compare", *files],
                         [sys.executable, "/usr/share/benchmark/compare.py", "benchmarks", *files])
    print_race("Google Benchmark, 500 × 30 repetitions", files, ours, "its compare.py", peer)

    files = write_pair(inputs.write_go, 2000, 50)
    if shutil.which("benchstat"):
        ours, peer = measure([tare, "compare", *files], ["benchstat", *files])
        print_race("Go text, 2,000 × 50 lines", files, ours, "benchstat", peer)
    else:
        [ours] = measure([tare, "compare", *files])
        print_race("Go text, 2,000 × 50 lines", files, ours, "the Python run above", python)

    files = write_pair(inputs.write_unity, 20, 100)
    ours, start = measure([tare, "compare", *files], [tare, "--version"], rounds=101)
    print_race("Unity JSON, 20 × 100 samples", files, ours, "`tare --version`", start)


def fill_store(tare, n_sets):
    store = f"{n_sets}.db"
    for seed in range(n_sets):
        inputs.write_unity(Path("stored.json"), seed, 50, 100)
        run_once([tare, "baseline", "stored.json", "--store", store])
    return [tare, "compare", "stored.json", "--store", store]


def check_scaling(tare):
    directions = {
        "Samples, 5,000 in each of 50 benchmarks": lambda k: write_pair(inputs.write_unity, 50, 5000 * k),
        "Benchmarks, 5,000 of 30 samples": lambda k: write_pair(inputs.write_unity, 5000 * k, 30),
        "Runs, 2,000 in each of 10 benchmarks": lambda k: write_pair(inputs.write_table, 10, 2000 * k, "run"),
        "Pairs, 1,000 in each of 4 benchmarks": lambda k: write_pair(inputs.write_table, 4, 1000 * k, "pair"),
    }
    print_header("Input", "As is", "Ten times as many", "Time", "Memory")
    commands = {title: [[tare, "compare", *write(k)] for k in (1, 10)] for title, write in directions.items()}
    commands["Stored sets, 50"] = [fill_store(tare, 50), fill_store(tare, 500)]
    for title, both in commands.items():
        small, large = measure(*both, rounds=5)
        print_row(title, describe(small), describe(large), f"× {large.seconds / small.seconds:.1f}",
                  f"× {large.megabytes / small.megabytes:.1f}")


def check_store(tare):
    source = write_pair(inputs.write_unity, 2000, 1000)[0]
    run_once([tare, "baseline", source, "--store", "kept.db"])
    afresh = ["sh", "-c", 'rm -f new.db*; exec "$@"', "-"]
    read, reopen, store = measure([tare, "show", source], [tare, "show", "@baseline", "--store", "kept.db"],
                                  [*afresh, tare, "baseline", source, "--store", "new.db"])
    print_header("The large Unity file", "Cost")
    print_row("Read it and show it", describe(read))
    print_row("Reopen it from the store and show it", describe(reopen))
    print_row("Read it and store it", describe(store))


def check_ranking(tare):
    print_header("Benchmarks × variants × sizes", "Report", "Rank", "Compare as many rows", "Ratio")
    for dimensions in (10, 20, 50), (100, 20, 50):
        files = write_pair(inputs.write_sweep, *dimensions)
        for report in "text", "json":
            ranking, comparing = measure([tare, "rank", files[0], "--format", report],
                                         [tare, "compare", *files, "--format", report], rounds=3)
            print_row(" × ".join(map(str, dimensions)), report, describe(ranking), describe(comparing),
                      f"{ranking.seconds / comparing.seconds:.2f}")


def check_many_small_things(tare):
    def with_rules(n_tests):
        inputs.write_rules(Path(f"{n_tests}.ini"), n_tests)
        return [*write_pair(inputs.write_unity, n_tests, 30), "--config", f"{n_tests}.ini"]

    plotted = write_pair(inputs.write_unity, 200, 100)
    works = {
        "50,000 benchmarks of 30 samples": write_pair(inputs.write_unity, 50000, 30),
        "10,000 benchmarks": write_pair(inputs.write_unity, 10000, 30),
        "The same with 10,000 rules": with_rules(10000),
        "30,000 with 30,000 rules": with_rules(30000),
        "3,000 CSV files of 30 samples": write_pair(inputs.write_folder, 3000, 30),
        "200 benchmarks": plotted,
        "The same with their PNG plots": [*plotted, "--plots", "plots", "--plot-format", "png"],
    }
    programs = [tare, *filter(None, [os.environ.get("OTHER_TARE")])]
    print_header("Input, per side", *["Tare", "CPU", "The other build", "CPU"][:2 * len(programs)])
    for title, arguments in works.items():
        costs = measure(*[[program, "compare", *arguments] for program in programs], rounds=3)
        print_row(title, *[cell for cost in costs for cell in (describe(cost), f"{cost.cpu_seconds * 1000:,.0f} ms")])


def main(program, *parts):
    tare = Path(program).resolve()
    benchmarks = {"peers": race_peers, "scaling": check_scaling, "store": check_store, "rank": check_ranking,
                  "many": check_many_small_things}
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        os.environ["XDG_DATA_HOME"] = folder
        for part in parts or benchmarks:
            benchmarks[part](tare)


if __name__ == "__main__":
    main(*sys.argv[1:])
