# SPDX-License-Identifier: GPL-3.0-or-later
"""Usage: generate.py PROGRAM TEMPLATE OUTPUT

Fills in the man page or a completion: the template's line that ends in @COMMANDS@ gives way to PROGRAM's commands."""

import os
import re
import shlex
import sys
from collections.abc import Iterator
from pathlib import Path

from interface import Command, Option, read_commands, run

ZSH_VALUES = {"file": "_files", "folder": "_files -/", "program": "_cmdstring", "revision": "_tare_revisions",
              "text": " "}
ZSH_OPERANDS = {"sources": "'*: :_tare_sources'", "sets": "'*: :_tare_sets'", "program": "'*:: :_normal'",
                "folder": "'1: :_files -/'", "nothing": ""}
FISH_VALUES = {"flag": "", "file": "-rF", "folder": "-xa '(__fish_complete_directories)'", "program": "-rF",
               "revision": "-xa '(__tare_revisions)'", "text": "-x"}
FISH_OPERANDS = {"sources": "-Fa '(__tare_sets)'", "sets": "-a '(__tare_sets)'", "program": "-F",
                 "folder": "-a '(__fish_complete_directories)'", "nothing": ""}


def roff(text: str) -> str:
    """Keeps hyphens and quotes as they are typed, so that examples can be pasted."""
    escapes = {"\\": r"\e", "-": r"\-", "'": r"\(aq", "`": r"\(ga", "~": r"\(ti", "…": "..."}
    escaped = "".join(escapes.get(char, char if char.isascii() else rf"\[u{ord(char):04X}]") for char in text)
    return r"\&" + escaped if escaped.startswith(".") else escaped


def man_options(options: list[Option]) -> Iterator[str]:
    for option in options:
        names = ", ".join(rf"\fB{roff(name)}\fR" for name in (option.short, option.name) if name)
        yield ".TP"
        yield names + (rf" \fI{roff(option.placeholder)}\fR" if option.placeholder else "")
        yield roff(option.summary + ".")
        if any(choice not in option.summary + option.placeholder for choice in option.choices):
            yield roff(f"One of {', '.join(option.choices)}.")


def man_page(commands: list[Command]) -> Iterator[str]:
    common = [option for option in commands[0].options if all(option in command.options for command in commands)]
    # A command that takes only a part of a group lists that part as its own.
    groups = {title: max((other.groups.get(title, []) for other in commands), key=len)
              for command in commands for title in command.groups}

    yield ".SH COMMANDS"
    for command in commands[1:]:
        shared = common + [option for title, options in command.groups.items() if options == groups[title]
                           for option in options]
        yield f'.SS "{roff(f"tare {command.name} {command.parameters}".strip())}"'
        yield roff(command.description)
        yield from man_options([option for option in command.options if option not in shared])
        yield from (".PP", "Examples:", ".RS", ".EX", *map(roff, command.examples), ".EE", ".RE")

    yield from (".SH OPTIONS", ".SS Always", *man_options(common))
    yield from ('.SS "Without a command"', *man_options([each for each in commands[0].options if each not in common]))
    for title, options in groups.items():
        users = [rf"\fB{command.name}\fR" for command in commands if command.groups.get(title) == options]
        yield from (f'.SS "{roff(title)}"', f"For {', '.join(users)}.", *man_options(options))


def bash(commands: list[Command]) -> Iterator[str]:
    yield f"  commands=({' '.join(command.name for command in commands[1:])})"
    yield "  case $1 in"
    for command in [*commands[1:], commands[0]]:
        yield from (f"  {command.name or '*'})", f"    operands={command.operands}", "    options=(")
        for option in command.options:
            value = shlex.quote(" ".join((option.kind, *option.choices)))
            yield from (f"      [{name}]={value}" for name in (option.short, option.name) if name)
        yield from ("    )", "    ;;")
    yield "  esac"


def zsh_option(option: Option) -> Iterator[str]:
    choices = " ".join(option.choices)
    values = {**ZSH_VALUES, "choice": f"({choices})", "list": f"_sequence compadd - {choices}"}
    value = f":{option.placeholder.lower()}:{values[option.kind]}" if option.placeholder else ""
    summary = re.sub(r"[][:\\]", r"\\\g<0>", option.summary)
    repeat = "*" if "may be repeated" in option.summary else ""

    for name, joiner in ((option.short, ""), (option.name, "=" if value else "")):
        if name:
            yield shlex.quote(f"{repeat}{name}{joiner}[{summary}]{value}")


def zsh(commands: list[Command]) -> Iterator[str]:
    yield "  subcommands=("
    yield from (f"    {shlex.quote(f'{command.name}:{command.summary}')}" for command in commands[1:])
    yield from ("  )", "  case $1 in")
    for command in [*commands[1:], commands[0]]:
        yield from (f"  {command.name or '*'})", f"    operands=({ZSH_OPERANDS[command.operands]})", "    specs=(")
        yield from (f"      {spec}" for option in command.options for spec in zsh_option(option))
        yield from ("    )", "    ;;")
    yield "  esac"


def fish_option(option: Option) -> str:
    choices = " ".join(option.choices)
    values = {**FISH_VALUES, "choice": f"-xa '{choices}'", "list": f"-xa '(__tare_list {choices})'"}
    short = f"-s {option.short[1:]}" if option.short else ""
    words = (short, "-l", option.name[2:], values[option.kind], "-d", shlex.quote(option.summary))
    return " ".join(filter(None, words))


def fish(commands: list[Command]) -> Iterator[str]:
    for command in commands[1:]:
        yield f"complete -c tare -n __tare_uses -a {command.name} -d {shlex.quote(command.summary)}"
    for command in commands:
        start = f"complete -c tare -n {shlex.quote(f'__tare_uses {command.name}'.strip())}"
        yield ""
        yield from (f"{start} {fish_option(option)}" for option in command.options)
        if FISH_OPERANDS[command.operands]:
            yield f"{start} {FISH_OPERANDS[command.operands]}"


def main(program: str, template: str, output: str) -> None:
    program = os.path.abspath(program)
    write = {"1": man_page, "bash": bash, "zsh": zsh, "fish": fish}[Path(template).name.split(".")[1]]
    lines = "\n".join(write(read_commands(program)))
    text = Path(template).read_text("utf-8").replace("@VERSION@", run(program, "--version").split()[1])
    Path(output).write_text(re.sub(".*@COMMANDS@", lambda _: lines, text), "utf-8")


if __name__ == "__main__":
    main(*sys.argv[1:])
