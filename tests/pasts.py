# SPDX-License-Identifier: GPL-3.0-or-later
"""A repository whose commits each say what their benchmarks measure, for `tare bisect` and `tare backfill`."""

import signal
import subprocess

from measuring import HANG, commit_all, count_worktrees, git, wait_for_hang, wait_until_ended

# Notes the commit and how many worktrees there are. A commit that holds the file "broken" does not build.
BUILD = 'echo $(git rev-parse HEAD) $(ls -d "$TMPDIR"/*/ | wc -l) >> "$HOME/builds"; test ! -e broken'
RUN = ("--results", "-", "--", "cat", "results")


class Past:
    def __init__(self, tare):
        self.tare = tare
        self.write_results()
        self.temporary = commit_all(tare)
        self.first = self.git("rev-parse", "HEAD")

    def git(self, *args):
        return git(self.tare, *args)

    def write_results(self, parse=100, sort=100, unit="ns/op"):
        self.tare.write("results", f"BenchmarkParse 1 {parse} {unit}\nBenchmarkSort 1 {sort} {unit}\n")

    def commit(self, subject="Change", broken=False, **levels):
        if levels:
            self.write_results(**levels)
        (self.tare.project / "broken").unlink(missing_ok=True)
        if broken:
            self.tare.write("broken", "")
        self.git("add", "--all")
        self.git("commit", "--allow-empty", "--message", subject)
        return self.git("rev-parse", "HEAD")

    def merge(self, branch, *options):
        self.git("merge", "--no-ff", "--message", f"Merge {branch}", *options, branch)
        return self.git("rev-parse", "HEAD")

    def take_builds(self):
        """The commits built since the last call, and the most worktrees that there were meanwhile."""
        log = self.tare.home / "builds"
        lines = [line.split() for line in log.read_text().splitlines()]
        log.unlink()
        return [commit for commit, _ in lines], max(int(count) for _, count in lines)

    def is_tidy(self):
        return count_worktrees(self.tare) == 0 and not any(self.temporary.iterdir())

    def interrupt(self, *args, at_build):
        """Presses Ctrl-C during that build, and returns standard error."""
        build = f'{BUILD}; status=$?; if [ $(wc -l < "$HOME/builds") -eq {at_build} ]; then {HANG}; fi; exit $status'
        with subprocess.Popen([self.tare.program, *args, "--build", build, *RUN], cwd=self.tare.project,
                              env=self.tare.env, stderr=subprocess.PIPE, text=True) as process:
            pids = wait_for_hang(self.tare)
            process.send_signal(signal.SIGINT)
            told = process.communicate(timeout=60)[1]
        wait_until_ended(pids)
        assert process.returncode == -signal.SIGINT and self.is_tidy()
        return told
