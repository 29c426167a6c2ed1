# SPDX-License-Identifier: GPL-3.0-or-later
"""`tare measure --profile`, with scripted commands that write their own profiles, and with the real profilers."""

import json
import os
import shutil
import sqlite3
import subprocess
from pathlib import Path

import pytest
from measuring import BATCH, BRIEF, WARM_UP, logging_script, read_log, script, stored

HEADLINE = "checksum took 100 samples longer, 100% of the growth, called from verify."
QUICK = (*BRIEF, "--batches", "2")
WORKLOAD = Path(__file__).resolve().parents[1] / "bench" / "explain" / "blocks.c"


def harness(tare, slow_samples=200, extra="", protocol=QUICK):
    """B reports twice the time of A, and writes a profile that names a path."""
    sides = logging_script(tare, f"""{extra}
        if [ "$1" = A ]; then cost=100 samples=100; else cost=200 samples={slow_samples}; fi
        echo "BenchmarkSum 1 $cost ns/op"
        at="(/home/ann/app.py:1)"
        printf '%s\\n' "main $at;verify $at;checksum $at $samples" "main $at;sort $at 300" > prof""")
    return ("measure", *protocol, "--results", "-", *sides)


def count_profiles(tare):
    with sqlite3.connect(next(tare.home.rglob("*.db"))) as store:
        return store.execute("SELECT count(*) FROM profiles").fetchone()[0]


def test_profiles_follow_the_verdict_and_stay_with_the_experiment(tare):
    text = tare.run(*harness(tare, protocol=BRIEF), "--profile", "prof", "--name", "fix").stdout
    assert read_log(tare) == WARM_UP + 8 * BATCH + 2 * BATCH
    assert text.index("+100") < text.index(HEADLINE) and "8 pairs" in text and "--profile" not in text

    sides = "@fix-baseline", "@fix-candidate"
    markdown = tare.run("compare", *sides, "--format", "markdown").stdout
    assert HEADLINE in markdown and "`checksum` | 100 | 200 | +100" in markdown
    report = tare.report("compare", *sides)
    assert report["rows"][0]["bootstrap"]["pairs"] == 32 and report["explanation"] == tare.report("explain", *sides)
    assert tare.report("explain", *reversed(sides))["functions"][-1]["faster"]
    assert tare.report("explain", *sides, "--own", "verify")["functions"][0]["name"] == "verify"
    tare.run("explain", *sides, "--flame", "flame.svg")
    flame = (tare.project / "flame.svg").read_text()
    exports = markdown, json.dumps(report), tare.run("export", sides[1]).stdout, flame
    assert not any("home/ann" in export for export in exports)

    assert count_profiles(tare) == 16
    tare.run("remove", *sides)
    assert count_profiles(tare) == 0


def test_profiles_of_other_experiments_do_not_pass_for_pairs(tare):
    for name in "first", "second":
        tare.run(*harness(tare), "--profile", "prof", "--profile-pairs", "5", "--own", "verify", "--name", name)
    sides = "@first-baseline", "@second-candidate"
    assert "explanation" not in tare.report("compare", *sides)
    report = tare.report("explain", *sides)
    assert report["provisional"] and report["functions"][0]["name"] == "verify" and report["runs"]["after"] == 5


def test_a_confirmed_regression_offers_profiling(tare):
    offer = tare.run(*harness(tare, protocol=(*BRIEF, "--find", "10")), "--name", "plain").stdout.splitlines()[-1]
    assert offer.startswith("  tare measure --profile perf --warm-up 0") and "--name" not in offer
    assert "holds no profiles" in tare.run("explain", "@plain-baseline", "@plain-candidate", status=2).stderr


def test_a_harness_that_runs_for_a_fixed_time_is_explained(tare):
    explanation = tare.report(*harness(tare, slow_samples=100), "--profile", "prof")["explanation"]
    assert explanation["cause"] == "fixed-time" and "fixed count" in " ".join(explanation["notes"])


def test_growth_that_is_all_waiting_is_explained(tare):
    sides = logging_script(tare, '[ "$1" = A ] || sleep 0.2; echo "main;sort 300" > prof')
    report = tare.report("measure", *QUICK, *sides, "--profile", "prof", "--profile-pairs", "1")
    assert report["explanation"]["cause"] == "waiting"


def test_a_file_that_the_command_does_not_write_is_neither_read_nor_removed(tare):
    older = tare.write("older", "main;sort 3\n")
    done = tare.run(*harness(tare), "--profile", "older", status=2)
    assert "did not write the profile older" in done.stderr and read_log(tare) == "AAA" and older.exists()


def test_the_verdict_outlives_a_failure_to_profile(tare):
    done = tare.run(*harness(tare, extra='[ $n -lt 25 ] || { echo "out of luck" >&2; exit 3; }'), "--profile", "prof",
                    status=2)
    assert "+100" in done.stdout and "No profiles were recorded" in done.stderr and "out of luck" in done.stderr
    assert stored(tare) == [True, True] and count_profiles(tare) == 0


def test_a_refused_perf_is_quoted_before_anything_runs(tare):
    folder = script(tare, "bin/perf", 'echo "Access to performance monitoring is limited." >&2; exit 255').parent
    done = tare.run(*harness(tare), "--profile", "perf", status=2, env={"PATH": f"{folder}:{os.environ['PATH']}"})
    assert "Access to performance monitoring is limited." in done.stderr and "--profile callgrind" in done.stderr
    assert not (tare.home / "log").exists()


def test_damaged_profiles_leave_the_verdict_readable(tare):
    tare.run(*harness(tare), "--profile", "prof", "--profile-pairs", "1")
    with sqlite3.connect(next(tare.home.rglob("*.db"))) as store:
        store.execute("UPDATE profiles SET packed = x'00'")
    text = tare.run("compare", "@#1", "@#2").stdout
    assert "+100" in text and "damaged" in text and tare.report("compare", "@#1", "@#2")["explanation"] is None


@pytest.mark.parametrize("profiler, program, rounds", [("perf", "perf", 25), ("callgrind", "valgrind", 2)])
def test_real_profilers(tare, profiler, program, rounds):
    if not (shutil.which(program) and shutil.which("cc")):
        pytest.skip(f"{program} or a compiler is not installed")
    subprocess.run(["cc", "-O1", "-g", WORKLOAD, "-o", tare.project / "blocks"], check=True)
    done = tare.run("measure", *BRIEF, "--batches", "1", "--profile", profiler, "--profile-pairs", "1", "--shell",
                    "--baseline", f"./blocks {rounds} 1; true", "--candidate", f"./blocks {rounds} 12; true",
                    "--format", "json", status=None)
    if "perf refuses to record" in done.stderr:
        pytest.skip("perf is refused here")
    assert done.returncode == 0, done.stderr
    leader = json.loads(done.stdout)["explanation"]["functions"][0]
    assert (leader["name"], leader["named"], leader["caller"]) == ("checksum", True, "verify_blocks")
    assert not (tare.home / ".debug").exists()
