# SPDX-License-Identifier: GPL-3.0-or-later
"""The man page and the completions, in man and in the shells themselves."""

import os
import pty
import re
import select
import shlex
import shutil
import subprocess
from pathlib import Path

import pytest

BASH_COMPLETION = Path("/usr/share/bash-completion/bash_completion")
SHELLS = ["bash", "zsh", "fish"]


def locate(tare, name):
    return shlex.quote(str(tare.program.parent / "data" / "manual" / name))


def prepare(tare, program):
    """Skips unless the program is there, and returns the arguments that run it in the project."""
    if shutil.which(program) is None or (program == "bash" and not BASH_COMPLETION.exists()):
        pytest.skip(f"{program} is not installed")
    path = f"{tare.program.parent}:{tare.env['PATH']}"
    return {"cwd": tare.project, "env": {**tare.env, "PATH": path, "TERM": "vt100", "MANWIDTH": "200"}}


def run(tare, program, *args):
    done = subprocess.run([program, *args], **prepare(tare, program), stdin=subprocess.DEVNULL, capture_output=True,
                          text=True, timeout=120)
    assert (done.returncode, done.stderr) == (0, "")
    return done.stdout


def ask_fish(tare, line):
    script = f"set fish_complete_path; source {locate(tare, 'tare.fish')}; complete -C $argv[1]"
    return [offer.split("\t")[0] for offer in run(tare, "fish", "--no-config", "-c", script, line).splitlines()]


def read_until(terminal, pattern):
    seen = b""
    while not (found := re.search(pattern, seen)):
        assert select.select([terminal], [], [], 120)[0], seen
        seen += os.read(terminal, 4096)
    return found


def press_tab(tare, shell, lines):
    """Returns the last word of each line after Tab, as a program would receive it."""
    if shell == "fish":
        return [" ".join(ask_fish(tare, line)) for line in lines]
    flags, setup = {
        "bash": ("--norc", f". {BASH_COMPLETION}; . {locate(tare, 'tare')}"),
        "zsh": ("-f", f"bindkey -e; fpath=({locate(tare, '')} $fpath); autoload compinit; compinit -uD"),
    }[shell]
    terminal, other_end = pty.openpty()
    with subprocess.Popen([shell, flags, "-i"], **prepare(tare, shell), stdin=other_end, stdout=other_end,
                          stderr=other_end, start_new_session=True) as process:
        try:
            last = r"""last() { printf '\074\074%s>>\n' "${@: -1}"; }"""
            os.write(terminal, f"{setup}; {last}; PS1=rea''dy\n".encode())
            read_until(terminal, b"ready")
            words = []
            for line in lines:
                os.write(terminal, f"{line}\t\x01last \n".encode())
                words.append(read_until(terminal, rb"(?s)<<(.*)>>.*ready")[1].decode())
            return words
        finally:
            process.kill()
            os.close(terminal)
            os.close(other_end)


def list_options(tare, shell, command):
    if shell == "fish":
        return " ".join(ask_fish(tare, f"tare {command} -"))
    if shell == "bash":
        return run(tare, "bash", "-c", f". {locate(tare, 'tare')}; declare -A options; _tare_describe '{command}';"
                                       "echo ${!options[@]}")
    return run(tare, "zsh", "-fc", f"_arguments() {{ }}; . {locate(tare, '_tare')}; _tare_describe {command};"
                                   r"print -r -- ${specs%%\[*}")


def find_options(text):
    return set(re.findall(r"(?<![\w-])--?[a-z][a-z0-9-]*", text))


@pytest.fixture
def commands(tare):
    """Maps each command, and "" for none, to its options."""
    names = re.findall(r"^  ([a-z]+)   ", tare.run("--help").stdout, re.MULTILINE)
    assert {"compare", "measure", "demo"} <= set(names)
    helps = {name: tare.run(*name.split(), "--help").stdout for name in ["", *names]}
    return {name: find_options(" ".join(re.findall(r"^  (-\S+(?: --\S+)?)", text, re.MULTILINE)))
            for name, text in helps.items()}


def test_the_man_page_names_everything(tare, commands):
    page = run(tare, "man", "--warnings", "--local-file", *shlex.split(locate(tare, "tare.1")))
    assert all(f"\n   tare {name}" in page for name in commands)
    assert find_options(" ".join(re.findall(r"^ {7}(-\S+(?: --\S+)?)", page, re.MULTILINE))) == set.union(
        *commands.values())


@pytest.mark.parametrize("shell", SHELLS)
def test_each_command_has_its_options(tare, commands, shell):
    assert {name: find_options(list_options(tare, shell, name)) for name in commands} == commands


@pytest.mark.parametrize("shell", SHELLS)
def test_tab_completes(tare, commands, shell):
    results = tare.write("after runs.csv", "1\n2\n3\n")
    tare.write("plain/file", "")
    tare.run("import", results, "--name", "v1.4")
    tare.run("import", results, "--name", "x $(touch expanded)")
    tare.run("import", results, "--name", "other", "--store", "own.db")
    expected = {f"tare {name[:-1]}": name for name in commands if name} | {
        "tare aft": "after runs.csv",
        "tare compare baseline aft": "after runs.csv",
        "tare compare --changes-only aft": "after runs.csv",
        "tare compare -o aft": "after runs.csv",
        "tare compare --changes-": "--changes-only",
        "tare compare --format mark": "markdown",
        "tare compare --format=mark": "--format=markdown",
        "tare compare --fail-on regression,bud": "regression,budget",
        "tare show --input-format hyp": "hyperfine",
        "tare list --format na": "names",
        "tare compare @v": "@v1.4",
        "tare remove @x": "@x $(touch expanded)",
        "tare export --store own.db @o": "@other",
        "tare --store own.db export @o": "@other",
    }
    assert dict(zip(expected, press_tab(tare, shell, expected))) == expected
    assert not (tare.project / "expanded").exists()


def test_every_offered_value_is_accepted(tare):
    results = tare.write("a.csv", "1\n2\n3\n")
    script = f". {locate(tare, 'tare')}; declare -A options; _tare_describe compare;" \
             'for name in "${!options[@]}"; do echo "$name ${options[$name]}"; done'
    offers = [(name, choice) for name, _, *choices in map(str.split, run(tare, "bash", "-c", script).splitlines())
              for choice in choices]
    assert {"--format", "--fail-on", "--method", "--color", "--run-value", "--delimiter"} <= dict(offers).keys()
    for name, choice in offers:
        refused, offered = (tare.run("compare", results, results, name, value, status=None).stderr
                            for value in ("nonsense", choice))
        assert offered != refused.replace("nonsense", choice), name
