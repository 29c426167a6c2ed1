# SPDX-License-Identifier: GPL-3.0-or-later
"""The detail pane: its views, tooltips, spoken summaries and exports.

Where an axis lies is read from the tooltip of the plot's background, which names the value under the pointer."""

import random
import re
import statistics
from xml.etree import ElementTree

import pytest
from scipy import stats

from harness import table

SIZE = (1400, 1100)
N_RUNS, N_SAMPLES = 4, 500

# Heights in the Distribution view, as shares of it.
CURVES, CANDIDATE_DOTS = 0.3, 0.89


def draw_runs(low, high):
    noise = random.Random(low)
    return [[round(noise.uniform(low, high), 4) for _ in range(N_SAMPLES)] for _ in range(N_RUNS)]


BEFORE, AFTER = draw_runs(10, 80), draw_runs(20, 90)


def write_runs(tare, name, runs):
    lines = [f"Sort,{number},{value},ms\n" for number, run in enumerate(runs, 1) for value in run]
    return tare.write(name, "name,run,value,unit\n" + "".join(lines))


def find_plot(app, view):
    return app.find("image", f"{view} plot")


def open_runs(app, tare, before=BEFORE, after=AFTER):
    app.start(write_runs(tare, "before.csv", before), write_runs(tare, "after.csv", after), size=SIZE)
    return find_plot(app, "Distribution")


@pytest.fixture
def plot(app, tare):
    return open_runs(app, tare)


def read_numbers(pattern, text):
    found = re.search(pattern.replace("#", r"([-+]?[\d.]+)"), text.replace("−", "-").replace("\xa0", " "))
    assert found, f"{pattern!r} is not in {text!r}"
    return [float(number) for number in found.groups()]


def read_axis(app, plot, across):
    return read_numbers("^# ms\nBaseline", app.hover(plot, across, CURVES))[0]


def wait_sensitive(app, name, is_sensitive=True):
    button = app.find("button", name)
    app.wait(lambda: button.has_state("sensitive") == is_sensitive, f"{name} to follow")


def toggle(app, name):
    button = app.find("button", name)
    was_pressed = button.has_state("pressed")
    button.click()
    app.wait(lambda: button.has_state("pressed") != was_pressed, f"{name} to toggle")


def test_each_view_opens_and_speaks_its_numbers(app, plot):
    before, after = sorted(sum(BEFORE, [])), sorted(sum(AFTER, []))
    assert read_numbers("Candidate: typically # ms, from # ms to # ms", plot.description) == pytest.approx(
        [statistics.median(after), after[0], after[-1]], abs=0.051)

    app.find("button", "Percentiles").click()
    assert read_numbers("p95: #%", find_plot(app, "Percentiles").description) == pytest.approx(
        [100 * (after[1899] / before[1899] - 1)], abs=0.051)

    app.key("alt+3")
    spoken = find_plot(app, "Run Order").description
    assert read_numbers("Baseline: # runs, which start at # ms, end at # ms", spoken) == pytest.approx(
        [N_RUNS, BEFORE[0][0], BEFORE[-1][-1]], abs=0.051)

    app.key("alt+4")
    n_higher = sum(new > old for old, new in zip(sum(BEFORE, []), sum(AFTER, [])))
    assert f"higher in {n_higher} of {N_RUNS * N_SAMPLES} pairs" in find_plot(app, "Pairs").description

    app.key("alt+5")
    app.wait(lambda: "only stored set" in find_plot(app, "Trend").description, "the trend")


def test_a_dot_names_its_sample_and_whether_it_was_trimmed(app, plot):
    for across, is_trimmed in ((0.5, False), (0.895, True)):
        tooltip = app.hover(plot, across, CANDIDATE_DOTS)
        value, sample, run = read_numbers("^Candidate: # ms\nSample # of 500 in run # of 4", tooltip)
        samples = AFTER[int(run) - 1]
        assert value == pytest.approx(samples[int(sample) - 1], abs=0.051)
        assert (samples[int(sample) - 1] in sorted(samples)[-25:]) == is_trimmed
        assert ("Not trimmed" not in tooltip) == is_trimmed


def test_intervals_statistics_and_budget_explain_this_row(app, tare):
    tare.write("tare.ini", "[rule sorting]\nmatch = Sort\nbudget = 50 ms\n")
    open_runs(app, tare)
    before, after = ([statistics.mean(sorted(run)[:-25]) for run in runs] for runs in (BEFORE, AFTER))
    difference = statistics.mean(after) - statistics.mean(before)
    welch = stats.ttest_ind(after, before, equal_var=False)
    errors = [stats.sem(before) ** 2, stats.sem(after) ** 2]
    freedom = sum(errors) ** 2 / sum(error ** 2 / (N_RUNS - 1) for error in errors)
    ends = stats.t.interval(0.95, freedom, difference, difference / welch.statistic)

    interval = app.find("image", "Welch t-test interval")
    tooltip = app.hover(interval, 0.9)
    assert read_numbers("^#%, between #% and #%", tooltip) == pytest.approx(
        [100 * figure / statistics.mean(before) for figure in (difference, *ends)], abs=0.051)
    assert "above the +1% threshold" in tooltip
    assert interval.description == tooltip

    for _ in range(3):
        app.pointer_click(app.find("button", "Measure in Pairs…"), button=5)
        app.settle()
    assert read_numbers("^Median: # ms → # ms", app.hover(app.find("label", "Median"))) == pytest.approx(
        [statistics.median(sum(runs, [])) for runs in (BEFORE, AFTER)], abs=0.051)

    tooltip = app.hover(app.find("image", "Budget used"))
    assert read_numbers("^Outside the budget of # ms\n.* gives # ms", tooltip) == pytest.approx(
        [50, statistics.median(map(statistics.median, AFTER))], abs=0.051)


def test_both_methods_and_the_plot_are_in_sight_on_a_small_screen(app, tare):
    app.start(write_runs(tare, "before.csv", BEFORE[:1]), write_runs(tare, "after.csv", AFTER[:1]), size=(1280, 720))
    welch, in_order, noise, plot = (app.find("image", name) for name in (
        "Welch t-test interval", "Paired bootstrap interval", "Run-to-run noise interval", "Distribution plot"))
    app.wait_text("informs only · 500 samples, paired in order")
    assert read_numbers("^#%", in_order.description) == pytest.approx(
        [100 * statistics.median(new / old - 1 for old, new in zip(BEFORE[0], AFTER[0]))], abs=0.051)
    assert "only the scatter of these samples" in welch.description
    assert "cannot tell a change between −60% and +150%" in noise.description

    # A tooltip appears only where the pointer can reach.
    for image in (welch, in_order, noise):
        assert app.hover(image, 0.5, 0.9) == image.description
    assert "Candidate" in app.hover(plot, 0.5, 0.85)


def test_side_by_side_repeats_the_axis_and_histograms_count(app, plot):
    assert read_axis(app, plot, 0.76) - read_axis(app, plot, 0.24) > 40

    toggle(app, "Side by Side")
    assert read_axis(app, plot, 0.76) == pytest.approx(read_axis(app, plot, 0.24), abs=4)

    toggle(app, "Side by Side")
    toggle(app, "Histogram")
    tooltip = app.hover(plot, 0.5, CURVES)
    low, high, *counts = read_numbers("^From # ms up to # ms\nBaseline: # samples.*\nCandidate: # samples", tooltip)
    assert counts == [sum(low <= value < high for value in sum(runs, [])) for runs in (BEFORE, AFTER)]


def test_log_scale_centres_on_the_geometric_mean(app, plot):
    assert read_axis(app, plot, 0.5) == pytest.approx((10 + 90) / 2, abs=2)
    toggle(app, "Log")
    assert read_axis(app, plot, 0.5) == pytest.approx((10 * 90) ** 0.5, abs=2)


def test_zoom_by_button_wheel_and_keyboard(app, plot):
    whole = read_axis(app, plot, 0.8)
    app.find("button", "Zoom In").click()
    wait_sensitive(app, "Reset Zoom")
    assert 55 < read_axis(app, plot, 0.8) < whole - 5
    app.find("button", "Reset Zoom").click()
    wait_sensitive(app, "Reset Zoom", False)

    # The wheel zooms about the pointer.
    app.point_at(plot, 0.8, CURVES)
    app.desktop.xdotool("keydown", "ctrl", "click", "--repeat", 5, 4, "keyup", "ctrl")
    wait_sensitive(app, "Reset Zoom")
    assert read_axis(app, plot, 0.8) == pytest.approx(whole, abs=1)
    assert read_axis(app, plot, 0.5) > 60

    app.pointer_click(plot, 0.5, CURVES)
    app.wait(lambda: plot.has_state("focused"), "the plot to have the focus")
    app.key("0")
    wait_sensitive(app, "Reset Zoom", False)
    app.key("plus", "plus", "Left", "Left")
    assert read_axis(app, plot, 0.5) < 45


def test_a_spike_is_left_off_the_axis_until_asked_for(app, tare):
    plot = open_runs(app, tare, after=[[900, *AFTER[0]], *AFTER[1:]])
    assert read_axis(app, plot, 0.5) < 60
    toggle(app, "Outliers")
    assert read_axis(app, plot, 0.5) > 400


def test_negative_values_have_no_log_scale(app, tare):
    open_runs(app, tare, before=draw_runs(-5, 5))
    wait_sensitive(app, "Zoom In")
    wait_sensitive(app, "Log", False)


@pytest.fixture
def trend(app, tare):
    """Three points on a diagonal: the baseline, another stored set and the candidate."""
    for command, name, median in (("baseline", "release", 10), ("import", "attempt", 20)):
        tare.run(command, tare.write(f"sets/{name}.csv", table({"Sort": median})), "--name", name)
    app.start(tare.write("new.csv", table({"Sort": 30})), size=SIZE)
    find_plot(app, "Distribution")
    app.key("alt+5")
    app.wait(lambda: "3 stored sets" in find_plot(app, "Trend").description, "the trend")
    return find_plot(app, "Trend")


def wait_compared_with_attempt(app):
    app.wait_text("Baseline · attempt")
    app.wait_text(re.compile(r"^20\.0\sms\s→\s30\.0\sms"))


def test_a_click_in_the_trend_compares_with_that_set(app, trend):
    middle = (0.53, 0.515)
    assert re.search(r"^attempt: 20\.0\sms\n.*\nClick to compare with it", app.hover(trend, *middle))
    app.pointer_click(trend, *middle)
    wait_compared_with_attempt(app)


def test_the_trend_works_from_the_keyboard(app, trend):
    app.pointer_click(app.find("button", "Trend"))
    app.key("Tab")
    app.wait(lambda: trend.has_state("focused"), "the plot to have the focus")
    app.key("Left")
    app.find("image", re.compile("It is the candidate"))
    app.key("0")
    find_plot(app, "Trend")

    app.key("Left", "Left")
    app.find("image", re.compile("^attempt: 20"))
    app.wait_text("Click to compare with it")
    app.key("Return")
    wait_compared_with_attempt(app)


def test_the_plot_is_saved_in_the_format_that_its_name_asks_for(app, tare, plot):
    def save(name):
        app.choose_file(tare.project / name, lambda: app.activate("win.save-plot"))
        return tare.project / name

    app.wait(save("plot.png").exists, "the PNG")
    assert (tare.project / "plot.png").read_bytes().startswith(b"\x89PNG")
    app.wait(save("plot.SVG").exists, "the SVG")
    assert ElementTree.parse(tare.project / "plot.SVG").getroot().tag.endswith("}svg")

    refused = save("plot.pdf")
    app.wait_text("“pdf” is not an image format")
    assert not refused.exists()
