# SPDX-License-Identifier: GPL-3.0-or-later
"""Seeded result files of any size. Each writer takes a path and a seed, and then its dimensions."""

import json

import numpy as np


def draw(seed, count, n_samples):
    """Skewed samples for each benchmark. With a seed other than 0, every tenth benchmark is 8% slower."""
    levels = np.random.default_rng(0).uniform(1, 50, count)
    levels[::10] *= 1.08 if seed else 1
    return levels[:, None] * np.random.default_rng(seed + 1).lognormal(0, 0.05, (count, n_samples))


def write_unity(path, seed, n_tests, n_samples):
    results = [{"Name": f"Suite.Tests.Case{index}", "Version": "1", "Categories": ["Performance"],
                "SampleGroups": [{"Name": "Time", "Unit": 2, "IncreaseIsBetter": False,
                                  "Samples": samples.round(9).tolist()}]}
               for index, samples in enumerate(draw(seed, n_tests, n_samples))]
    path.write_text(json.dumps({"TestSuite": "Playmode", "Date": 0, "Results": results}, separators=(",", ":")))


def write_google_benchmark(path, seed, n_benchmarks, n_repetitions):
    rows = [{"name": f"BM_case/{index}", "family_index": index, "per_family_instance_index": 0,
             "run_name": f"BM_case/{index}", "run_type": "iteration", "repetitions": n_repetitions,
             "repetition_index": repetition, "threads": 1, "iterations": 100000, "real_time": time * 100,
             "cpu_time": time * 99, "time_unit": "ns"}
            for index, samples in enumerate(draw(seed, n_benchmarks, n_repetitions).tolist())
            for repetition, time in enumerate(samples)]
    path.write_text(json.dumps({"context": {"num_cpus": 2}, "benchmarks": rows}, indent=2))


def write_go(path, seed, n_benchmarks, n_lines):
    path.write_text("goos: linux\ngoarch: amd64\npkg: suite\n" + "".join(
        f"BenchmarkCase{index}-8\t100000\t{time * 100:.1f} ns/op\n"
        for index, samples in enumerate(draw(seed, n_benchmarks, n_lines).tolist()) for time in samples))


def write_sweep(path, seed, n_benchmarks, n_variants, n_sizes):
    """Go text with five lines for each variant at each size."""
    names = [f"BenchmarkCase{index}/impl=v{variant}/size={size + 1}-8"
             for index in range(n_benchmarks) for variant in range(n_variants) for size in range(n_sizes)]
    path.write_text("goos: linux\n" + "".join(
        f"{name}\t100000\t{time * 100:.1f} ns/op\n"
        for name, samples in zip(names, draw(seed, len(names), 5).tolist()) for time in samples))


def write_table(path, seed, n_benchmarks, n_groups, key):
    """A long table with five samples in each run or pair."""
    path.write_text(f"name,{key},time_ms\n" + "".join(
        f"case{index},{position // 5},{time:.5f}\n"
        for index, samples in enumerate(draw(seed, n_benchmarks, 5 * n_groups).tolist())
        for position, time in enumerate(samples)))


def write_folder(path, seed, n_files, n_samples):
    """A small table for each benchmark."""
    path.mkdir()
    for index, samples in enumerate(draw(seed, n_files, n_samples).tolist()):
        (path / f"case{index}.csv").write_text("name,time_ms\n" + "".join(
            f"case{index},{time:.5f}\n" for time in samples))


def write_rules(path, n_tests):
    """A rule for each test of write_unity(): by its name, or by how that starts."""
    path.write_text("".join(f"[rule {index}]\nmatch = Suite.Tests.Case{index}{'.*' * (index % 2)}\nthreshold = 7%\n"
                            for index in range(n_tests)))
