# SPDX-License-Identifier: GPL-3.0-or-later
"""Runs the shell examples of docs/ci.md, with stand-ins for the benchmarks and for gh."""

import re
import shutil
import subprocess

import pytest
from measuring import commit_all, git
from reporting import google_benchmark

BENCH = """#!/bin/sh
sed "s/1234567/$$/" figures.json
"""
GH = """#!/bin/sh
echo "$@" >> gh.log
case "$*" in
  *--paginate*) printf %s "$KNOWN_COMMENT" ;;
esac
"""


class Job:
    def __init__(self, tare, manual):
        self.tare = tare
        self.examples = dict(re.findall(r"^## (.*?)\n.*?```sh\n(.*?)```", manual, re.MULTILINE | re.DOTALL))
        self.config = re.search(r"```ini\n(.*?)```", manual, re.DOTALL)[1]
        tare.write("bench", BENCH).chmod(0o755)
        tare.write("bin/gh", GH).chmod(0o755)

    def set_figures(self, **values):
        """One sample is the process id's, so that runs differ as real ones do."""
        results = google_benchmark(values)
        results["benchmarks"][0]["real_time"] += 0.1234567
        self.tare.write("figures.json", results)

    def run(self, *titles, **env):
        path = f"{self.tare.project / 'bin'}:{self.tare.program.parent}:{self.tare.env['PATH']}"
        env = {**self.tare.env, "PATH": path, "PR": "7", "GITHUB_STEP_SUMMARY": "summary.md", **env}
        script = "".join(self.examples[title] for title in titles)
        return subprocess.run(["sh", "-ec", script], cwd=self.tare.project, env=env, timeout=600).returncode

    def run_gate(self, **env):
        return self.run("Gate", "Write the job summary and post the comment", **env)

    def read(self, name):
        return (self.tare.project / name).read_text()


@pytest.fixture
def job(tare, data):
    job = Job(tare, (data.parent.parent / "docs" / "ci.md").read_text())
    job.set_figures(Lock=1000, Sort=1000)
    assert job.run("Keep a baseline") == 0
    return job


def test_unchanged_code_passes_and_posts_a_comment(job):
    assert job.run_gate() == 0
    assert job.read("summary.md") == job.read("report.md")
    assert 'startswith("<!-- tare-report -->")' in job.read("gh.log")
    assert "pr comment 7 --body-file report.md" in job.read("gh.log")


def test_a_regression_fails_after_updating_the_comment(job):
    job.set_figures(Lock=1200, Sort=1000)
    assert job.run_gate(KNOWN_COMMENT="42") == 1
    assert "1 likely regression: `Lock`" in job.read("summary.md")
    assert "PATCH repos/{owner}/{repo}/issues/comments/42" in job.read("gh.log")

    job.tare.write("tare.ini", job.config)
    assert job.run_gate() == 0


def test_a_suite_that_wrote_nothing_is_an_error(job):
    job.tare.write("figures.json", "")
    assert job.run_gate() == 2
    assert not (job.tare.project / "gh.log").exists()


def test_publishing(job):
    job.tare.write("README.md", "<!-- tare:begin -->\n<!-- tare:end -->\n")
    assert job.run("Gate", "Publish the results") == 0
    assert "`Sort`" in job.read("README.md")
    assert (job.tare.project / "plots" / "overview.svg").exists()


@pytest.mark.parametrize("is_shallow", [False, True])
def test_measuring_against_the_main_branch(job, is_shallow):
    tare = job.tare
    commit_all(tare)
    git(tare, "checkout", "-b", "change")
    job.set_figures(Lock=1000, Sort=1500)
    commit_all(tare)
    if is_shallow:
        git(tare, "clone", "--depth=1", "--branch=change", tare.project.as_uri(), "../ci")
        tare.project = tare.project.with_name("ci")
    assert job.run("On shared runners") == 1
    _, title, _, headline = job.read("report.md").splitlines()[:4]
    assert title.endswith("Gate failed") and "`Sort`" in headline


def test_the_nightly_job_keeps_its_history_and_posts_a_step(job):
    """Each night is a fresh shallow clone, with an empty store."""
    tare, origin = job.tare, job.tare.project
    clock = f'#!/bin/sh\n[ $# -gt 2 ] && exec {shutil.which("date")} "$@"\necho "$NIGHT"\n'
    tare.write("bin/date", clock).chmod(0o755)
    author = {f"GIT_{role}_{key}": value for role in ("AUTHOR", "COMMITTER")
              for key, value in (("NAME", "t"), ("EMAIL", "t@example.invalid"))}
    for night in range(1, 13):
        if night in (1, 11):
            tare.project = origin
            job.set_figures(Lock=1000 if night == 1 else 1200, Sort=1000)
            commit_all(tare)
        clone = origin.with_name(f"night-{night}") / "clone"
        git(tare, "clone", "--depth=1", origin.as_uri(), clone)
        tare.project = clone
        env = {**author, "NIGHT": f"2025-03-{night:02}", "ISSUE": "9", "XDG_DATA_HOME": str(clone.parent / "data")}
        assert job.run("Keep a nightly history", **env) == 0
        assert (clone / "gh.log").exists() == (night == 12)
    assert job.read("gh.log") == "issue comment 9 --body-file trend.md\n"
    assert "Stepped by +20.0% at 2025-03-11" in job.read("summary.md") and "tare bisect" in job.read("trend.md")
