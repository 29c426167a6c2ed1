# SPDX-License-Identifier: GPL-3.0-or-later
"""Real git repositories, and Go results that are measured in them."""

import itertools
import json
import subprocess

SUITE = "ABCDEFGHIJKL"
SERIAL = itertools.count()


def results(names=SUITE, level=100, cpu="Alpha"):
    """Ten samples of each benchmark, whose median is the level to within 0.1. No two texts are the same."""
    shift = next(SERIAL) / 1e5
    lines = [f"Benchmark{name}-2 1000 {level + (i - 4.5) / 10 + shift:.5f} ns/op" for name in names for i in range(10)]
    return "\n".join([f"cpu: {cpu}", *lines, ""])


class Folder:
    """A folder in which the program is run, with the store of the fixture."""

    def __init__(self, tare, path):
        self.tare, self.path = tare, path

    def git(self, *args):
        return subprocess.check_output(
            ["git", "-c", "user.name=t", "-c", "user.email=t@example.invalid", *map(str, args)],
            cwd=self.path, env=self.tare.env, text=True, stderr=subprocess.STDOUT).strip()

    def init(self):
        self.path.mkdir(exist_ok=True)
        self.git("init", "-q", "-b", "main")
        self.commit()
        return self

    def edit(self):
        (self.path / "main.go").write_text(f"// {next(SERIAL)}\n")

    def commit(self, *options):
        self.edit()
        self.git("add", "main.go")
        self.git("commit", "-q", "-m", "Change", *options)
        return self.git("rev-parse", "HEAD")

    def beside(self, name):
        return Folder(self.tare, self.tare.project.parent / name)

    def move(self, name):
        self.path.rename(self.beside(name).path)
        return self.beside(name)

    def run(self, *args, **options):
        return self.tare.run(*args, cwd=self.path, **options)

    def store(self, text, *options):
        return self.run("baseline", "-", *options, stdin=text).stderr

    def compare(self, text, *options):
        return json.loads(self.run("compare", *options, "-", "--format", "json", stdin=text).stdout)

    def levels(self, names=SUITE, *options, cpu="Alpha"):
        """The level of each benchmark's baseline."""
        return levels(self.compare(results(names, cpu=cpu), *options))

    def sets(self):
        return json.loads(self.run("list", "--format", "json").stdout)["sets"]


def get_letter(row):
    return row["name"].removeprefix("Benchmark")[0]


def levels(report):
    return {get_letter(row): row["baseline"] and round(row["baseline"]["median"]) for row in report["rows"]}
