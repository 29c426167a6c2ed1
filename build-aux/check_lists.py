# SPDX-License-Identifier: GPL-3.0-or-later
"""Checks the lists that are kept by hand: every source and test is built, and every message reaches translators."""

import re
import sys
from collections.abc import Iterator
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
MESSAGE = re.compile(r'\b(?:[NC]?_|NC_|ngettext) \(\s*"|translatable="(?:yes|true)"')


def find(*patterns: str) -> list[Path]:
    return sorted(path for pattern in patterns for path in ROOT.glob(pattern))


def is_built(path: Path) -> bool:
    """Meson names a file with or without its suffix, from its own folder or one above."""
    for folder in path.relative_to(ROOT).parents:
        rules = ROOT / folder / "meson.build"
        stem = path.relative_to(ROOT / folder).with_suffix("")
        if rules.exists() and re.search(f"'{re.escape(str(stem))}({path.suffix})?'", rules.read_text("utf-8")):
            return True
    return False


def has_messages(path: Path) -> bool:
    return path.suffix == ".in" or MESSAGE.search(path.read_text("utf-8")) is not None


def find_problems() -> Iterator[str]:
    for path in find("src/**/*.c", "tests/**/test-*.c", "tests/**/test_*.py"):
        if not is_built(path):
            yield f"{path.relative_to(ROOT)} is in no meson.build"

    sources = find("src/**/*.[ch]", "ui/**/*.ui", "data/*.desktop.in", "data/*.metainfo.xml.in")
    wanted = {str(path.relative_to(ROOT)) for path in sources if has_messages(path)}
    listed = set((ROOT / "po" / "POTFILES").read_text("utf-8").split())
    yield from (f"po/POTFILES lacks {name}" for name in sorted(wanted - listed))
    yield from (f"po/POTFILES lists {name}, which has no messages" for name in sorted(listed - wanted))


if __name__ == "__main__":
    sys.exit("\n".join(find_problems()) or None)
