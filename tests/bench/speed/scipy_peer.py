# SPDX-License-Identifier: GPL-3.0-or-later
"""What one would write in place of Tare: the trimmed t-test alone, on two Unity files."""

import json
import sys

import numpy as np
from scipy import stats


def load(path):
    with open(path) as file:
        return {(test["Name"], group["Name"]): np.sort(group["Samples"])
                for test in json.load(file)["Results"] for group in test["SampleGroups"]}


def trim(samples):
    return samples[:len(samples) - len(samples) // 20]


if __name__ == "__main__":
    baseline, candidate = map(load, sys.argv[1:])
    for key, samples in baseline.items():
        print(*key, stats.ttest_ind(trim(samples), trim(candidate[key]), equal_var=False).pvalue)
