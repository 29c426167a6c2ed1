# SPDX-License-Identifier: GPL-3.0-or-later
"""The protocol of `tare measure`, and what it reads, stores and reports."""

import json
import os
import re
import sys

import pytest
from measuring import BATCH, BRIEF, WARM_UP, logging_script, read_log, script, stored

PRINTED = ("--results", "-", *BRIEF)
TEN_PERCENT = 'case $1 in A) v=1000;; B) v=1100;; esac; echo "BenchmarkSort 100 $v ns/op"'


def find_row(report, metric):
    return next(row for row in report["rows"] if row["metric"] == metric)


def test_order_of_a_suite_is_exactly_eight_balanced_batches(tare):
    row, = tare.report("measure", *logging_script(tare, TEN_PERCENT), *PRINTED)["rows"]
    assert read_log(tare) == WARM_UP + BATCH * 8
    assert (row["verdict"], row["decided_by"], row["evidence"]) == ("regression", "paired", "paired")
    assert (row["bootstrap"]["pairs"], row["bootstrap"]["excluded"]) == (32, 0)
    assert row["bootstrap"]["change"] == pytest.approx(0.1)
    assert row["calibrated"]["ratio"] == pytest.approx(1 / 1.1)


def test_timed_commands_are_calibrated_then_balanced(tare):
    row, = tare.report("measure", *logging_script(tare), *BRIEF, "--batches", 2)["rows"]
    assert read_log(tare) == WARM_UP + "AB" + BATCH * 2
    assert (row["metric"], row["unit"], row["verdict"]) == ("Time", "ns", "inconclusive")


def test_repeat_count_doubles_and_is_common_to_both_sides(tare):
    report = tare.report("measure", *logging_script(tare), "--batches", 1)
    facts = [report[side]["environment"] for side in ("baseline", "candidate")]
    repeats = int(facts[0]["repeat-count"])
    warm_up = "".join(side * int(known["warm-up-executions"]) for side, known in zip("AB", facts))
    calibration = "".join("A" * 2**i + "B" * 2**i for i in range(repeats.bit_length()))
    assert read_log(tare) == warm_up + calibration + "".join(side * repeats for side in BATCH)
    assert all(int(known["warm-up-executions"]) >= 3 and int(known["warm-up-ms"]) >= 100 for known in facts)
    assert [report["rows"][0][side]["samples"] for side in ("baseline", "candidate")] == [4 * repeats] * 2


@pytest.mark.parametrize("method", ["auto", "welch", "paired", "calibrated"])
def test_failing_to_calibrate_is_inconclusive_under_any_method(tare, method):
    report = tare.report("measure", "--baseline", "true", "--candidate", "sleep 0.02", "--warm-up", 0,
                         "--slot-time", "1h", "--max-repeats", 2, "--method", method, "--all-metrics")
    assert {row["verdict"] for row in report["rows"]} == {"inconclusive"}
    assert any("Calibration failed" in note for note in report["notes"])


def test_steady_drift_is_no_clear_change(tare):
    sides = logging_script(tare, 'echo "BenchmarkSort 100 $((1000 + 20 * n)) ns/op"')
    row, = tare.report("measure", *sides, *PRINTED, "--fail-on", "regression,inconclusive")["rows"]
    assert row["verdict"] == "no-change"
    assert abs(row["bootstrap"]["change"]) < 0.001


def test_check_runs_on_both_sides_before_warm_up_and_after_the_last_sample(tare):
    tare.run("measure", *logging_script(tare, TEN_PERCENT), *PRINTED, "--batches", 1,
             "--build", 'printf "[build]" >> ~/log', "--check", 'printf "[$TARE_SIDE]" >> ~/log')
    checks = "[baseline][candidate]"
    assert read_log(tare) == "[build]" + checks + WARM_UP + BATCH + checks


def test_each_execution_is_one_run_of_each_benchmark(tare):
    table = "name,run,value,unit\\nsort,1,10,ms\\nsort,2,12,ms\\nsort,2,14,ms\\nhash,1,5,us\\n"
    sides = logging_script(tare, f"printf '{table}' > 'out put.csv'")
    rows = tare.report("measure", *sides, "--results", "out put.csv", *BRIEF)["rows"]
    assert {row["name"]: (row["candidate"]["runs"], row["candidate"]["samples"], row["candidate"]["median"],
                          row["bootstrap"]["pairs"]) for row in rows} == {
        "sort": (32, 96, 12e6, 32), "hash": (32, 32, 5e3, 32)}


def test_a_benchmark_missing_from_one_execution_costs_only_its_pair(tare):
    sides = logging_script(tare, 'echo "BenchmarkA 1 5 ns/op"; [ $n = 9 ] || echo "BenchmarkB 1 5 ns/op"')
    rows = tare.report("measure", *sides, *PRINTED)["rows"]
    assert sorted((row["bootstrap"]["pairs"], row["bootstrap"]["excluded"]) for row in rows) == [
        (31, 1), (32, 0)]


def test_output_longer_than_a_pipe_is_read_whole_and_apart_from_errors(tare):
    sides = logging_script(tare, "echo 1000000 >&2; seq 40000")
    row, = tare.report("measure", *sides, *PRINTED, "--batches", 1)["rows"]
    assert (row["baseline"]["samples"], row["baseline"]["max"]) == (4 * 40000, 40000)


def test_output_that_waits_in_an_enlarged_pipe_is_read_whole(tare):
    code = "import fcntl, os; fcntl.fcntl(1, fcntl.F_SETPIPE_SZ, 2**20); os.write(1, b'1234567\\n' * 100000)"
    report = tare.run("measure", "--self-check", *PRINTED, "--batches", 1, "--format", "json", "--",
                      sys.executable, "-S", "-c", code).stdout
    assert json.loads(report)["rows"][0]["candidate"]["samples"] == 4 * 100000


@pytest.mark.parametrize("body", ["true", "[ $n -gt 8 ] || echo 5 > out.txt"])
def test_stale_results_are_never_read(tare, body):
    old = tare.write("out.txt", "1\n2\n3\n")
    done = tare.run("measure", *logging_script(tare, body), "--results", "out.txt", *BRIEF, status=2)
    assert "did not write out.txt" in done.stderr
    assert old.read_text() == "1\n2\n3\n"
    assert stored(tare) == [False, False]


def test_a_command_that_appends_gives_only_its_new_results(tare):
    old = tare.write("out.txt", "999\n")
    sides = logging_script(tare, "echo 5 >> out.txt")
    row, = tare.report("measure", *sides, "--results", old, *BRIEF, "--batches", 1)["rows"]
    assert (row["baseline"]["samples"], row["baseline"]["max"]) == (4, 5)
    assert old.read_text() == "999\n"
    assert sorted(os.listdir(tare.project)) == [".git", "bench", "out.txt"]


def test_results_may_fill_a_folder(tare):
    (tare.project / "out").mkdir()
    sides = logging_script(tare, f"({TEN_PERCENT}) > out/$n.txt")
    row, = tare.report("measure", *sides, "--results", "out", *BRIEF)["rows"]
    assert (row["verdict"], row["candidate"]["samples"]) == ("regression", 32)
    assert os.listdir(tare.project / "out") == []


@pytest.mark.parametrize("name", [".", "src", "link"])
def test_what_cannot_be_results_is_left_alone(tare, name):
    source = tare.write("src/main.c", "int main;")
    (tare.project / "link").symlink_to(source)
    done = tare.run("measure", *logging_script(tare), "--results", name, status=2)
    assert "neither a plain file" in done.stderr
    assert (tare.project / "link").read_text() == "int main;"


def test_cpu_time_and_peak_memory_are_the_commands_own(tare):
    """Linux starts a child's peak at its parent's, so the baseline's is held against Tare's own."""
    hungry = f"{sys.executable} -S -c 'b\"x\" * 40_000_000'"
    report = tare.report("measure", "--baseline", "true", "--candidate", hungry, *BRIEF, "--batches", 1,
                         "--all-metrics")
    assert sorted(row["metric"] for row in report["rows"]) == ["CPU time", "Peak memory", "Time"]
    memory = find_row(report, "Peak memory")
    assert 40e6 < memory["candidate"]["min"] < 80e6

    # The measured command's grandparent is Tare.
    script(tare, "bench", 'grep VmHWM /proc/$(cut -d " " -f 4 /proc/$PPID/stat)/status > "$HOME/log"')
    tare.run("measure", "--self-check", *BRIEF, "--batches", 1, "--", "./bench")
    assert memory["baseline"]["max"] < int(read_log(tare).split()[1]) * 1024 / 2


def test_diagnostics_are_extra_metrics_and_never_calibrated_acceptance(tare):
    sides = logging_script(tare, f"sleep 0.011; {TEN_PERCENT}")
    assert tare.report("measure", *sides, *PRINTED)["rows"][0]["calibrated"]["verdict"] == "regression"

    report = tare.report("measure", *sides, *PRINTED, "--diagnostics", "--all-metrics")
    row = report["rows"][0]
    assert (row["verdict"], row["calibrated"]["verdict"]) == ("regression", "inconclusive")
    processor = find_row(report, "Processor")["candidate"]
    assert processor["samples"] == 32
    assert {processor["min"], processor["max"]} <= os.sched_getaffinity(0)
    assert find_row(report, "Voluntary context switches")["baseline"]["min"] >= 1


def test_both_sets_reopen_and_the_baseline_stays(tare):
    tare.run("baseline", tare.write("old.txt", "BenchmarkSort 100 7 ns/op\n"))
    measured = tare.report("measure", *logging_script(tare, TEN_PERCENT), *PRINTED, "--name", "trial")
    assert tare.report("compare", "@trial-baseline", "@trial-candidate")["rows"] == measured["rows"]
    assert tare.report("show", "@baseline")["rows"][0]["candidate"]["median"] == 7

    log = read_log(tare)
    assert "stored already" in tare.run("measure", *logging_script(tare), "--name", "trial", status=2).stderr
    assert read_log(tare) == log


def test_protocol_and_machine_are_recorded(tare):
    report = tare.report("measure", *logging_script(tare, TEN_PERCENT), *PRINTED, "--batches", 1)
    facts = report["candidate"]["environment"]
    assert (facts["order"], facts["batches"], facts["warm-up-executions"]) == (BATCH, "1", "3")
    assert (facts["kernel"], facts["architecture"]) == (os.uname().release, os.uname().machine)
    assert facts["seed"] == report["baseline"]["environment"]["seed"]
    assert float(facts["load"]) >= 0
    assert "commit" not in facts
    assert ("governor" in facts) == os.path.exists("/sys/devices/system/cpu/cpu0/cpufreq/scaling_governor")


def test_report_and_gate_options_apply(tare):
    sides = logging_script(tare, TEN_PERCENT)
    tare.run("measure", *sides, *PRINTED, "--fail-on", "confirmed", "--format", "json", "-o", "r.json", status=1)
    assert json.loads((tare.project / "r.json").read_text())["counts"]["regression"] == 1
    tare.run("measure", *sides, *PRINTED, "--fail-on", "confirmed", "--threshold", 20)


@pytest.mark.parametrize("options", [
    ("--format", "text"), ("--format", "markdown", "--tag", "nightly"), ("--format", "csv"), ("--format", "samples"),
    ("--changes-only", "--threshold", 20), ("--method", "welch", "--filter", "*Sort"),
    ("--run-value", "min", "--estimate", "mean", "--confidence", 99, "--color", "always"),
])
def test_the_report_is_the_one_that_compare_gives(tare, options):
    measured = tare.run("measure", *logging_script(tare, TEN_PERCENT), *PRINTED, *options).stdout
    without_advice = re.sub(r" This names the function:(\s+|<br>`)tare measure --profile .*", "", measured)
    assert without_advice == tare.run("compare", "@#1", "@#2", *options).stdout


def test_rules_budgets_and_plots_apply(tare):
    tare.write("tare.ini", "[rule sort]\nmatch = *Sort\nthreshold = 20%\nbudget = 1050 ns\n")
    sides = logging_script(tare, TEN_PERCENT)
    tare.run("measure", *sides, *PRINTED, "--fail-on", "regression", "--plots", "plots")
    assert list((tare.project / "plots").glob("*.svg"))
    tare.run("measure", *sides, *PRINTED, "--fail-on", "budget", status=1)


def test_a_report_that_cannot_be_written_is_known_before_anything_runs(tare):
    tare.run("measure", *logging_script(tare), "-o", "no folder/report.txt", status=2)
    assert not (tare.home / "log").exists()


def test_self_check_reports_the_noise_of_each_benchmark(tare):
    # B's slots are the 2nd, 3rd, 5th and 8th of a batch, after six executions of warm-up.
    logging_script(tare, 'case $(((n - 6) % 8)) in 2|3|5|0) v=1025;; *) v=1000;; esac\n'
                         'echo "BenchmarkNoisy 1 $v ns/op"; echo "BenchmarkSteady 1 500 ns/op"')
    arguments = ("--self-check", *PRINTED, "--", "./bench", "S")
    report = json.loads(tare.run("measure", "--format", "json", *arguments).stdout)
    noise = {row["name"].removeprefix("Benchmark"): row["noise"] for row in report["rows"]}
    assert noise["Noisy"] == pytest.approx({"resolution": 0.025, "suggested_threshold": 0.03})
    assert noise["Steady"] == pytest.approx({"resolution": 0, "suggested_threshold": 0.01})
    assert report["self_check"]["suggested_threshold"] == pytest.approx(0.03)
    assert "suggested threshold is 3%" in " ".join(tare.run("compare", "@#1", "@#2").stdout.split())


def test_words_reach_the_program_as_typed(tare):
    program = script(tare, "my tools/a bench", 'printf "<%s>" "$@" > "$HOME/log"')
    words = ["two words", "$HOME", "*", "a|b", "it's", "", "--format", "#1"]
    tare.run("measure", "--self-check", *BRIEF, "--batches", 1, "--", program, *words)
    assert read_log(tare) == "".join(f"<{word}>" for word in words)


def test_a_shell_is_used_only_when_asked(tare):
    command = "echo $((6 * 7)) | cat"
    assert "--shell" in tare.run("measure", "--baseline", command, "--candidate", command, status=2).stderr
    row, = tare.report("measure", "--baseline", command, "--candidate", command, "--shell", *PRINTED)["rows"]
    assert row["candidate"]["median"] == 42


@pytest.mark.parametrize("arguments, complaint", [
    ((), "Say what to compare"),
    (("--baseline", "true"), "Say what to compare"),
    (("--self-check", "./bench"), "after “--”"),
    (("--against", "HEAD"), "exactly one command"),
    (("--against", "HEAD", "--self-check", "--", "true"), "exclude each other"),
    (("--baseline", " ", "--candidate", "true"), "empty"),
    (("--baseline", "true", "--candidate", "echo 'open"), "quotes"),
    (("--self-check", "--batches", "0", "--", "true"), "--batches"),
    (("--self-check", "--timeout", "5 MB", "--", "true"), "--timeout"),
])
def test_bad_usage_says_what_to_mend(tare, arguments, complaint):
    assert complaint in tare.run("measure", *arguments, status=2).stderr


def test_the_sandbox_explains_why_nothing_can_run(tare):
    done = tare.run("measure", *logging_script(tare), env={"FLATPAK_ID": "app.tare.Tare"}, status=2)
    assert "Flatpak sandbox" in done.stderr
    assert not (tare.home / "log").exists()
