# SPDX-License-Identifier: GPL-3.0-or-later
"""Markdown as GitHub renders it: users' text, the size limit, folding and privacy."""

import random
import re

import pytest
from reporting import REPORT_TAGS, Rendered, google_benchmark, table, write_sides

AWKWARD = [
    "a|b", "a\\|b", "a\\\\|b", "ends\\", "List<T>", "*star* **bold**", "_under_ __score__", "`tick`", "``a`b``", "`",
    "[link](target)", "![image](x.png)", "[^1]", "@name", "@org/team", "#12", "GH-12", "<b>html</b>", "<!-- open",
    "</details></table>", "&amp; &#35;", "two\nlines", "blank\n\n# line", "排序/大きい", "اختبار", ":tada:", "~~gone~~",
    "$x$", "www.example.org", "https://example.org/a", "me@example.org", "- item", "1. item", "two  spaces",
]


def render(tare, *args):
    return Rendered(tare.run(*args, "--format", "markdown").stdout)


def assert_inert(page):
    """GitHub finds mentions, issue numbers, emoji and maths in any text outside code."""
    assert page.tags <= REPORT_TAGS
    assert page.comments == ["tare-report"]
    assert not re.search(r"@\w|#\d|GH-\d|:\w+:|\$", page.outside_code)


def test_names_render_as_typed(tare):
    sides = write_sides(tare, dict.fromkeys(AWKWARD, 10), dict.fromkeys(AWKWARD, 20))
    for page in (render(tare, "compare", *sides), render(tare, "show", sides[1])):
        assert sorted(page.names) == sorted(AWKWARD)
        assert all(all(row) for row in page.tables[0])
        assert_inert(page)


def test_random_names_render_as_typed(tare):
    chance = random.Random(1)
    names = {"x" + "".join(chance.choices("`|\\*_<>[]&#@ \na1", k=chance.randint(1, 9))) + chance.choice("`|\\a")
             for _ in range(300)}
    sides = write_sides(tare, dict.fromkeys(names, 10), dict.fromkeys(names, 20))
    page = render(tare, "compare", *sides, "--max-size", 0)
    assert set(page.names) == names
    assert_inert(page)


@pytest.mark.parametrize("text", AWKWARD)
def test_other_text_renders_as_typed(tare, text):
    words = " ".join(text.split())
    before = tare.write("before.json", google_benchmark({"Slow": 10, "Broken": 10}))
    after = tare.write(text.replace("/", "") + ".json",
                       google_benchmark({"Slow": 20, "Broken": f"why {text}"}))
    page = render(tare, "compare", before, after)
    assert_inert(page)
    assert page.names == ["Broken", "Slow"]
    assert f"why {text.splitlines()[0]}".replace("  ", " ") in page.text
    assert text.replace("/", "") in page.text

    logs = [tare.write(f"{side}.txt", f"cpu: {cpu}\nBenchmarkSort 1 10 ns/op\n")
            for side, cpu in enumerate(("plain", f"model {words}"))]
    page = render(tare, "compare", *logs)
    assert_inert(page)
    assert page.text.count(f"model {words}") == 2, "in the candidate's line and in the note"

    page = render(tare, "compare", *write_sides(tare, {text: 10}, {text: 20}, unit=f"x {text}", better="lower"))
    assert_inert(page)
    (_, row), = page.tables
    assert row[2].endswith(f"x {words}") and row[1].startswith("+100.0%")


def test_news_is_in_view_and_the_rest_is_folded(tare):
    sides = write_sides(tare, {"Slower": 10, "Faster": 10, "Same": 10, "Gone": 10},
                        {"Slower": 12, "Faster": 5, "Same": 10.01, "Fresh": 99})
    page = render(tare, "compare", *sides)
    assert page.names == ["Slower", "Faster", "Gone", "Fresh", "Same"]
    assert "Same" not in page.unfolded and "Fresh" not in page.unfolded and "Gone" in page.unfolded
    assert "1 possible regression: Slower at +20.0%." in page.unfolded
    assert page.text.count("1 run each") == 1
    assert render(tare, "compare", *sides, "--changes-only").names == ["Slower", "Faster", "Gone"]


def test_five_thousand_regressions_fit_worst_first(tare):
    names = [f"Suite.Case{index:04}" for index in range(5000)]
    sides = write_sides(tare, dict.fromkeys(names, 10), {name: 20 + index for index, name in enumerate(names)})
    markdown = tare.run("compare", *sides, "--format", "markdown").stdout
    page = Rendered(markdown)

    assert 65000 < len(markdown) <= 65536
    assert page.names == names[::-1][:len(page.names)]
    assert f"{5000 - len(page.names)} rows are omitted" in page.unfolded


@pytest.mark.parametrize("limit", [1000, 1500, 2200, 3000, 5000, 8000])
def test_any_limit_holds_and_counts_every_row(tare, limit):
    before = {f"{'語' * 30}{index}": 10 for index in range(60)}
    after = {name: (20, 5, 10.01)[index % 3] for index, name in enumerate(before)}
    markdown = tare.run("compare", *write_sides(tare, before, after), "--format", "md", "--max-size", limit).stdout
    page = Rendered(markdown)

    assert len(markdown) <= limit
    assert len(page.names) + int(re.search(r"(\d+) rows are omitted", page.unfolded)[1]) == 60
    assert_inert(page)


def test_one_endless_name_does_not_crowd_out_the_rest(tare):
    page = render(tare, "compare", *write_sides(tare, {"x" * 4000: 10, "Other": 10}, {"x" * 4000: 30, "Other": 20}))
    assert page.names == ["x" * 2000 + "…", "Other"]


def test_the_tag_is_hidden(tare):
    source = tare.write("results.csv", table({"Sort": 10}))
    assert render(tare, "show", source, "--tag", "linux/arm64").comments == ["tare-report linux/arm64"]
    assert "cannot be a tag" in tare.run("show", source, "--tag", "a --> b", status=2).stderr


@pytest.mark.parametrize("name", ["text", "markdown", "json", "csv"])
def test_hosts_and_home_paths_stay_out_unless_asked_for(tare, name):
    facts = {"host_name": "secret-box", "executable": "/home/ann/bench"}
    before = tare.write("before.json", google_benchmark({"GET /home/feed/top": 10, "Load": 10}, **facts))
    after = tare.write("after.json", google_benchmark(
        {"GET /home/feed/top": 20, "Load": "no /home/ann/data or C:\\Users\\Ann Lee\\data"}, **facts))
    public = tare.run("compare", before, after, "--format", name).stdout
    private = tare.run("compare", before, after, "--format", name, "--include-private").stdout

    assert not re.search(r"secret-box|/ann|Lee", public)
    assert "~/data" in public and "GET /home/feed/top" in public
    assert "/home/ann/data" in private
    assert name in ("text", "csv") or "secret-box" in private


def test_the_limit_counts_utf16_units(tare):
    before = {f"{'🚀' * 30}{index}": 10 for index in range(60)}
    sides = write_sides(tare, before, dict.fromkeys(before, 20))
    markdown = tare.run("compare", *sides, "--format", "md", "--max-size", 5000).stdout
    assert 4500 < len(markdown.encode("utf-16-le")) // 2 <= 5000
