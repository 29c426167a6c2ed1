# SPDX-License-Identifier: GPL-3.0-or-later
"""Where reports go: files, pipes, marked sections and plots; and the gate."""

import json
import os
import resource
import stat
import subprocess
import xml.etree.ElementTree as ElementTree

import pytest
from reporting import Rendered, google_benchmark, table, write_sides

BEGIN, END = b"<!-- tare:begin -->", b"<!-- tare:end -->"
DOCUMENT = b"# Title\n\n" + BEGIN + b"\nold report\n" + END + b"\n\nThe rest.\n"


@pytest.fixture
def sides(tare):
    return write_sides(tare, {"Sort": 10, "Hash": 10}, {"Sort": 12, "Hash": 10.01})


def run_raw(tare, *args, **options):
    return subprocess.run([tare.program, *args], cwd=tare.project, env=tare.env, stderr=subprocess.PIPE, text=True,
                          timeout=120, **options)


def fill_disk_early():
    resource.setrlimit(resource.RLIMIT_FSIZE, (200, 200))


@pytest.mark.parametrize("name, start", [("r.md", "<!--"), ("r.JSON", "{"), ("r.csv", "name,"), ("r.log", "1 ")])
def test_the_file_name_suggests_the_format(tare, sides, name, start):
    assert tare.run("compare", *sides, "-o", name).stdout == ""
    assert (tare.project / name).read_text().startswith(start)
    tare.run("compare", *sides, "-o", name, "--format", "csv")
    assert (tare.project / name).read_text().startswith("name,")


def test_a_file_keeps_its_permissions_and_its_links(tare, sides):
    target = tare.write("real/report.json", "old")
    target.chmod(0o640)
    (tare.project / "link").symlink_to("real/report.json")
    (tare.project / "dangling").symlink_to("real/new.json")
    for name in ("link", "dangling"):
        tare.run("compare", *sides, "--format", "json", "-o", name)
        assert (tare.project / name).is_symlink()
        assert json.loads((tare.project / name).read_text())["format"] == 1
    assert stat.S_IMODE(target.stat().st_mode) == 0o640


def test_a_file_keeps_its_owner_and_a_mode_that_the_umask_forbids(tare, sides):
    report = tare.write("report.md", "old")
    report.chmod(0o666)
    owner = (1234, 5678) if os.geteuid() == 0 else (os.geteuid(), os.getegid())
    os.chown(report, *owner)
    assert run_raw(tare, "compare", *sides, "-o", report, umask=0o077).returncode == 0
    found = report.stat()
    assert "Sort" in report.read_text()
    assert (stat.S_IMODE(found.st_mode), found.st_uid, found.st_gid) == (0o666, *owner)


def test_a_fifo_and_standard_output_are_written_to(tare, sides):
    expected = tare.run("compare", *sides).stdout
    fifo = tare.project / "fifo"
    os.mkfifo(fifo)
    with open(os.open(fifo, os.O_RDONLY | os.O_NONBLOCK)) as reader:
        tare.run("compare", *sides, "-o", fifo)
        assert reader.read() == expected and fifo.is_fifo()

    log = tare.write("log", "earlier\n")
    with open(log, "a") as appended:
        assert run_raw(tare, "compare", *sides, "-o", "/dev/stdout", stdout=appended).returncode == 0
    assert log.read_text() == "earlier\n" + expected
    assert tare.run("compare", *sides, "-o", "-").stdout == expected


def test_bad_input_leaves_the_file_alone(tare, sides):
    report = tare.write("report.md", "old")
    tare.run("compare", sides[0], tare.write("empty.csv", ""), "-o", report, status=2)
    assert report.read_text() == "old"


def test_a_report_never_replaces_its_source(tare, sides):
    content = sides[1].read_text()
    assert "another file" in tare.run("compare", *sides, "-o", "after.csv", status=2).stderr
    assert sides[1].read_text() == content


@pytest.mark.parametrize("option", ["-o", "--update"])
def test_a_full_disk_leaves_no_half_written_file(tare, sides, option):
    document = tare.write("README.md", DOCUMENT)
    files = sorted(tare.project.iterdir())
    done = run_raw(tare, "compare", *sides, option, document, stdout=subprocess.PIPE, preexec_fn=fill_disk_early)
    assert done.returncode == 2 and "README.md”: File too large." in done.stderr and "README.md." not in done.stderr
    assert document.read_bytes() == DOCUMENT and sorted(tare.project.iterdir()) == files


def test_full_standard_output_is_an_error(tare, sides):
    with open("/dev/full", "w") as full:
        done = run_raw(tare, "compare", *sides, stdout=full)
    assert done.returncode == 2 and "No space left" in done.stderr


def test_a_closed_pipe_is_quiet_and_keeps_the_gate(tare, sides):
    reader, writer = os.pipe()
    os.close(reader)
    done = run_raw(tare, "compare", *sides, stdout=writer)
    gated = run_raw(tare, "compare", *sides, "--fail-on", "regression", stdout=writer)
    os.close(writer)
    assert (done.returncode, done.stderr, gated.returncode) == (0, "", 1)


CONDITIONS = {
    "regression": ({"A": 10}, {"A": 20}),
    "missing": ({"A": 10, "B": 10}, {"A": 10.01}),
    "failed": ({"A": 10, "B": 10}, {"A": 10.01, "B": "crashed"}),
    "inconclusive": ({"A": 10}, {"A": 9.3}),
}


@pytest.mark.parametrize("condition", CONDITIONS)
def test_each_condition_fails_only_its_own_gate(tare, condition):
    files = [tare.write(f"{side}.json", google_benchmark(values)) for side, values in enumerate(CONDITIONS[condition])]
    others = ",".join({*CONDITIONS, "confirmed", "budget"} - {condition})
    tare.run("compare", *files)
    tare.run("compare", *files, "--fail-on", others)
    done = tare.run("compare", *files, "--fail-on", condition, "--fail-on", others, "-o", "report.md", status=1)
    assert f"--fail-on {condition} holds for 1 row" in done.stderr
    assert (tare.project / "report.md").exists()


def test_paired_regressions_are_confirmed(tare, data):
    files = data / "report" / "baseline.csv", data / "report" / "candidate.csv"
    tare.run("compare", *files, "--filter", "Frame.*", "--fail-on", "confirmed", status=1)


def test_budgets_gate_without_a_baseline(tare):
    tare.run("show", tare.write("fast.csv", table({"A": 10}, budget=11)), "--fail-on", "budget")
    tare.run("show", tare.write("slow.csv", table({"A": 12}, budget=11)), "--fail-on", "budget", status=1)


@pytest.mark.parametrize("limit, status", [("30%", 0), ("10%", 1)])
def test_an_accepted_regression_stays_visible_and_passes(tare, sides, limit, status):
    tare.write("tare.ini", f"[rule safety]\nmatch = Sort\naccept = {limit} traded for bounds checks\n")
    done = tare.run("compare", *sides, "--format", "markdown", "--fail-on", "regression", status=status)
    page = Rendered(done.stdout)
    assert "Sort" in page.unfolded and "rule “safety”" in page.unfolded
    assert status == 1 or "traded for bounds checks" in page.unfolded


@pytest.mark.parametrize("head, tail, newline", [
    (b"# Title\n", b"\nThe rest", b"\n"),
    (b"\xef\xbb\xbf", b"", b"\n"),
    (b"Caf\xe9 \x00 \r\n", b"\r\nmixed\nends\r\n", b"\r\n"),
    (b"```md\n" + BEGIN + b"\n" + END + b"\n```\nUse `" + BEGIN + b"`.\n", b"\n", b"\n"),
])
def test_update_keeps_the_rest_byte_for_byte(tare, sides, head, tail, newline):
    document = tare.write("README.md", head + BEGIN + newline + b"old" + newline + END + tail)
    markdown = tare.run("compare", *sides, "--format", "markdown", "--fail-on", "regression", status=1).stdout + "\n"
    for _ in range(2):
        tare.run("compare", *sides, "--update", document, "--fail-on", "regression", status=1)
        assert document.read_bytes() == head + BEGIN + newline + markdown.encode().replace(b"\n", newline) + END + tail


def test_update_chooses_its_section_by_tag(tare, sides):
    document = tare.write("README.md", DOCUMENT + b"<!-- tare:begin arm -->\n<!-- tare:end arm -->\n")
    tare.run("show", sides[1], "--update", document, "--tag", "arm")
    assert document.read_bytes().startswith(DOCUMENT) and b"Sort" in document.read_bytes()


@pytest.mark.parametrize("content", [b"no marks\n", BEGIN + b"\n", END + b"\n" + BEGIN + b"\n", DOCUMENT * 2])
def test_update_needs_one_pair_of_marks(tare, sides, content):
    document = tare.write("README.md", content)
    assert BEGIN.decode() in tare.run("compare", *sides, "--update", document, status=2).stderr
    assert document.read_bytes() == content


def test_update_creates_no_document(tare, sides):
    tare.run("compare", *sides, "--update", "absent.md", status=2)
    assert not (tare.project / "absent.md").exists()


@pytest.mark.parametrize("results", ["", '{"context": {}, "benchmarks": [{"na', google_benchmark({}),
                                     google_benchmark({"A": 1, "B": "crashed"}), google_benchmark({"A": 1})],
                         ids=["empty", "truncated", "no benchmarks", "failed", "partial"])
def test_incomplete_results_leave_the_last_report(tare, results):
    document = tare.write("README.md", DOCUMENT)
    before = tare.write("before.json", google_benchmark({"A": 1, "B": 1}))
    tare.run("compare", before, tare.write("after.json", results), "--update", document, "-o", "r.md", status=2)
    assert document.read_bytes() == DOCUMENT and not (tare.project / "r.md").exists()


def test_update_may_allow_missing_benchmarks_and_spares_the_baseline(tare):
    document = tare.write("README.md", DOCUMENT)
    before, after = write_sides(tare, {"Kept": 10, "Gone": 10}, {"Kept": 20})
    tare.run("baseline", before)
    baseline = tare.run("export", "@baseline").stdout
    tare.run("compare", after, "--update", document, "--allow-missing")
    assert Rendered(document.read_text()).names == ["Kept", "Gone"]
    assert tare.run("export", "@baseline").stdout == baseline


@pytest.mark.parametrize("command", ["compare", "rank"])
def test_plots_write_home_folders_as_reports_do(tare, command):
    def draw(home, *options):
        results = [{"command": f"{home}/{name}", "times": [level + i / 100 for i in range(10)], "mean": level}
                   for name, level in (("old", 1), ("new", 2))]
        files = [results] if command == "rank" else [results[:1], results[1:]]
        sources = [tare.write(f"{i}.json", json.dumps({"results": file})) for i, file in enumerate(files)]
        folder = tare.project / f"plots-{len(home)}-{len(options)}"
        tare.run(command, *sources, "--plots", folder.name, "--plot-format", "png", *options)
        return {path.name: path.read_bytes() for path in folder.iterdir()}

    public = draw("~")
    assert public and draw("/home/ann") == public
    assert draw("/home/ann", "--include-private") != public


def test_plots_need_no_display(tare, sides):
    tare.run("compare", *sides, "--plots", "svg")
    tare.run("compare", *sides, "--plots", "png", "--plot-format", "png", "--plot-view", "distribution", "--plot-all")
    drawings, pictures = list((tare.project / "svg").iterdir()), list((tare.project / "png").iterdir())

    assert "overview.svg" in [path.name for path in drawings]
    assert not any("hash" in path.name.lower() for path in drawings)
    assert all(ElementTree.parse(path).getroot().tag.endswith("svg") for path in drawings)
    assert [path.read_bytes()[:4] for path in pictures] == [b"\x89PNG"] * 3
