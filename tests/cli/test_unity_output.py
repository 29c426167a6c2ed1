# SPDX-License-Identifier: GPL-3.0-or-later
"""Unity's NUnit XML, logs, calibrated records and metrics JSON."""

import json
import statistics
from xml.sax.saxutils import escape

import pytest
from rows import check, environment, failures, refusal, show

RESULT = '##performancetestresult2:{"Name":"A","SampleGroups":[{"Name":"Time","Unit":0,"Samples":[%s]}]}'


@pytest.fixture
def unity(data):
    return data / "unity-output"


@pytest.fixture
def record(unity):
    line = (unity / "player.log").read_text().splitlines()[2]
    return json.loads(line[line.index("{"):])


def test_xml_reads_only_the_output_of_cases(tare, unity):
    rows = show(tare, unity / "results.xml")
    check(rows["Suite.Pool", "Time"], runs=1, samples=3, mean=3e6)
    check(rows['Suite.Old("}<")', "Time"], mean=6e3)
    assert {name for name, _ in rows} == {
        "Suite.Pool", 'Suite.Old("}<")', "Suite.Measured", "Suite.Threw", "Suite.NeverRan"}
    assert environment(tare, unity / "results.xml")["cpu"] == "Example CPU"


def test_xml_failures(tare, unity):
    found = failures(tare, unity / "results.xml")
    assert set(found) == {"Suite.Measured", "Suite.Threw"}
    assert "Expected: 1" in found["Suite.Measured"] and "NullReference" in found["Suite.Threw"]


def test_log_drops_repeated_lines(tare):
    lines = ["grep '##performancetestresult2:' log", "\x1b[32m12:00\x1b[0m " + RESULT % "1,3", RESULT % "1,3",
             RESULT % "5" + " trailing text"]
    check(show(tare, tare.write("Editor.log", "\n".join(lines)))["A", "Time"], runs=2, samples=3, mean=3)


def test_calibrated_record_holds_both_sides(tare, unity, record):
    [row] = tare.report("compare", unity / "player.log")["rows"]
    reference, subject = record["ReferenceMilliseconds"], record["SubjectMilliseconds"]
    check(row, name="MAP_PAIRED_SAMPLES 1000 0", runs=32, mean=statistics.mean(subject) * 1e6 / 16,
          verdict="improvement", decided_by="calibrated")
    assert row["calibrated"]["ratio"] == pytest.approx(
        statistics.geometric_mean(a / b for a, b in zip(reference, subject)))


@pytest.mark.parametrize("layout", [
    lambda record: json.dumps(record, indent=2),
    lambda record: "Running\nTAG_1 " + json.dumps(record, indent=2),
    lambda record: "TAG_1 " + json.dumps(record, sort_keys=True),
    lambda record: f"TAG_1 {json.dumps(record)}\n" * 2,
    lambda record: '<test-run><test-case result="Skipped" label="Ignored"><output>TAG_1 %s</output></test-case>'
                   "</test-run>" % escape(json.dumps(record), {'"': "&quot;"}),
])
def test_calibrated_record_in_any_layout(tare, unity, record, layout):
    [row] = tare.report("compare", tare.write("record", layout(record)))["rows"]
    assert row["calibrated"] == tare.report("compare", unity / "player.log")["rows"][0]["calibrated"]


@pytest.mark.parametrize("spoil", [
    lambda record: record.update(SlotDiagnostics={"IsDiagnosticOnly": True}),
    lambda record: record.update(SubjectMilliseconds=[None] + record["SubjectMilliseconds"][1:]),
])
def test_spoilt_calibrated_record_is_inconclusive(tare, record, spoil):
    spoil(record)
    [row] = tare.report("compare", tare.write("a.log", "TAG_1 " + json.dumps(record)))["rows"]
    check(row, verdict="inconclusive", decided_by="calibrated")


def test_metrics(tare, unity):
    rows = show(tare, unity / "metrics.json")
    check(rows["Lists [6000.0.1f1]", "Add / Time"], samples=1, median=3e6, better="lower")
    check(rows["Lists [2022.3.1f1]", "Add / Time"], median=4e6)
    check(rows["Lists [2022.3.1f1]", "Add / Speedup"], median=3.75, better=None)


@pytest.mark.parametrize("content, cause", [
    ('<test-run><test-case name="a" result="Failed"/></test-run>', "NUnit report of 1 test without"),
    ("<test-run>\n<test-case>", "file:2:"),
    ("<test-run><test-case><output>\n\n" + RESULT[:50] + "</output></test-case></test-run>", "file:3:"),
    (RESULT % "1" + "\n" + RESULT[:50], "file:2:"),
    ("Initialize engine version: 6000.0.1f1\n", "Unity log without"),
    ('TAG_1 {"ReferenceMilliseconds":[1]}', "lacks the slots"),
    ({"_comment": "", "metrics": []}, "list of metrics is empty"),
    ({"significantRegressions": [], "comparisons": []}, "report of differences"),
])
def test_refusals_name_the_cause(tare, content, cause):
    assert cause in refusal(tare, tare.write("file", content))
