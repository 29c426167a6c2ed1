# SPDX-License-Identifier: GPL-3.0-or-later
"""The commands and options of the built program, as its --help gives them."""

import os
import re
import subprocess
from dataclasses import dataclass

OPTION = re.compile(r"  (?:(-\w), )?(--[\w-]+)(?:=(\S+))? +(.+)")
ENUMERATION = re.compile(r"(?:[a-z][\w-]*, ){2,}(?:or )?[\w-]+(?: or [\w-]+)?|[a-z][\w-]*, [\w-]+ or [\w-]+")
PLACEHOLDER_KINDS = {"": "flag", "FILE": "file", "DIR": "folder", "CMD": "program", "GIT_REF": "revision",
                     "REV": "revision"}


@dataclass(frozen=True)
class Option:
    name: str
    short: str
    placeholder: str
    summary: str
    choices: tuple[str, ...]

    @property
    def kind(self) -> str:
        """What its value is: one of PLACEHOLDER_KINDS, a choice, a list of choices, or any text."""
        if self.placeholder in PLACEHOLDER_KINDS:
            return PLACEHOLDER_KINDS[self.placeholder]
        if not self.choices:
            return "text"
        return "list" if self.placeholder == "LIST" else "choice"


@dataclass
class Command:
    name: str
    summary: str
    parameters: str
    description: str
    options: list[Option]
    groups: dict[str, list[Option]]  # by title: those of the options that other commands share
    examples: list[str]

    @property
    def operands(self) -> str:
        """What follows the options."""
        if re.search("SOURCE|CANDIDATE", self.parameters):
            return "sources"
        if "PATH" in self.parameters:
            return "folder"
        if "@NAME" in self.parameters:
            return "sets"
        return "program" if "COMMAND" in self.parameters else "nothing"


def run(program: str, *args: str, status: int = 0) -> str:
    env = {**os.environ, "LC_ALL": "C.UTF-8", "LANGUAGE": "C"}
    done = subprocess.run([program, *args], env=env, stdin=subprocess.DEVNULL, capture_output=True, encoding="utf-8")
    if done.returncode != status:
        raise SystemExit(f"{program} {' '.join(args)} ended with status {done.returncode}:\n{done.stderr}")
    return done.stderr if status else done.stdout


def find_enumeration(text: str) -> tuple[str, ...]:
    found = ENUMERATION.search(text)
    return tuple(re.split(", or |, | or ", found[0])) if found else ()


def find_choices(program: str, name: str, placeholder: str, summary: str) -> tuple[str, ...]:
    if placeholder in PLACEHOLDER_KINDS:
        return ()
    if placeholder.islower():
        return tuple(placeholder.split("|"))
    if name == "--input-format":
        # The formats are too many for the help, but a refusal lists them.
        return find_enumeration(run(program, "show", "-", "--config", os.devnull, name, "?", status=2))
    return find_enumeration(summary)


def read_options(program: str, lines: list[str]) -> list[Option]:
    fields = [found.groups("") for line in lines if (found := OPTION.fullmatch(line))]
    return [Option(name, short, placeholder, summary, find_choices(program, name, placeholder, summary))
            for short, name, placeholder, summary in fields]


def read_command(program: str, name: str, summary: str) -> Command:
    usage, description, *blocks = run(program, *name.split(), "--help").split("\n\n")
    command = Command(name, summary, usage.partition("]")[2].strip(), " ".join(description.split()), [], {}, [])

    for title, *lines in (block.splitlines() for block in blocks if block.strip()):
        options = read_options(program, lines)
        command.options += options
        if title == "Examples:":
            command.examples = [line.strip() for line in lines]
        elif options and all(option.name != "--help" for option in options):
            command.groups[title.rstrip(":")] = options
    return command


def read_commands(program: str) -> list[Command]:
    """The first has no name: it is the program without a command."""
    listed = re.search(r"^Commands.*\n((?:  .*\n)+)", run(program, "--help"), re.MULTILINE)
    if listed is None:
        raise SystemExit(f"{program} --help lists no commands")
    names = [("", ""), *re.findall(r"  (\w+) +(.+)", listed[1])]
    return [read_command(program, name, summary) for name, summary in names]
