# SPDX-License-Identifier: GPL-3.0-or-later
"""Prints the totals of a Meson test log, counting each case of a test program rather than the program."""

import json
import sys
from collections import Counter


def count_cases(result: str, output: str) -> Counter[str]:
    counts: Counter[str] = Counter()
    for line in output.splitlines():
        if line.startswith("ok "):
            counts["skipped" if "# SKIP" in line else "passed"] += 1
        elif line.startswith("not ok "):
            counts["failed"] += 1

    # A crash or a timeout fails no case, and a validator has no cases at all.
    outcome = {"OK": "passed", "SKIP": "skipped"}.get(result, "failed")
    if not counts or (outcome == "failed" and not counts["failed"]):
        counts[outcome] += 1
    return counts


def main(log_path: str) -> None:
    totals: Counter[str] = Counter()
    with open(log_path, encoding="utf-8") as log:
        for test in map(json.loads, log):
            totals += count_cases(test["result"], test.get("stdout", ""))
    skipped = f", {totals['skipped']} skipped" if totals["skipped"] else ""
    print(f"{totals['passed']} passed, {totals['failed']} failed{skipped}")


if __name__ == "__main__":
    main(sys.argv[1])
