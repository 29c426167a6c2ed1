# SPDX-License-Identifier: GPL-3.0-or-later
"""What harnesses print for people is refused, with the option that writes their results."""

import pytest
from rows import refusal


@pytest.mark.parametrize("content, cause", [
    ("command,mean,stddev,median,user,system,min,max\na,1,0,1,0,0,1,1\n", "--export-json"),
    ('"Benchmark","Mode","Threads","Samples","Score","Score Error (99.9%)","Unit"\n', "-rf json"),
    ("| Method | Mean | Error | StdDev |\n|-|-|-|-|\n| A | 1 ns | 0 ns | 0 ns |\n", "--exporters fulljson"),
    ("Benchmark   Time   CPU   Iterations\nBM_A   5 ns   5 ns   100\n", "--benchmark_out"),
])
def test_refusals_name_the_option(tare, content, cause):
    assert cause in refusal(tare, tare.write("file", content))
