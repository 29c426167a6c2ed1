# SPDX-License-Identifier: GPL-3.0-or-later
"""What can be checked of the Flatpak manifest without the GNOME SDK."""

import json
import os
import shutil
import subprocess
from pathlib import Path

import pytest

PATH = Path(__file__).resolve().parents[2] / "flatpak" / "app.tare.Tare.json"
MANIFEST = json.loads(PATH.read_text())


def run(tool, *args, cwd=None):
    if shutil.which(tool) is None:
        pytest.skip(f"{tool} is not installed")
    # Without this, an unknown key is only a warning.
    return subprocess.run([tool, *args], env={**os.environ, "G_DEBUG": "fatal-warnings"}, check=True,
                          cwd=cwd, stdout=subprocess.PIPE, text=True).stdout


def test_the_builder_knows_every_key(tmp_path):
    shown = json.loads(run("flatpak-builder", "--show-manifest", PATH, cwd=tmp_path))
    assert [module["name"] for module in shown["modules"]] == ["gsl", "libgit2", "tare"]


def test_the_source_is_this_meson_project():
    module = MANIFEST["modules"][-1]
    assert module["buildsystem"] == "meson"
    assert (PATH.parent / module["sources"][0]["path"] / "meson.build").is_file()


def test_the_permissions_are_valid_and_only_show_a_window(tmp_path):
    (tmp_path / "files").mkdir()
    metadata = tmp_path / "metadata"
    metadata.write_text("[Application]\nname={id}\nruntime={runtime}/x86_64/{runtime-version}\n"
                        "sdk={sdk}/x86_64/{runtime-version}\n".format_map(MANIFEST))
    run("flatpak", "build-finish", tmp_path, *MANIFEST["finish-args"])
    granted = metadata.read_text()
    assert "wayland" in granted
    assert not any(word in granted for word in ("filesystems", "network", "Bus Policy"))
