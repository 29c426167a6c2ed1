# SPDX-License-Identifier: GPL-3.0-or-later
"""Fixtures shared by the command-line and window tests, and the TAP output that Meson reads."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parent.parent
BUILD = Path(os.environ.get("TARE_BUILD_DIR", ROOT / "build")).resolve()
SHARED = Path(os.environ.get("TARE_SHARED_DIR", ROOT.parent / "shared"))


class Tare:
    """Runs the real program in an empty project, with a home and a store of its own."""

    def __init__(self, folder):
        self.program = BUILD / "tare"
        self.home = folder / "home"
        self.project = folder / "project"
        self.home.mkdir()
        (self.project / ".git").mkdir(parents=True)
        hidden = ("XDG_", "LC_", "LANG", "NO_COLOR", "COLUMNS", "DISPLAY", "WAYLAND_DISPLAY")
        self.env = {key: value for key, value in os.environ.items() if not key.startswith(hidden)}
        self.env.update(HOME=str(self.home), LANG="C.UTF-8", TZ="UTC", G_DEBUG="fatal-warnings")

    @property
    def is_sanitized(self):
        program = self.program.read_bytes()
        return b"__asan_init" in program or b"__tsan_init" in program

    def run(self, *args, status=0, stdin=None, env=None, cwd=None):
        """Returns the finished process, having checked its exit status unless status is None."""
        done = subprocess.run(
            [self.program, *map(str, args)], cwd=cwd or self.project, env={**self.env, **(env or {})},
            input=stdin.encode() if isinstance(stdin, str) else stdin or b"", capture_output=True, timeout=120)
        done.stdout, done.stderr = done.stdout.decode(), done.stderr.decode()
        assert status is None or done.returncode == status, done.stderr
        return done

    def report(self, *args, **options):
        """Returns the JSON report of `compare` or `show`."""
        return json.loads(self.run(*args, "--format", "json", **options).stdout)

    def write(self, name, content):
        """Writes text, bytes or a value as JSON into the project, and returns the path."""
        path = self.project / name
        path.parent.mkdir(parents=True, exist_ok=True)
        if not isinstance(content, (str, bytes)):
            content = json.dumps(content)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path


@pytest.fixture
def tare(tmp_path):
    return Tare(tmp_path)


@pytest.fixture
def data():
    """The project's own fixtures."""
    return ROOT / "tests" / "data"


@pytest.fixture
def shared():
    """Third-party result files and recordings, which are not part of the project."""
    if not (SHARED / "corpus").is_dir():
        pytest.skip("the third-party corpus is absent")
    return SHARED


@pytest.fixture(scope="session")
def german(tmp_path_factory):
    """The environment of a German user."""
    folder = tmp_path_factory.mktemp("locales")
    subprocess.run(["localedef", "-i", "de_DE", "-f", "UTF-8", folder / "de_DE.UTF-8"], check=True)
    return {"LOCPATH": str(folder), "LC_ALL": "de_DE.UTF-8", "TZ": "Europe/Berlin"}


class TapReporter:
    def __init__(self):
        self.count = 0

    def pytest_runtest_logreport(self, report):
        if report.when == "call" or not report.passed:
            self.print_result(report)

    def pytest_collectreport(self, report):
        if not report.passed:
            self.print_result(report)

    def print_result(self, report):
        self.count += 1
        directive = f" # SKIP {report.longrepr[2]}" if report.skipped else ""
        name = report.nodeid.replace("#", "")
        print(f"{'not ok' if report.failed else 'ok'} {self.count} {name}{directive}", flush=True)
        if report.failed:
            print(report.longreprtext, report.capstdout, report.capstderr, sep="\n", file=sys.stderr)

    def pytest_sessionfinish(self):
        print(f"1..{self.count}")


def pytest_addoption(parser):
    parser.addoption("--tap", action="store_true", help="report in the Test Anything Protocol")


def pytest_configure(config):
    if config.getoption("--tap"):
        # pytest's assertion rewriting reads an option that only its terminal plugin defines.
        config.option.verbose = 0
        config.pluginmanager.register(TapReporter())
