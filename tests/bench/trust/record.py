# SPDX-License-Identifier: GPL-3.0-or-later
"""Usage: record.py WORKLOADS OUTPUT.gz

Records real runs with known changes. Each round runs every arm once, in shuffled order, as a fresh process.
A line of the output is: round, arm, workload, samples in ns.
"""

import gzip
import random
import subprocess
import sys

ARMS = {"base": 100, "same": 100, "plus10": 110, "minus20": 80}
ROUNDS = 128


def main(workloads, output):
    shuffler = random.Random(1)
    lines = []
    for number in range(ROUNDS):
        for arm in shuffler.sample(list(ARMS), len(ARMS)):
            printed = subprocess.check_output([workloads, str(ARMS[arm])], text=True)
            lines += [f"{number} {arm} {line}\n" for line in printed.splitlines()]
    with open(output, "wb") as file:
        file.write(gzip.compress("".join(lines).encode(), mtime=0))


if __name__ == "__main__":
    main(*sys.argv[1:])
