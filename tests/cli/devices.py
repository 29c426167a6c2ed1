# SPDX-License-Identifier: GPL-3.0-or-later
"""The Unity recorder under Mono, with tests/recorder/Device.cs in the engine's place."""

import json
import os
import subprocess
from pathlib import Path
from urllib.parse import quote

ROOT = Path(__file__).resolve().parents[2]
WARM_UP = [250.0] * 120


def compile_recorder(folder):
    subprocess.run([ROOT / "build-aux" / "compile-recorder", folder], check=True)
    return folder / "device.exe"


class Device:
    def __init__(self, program, folder):
        self.program = program
        self.folder = folder
        self.waiting = folder / "tare" / "waiting"

    def run(self, *args, status=0, stdin="", env=None):
        done = subprocess.run(["mono", self.program, self.folder, *args], input=stdin, capture_output=True, text=True,
                              env={**os.environ, **(env or {})}, timeout=120)
        assert done.returncode == status, done.stderr
        return done

    def record(self, runs, allocated="-", env=None):
        """Each run is its build, pair, order and frame times, of which the first 120 are the warm-up."""
        lines = [f"{quote(build)}\t{pair}\t{order}\t{allocated}\t{' '.join(map(str, frames))}\n"
                 for build, pair, order, frames in runs]
        return self.run("record", stdin="".join(lines), env=env)

    def read_waiting(self):
        return [run for path in sorted(self.waiting.iterdir()) for run in json.loads(path.read_bytes())["runs"]]
