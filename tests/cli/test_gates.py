# SPDX-License-Identifier: GPL-3.0-or-later
"""Gates mean what they say, and reports tell what a verdict alone would hide."""

import pytest
from pytest import approx
from reporting import Rendered
from sets import holding, judge, noisy, series, write_sets

STEADY = series(noisy(100), name="steady")


@pytest.mark.parametrize("before, after", [
    (series(noisy(100)), series(noisy(102, seed=2))),
    (series([100], unit="B"), series([102], unit="B")),
])
def test_a_threshold_governs_every_method(tare, before, after):
    gate = ["compare", *write_sets(tare, before, after), "--fail-on", "regression"]
    tare.run(*gate, status=1)
    tare.run(*gate, "--threshold", 10)
    tare.write("tare.ini", "[defaults]\nthreshold = 10%\n")
    assert "inf" not in tare.run(*gate, "--format", "md").stdout.lower().replace("informs", "")
    tare.run(*gate, "--threshold", 1, status=1)


def test_a_threshold_also_governs_improvements(tare):
    sides = series(noisy(100)), series(noisy(93, seed=2))
    assert judge(tare, *sides)["verdict"] == "inconclusive"
    assert judge(tare, *sides, "--threshold", 5)["verdict"] == "improvement"


def test_no_gate_passes_when_all_is_incomparable(tare):
    before, after = series(noisy(5)), series(noisy(9), unit="B")
    sides = write_sets(tare, before, [after, STEADY])
    tare.run("compare", *sides)
    assert "nothing was compared" in tare.run("compare", *sides, "--fail-on", "budget", status=1).stderr

    sides = write_sets(tare, [before, STEADY], [after, STEADY])
    tare.run("compare", *sides, "--fail-on", "regression")
    assert holding(tare, "compare", *sides) == {"incomparable"}


def test_a_worse_tail_is_news(tare):
    after = [value * (10 if index % 25 == 7 else 1) for index, value in enumerate(noisy(1e7, 100, seed=2))]
    sides = write_sets(tare, [series(noisy(1e7, 100), name="Tick"), STEADY], [series(after, name="Tick"), STEADY])
    report = tare.report("compare", *sides, "--changes-only")
    markdown = tare.run("compare", *sides, "--format", "md").stdout

    assert report["headline"] == "1 result has a worse tail: Tick."
    assert [(row["name"], row["verdict"], row["worse_tail"]) for row in report["rows"]] == [("Tick", "no-change", True)]
    assert "The tail got worse" in Rendered(markdown).unfolded
    assert "🟢" not in markdown
    assert holding(tare, "compare", *sides) == {"tail"}


def frames(slow):
    return series([slow if index % 50 == 0 else 1e7 + index % 7 for index in range(300)], flags=["frames"])


def test_frames_give_their_one_percent_low(tare):
    sides = write_sets(tare, frames(1.05e7), frames(1.9e7))
    row = tare.report("compare", *sides)["rows"][0]
    assert [row[side]["one_percent_low"] for side in ("baseline", "candidate")] == approx([1000 / 10.5, 1000 / 19])
    assert row["notes"] == ["The slowest frames got worse: p99 went from 10.5 ms to 19.0 ms, and the 1% low from "
                            "95.2 fps to 52.6 fps (−44.7%)."]
    assert holding(tare, "compare", *sides) == {"tail"}
    assert holding(tare, "compare", *reversed(sides)) == set()
    assert "The p99 is 19.0 ms, and the 1% low is 52.6 fps." in tare.run("show", sides[1]).stdout


def test_p99_as_the_run_value(tare):
    before, after = ({**side, "runs": side["runs"] * 8} for side in (frames(1.05e7), frames(1.9e7)))
    assert judge(tare, before, after, "--pair-by", "order")["verdict"] == "no-change"
    row = judge(tare, before, after, "--pair-by", "order", "--run-value", "p99")
    assert (row["verdict"], row["change"]) == ("regression", approx(19 / 10.5 - 1))


SKIPPED = series(skip_reason="needs AVX")


@pytest.mark.parametrize("before", [[series(noisy(50))], [SKIPPED], [series(failure="broke")], []])
def test_a_skip_is_missing_and_no_failure(tare, before):
    sides = write_sets(tare, [STEADY, *before], [STEADY, SKIPPED])
    report = tare.report("compare", *sides)
    assert report["headline"] == "No clear change in 1 result. 1 result was skipped."
    assert (report["rows"][0]["verdict"], report["rows"][0]["skip_reason"]) == ("removed", "needs AVX")
    assert holding(tare, "compare", *sides) == {"missing"}
    for form in "text", "markdown":
        text = tare.run("compare", *sides, "--format", form, "--changes-only").stdout
        assert "Skipped (1)" in text and "needs AVX" in text and "emoved" not in text


def test_a_skip_in_the_baseline_alone(tare):
    sides = write_sets(tare, SKIPPED, series(noisy(50)))
    assert tare.report("compare", *sides)["rows"][0]["verdict"] == "added"
    assert "skipped in the baseline with “needs AVX”" in tare.run("compare", *sides).stdout
    assert holding(tare, "compare", *sides) == set()


def test_a_skip_is_shown_and_holds_back_publishing(tare):
    source, = write_sets(tare, [STEADY, SKIPPED])
    document = tare.write("README.md", "<!-- tare:begin -->\n<!-- tare:end -->\n")
    assert "Skipped (1)" in tare.run("show", source).stdout
    assert holding(tare, "show", source) == {"missing"}
    assert "“a” was skipped" in tare.run("show", source, "--update", document, status=2).stderr
    tare.run("show", source, "--update", document, "--allow-missing")
    assert "needs AVX" in document.read_text()


def test_skipped_runs_beside_measured_ones(tare):
    row = judge(tare, series(noisy(50)), series(noisy(100), skip_reason="busy"))
    assert (row["verdict"], row["notes"]) == ("regression", ["Candidate: Some runs were skipped with “busy”."])


@pytest.mark.parametrize("before, after, verdict", [
    (1, 1, "regression"), (0, 1, "failed"), (1, 2, "failed"), (1, 0, "failed"),
])
def test_exit_statuses(tare, before, after, verdict):
    row = judge(tare, series(noisy(50), exit_status=before), series(noisy(100), exit_status=after))
    assert row["verdict"] == verdict
    assert f"exit status {after or before}" in (row["reason"] if verdict == "failed" else row["notes"][0])


def test_a_lone_exit_status_is_a_failure(tare):
    sides = write_sets(tare, STEADY, [STEADY, series(noisy(50), exit_status=1)])
    assert holding(tare, "compare", *sides) == holding(tare, "show", sides[1]) == {"failed"}
    assert tare.report("show", sides[1])["rows"][0]["candidate"]["failure"] == "non-zero exit status"


@pytest.mark.parametrize("work, unit, verdict, change", [
    (2048, "B", "improvement", -0.2), (1024, "B", "regression", 0.6), (2048, "elements", "incomparable", None),
])
def test_declared_work(tare, work, unit, verdict, change):
    row = judge(tare, series(noisy(1000), work=1024, work_unit="B"), series(noisy(1600), work=work, work_unit=unit))
    assert (row["verdict"], row["change"]) == (verdict, approx(change))
    assert ("throughput is judged, and its change is +25.0%" in str(row["notes"])) == (verdict == "improvement")


@pytest.mark.parametrize("arrange, flags, drifts", [
    (list, [], True), (list, ["unordered"], False), (sorted, [], False),
])
def test_drift_needs_an_order(tare, arrange, flags, drifts):
    samples = arrange(value + index for index, value in enumerate(noisy(100, 60, noise=0.03)))
    source, = write_sets(tare, series(samples, flags=flags))
    assert ("drift" in tare.run("show", source, "--plots", "plots").stdout) == drifts
    assert bool(list(tare.project.glob("plots/*run-order*"))) == (not flags)


def test_an_assumed_direction_is_said_once(tare):
    side = [series(noisy(100), name=name, unit="", flags=["assumed-direction"]) for name in "ab"]
    sides = write_sets(tare, side, side)
    assert tare.run("compare", *sides).stdout.count("Lower is assumed to be better") == 1
    tare.write("tare.ini", "[defaults]\nbetter = lower\n")
    assert "assumed" not in tare.run("compare", *sides).stdout


def test_a_stated_direction_outweighs_an_assumed_one(tare):
    assumed = series(noisy(100), unit="", flags=["assumed-direction"])
    stated = series(noisy(50), unit="", better="higher")
    rows = judge(tare, assumed, stated), judge(tare, stated, assumed)
    assert [(row["verdict"], row["notes"]) for row in rows] == [("regression", []), ("improvement", [])]
