# SPDX-License-Identifier: GPL-3.0-or-later
"""The window follows results as harnesses really write them, and takes files that are dropped on it."""

import json
import re

import pytest

from harness import table


def results(sort_ms):
    return table({"Sort": sort_ms, "Hash": 5})


def change(percent):
    """The change of Sort against its baseline of 10 ms, give or take the noise."""
    return re.compile(rf"^\+({percent - 1}|{percent})\.\d%")


@pytest.fixture
def baseline(tare):
    tare.run("baseline", tare.write("baseline.csv", results(10)))


@pytest.mark.parametrize("env", [{}, {"FLATPAK_ID": "app.tare.Tare"}], ids=["events", "polling"])
def test_rewritten_renamed_over_and_recreated(app, tare, baseline, env):
    path = tare.write("out/results.csv", results(12))
    app.start(path, env=env)
    app.wait_text(change(20))

    path.write_text(results(13))
    app.wait_text(change(30))

    tare.write("out/results.tmp", results(14)).replace(path)
    app.wait_text(change(40))

    path.unlink()
    path.parent.rmdir()
    tare.write("out/results.csv", results(15))
    app.wait_text(change(50))


def hyperfine(seconds):
    times = [seconds * (1 + index / 10000) for index in range(20)]
    return json.dumps({"results": [{"command": "sort", "mean": seconds, "times": times}]}, indent=1)


def test_a_lasting_fault_shows_beside_the_last_complete_result(app, tare):
    tare.run("baseline", tare.write("baseline.json", hyperfine(0.010)))
    path = tare.write("results.json", hyperfine(0.012))
    banner = re.compile(r"results\.json.*\.$", re.DOTALL)
    app.start(path)
    app.wait_text(change(20))
    assert not app.find_all("label", banner)

    for damage in (lambda: path.write_text(hyperfine(0.013)[:200]), path.unlink):
        path.write_text(hyperfine(0.012))
        app.wait_gone("label", banner)
        damage()
        app.wait_text(banner)
        assert app.find_all("label", change(20))

    path.write_text(hyperfine(0.014))
    app.wait_text(change(40))
    app.wait_gone("label", banner)


def test_a_file_added_to_a_folder_is_one_more_run(app, tare):
    for run in (1, 2):
        tare.write(f"runs/{run}.csv", table({"Sort": 10}, runs=1, seed=run))
    app.start(tare.project / "runs")
    app.wait_text("2 runs")

    tare.write("runs/3.csv", table({"Sort": 10}, runs=1, seed=3))
    app.wait_text("3 runs")


def write_criterion(tare, nanoseconds):
    folder = "target/criterion/sorting/quick/new"
    iterations = [100.0 * step for step in range(1, 21)]
    tare.write(f"{folder}/benchmark.json", {
        "group_id": "sorting", "function_id": "quick", "value_str": None, "throughput": None,
        "full_id": "sorting/quick", "directory_name": "sorting/quick", "title": "sorting/quick"})
    tare.write(f"{folder}/sample.json", {
        "sampling_mode": "Linear", "iters": iterations,
        "times": [count * nanoseconds + count ** 2 / 1e4 for count in iterations]})
    return tare.project / "target" / "criterion"


def test_a_change_deep_in_a_criterion_tree(app, tare):
    app.start(write_criterion(tare, 250))
    app.wait_text("250 ns")

    write_criterion(tare, 375)
    app.wait_text("375 ns")


def test_a_dropped_file_is_opened_and_watched(app, tare, baseline):
    path = tare.write("my results #1.csv", results(12))
    app.start()
    app.drop([path])
    app.wait_text(change(20))

    path.write_text(results(13))
    app.wait_text(change(30))


def test_two_dropped_files_are_compared(app, tare):
    app.start()
    app.drop([tare.write("1-before.csv", results(10)), tare.write("2-after.csv", results(15))])
    app.wait_text(change(50))


def test_a_dropped_foreign_file_leaves_the_comparison(app, tare, baseline):
    app.start(tare.write("results.csv", results(12)))
    app.wait_text(change(20))

    app.drop([tare.write("holiday.png", b"\x89PNG\r\n\x1a\n" + bytes(64))])
    app.wait_text("holiday.png")
    assert app.find_all("label", change(20))
