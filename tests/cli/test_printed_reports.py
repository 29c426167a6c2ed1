# SPDX-License-Identifier: GPL-3.0-or-later
"""What harnesses print for people is refused, with the option that writes their results."""

import pytest
from rows import refusal


@pytest.mark.parametrize("content, cause", [
    ("command,mean,stddev,median,user,system,min,max\na,1,0,1,0,0,1,1\n", "--export-json"),
    ('"Benchmark","Mode","Threads","Samples","Score","Score Error (99.9%)","Unit"\n', "-rf json"),
    ("| Method | Mean | Error | StdDev |\n|-|-|-|-|\n| A | 1 ns | 0 ns | 0 ns |\n", "--exporters fulljson"),
    ("Benchmark   Time   CPU   Iterations\nBM_A   5 ns   5 ns   100\n", "--benchmark_out"),
    ("lookup      time:   [41.10 ns 41.32 ns 41.58 ns]\n", "target/criterion"),
    pytest.param("Compiling\n" * 9000 + "a time: [1 ms 2 ms 3 ms]\n", "Criterion.rs", id="after-a-long-log"),
    ('"title";"name";"unit";"batch";"elapsed";"error %";"total"\n"a";"b";"op";1;4e-08;0.01;0.1\n', "nanobench"),
    ("| ns/op | op/s | err% | total | benchmark\n|--:|--:|--:|--:|:--\n| 4 | 2 | 1% | 1 | `a`\n", "nanobench"),
    ("name,min,max,mean,stddev,median,iqr,outliers,ops\na,1,2,1,0,1,0,0;0,1\n", "--benchmark-json"),
    ("benchmark name   samples   iterations   est run time\nfill   100   5   1 ms\n", "--reporter xml"),
    ("  name   hz   min   max   mean   p75   p99   rme  samples\n", "--outputJson"),
    ("sort: Mean +- std dev: 1.2 ms +- 0.1 ms\n", "pyperf"),
    ("Index,Test Name,Version,Sample Group Name,Unit,Increase Is Better,Min,Max\n0,a,1,Time,ms,False,1,2\n",
     "-perfTestResults"),
])
def test_refusals_name_the_option(tare, content, cause):
    assert cause in refusal(tare, tare.write("file", content))
