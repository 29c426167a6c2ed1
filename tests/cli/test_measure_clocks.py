# SPDX-License-Identifier: GPL-3.0-or-later
"""`tare measure` by CPU time, in a duet and by instructions, and what it says where those would mislead."""

import os
import re
import shutil
import subprocess

import pytest
from measuring import BRIEF, logging_script, read_log, script, wait_until_ended

ONE_BATCH = (*BRIEF, "--batches", 1, "--all-metrics")
needs_valgrind = pytest.mark.skipif(not shutil.which("valgrind"), reason="Valgrind is not installed")


def compute(steps):
    return f"awk 'BEGIN {{ for (i = 0; i < {steps}; i++) sum += i }}'"


def sides(baseline, candidate):
    return ("--baseline", baseline, "--candidate", candidate)


def list_metrics(report):
    return sorted(row["metric"] for row in report["rows"])


def has_note(report, text):
    return any(text in note for note in report["notes"])


@pytest.mark.parametrize("options, metrics", [(("--clock", "cpu"), ["CPU time", "Peak memory", "Time"]),
                                              (("--duet",), ["CPU time", "Peak memory"])])
def test_a_command_that_computes_is_judged_by_cpu_time_and_the_report_says_so(tare, options, metrics):
    report = tare.report("measure", *options, *ONE_BATCH, *sides(compute(50_000), compute(500_000)))
    assert list_metrics(report) == metrics
    assert report["candidate"]["environment"]["clock"] == "cpu"
    assert not has_note(report, "instead") and not has_note(report, "several cores")
    row, = tare.report("compare", "@#1", "@#2")["rows"]
    assert row["metric"] == "CPU time" and row["candidate"]["median"] > row["baseline"]["median"]
    assert "(CPU time)" in tare.run("compare", "@#1", "@#2").stdout.splitlines()[0]


# Alone, it is an empty program. Confined to one core by a duet, it says which, and goes on only once its partner
# has started too. The shell starts no other program, so the rehearsals find nothing to wait for.
MEET = r'''
while read -r key cores; do [ "$key" = Cpus_allowed_list: ] && break; done < /proc/self/status
case $cores in *[-,]*) exit;; esac
echo "$cores" >> "$HOME/$1"
count () { n=0; while read -r _; do n=$((n + 1)); done < "$HOME/$1"; }
count "$1"; mine=$n
until count "$2"; [ $n -ge $mine ]; do :; done
'''
needs_two_cores = pytest.mark.skipif(len(os.sched_getaffinity(0)) < 2, reason="There is only one core")


@needs_two_cores
def test_the_sides_of_a_duet_run_at_once_on_the_same_core(tare):
    script(tare, "meet", MEET)
    for name in "AB":
        (tare.home / name).touch()
    tare.run("measure", "--duet", *ONE_BATCH, "--timeout", 60, *sides("./meet A B", "./meet B A"))
    cores = (tare.home / "A").read_text()
    assert len(cores.split()) == 4 and cores == (tare.home / "B").read_text()


def test_a_side_that_fails_in_a_duet_ends_the_other_and_is_named(tare):
    # The ninth execution is the first after the rehearsals.
    script(tare, "bench", r'''
n=0; echo >> "$HOME/$1"; while read -r _; do n=$((n + 1)); done < "$HOME/$1"
[ $n -gt 4 ] || exit 0
[ "$1" = B ] || { echo $$ > "$HOME/log"; echo innocent; exec sleep 600; }
until [ -s "$HOME/log" ]; do :; done
echo the port is taken; exit 3''')
    errors = tare.run("measure", "--duet", *ONE_BATCH, "--timeout=60", *sides("./bench A", "./bench B"),
                      status=2).stderr
    assert "Candidate: “./bench B” failed with exit status 3. In a duet" in errors
    assert "the port is taken" in errors and "innocent" not in errors
    wait_until_ended(read_log(tare).split())


@pytest.mark.parametrize("option", ["--duet", "--clock=cpu"])
def test_an_added_wait_falls_back_to_wall_time(tare, option):
    script(tare, "bench", 'for i in $1; do sleep 0.01; done')
    report = tare.report("measure", option, *BRIEF, "--batches", 1, *sides("./bench", "./bench '1 2 3'"))
    row, = report["rows"]
    assert row["metric"] == "Time" and row["candidate"]["median"] > 30e6
    assert has_note(report, "One side waits more") and "duet" not in report["candidate"]["environment"]


def test_a_longer_wait_is_not_hidden_although_it_switches_no_more_often(tare):
    report = tare.report("measure", "--duet", *ONE_BATCH, *sides("sleep 0.03", "sleep 0.1"))
    assert has_note(report, "which CPU time cannot see")


def test_a_wait_that_begins_after_the_rehearsals_is_noted(tare):
    script(tare, "bench", r'''
n=0; echo >> "$HOME/$1"; while read -r _; do n=$((n + 1)); done < "$HOME/$1"
[ $n -le 4 ] || [ "$1" = A ] || for i in 1 2 3 4 5 6 7 8; do sleep 0.001; done''')
    report = tare.report("measure", "--clock=cpu", *ONE_BATCH, *sides("./bench A", "./bench B"))
    assert has_note(report, "which CPU time cannot see")


def test_a_command_that_uses_several_cores_gets_no_duet(tare):
    script(tare, "bench", f"for i in 1 2 3 4; do {compute(250_000)} & done; wait")
    report = tare.report("measure", "--duet", *BRIEF, "--batches", 1, *sides("./bench", "./bench"))
    assert list_metrics(report) == ["Time"] and has_note(report, "a duet would confine it to one")


def test_a_parallel_stage_is_noted_however_busy_the_machine(tare):
    script(tare, "bench", f"{compute(400_000)}; for i in 1 2 3; do {compute(120_000)} & done; wait")
    report = tare.report("measure", "--duet", *BRIEF, "--batches", 1, *sides("./bench", "./bench"))
    assert has_note(report, "several cores")


@needs_valgrind
def test_instructions_are_those_that_valgrind_counts_and_one_pair_confirms_them(tare):
    script(tare, "bench", 'i=0; while [ $i -lt $1 ]; do i=$((i + 1)); done')
    report = tare.report("measure", "--clock", "instructions", "--all-metrics", *sides("./bench 200", "./bench 210"))
    row, = report["rows"]
    assert (row["metric"], row["verdict"], row["decided_by"]) == ("Instructions", "regression", "exact")
    assert row["candidate"]["samples"] == 1 and has_note(report, "no verdict on time")

    summary = subprocess.run(["valgrind", "--tool=cachegrind", "--cache-sim=no", "--cachegrind-out-file=/dev/null",
                              "./bench", "210"], cwd=tare.project, env=tare.env, capture_output=True, text=True).stderr
    expected = int(re.search(r"I +refs: +([\d,]+)", summary)[1].replace(",", ""))
    assert row["candidate"]["median"] == pytest.approx(expected, rel=0.005)


def test_counts_that_vary_are_measured_in_pairs_and_not_called_exact(tare):
    script(tare, "valgrind", r'''
for word; do case $word in --cachegrind-out-file=*) file=${word#*=};; esac; done
printf x >> "$HOME/log"
count=$((500 + $(wc -c < "$HOME/log") % 2))
for process in 1 2; do printf 'events: Ir\nsummary: %d\n' $count > "${file%\%p}$process"; done''')
    tare.env["PATH"] = f"{tare.project}:{tare.env['PATH']}"
    report = tare.report("measure", "--clock", "instructions", *BRIEF, *sides("true", "true"))
    row, = report["rows"]
    assert (row["decided_by"], row["bootstrap"]["pairs"], row["candidate"]["median"]) == ("paired", 32, 1001)
    assert has_note(report, "not exact")


def test_counting_without_valgrind_says_what_to_install(tare):
    true = shutil.which("true")
    tare.env["PATH"] = str(tare.project)
    errors = tare.run("measure", "--clock", "instructions", *sides(true, true), status=2).stderr
    assert "no program “valgrind”" in errors


@pytest.mark.parametrize("options, complaint", [
    (("--clock", "cycles"), "one of wall, cpu and instructions"),
    (("--duet", "--clock", "wall"), "judged by CPU time"),
    (("--duet", "--results", "-"), "harness’s own clock"),
    (("--clock", "instructions", "--results", "r.json"), "harness’s own clock"),
])
def test_a_clock_that_cannot_apply_is_refused_before_anything_runs(tare, options, complaint):
    assert complaint in tare.run("measure", *options, *logging_script(tare), status=2).stderr
    assert not (tare.home / "log").exists()


def test_a_process_that_escapes_its_group_is_noted_and_one_that_stays_is_not(tare):
    assert not has_note(tare.report("measure", *ONE_BATCH, "--shell", *sides("sleep 600 &", "true")), "outlived")
    os.mkfifo(tare.home / "leash")
    script(tare, "bench", r'''[ -e "$HOME/log" ] && exit
setsid sh -c 'echo $$ > "$HOME/log"; read -r _ < "$HOME/leash"' &
until [ -s "$HOME/log" ]; do :; done''')
    try:
        report = tare.report("measure", *ONE_BATCH, *sides("./bench", "./bench"))
    finally:
        (tare.home / "leash").write_text("\n")
    assert has_note(report, "left its process group and outlived it")
