# SPDX-License-Identifier: GPL-3.0-or-later
"""A benchmark is matched by what it is, whatever else its file holds."""

import pytest
from rows import by_key, check, notes, show, show_all

NOISE = [0.99, 1.0, 1.01, 1.0]


def compare(tare, before, after, *options):
    """Returns the verdict and the two means of each row, by name."""
    rows = tare.report("compare", tare.write("before", before), tare.write("after", after), *options)["rows"]
    return {row["name"]: (row["verdict"], *(row[side] and row[side]["mean"] and round(row[side]["mean"])
                                            for side in ("baseline", "candidate"))) for row in rows}


def parameters(tare, content):
    return {name: row["parameters"] for (name, _), row in show(tare, tare.write("one", content)).items()}


def google(*benchmarks):
    """Takes the name, the family and the time of each, and interleaves their repetitions."""
    return {"context": {}, "benchmarks": [
        {"name": name, "run_type": "iteration", "family_index": family, "repetition_index": i,
         "real_time": time * noise}
        for i, noise in enumerate(NOISE) for name, family, time in benchmarks]}


def dotnet(*jobs, **members):
    return {"HostEnvironmentInfo": {}, "Benchmarks": [
        {"FullName": "B.Parse", "DisplayInfo": f"B.Parse: {job}", **members,
         "Statistics": {"N": 4, "OriginalValues": [time * noise for noise in NOISE]}} for job, time in jobs]}


def vitest(*files):
    return {"testResults": [{"name": path, "assertionResults": [{"fullName": "parse", "benchmarks": [{"tasks": [
        {"name": "large", "latency": {"mean": time / 1e6, "sd": time / 1e8, "samplesCount": 60}}]}]}]}
        for path, time in files]}


def nanobench(*batches):
    return {"results": [{"name": "copy", "epochs": 4, "batch": batch,
                         "measurements": [{"elapsed": time * batch * noise / 1e9} for noise in NOISE]}
                        for batch, time in batches]}


def catch2(*times):
    return '<Catch><TestCase name="T">%s</TestCase></Catch>' % "".join(
        f'<BenchmarkResults name="fill" samples="50"><mean value="{time}"/><standardDeviation value="1"/>'
        "</BenchmarkResults>" for time in times)


def test_google_namesakes_survive_other_indices_and_order(tare):
    assert compare(tare, google(("A", 0, 20), ("A", 1, 900)), google(("A", 7, 900), ("New", 0, 5), ("A", 3, 40))) == {
        "A [occurrence=1 of 2]": ("regression", 20, 40), "A [occurrence=2 of 2]": ("no-change", 900, 900),
        "New": ("added", None, 5)}


@pytest.mark.parametrize("rows", [
    [{"run_type": "iteration", "repetition_index": 0}],
    [{"run_type": "aggregate", "aggregate_name": "mean"}],
    [{"run_type": "aggregate", "aggregate_name": "mean", "family_index": 0}],
    [{"run_type": "iteration"}, {"run_type": "aggregate", "aggregate_name": "mean"}],
])
def test_google_namesakes_in_every_layout(tare, rows):
    content = {"context": {}, "benchmarks": [
        {"name": "A", "run_name": "A", "real_time": time, **row,
         "per_family_instance_index": i if "family_index" in row else 0}
        for i, time in enumerate([20, 900]) for row in rows]}
    assert sorted(row["candidate"]["mean"] for row in show(tare, tare.write("a", content)).values()) == [20, 900]


def test_google_joined_summaries_are_runs(tare):
    rows = [{"name": "A_mean", "run_name": "A", "run_type": "aggregate", "aggregate_name": "mean", "family_index": 0,
             "iterations": 5, "real_time": time} for time in (20, 22)]
    check(show(tare, tare.write("a", {"context": {}, "benchmarks": rows}))["A", "Time"], runs=2, mean=21)


def test_a_position_says_nothing_once_a_namesake_is_gone(tare):
    for before, after in (google(("A", 0, 20), ("A", 1, 900)), google(("A", 0, 900))), (catch2(20, 900), catch2(900)):
        done = tare.run("compare", tare.write("before", before), tare.write("after", after), status=2)
        assert "no benchmark in common" in done.stderr
    assert compare(tare, catch2(20, 900), catch2(40, 900)) == {
        "T/fill": ("regression", 20, 40), "T/fill (2)": ("no-change", 900, 900)}


def test_an_added_job_leaves_the_other_compared(tare):
    assert compare(tare, dotnet(("Job-QWERTY(Runtime=.NET 8.0)", 100)),
                   dotnet(("Job-ZXCVBN(Runtime=.NET 9.0)", 70), ("Job-ASDFGH(Runtime=.NET 8.0)", 130))) == {
        "B.Parse [Runtime=.NET 8.0]": ("regression", 100, 130), "B.Parse [Runtime=.NET 9.0]": ("added", None, 70)}


def test_jobs_of_one_name_go_by_their_settings(tare):
    old, new = ("Short(Runtime=8, LaunchCount=1)", 100), ("Short(Runtime=9, LaunchCount=1)", 70)
    assert sorted(compare(tare, dotnet(old, new), dotnet(new, old)).values()) == [
        ("no-change", 70, 70), ("no-change", 100, 100)]


@pytest.mark.parametrize("folder", ["/elsewhere/tree/", "C:\\tree\\"])
def test_the_file_tells_vitest_namesakes_apart(tare, folder):
    assert compare(tare, vitest(("/repo/json.bench.ts", 20), ("/repo/yaml.bench.ts", 300)),
                   vitest((folder + "yaml.bench.ts", 300))) == {
        "parse > large [file=json.bench.ts]": ("removed", 20, None),
        "parse > large [file=yaml.bench.ts]": ("no-change", 300, 300)}


def test_the_folder_tells_files_of_one_name_apart(tare):
    assert compare(tare, vitest(("/a/json/x.bench.ts", 20), ("/a/jsonl/x.bench.ts", 300)),
                   vitest(("/b/c/jsonl/x.bench.ts", 300), ("/b/c/json/x.bench.ts", 20))) == {
        "parse > large [file=json/x.bench.ts]": ("no-change", 20, 20),
        "parse > large [file=jsonl/x.bench.ts]": ("no-change", 300, 300)}


def test_a_file_is_found_when_its_namesake_in_another_folder_goes(tare):
    assert sorted(compare(tare, vitest(("/a/json/x.bench.ts", 20), ("/a/yaml/x.bench.ts", 300)),
                          vitest(("/b/c/yaml/x.bench.ts", 300))).values()) == [
        ("no-change", 300, 300), ("removed", 20, None)]


def test_the_batch_tells_nanobench_namesakes_apart(tare):
    assert compare(tare, nanobench((8, 20), (64, 300)), nanobench((64, 300))) == {
        "copy [batch=8]": ("removed", 20, None), "copy [batch=64]": ("no-change", 300, 300)}


@pytest.mark.parametrize("content, name, n_left", [
    (vitest(("/r/a.bench.ts", 20), ("/r/b.bench.ts", 300)), "parse > large (2)", 1),
    (nanobench((8, 20), (64, 300)), "copy (2)", 1),
    (google(("A", 0, 20), ("A", 1, 900), ("B", 2, 5)), "A", 1),
], ids=["vitest", "nanobench", "google"])
def test_rules_reach_namesakes_by_their_plain_and_numbered_names(tare, content, name, n_left):
    tare.write("tare.ini", f"[rule old]\nmatch = {name}\nignore = true\n")
    assert len(compare(tare, content, content)) == n_left


def test_jmh_results_of_other_jvms_are_not_pooled(tare):
    results = [{"benchmark": "A", "mode": "avgt", "jvmArgs": [flag],
                "primaryMetric": {"scoreUnit": "ns/op", "rawData": [[time]]}}
               for flag, time in [("-Xint", 90), ("-Xmixed", 10), ("-Xmixed", 12)]]
    rows = show(tare, tare.write("a", results))
    check(rows["A [jvm=-Xint]", "Time"], runs=1, mean=90)
    check(rows["A [jvm=-Xmixed]", "Time"], runs=2, mean=11)


@pytest.mark.parametrize("content", [
    {"machine_info": {}, "benchmarks": [{"name": "A", "stats": {"data": [time]}} for time in (1, 9)]},
    {"version": "1.0", "benchmarks": [{"metadata": {"name": "A"}, "runs": [{"values": [time]}]} for time in (1, 9)]},
], ids=["pytest-benchmark", "pyperf"])
def test_equal_names_are_not_runs(tare, content):
    rows = show(tare, tare.write("a", content))
    check(rows["A", "Time"], runs=1, mean=1e9)
    check(rows["A (2)", "Time"], runs=1, mean=9e9)


def test_pyperf_names_what_was_only_calibrated(tare):
    benchmarks = [{"metadata": {"name": "A"}, "runs": [{"values": [1]}]},
                  {"metadata": {"name": "B"}, "runs": [{"warmups": [[1, 1]]}]}]
    assert "“B” was calibrated" in notes(tare, tare.write("a", {"version": "1.0", "benchmarks": benchmarks}))


def test_google_parameters(tare):
    name = "BM_Copy<std::ratio<1/2>>/64/align:8/2/real_time/threads:4"
    assert parameters(tare, google((name, 0, 5)))[name] == {
        "name": "BM_Copy<std::ratio<1/2>>", "arg1": "64", "align": "8", "arg3": "2", "clock": "real_time",
        "threads": "4"}


def test_benchmarkdotnet_parameters(tare):
    name = 'B.Parse(N: 10, name: "a & b")'
    assert parameters(tare, dotnet(("DefaultJob", 5), FullName=name, Parameters="N=10&name=a & b"))[name] == {
        "name": "B.Parse", "job": "DefaultJob", "N": "10", "name_": "a & b"}


def test_jmh_parameters(tare, data):
    rows = show_all(tare, data / "harnesses" / "written" / "jmh.json")
    assert rows["example.Maps.get (kind=hash, size=10)", "Throughput"]["parameters"] == {
        "name": "example.Maps.get", "kind": "hash", "size": "10", "threads": "1"}


def test_pytest_parameters_leave_out_addresses(tare):
    name = "t.py::test_sort[quick-10]"
    for run in 1, 2:
        tare.write(f"runs/{run}.json", {"machine_info": {}, "benchmarks": [
            {"fullname": name, "params": {"how": f"UNSERIALIZABLE[<function quick at 0x{run}>]", "size": 10},
             "stats": {"data": [run]}}]})
    row = by_key(tare.report("show", "runs"))[name, "Time"]
    assert row["parameters"] == {"name": "t.py::test_sort", "how": "quick", "size": "10"}
    check(row, runs=2)
