# SPDX-License-Identifier: GPL-3.0-or-later
"""Result files to open."""

import random


def table(medians, runs=4, samples=30, seed=1, paired=False):
    """Returns a long-form CSV table of timings within about 1% of the median, in ms, given for each name."""
    noise = random.Random(f"{seed} {medians}")
    lines = [f"name,{'pair' if paired else 'run'},value,unit"]
    for name, median in medians.items():
        quoted = '"' + name.replace('"', '""') + '"'
        lines += [f"{quoted},{run},{noise.gauss(median, median / 100):.6f},ms"
                  for run in range(1, runs + 1) for _ in range(samples)]
    return "\n".join(lines) + "\n"
