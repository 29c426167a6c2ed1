# SPDX-License-Identifier: GPL-3.0-or-later
"""Checks that no source includes or calls what its folder may not use. docs/architecture.md explains the rules."""

import re
import sys
from collections.abc import Iterator
from pathlib import Path

CORE = {"base", "model", "stats", "formats", "store", "compare", "history", "vcs", "measure", "wording", "report",
        "plot", "workspace", "rank", "profile"}

ALLOWED_FOLDERS: dict[str, set[str]] = {
    "base": set(),
    "stats": set(),
    "stopwatch": set(),
    "model": {"base"},
    "vcs": {"base", "model"},
    "formats": {"base", "model"},
    "store": {"base", "model", "stats", "vcs"},
    "compare": {"base", "model", "stats"},
    "history": {"base", "model", "stats"},
    "rank": {"base", "model", "stats", "compare"},
    "measure": {"base", "model", "stats", "formats", "vcs", "stopwatch", "profile"},
    "profile": {"base", "model", "stats", "formats", "compare"},
    "wording": {"base", "model", "stats", "compare", "rank", "history", "profile"},
    "report": {"base", "model", "stats", "compare", "rank", "history", "wording", "profile"},
    "plot": {"base", "model", "stats", "compare", "rank", "history", "wording", "profile"},
    "workspace": {"base", "model", "formats", "store", "compare", "rank", "history", "vcs", "measure", "profile"},
    "fleet": {"base", "model", "formats"},
    "cli": CORE | {"fleet"},
    "gui": CORE,
}

# The start of a library's header, and the folders that may use it.
LIBRARY_USERS: dict[str, set[str]] = {
    "gtk/": {"gui"},
    "gdk/": {"gui"},
    "adwaita": {"gui"},
    "sqlite3": {"store", "fleet"},
    "libsoup/": {"fleet"},
    "librdkafka/": {"fleet"},
    "git2": {"vcs"},
}

# The window leaves stores and threads to workspace/session/, which keeps its work in order. Headers bring these names
# along with the types that widgets show, so it is their use that is looked for. Two of the store's functions need none.
FORBIDDEN_USES: dict[str, re.Pattern[str]] = {
    "gui": re.compile(r"->store\b|\b(?:tare_store_(?!check_name|get_sqlite_version)|tare_workspace_(?:promote|remember)"
                      r"|tare_(?:source_load|sides_|import_|queue_|remote_list|remote_read)"
                      r"|g_task_run_in_thread|g_thread_)\w*"),
}

INCLUDE = re.compile(r'\s*#\s*include\s+(?:"(?P<ours>[^"]+)"|<(?P<library>[^>]+)>)')


def is_allowed(folder: str, include: re.Match[str]) -> bool:
    if include["library"]:
        return all(folder in users for start, users in LIBRARY_USERS.items() if include["library"].startswith(start))
    return include["ours"] == "config.h" or include["ours"].split("/")[0] in {folder, *ALLOWED_FOLDERS[folder]}


def find_violations(source: Path) -> Iterator[str]:
    for path in sorted(source.rglob("*.[ch]")):
        folder = path.relative_to(source).parts[0]
        for number, line in enumerate(path.read_text(encoding="utf-8").splitlines(), 1):
            include = INCLUDE.match(line)
            if include and not is_allowed(folder, include):
                yield f"{path}:{number}: {folder}/ may not use {include['ours'] or include['library']}"
            if folder in FORBIDDEN_USES and (use := FORBIDDEN_USES[folder].search(line)):
                yield f"{path}:{number}: {folder}/ may not use {use[0]}"


if __name__ == "__main__":
    sys.exit("\n".join(find_violations(Path(__file__).resolve().parent.parent / "src")) or None)
