# SPDX-License-Identifier: GPL-3.0-or-later
"""Inputs for the tests of reports, and a reader of rendered Markdown."""

import csv
import io
import subprocess
import unicodedata
from html.parser import HTMLParser

GITHUB_EXTENSIONS = ("table", "autolink", "strikethrough", "tagfilter", "tasklist")
REPORT_TAGS = {"h3", "h4", "p", "ul", "li", "strong", "sub", "code", "br", "blockquote", "details", "summary",
               "table", "thead", "tbody", "tr", "th", "td"}


def around(value, count=20):
    """Distinct samples within 1% of a value."""
    return [value * (1 + (index * 7 % count - count / 2) / (50 * count)) for index in range(count)]


def table(values, **columns):
    """A long table with samples around each benchmark's value, and further columns of one value each."""
    columns = {"unit": "ms", **columns}
    text = io.StringIO()
    writer = csv.writer(text, quoting=csv.QUOTE_NONNUMERIC, lineterminator="\n")
    writer.writerow(["name", "value", *columns])
    for name, value in values.items():
        writer.writerows([name, sample, *columns.values()] for sample in around(value))
    return text.getvalue()


def write_sides(tare, before, after, **columns):
    return tare.write("before.csv", table(before, **columns)), tare.write("after.csv", table(after, **columns))


def google_benchmark(values, **context):
    """A Google Benchmark file. A string in place of a value is the message of a failure."""
    entries = []
    for name, value in values.items():
        entry = {"name": name, "run_name": name, "run_type": "iteration", "iterations": 100, "time_unit": "ns"}
        if isinstance(value, str):
            entries.append({**entry, "real_time": 0, "cpu_time": 0, "error_occurred": True, "error_message": value})
        else:
            entries += [{**entry, "real_time": sample, "cpu_time": sample} for sample in around(value)]
    return {"context": {"date": "2024-03-14T09:26:00+00:00", "num_cpus": 4, **context}, "benchmarks": entries}


def columns_of(line):
    return sum(0 if unicodedata.combining(c) else 2 if unicodedata.east_asian_width(c) in "WF" else 1 for c in line)


class Rendered(HTMLParser):
    """Markdown as GitHub's own parser renders it. Reading it checks that every element is closed in order."""

    def __init__(self, markdown):
        super().__init__()
        self.tags, self.open, self.tables, self.comments = set(), [], [], []
        self.text = self.outside_code = self.unfolded = ""
        command = ["cmark-gfm", "--unsafe", *(word for name in GITHUB_EXTENSIONS for word in ("-e", name))]
        self.feed(subprocess.run(command, input=markdown.encode(), capture_output=True, check=True).stdout.decode())
        self.close()
        assert self.open == []

    @property
    def names(self):
        return [row[0] for rows in self.tables for row in rows[1:]]

    def handle_starttag(self, tag, attrs):
        self.tags.add(tag)
        if tag != "br":
            self.open.append(tag)
        if tag == "table":
            self.tables.append([])
        elif tag == "tr":
            self.tables[-1].append([])
        elif tag in ("td", "th"):
            self.tables[-1][-1].append("")

    def handle_endtag(self, tag):
        assert tag == "br" or self.open.pop() == tag

    def handle_comment(self, data):
        self.comments.append(data.strip())

    def handle_data(self, data):
        self.text += data
        if "code" not in self.open:
            self.outside_code += data
        if "details" not in self.open:
            self.unfolded += data
        if {"td", "th"} & set(self.open):
            self.tables[-1][-1][-1] += data
