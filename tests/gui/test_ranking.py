# SPDX-License-Identifier: GPL-3.0-or-later
"""The Ranking page, and the way from it to Compare and back."""

import json
import re

from test_controls import audit  # noqa: F401

SIZES = [4, 64, 1024]


def results(**setups):
    """Three runs of Go, in which a variant with a setup cost has a tenth of the cost for each item."""
    return "".join("goos: linux\n" + "".join(
        f"BenchmarkFind/impl={impl}/size={size} 100 {(setup + size * (1 if setup else 10)) * (1 + run / 100)} ns/op\n"
        for impl, setup in setups.items() for size in SIZES if (impl, size) != ("<b>", 4)) + "PASS\n"
        for run in range(3))


def test_from_the_ranking_to_two_variants_and_back(app, tare, audit):  # noqa: F811
    path = tare.write("run.txt", results(loop=0, simd=100, **{"<b>": 5000}))
    app.start(path, size=(800, 600))
    app.find("button", "Ranking").click()
    app.wait_text("simd is fastest from size 64 up; below that, loop is fastest.")
    app.find("button", re.compile(r"^<b>, size 4: missing"))
    app.find("image", "Distributions · size 1024")
    audit.check("by_keys")
    audit.assert_clean()
    assert "| `size` | `loop` | `simd` | `<b>` |" in app.copied(lambda: app.activate("win.copy-markdown"))

    app.key("Up", "Return")
    app.find("image", "Distributions · size 64")
    app.wait_text("compare it with loop")
    app.key("Right", "Return")
    app.wait_text("Candidate · simd")
    app.wait_text("Baseline · loop")
    assert app.get_state("win.page") == "compare"
    app.key("alt+6")
    app.find("image", re.compile("Scaling"))
    app.find("label", "BenchmarkFind/size=64")

    # The baseline must be all of the results, and not the variant that is on the candidate's side.
    app.activate("win.store-baseline")
    app.wait_text("Waiting for new results")
    assert len(json.loads(tare.run("show", "@baseline", "--format", "json").stdout)["rows"]) == 8

    app.key("ctrl+Next")
    path.write_text(results(loop=0, simd=10))
    app.wait_text("simd is fastest throughout.")
    path.write_text(results(loop=7))
    app.wait_gone("button", "Ranking")
    assert app.get_state("win.page") == "compare"

    app.activate("win.ask-for-page::ranking")
    app.wait_text(re.compile("^4 is fastest"))
    path.write_text("BenchmarkAlone 100 5 ns/op\n")
    app.wait_text("No two variants were measured")
