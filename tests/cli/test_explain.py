# SPDX-License-Identifier: GPL-3.0-or-later
"""`tare explain`: the readers of profiles, the rule, and what it says."""

import csv
import gzip
import json
import math
import random
import statistics
from xml.etree import ElementTree

import pytest
from scipy import stats

PERF = """\
# captured on: some day
Web Content 7/8 [001] 10.000100:     250000 cpu-clock:pppH: \n\
\tffffffff8187cfbd clear_page+0x2d ([kernel.kallsyms])
\t            11a9 mix+0x9 (inlined)
\t            11a9 ns::hash(char const*, int)+0x19 (/home/ann/my build/app (deleted))
\t            1200 main.part.0+0x1 (/home/ann/my build/app (deleted))

Web Content 7/8 [001] 10.000350:     250000 cpu-clock:pppH: \n\
\t            9999 [unknown] (/usr/lib/libz.so.1)

     Web Content 7 10.000600:     500000 cpu-clock:pppH:      1200 main+0x1 (/home/ann/my build/app)
"""

CALLGRIND = """\
version: 1
creator: callgrind-3.19.0
positions: instr line
events: Dr Ir

ob=(1) /home/ann/app
fl=(1) /home/ann/app.c
fn=(1) main
0x10 3 1 20
cfn=(2) walk
calls=1 0x40 9
+2 * 5 700
cob=(2) /usr/lib/libc.so.6
cfn=(4) memcpy@@GLIBC_2.14
calls=1 0x90 1
+2 +1 0 50

fn=(2)
0x40 9 2 300
cfn=(3) walk'2
calls=4 * *
* * 3 400
+1 -1 7

fn=(3)
0x40 9 0 400

ob=(2)
fn=(4)
0x90 1 0 50

totals: 10 770
"""


def v8(period=1000, n_late=0):
    frames = [("(root)", ""), ("", "file:///home/ann/shop.js"), ("score", "file:///home/ann/shop.js")]
    nodes = [{"id": i + 1, "callFrame": {"functionName": name, "url": url}, "children": [i + 2][:2 - i]}
             for i, (name, url) in enumerate(frames)]
    return {"nodes": nodes, "samples": [3] * 60 + [2] * 20, "timeDeltas": [period] * (80 - n_late) + [9000] * n_late}


def speedscope(**thread):
    frames = [{"name": name, "file": "C:\\Users\\ann\\a.py", "line": line} for line, name in enumerate("aba")]
    return {"$schema": "https://www.speedscope.app/file-format-schema.json", "shared": {"frames": frames},
            "profiles": [{"unit": "milliseconds", **thread}]}


def evented(*events):
    return speedscope(type="evented", events=[dict(zip(("type", "frame", "at"), event)) for event in events])


def varint(number):
    return bytes([number]) if number < 128 else bytes([number & 127 | 128]) + varint(number >> 7)


def message(*fields):
    return b"".join(varint(key << 3) + varint(value) if isinstance(value, int)
                    else varint(key << 3 | 2) + varint(len(value)) + value for key, value in fields)


def pprof(unit=b"nanoseconds", location=2, start=0, duration=0):
    """main.inner is inlined into main.outer. One sample's numbers are packed, and the other's are not."""
    strings = [b"", b"samples" if unit == b"nanoseconds" else b"objects", b"count", b"cpu", unit, b"main.outer",
               b"main.inner", b"runtime.asyncPreempt", b"/home/ann/main.go"]
    return message(
        (9, start), (1, message((1, 1), (2, 2))), (1, message((1, 3), (2, 4))), (10, duration),
        (11, message((1, 3), (2, 4))), (12, 10**7),
        (2, message((1, varint(location) + varint(1)), (2, varint(3) + varint(3 * 10**7)))),
        (2, message((1, 3), (2, 2), (2, 2 * 10**7))),
        (4, message((1, 1), (4, message((1, 2))), (4, message((1, 1))))),
        (4, message((1, 2), (4, message((1, 3))))), (4, message((1, 3), (4, message((1, 1))))),
        *[(5, message((1, i + 1), (2, i + 5), (4, 8))) for i in range(3)], *[(6, text) for text in strings])


def folded(counts):
    return "".join(f"{stack} {count}\n" for stack, count in counts.items())


def write_runs(tare, before, after):
    for side, runs in ("before", before), ("after", after):
        for i, run in enumerate(runs):
            tare.write(f"{side}/{i}", run if isinstance(run, (str, bytes)) or "nodes" in run else folded(run))
    return "before", "after"


def explain(tare, before, after, *options):
    return tare.report("explain", *write_runs(tare, before, after), *options)


def named(report):
    return [function["name"] for function in report["functions"] if function["named"]]


PROFILES = {
    "folded": ("main;a b;f.constprop.0.isra.0 3\nmain;f 2\nmain;g (/home/ann/x.py:3) 1\nmain;g (/home/ann/x.py:4) 1.5\n"
               "main;read_[k] 4\nmain;JS:*h /home/ann/y.js:3:9 6\nmain;0x7f00 7\nmain;z::f::h0123456789abcdef 8\n",
               {"f": 5, "g": 2.5, "read": 4, "JS:*h y.js": 6, "[unknown]": 7, "z::f": 8}),
    "perf": (PERF, {"clear_page": 250e3, "[unknown]": 250e3, "main": 500e3}),
    "callgrind": (CALLGRIND, {"main": 20, "walk": 700, "memcpy": 50}),
    "pprof": (gzip.compress(pprof()), {"main.inner": 3e7, "main.outer": 2e7}),
    "v8": (v8(), {"score": 60e6, "(anonymous)": 20e6}),
    "sampled": (speedscope(type="sampled", samples=[[0, 1], [0], [2]], weights=[5, 2, 1]), {"b": 5e6, "a": 3e6}),
    "evented": (evented(("O", 0, 1), ("O", 1, 3), ("C", 1, 10), ("C", 0, 11), ("O", 2, 20), ("C", 2, 24)),
                {"b": 7e6, "a": 7e6}),
}


@pytest.mark.parametrize("kind", PROFILES)
def test_each_format_gives_self_amounts_and_no_paths(tare, kind):
    content, expected = PROFILES[kind]
    path = tare.write("profile", content)
    report = tare.report("explain", path, path)
    assert {function["name"]: function["before"] for function in report["functions"]} == pytest.approx(expected)
    assert named(report) == [] and "ann" not in json.dumps(report["functions"])
    assert "Use “tare explain BEFORE AFTER”" in tare.run("compare", path, path, status=2).stderr


def test_text_as_windows_saves_it(tare):
    path = tare.write("profile", PERF.replace("\n", "\r\n").encode("utf-16"))
    assert tare.report("explain", path, path)["total"]["before"] == pytest.approx(1e6)


@pytest.mark.parametrize("content, words", [
    ("main;f 3\nmain;g", ":2: This folded stack does not end in a count"),
    ("main;f -3\n", ":1: A sample's count is negative"),
    (PERF[:PERF.index("my build")], ":5: This is neither a sample nor a whole frame"),
    (PERF.replace("500000 cpu-clock", "5 cycles"), "both “cpu-clock” and “cycles”"),
    (CALLGRIND[:CALLGRIND.index("fn=(3)\n")], "cut short"),
    (CALLGRIND.replace("0 400\n", "0 40\n"), ":32: This line does not fit"),
    (pprof()[:-9], "damaged or cut short"),
    (gzip.compress(pprof())[:-20], "damaged or cut short"),
    (pprof(location=9), "damaged or cut short"),
    (pprof(unit=b"bytes"), "not time"),
    (json.dumps(v8())[:-30], "profile:1:"),
    ({**v8(), "samples": [9]}, "do not make a tree"),
    (speedscope(type="sampled", samples=[[7]], weights=[1]), "do not fit"),
    (evented(("O", 0, 1), ("O", 1, 2), ("C", 0, 3)), "do not fit"),
    ("f;" * 70000 + "f 1\n", "The limit is 65536"),
    ("", "empty"),
    ("name,value\nsort,3\n", "not a profile"),
    ({"results": []}, "not a profile"),
    (b"PERFILE2" + bytes(200), "“perf script”"),
], ids=range(19))
def test_bad_files_get_a_clear_error(tare, content, words):
    tare.write("profile", content)
    done = tare.run("explain", "profile", "profile", status=2)
    assert words in done.stderr and done.stderr.startswith("tare: profile") and done.stdout == ""


def test_tables_that_resemble_folded_stacks_stay_tables(tare):
    assert len(tare.report("show", tare.write("a.csv", "name;value\nsort 1;3\nsort 2;4\n"))["rows"]) == 2


def holm(ps):
    order = sorted(ps, key=ps.get)
    return {name: min(1, max(ps[other] * (len(ps) - i) for i, other in enumerate(order[:rank + 1])))
            for rank, name in enumerate(order)}


def draw_runs(n, seed, **means):
    generator = random.Random(seed)
    return [{name: round(generator.gauss(mean, mean / 8)) for name, mean in means.items()} for _ in range(n)]


def test_paired_figures_are_scipys(tare):
    before, after = draw_runs(8, 1, a=200, b=400, c=90, d=300), draw_runs(8, 2, a=300, b=410, c=130, d=200)
    report = explain(tare, before, after)
    tests = {name: stats.ttest_rel([run[name] for run in after], [run[name] for run in before], alternative="greater")
             for name in "abcd"}
    ps = {name: test.pvalue for name, test in tests.items()}
    assert {f["name"]: f["p"] for f in report["functions"]} == pytest.approx(holm(ps))
    added = [second["a"] - first["a"] for first, second in zip(before, after)]
    leader = report["functions"][0]
    interval = stats.t.interval(0.95, 7, statistics.mean(added), stats.sem(added))
    assert (leader["low"], leader["high"]) == pytest.approx(interval)
    assert named(report) == ["a", "c"] and report["functions"][-1]["faster"] and not report["provisional"]


def test_equal_counts_are_not_certain_and_small_growth_is_not_named(tare):
    report = explain(tare, [{"a": 2, "rare": 0, "big": 150}] * 5, [{"a": 3, "rare": 1, "big": 150}] * 5)
    assert named(report) == [] and [f["p"] is None for f in report["functions"]] == [False, True, False]
    assert report["functions"][0]["p"] == pytest.approx(2 * stats.t.sf(1 / math.sqrt(5 / 4 / 5), 4))
    report = explain(tare, [{"a": 10**6, "b": 10**4, "c": 10**5}] * 5, [{"a": 1040000, "b": 14000, "c": 106000}] * 5)
    assert named(report) == ["c"]


def test_few_pairs_are_pooled_and_provisional(tare):
    report = explain(tare, [{"a": 50, "b": 80}] * 2, [{"a": 80, "b": 90}] * 2)
    ps = {"a": stats.binomtest(160, 260, alternative="greater").pvalue,
          "b": stats.binomtest(180, 340, alternative="greater").pvalue}
    assert {f["name"]: f["p"] for f in report["functions"]} == pytest.approx(holm(ps))
    assert named(report) == ["a"] and report["provisional"] and report["headline"].startswith("Provisional: a took")
    tare.run("explain", "before", "after", "--fail-on", "confirmed")
    tare.run("explain", "before", "after", "--fail-on", "regression", status=1)
    tare.run("explain", "before", "after", "--fail-on", "regression", "--filter", "b*")


def test_runs_that_were_not_interleaved_are_provisional(tare):
    early, late = ([pprof(start=first + 2 * i) for i in range(5)] for first in (1, 100))
    assert explain(tare, early, late)["provisional"]
    assert not explain(tare, early, [pprof(start=2 + 2 * i) for i in range(5)])["provisional"]
    assert tare.report("explain", "before", "after", "--not-interleaved")["provisional"]
    assert tare.report("explain", "before/0", "after")["runs"] == {"before": 1, "after": 5}


def test_nothing_is_left_out_silently(tare):
    tare.write("before/README", "Profiles of the old build\n")
    report = explain(tare, [{"a;b": 9}] * 5, [{"a;b": 9}] * 5 + ["a;b 9"])
    notes = " ".join(report["notes"])
    assert report["runs"] == {"before": 5, "after": 5} and "left out (5)" in notes and "skipped (README)" in notes
    tare.write("after/0", CALLGRIND)
    assert "one profiler" in tare.run("explain", "before", "after", status=2).stderr
    assert "another file" in tare.run("explain", "before/0", "before/1", "-o", "before/1", status=2).stderr


def test_spread_out(tare):
    report = explain(tare, [dict.fromkeys("abcd", 100)] * 8, [dict.fromkeys("abcd", 130)] * 8)
    assert report["spread_out"] and "spread out" in report["headline"]


def test_the_caller_and_own_code(tare):
    before = {"main;shop_render;concat;memcpy": 50, "main;shop_load;concat;memcpy": 300, "main;shop_sum": 100}
    report = explain(tare, [before] * 8, [{**before, "main;shop_render;concat;memcpy": 150}] * 8)
    assert [report["functions"][0][key] for key in ("name", "caller")] == ["memcpy", "concat"]
    leader = tare.report("explain", "before", "after", "--own", "shop_*")["functions"][0]
    assert [leader[key] for key in ("name", "added", "caller", "callee")] == ["shop_render", 100, "main", "concat"]


def perf_run(program, **counts):
    return "".join(f"app 1 1.5: 1000000 cpu-clock: 10 {name.split('_')[0]} (/srv/{name.partition('_')[2] or program})\n"
                   * count for name, count in counts.items())


def test_functions_match_across_renamed_programs_and_namesakes_stay_apart(tare):
    report = explain(tare, [perf_run("old", work=90, init=40, init_lib=40)],
                     [perf_run("new", work=90, init=40, init_lib=99)])
    assert len(report["functions"]) == 3
    assert report["headline"].startswith("Provisional: init (lib) took 59.0 ms longer")


def test_late_samples_count_once_but_another_rate_counts(tare):
    assert explain(tare, [v8()] * 5, [v8(n_late=40)] * 5)["total"]["added"] == 0
    assert explain(tare, [v8()] * 5, [v8(period=4000)] * 5)["total"]["added"] == pytest.approx(240e6)


@pytest.mark.parametrize("before, after, cause, words", [
    ({"[unknown]": 100, "a": 10}, {"[unknown]": 200, "a": 10}, "no-symbols", "do not strip"),
    ({"a;b": 200}, {"a;b": 200}, "none", "fixed count"),
    ({"a": 100, "b": 100}, {"a": 150, "b": 50}, "function", "fixed count"),
    ({"a;b": 0}, {"a;b": 0}, "no-samples", "longer runs"),
    (pprof(duration=10**8), pprof(duration=6 * 10**8), "waiting", "500 ms longer without using the processor"),
], ids=range(5))
def test_what_profiles_cannot_show_is_explained(tare, before, after, cause, words):
    assert explain(tare, [before] * 5, [after] * 5)["cause"] == cause
    assert words in tare.run("explain", "before", "after").stdout


def test_one_long_run_is_no_waiting(tare):
    assert explain(tare, [pprof(duration=10**8)], [pprof(duration=6 * 10**8)])["cause"] == "none"


def test_a_busy_machine_is_no_waiting_and_a_fixed_time_has_no_shares(tare):
    def stretched(count):
        return "".join(f"app 1 {1 + 0.01 * i:.3f}: 1000000 cpu-clock: 10 work (/srv/app)\n" for i in range(count))

    assert "processor" not in " ".join(explain(tare, [stretched(100)] * 5, [stretched(200)] * 5)["notes"])
    assert explain(tare, [{"a": 100, "b": 100}] * 5, [{"a": 151, "b": 50}] * 5)["functions"][0]["share"] is None


def test_reports_lead_with_a_sentence_and_a_table(tare):
    stack = "main;verify_blocks;checksum"
    sides = write_runs(tare, [{stack: 80, "main;sort": 300}] * 8, [{stack: 128, "main;sort": 305}] * 8)
    lines = tare.run("explain", *sides, "--rate", "4000").stdout.splitlines()
    assert lines[0] == "checksum took 12.0 ms longer, 91% of the growth, called from verify_blocks."
    assert lines[4].split()[:8] == ["▲", "checksum", "20.0", "ms", "32.0", "ms", "+12.0", "ms"] and len(lines) == 5
    assert max(map(len, tare.run("explain", *sides, "--verbose", env={"COLUMNS": "70"}).stdout.splitlines())) <= 70


def test_names_stay_text(tare):
    name = "<img src=x>|@ann `x` &\x07\ufffe</svg>"
    sides = write_runs(tare, [{f"main;{name}": 100}] * 5, [{f"main;{name}": 300}] * 5)
    assert "\x07" not in tare.run("explain", *sides, "--flame", "flame.svg").stdout
    markdown = tare.run("explain", *sides, "--format", "markdown").stdout
    assert markdown.startswith("### `<img` ") and "``<img src=x>\\|@ann `x` &\\x07" in markdown
    titles = ElementTree.parse(tare.project / "flame.svg").iter("{http://www.w3.org/2000/svg}title")
    assert any(title.text.startswith("<img src=x>|@ann") and "100 samples → 300 samples" in title.text
               for title in titles)


@pytest.mark.parametrize("profiler, leader, caller", [
    ("perf", "checksum", "verify_blocks"), ("callgrind", "checksum", "verify_blocks"),
    ("go", "example.org/orders.renderLines", "example.org/orders.BenchmarkOrders")])
def test_recorded_profiles(tare, data, profiler, leader, caller):
    report = tare.report("explain", *(data / "profiles" / profiler / side for side in ("before", "after")))
    assert (named(report)[0], report["functions"][0]["caller"]) == (leader, caller)


def test_planted_slowdowns(tare, shared):
    folder = shared / "profiles"
    for case in csv.DictReader((folder / "cases.tsv").read_text().splitlines(), delimiter="\t"):
        report = tare.report("explain", folder / case["before"], folder / case["after"])
        assert ("*" if report["spread_out"] else (named(report) + ["-"])[0]) == case["leader"], case["case"]
