# SPDX-License-Identifier: GPL-3.0-or-later
"""Each report's command leads on, as pasted: from a confirmed regression to its commit and its function."""

import shlex

import pytest
from measuring import script
from pasts import Past


def find_offer(report, start):
    line, = (line for line in report.splitlines() if line.startswith(f"  tare {start} "))
    return shlex.split(line)[1:]


@pytest.fixture
def past(tare):
    """Sort takes 120 ns from the second of three commits on. Go is a script that prints the results."""
    go = script(tare, "../home/bin/go", "cat results")
    tare.env["PATH"] = f"{go.parent}:{tare.env['PATH']}"
    past = Past(tare)
    past.culprit = [past.commit(), past.commit(sort=120), past.commit()][1]
    return past


def confirm(past, *command):
    return past.tare.run("measure", "--against", past.first, "--find", 3, "--warm-up", 0, "--results", "-",
                         *command).stdout


@pytest.mark.parametrize("command", [("--", "cat", "results"), ("--shell", "--", "cat results | cat")])
def test_a_confirmed_regression_leads_to_its_commit(tare, past, command):
    search = find_offer(confirm(past, *command), "bisect")
    assert find_offer(tare.run("compare", "@#1", "@#2").stdout, "bisect") == search

    answer = tare.run(*search).stdout
    assert answer.startswith(f"The first bad commit is {past.culprit[:10]}")
    assert "--profile perf" in answer


def test_go_is_profiled_by_itself_for_a_fixed_count(tare, past):
    report = confirm(past, "--", "go", "test", "-bench", "{filter}", "-benchtime=10ms", "-count", 3, ".")
    wanted = ["go", "test", ".", "-bench", "^BenchmarkSort$", "-benchtime", "4000000x", "-cpuprofile", "cpu.prof",
              "-o", "/dev/null"]
    for words in find_offer(report, "measure"), find_offer(tare.run(*find_offer(report, "bisect")).stdout, "measure"):
        assert words[words.index("--profile") + 1] == "cpu.prof"
        assert words[words.index("--") + 1:] == wanted


@pytest.mark.parametrize("is_backfilled", [False, True])
def test_a_step_in_the_history_leads_to_its_commit(tare, past, is_backfilled):
    past.commit(sort=100)
    first = past.git("rev-parse", "HEAD")
    for night in range(14):
        culprit = past.commit(sort=130 if night >= 7 else 100)
        past.culprit = culprit if night == 7 else past.culprit
        past.commit()
        if not is_backfilled:
            tare.run("import", "results")
    if is_backfilled:
        tare.run("backfill", f"{first}..HEAD", "--results", "-", "--", "cat", "results")

    search = find_offer(tare.run("trend").stdout.replace("    tare", "  tare"), "bisect")
    assert search[search.index("--") + 1] == ("cat" if is_backfilled else "go")
    assert past.culprit[:10] in tare.run(*search).stdout.splitlines()[0]


def test_a_stored_command_is_offered_as_words(tare, past):
    confirm(past, "--", "cat", "results")
    tare.run("export", "@#1", "-o", "before.json")
    exported = tare.run("export", "@#2", "--include-private").stdout
    tare.write("after.json", exported.replace("cat results", "cat $(date)"))
    assert "-- cat '$(date)'\n" in tare.run("compare", "before.json", "after.json").stdout


def test_a_reopened_experiment_leads_to_its_function(tare, past):
    confirm(past, "--", "cat", "results")
    assert find_offer(tare.run("compare", "@#1", "@#2").stdout, "measure") == [
        "measure", "--profile", "perf", "--against", past.first[:10], "--filter", "BenchmarkSort", "--results", "-",
        "--", "cat", "results"]
    assert "cat results" not in tare.run("compare", "@#1", "@#2", "--format", "markdown").stdout
    tare.write("other.ini", "")
    assert "--config=other.ini" in find_offer(tare.run("compare", "@#1", "@#2", "--config=other.ini").stdout, "measure")


def test_open_rows_do_not_hold_up_the_way_to_the_function(tare, past):
    wavering = 'grep Sort results; echo >> ~/n; echo "BenchmarkParse 1 $((100 + $(wc -l < ~/n) % 7 * 30)) ns/op"'
    report = confirm(past, "--fail-fast", "--shell", "--", wavering)
    profile, search, go_on = (find_offer(report, start)
                              for start in ("measure --profile", "bisect", "measure --continue"))
    assert profile[profile.index("--filter") + 1] == "BenchmarkSort"
    assert profile[-1] == search[-1] == go_on[-1] == wavering


def test_nothing_is_searched_between_a_commit_and_its_parent(tare, past):
    parent = past.git("rev-parse", "--short=10", f"{past.culprit}^")
    report = tare.run("measure", "--against", parent, "--at", past.culprit, "--find", 3, "--results", "-", "--", "cat",
                      "results").stdout
    assert report.startswith("1 regression") and "tare bisect" not in report
    assert f"Candidate  {past.culprit} · 20" in report
