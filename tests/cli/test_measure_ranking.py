# SPDX-License-Identifier: GPL-3.0-or-later
"""`tare measure` with several candidates: their order, their ranking, and what is stored."""

import itertools
from collections import Counter

import pytest
from measuring import BRIEF, logging_script, read_log, script

# B and D do the same work, and the machine slows down by more than any difference as the experiment goes on.
DRIFTING = r'''
read -r log < "$HOME/log"; printf %s "$1" >> "$HOME/log"
case $1 in A) v=2000;; B|D) v=1000;; C) v=1500;; esac
echo "BenchmarkSort 100 $((v + 10 * ${#log})) ns/op"'''


def candidates(letters):
    return [word for letter in letters for word in ("--candidate", f"./bench {letter}")]


def read_ranking(report):
    case, = report["cases"]
    return sorted(case["best"]), [variant["variant"] for variant in case["variants"]]


def test_all_run_in_a_balanced_order_and_are_ranked_now_and_later(tare):
    script(tare, "bench", DRIFTING)
    (tare.home / "log").touch()
    report = tare.report("measure", "--baseline", "./bench A", *candidates("BCD"), "--results", "-", *BRIEF,
                         "--name", "sorts")
    best, variants = read_ranking(report)
    assert (best, sorted(variants)) == (["./bench B", "./bench D"], [f"./bench {letter}" for letter in "ABCD"])

    log = read_log(tare).removeprefix("AAABBBCCCDDD")
    rounds = [log[start:start + 4] for start in range(0, len(log), 4)]
    assert len(rounds) == 32 and all(sorted(turn) == list("ABCD") for turn in rounds)
    assert set(Counter(place for turn in rounds for place in enumerate(turn)).values()) == {8}
    assert list(Counter(pair for turn in rounds for pair in itertools.pairwise(turn)).values()) == [8] * 12
    for start in range(0, len(log), 16):
        assert len({sum(i for i in range(16) if log[start + i] == letter) for letter in "ABCD"}) == 1

    reopened = read_ranking(tare.report("rank", *(f"@sorts-{number}" for number in range(1, 5))))
    assert reopened == (["sorts-2", "sorts-4"], [f"sorts-{'ABCD'.index(command[-1]) + 1}" for command in variants])
    row, = tare.report("compare", "@sorts-2", "@sorts-3")["rows"]
    assert (row["verdict"], row["bootstrap"]["pairs"]) == ("regression", 32)


@pytest.mark.parametrize("letters, references", [("AB", "@#1 @#2"), ("ABC", "@#1 @#2 @#3")])
def test_timed_candidates_need_no_baseline(tare, letters, references):
    logging_script(tare)
    done = tare.run("measure", *candidates(letters), *BRIEF, "--batches", 1)
    assert Counter(read_log(tare)) == dict.fromkeys(letters, 3 + 1 + 4)
    assert all(f"./bench {letter}" in done.stdout for letter in letters) and "Place" in done.stdout
    assert done.stderr.endswith(f"tare rank {references}\n")


def test_one_candidate_that_waits_puts_all_on_wall_time(tare):
    script(tare, "bench", '[ "$1" != C ] || for i in 1 2 3; do sleep 0.005; done')
    report = tare.report("measure", "--duet", *candidates("ABC"), *BRIEF, "--batches", 1)
    assert [case["metric"] for case in report["cases"]] == ["Time"]
    assert any("Wall time was measured instead" in note for note in report["notes"])


def test_the_candidate_that_fails_is_named(tare):
    logging_script(tare, '[ "$1" != C ]')
    assert "Command 3: “./bench C” failed" in tare.run("measure", *candidates("ABC"), *BRIEF, status=2).stderr


@pytest.mark.parametrize("options, complaint", [
    (("--against", "HEAD"), "exactly one command"),
    (("--self-check",), "exactly one command"),
    (("--find", 3), "two sides"),
    (("--flagged", "new.txt"), "two sides"),
    (("--fail-on", "regression"), "A ranking has no baseline"),
    (("--baseline", "true", "--baseline", "false"), "one --baseline"),
    (candidates("abcdefghijklmn"), "at most 16"),
])
def test_what_cannot_be_ranked_is_refused_before_anything_runs(tare, options, complaint):
    logging_script(tare)
    assert complaint in tare.run("measure", *candidates("ABC"), *options, status=2).stderr
    assert not (tare.home / "log").exists()
