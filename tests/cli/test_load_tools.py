# SPDX-License-Identifier: GPL-3.0-or-later
"""JMeter, on a file written after its source, and k6, on a recorded run and that run's own summary."""

import csv
import io
import json

import pytest
from rows import by_key, check, failures, notes, refusal, show, show_all

HEADER = "timeStamp,elapsed,label,responseCode,responseMessage,threadName,dataType,success\n"


@pytest.fixture
def jmeter(data):
    return data / "load" / "jmeter.csv"


@pytest.fixture
def k6(data):
    return data / "load" / "k6.jsonl"


def request(elapsed, label="home", thread="Users 1-1", message="OK", success="true"):
    return f"1700000000000,{elapsed},{label},200,{message},{thread},text,{success}\n"


def medians(tare, path, *options):
    return {name: row["candidate"]["median"] for (name, _), row in show(tare, path, *options).items()}


def point(value, **tags):
    record = {"metric": "http_req_duration", "type": "Point", "data": {"value": value, "tags": tags}}
    return json.dumps(record) + "\n"


@pytest.mark.parametrize("delimiter", ",;\t|")
def test_jmeter_labels_are_benchmarks(tare, jmeter, delimiter):
    text = io.StringIO()
    with jmeter.open(newline="") as file:
        csv.writer(text, delimiter=delimiter).writerows(csv.reader(file))
    path = tare.write("a.jtl", text.getvalue())
    assert medians(tare, path) == {"home": 21.5e6, "cart, full": 301e6, "visit": 322e6, "pay": None}


def test_jmeter_failed_samples_are_counted_and_not_timed(tare, jmeter):
    rows = show_all(tare, jmeter)
    check(rows["cart, full", "Time"], runs=1, samples=3, min=300e6)
    check(rows["cart, full", "Failed"], mean=25, unit="%")
    assert "Some attempts at “cart, full” failed" in notes(tare, jmeter)
    assert "text expected to contain" in failures(tare, jmeter)["pay"]


def test_jmeter_sub_results_are_extra(tare, jmeter):
    check(show_all(tare, jmeter)["home-0", "Time"], extra=True, mean=8e6)
    assert set(medians(tare, tare.write("a.csv", HEADER + request(1, "step") + request(2, "step-1")))) == {
        "step", "step-1"}


def test_jmeter_keeps_thread_groups_and_transactions_apart(tare):
    groups = request(1) + request(3, thread="Users 1-2") + request(9, thread="Admins 2-1")
    assert medians(tare, tare.write("a.csv", HEADER + groups)) == {"home [group=Users]": 2e6,
                                                                   "home [group=Admins]": 9e6}
    kinds = request(1) + request(5, message="Number of samples in transaction : 1")
    assert medians(tare, tare.write("b.csv", HEADER + kinds)) == {"home [kind=request]": 1e6,
                                                                  "home [kind=transaction]": 5e6}


def test_jmeter_without_a_header(tare):
    assert medians(tare, tare.write("a.jtl", request(20) + request(30))) == {"home": 25e6}


def test_jmeter_row_of_several_samples(tare):
    text = "elapsed,label,responseCode,SampleCount\n1000,home,200,50\n"
    assert medians(tare, tare.write("a.csv", text)) == {"home": 20e6}


def test_jmeter_file_that_is_still_being_written(tare):
    path = tare.write("a.csv", HEADER + request(20) + request(30)[:15])
    assert medians(tare, path) == {"home": 20e6}
    assert "cut short" in notes(tare, path)


def test_jmeter_row_of_totals_from_a_spreadsheet(tare):
    path = tare.write("a.csv", HEADER + request(20) + request(30) + "Total,50,,,,,,\n")
    assert medians(tare, path) == {"home": 25e6}
    assert "totals is left out" in notes(tare, path)


def test_jmeter_column_can_still_be_chosen(tare, jmeter):
    report = tare.report("show", jmeter, "--name-column", "label", "--column", "bytes")
    assert report["candidate"]["source_format"] == "table"


@pytest.mark.parametrize("text, cause", [
    ("Label,# Samples,Average,Median,90% Line,Min,Max,Error %\nhome,6,22,22,25,20,25,0.00%\n", "-l FILE"),
    ('<testResults version="1.2"><httpSample t="3" lb="home"/></testResults>', "output_format=csv"),
    (HEADER + request(1) + request(1, success="OK") + request(1), "a.csv:3:"),
    (HEADER + request(1) + request("slow"), "a.csv:3:"),
    (HEADER, "holds no results"),
    ("metric_name,timestamp,metric_value,check\nhttp_reqs,1700000000,1.000000,\n", "--out json=FILE"),
], ids=["aggregate report", "xml", "success", "elapsed", "empty", "k6 csv"])
def test_refusals(tare, text, cause):
    assert cause in refusal(tare, tare.write("a.csv", text))


def test_k6_agrees_with_its_summary(tare, k6):
    summary = json.loads(k6.with_name("k6-summary.json").read_text())["metrics"]
    rows = show(tare, k6)
    for key in ("default", "iteration_duration"), ("default", "queue_time"), ("shop", "group_duration"):
        values = summary[key[1]]["values"]
        check(rows[key], runs=1, samples=values["count"], mean=values["avg"] * 1e6, median=values["med"] * 1e6)

    passed = summary["http_req_duration{expected_response:true}"]["values"]
    requests = [rows[name, "http_req_duration"]["candidate"] for name in ("GET cart", "GET /shaky")]
    assert sum(row["samples"] for row in requests) == passed["count"]
    assert sum(row["samples"] * row["mean"] for row in requests) == pytest.approx(passed["count"] * passed["avg"] * 1e6)
    assert len(rows) == 6


def test_k6_counters_and_rates_are_extra(tare, k6):
    rows = show_all(tare, k6)
    check(rows["default", "data_received"], extra=True, mean=1043, unit="B")
    check(rows["GET /shaky", "http_req_failed"], extra=True, mean=25, better="lower")
    check(rows["is fine", "checks"], extra=True, mean=75, better="higher")
    check(rows["default", "items"], extra=True, samples=4, better=None)


def test_k6_failures(tare, k6):
    assert "HTTP 404" in failures(tare, k6)["POST /gone"]
    assert "Some attempts at “GET /shaky” failed" in notes(tare, k6)
    assert "“is fine” did not always pass" in notes(tare, k6)


def test_k6_tags_and_servers_are_never_pooled(tare):
    text = (point(1, name="http://a.test/x", size="1", vu="1") + point(3, name="http://a.test/x", size="1", vu="2")
            + point(5, name="http://a.test/x", size="2") + point(7, url="http://a.test/y")
            + point(9, url="http://b.test/y"))
    assert medians(tare, tare.write("a.json", text)) == {
        "/x [size=1]": 2e6, "/x [size=2]": 5e6, "/y [server=http://a.test]": 7e6, "/y [server=http://b.test]": 9e6}


def test_k6_requests_match_across_servers(tare, k6):
    other = tare.write("b.json", k6.read_text().replace("shop.test", "staging.test:8080"))
    row = by_key(tare.report("compare", k6, other))["GET /shaky", "http_req_duration"]
    assert row["baseline"]["samples"] == row["candidate"]["samples"] == 3


def test_k6_outputs_in_one_file_are_runs(tare, k6):
    path = tare.write("a.json", k6.read_text() * 3)
    check(show(tare, path)["GET cart", "http_req_duration"], runs=3, samples=12)


def test_k6_lines_gathered_in_an_array(tare, k6):
    records = [json.loads(line) for line in k6.read_text().splitlines()]
    assert medians(tare, tare.write("a.json", records)) == medians(tare, k6)


def test_k6_durations_alone(tare, k6):
    path = tare.write("a.json", "".join(line for line in k6.open() if '_duration"' in line))
    check(show(tare, path)["GET cart", "http_req_duration"], samples=4, max=25.296371e6)


def test_k6_summary_is_refused_and_passed_over_in_a_folder(tare, k6):
    summary = k6.with_name("k6-summary.json")
    assert "--out json=FILE" in refusal(tare, summary)
    for path in k6, summary:
        tare.write(f"run/{path.name}", path.read_text())
    check(show(tare, "run")["GET cart", "http_req_duration"], runs=1)


def test_k6_line_that_is_cut_short(tare, k6):
    assert "a.json:135:" in refusal(tare, tare.write("a.json", k6.read_text()[:-30]))
