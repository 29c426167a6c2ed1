/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "support/reading.h"

#define TWO "a ns (1500 2500); b ns (3000)"

static const TestReadCase layouts[] = {
  { "long", "name,value,unit\na,1.5,us\na,2.5,us\nb,3,us\n", TWO },
  { "unit-in-brackets", "Test,Time (us)\na,1.5\na,2.5\nb,3\n", TWO },
  { "unit-in-square-brackets", "Benchmark\tDuration [µs]\na\t1.5\na\t2.5\nb\t3\n", TWO },
  { "unit-in-full-width-brackets", "name,time（us）\na,1.5\na,2.5\nb,3\n", TWO },
  { "no-break-spaces", "|\u00a0Test\u00a0|Time\u00a0(us)|\n|a|1.5|\n|a\u00a0|2.5|\n|b|3|\n", TWO },
  { "unit-after-underscore", "name,time_us\na,1.5\na,2.5\nb,3\n", TWO },
  { "unit-in-camel-case", "Name,TimeUs\na,1.5\na,2.5\nb,3\n", TWO },
  { "unit-in-cell", "name,value\na,1.5 us\na,2500ns\nb,0.003 ms\n", TWO },
  { "unit-as-header", "name,us\na,1.5\na,2.5\nb,3\n", TWO },
  { "unit-row", "name,time\n,us\na,1.5\na,2.5\nb,3\n", TWO },
  { "unit-option", "name,value\na,1.5\na,2.5\nb,3\n", TWO, "unit=us" },
  { "own-unit", "name,value (req/s)\na,1\n", "a req/s higher (1)" },
  { "only-figures", "name,latency_us,note\na,1.5,x\na,2.5,y\nb,3,z\n", TWO },
  { "value-before-time", "time,name,value\n1700000000,a,5\n", "a (5)" },
  { "runs-across", "Test,Run 1 (us),Run 2 (us),Mean (us)\na,1.5,2.5,2\n", "a ns (1500) (2500)" },
  { "samples-across", "name,unit,sample_1,sample_2\na,us,1.5,2.5\nb,us,3,\n", TWO },
  { "wide", "a (us),b (us)\n1.5,3\n2.5,\n", TWO },
  { "wide-short-rows", "a_us,b_us\n1.5,3\n2.5", TWO },
  { "wide-unit-row", "a,b\nus,us\n1.5,3\n2.5,\n", TWO },
  { "wide-index", ",a_us,b_us\n0,1.5,3\n1,2.5,\n", TWO },
  { "wide-numbered", "#,a_us,b_us\n1,1.5,3\n2,2.5,\n", TWO },
  { "wide-runs", "run,a,b\n1,1,2\n2,3,4\nAverage,2,3\n", "a (1) (3); b (2) (4)" },
  { "wide-builds", "build,pair,a,b\nx,1,1,2\ny,1,3,4\n", "x> a 1(1); b 1(2); y> a 1(3); b 1(4)" },
  { "wide-parameters", "sort (small),sort (big)\n1,2\n", "sort (small) (1); sort (big) (2)" },
  { "wide-spaces", "a   b\n1   2\n3   4\n", "a (1 3); b (2 4)" },
  { "pipe",
    "# Results\n\n| Test | Time (us) |\n|:--|--:|\n| a | 1.5 |\n| `a` | 2.5 |\n| **b** | 3 |\n\nDone, at "
    "last.\n",
    TWO },
  { "pipe-without-border", "name | value\n-|-\na \\| b | 1\n", "a | b (1)" },
  { "pipe-sections",
    "| name | time_us |\n|-|-|\n| a | 1.5 |\n| a | 2.5 |\n\n## More\n\n| n | test | time (ns) |\n|-|-|-|\n| "
    "1 | b | 3000 |\n",
    TWO },
  { "spaces", "name   time_us\na      1.5\na      2.5\nb      3\n", TWO },
  { "plain", "# comment\n1\n2.5\t\n\n-3e2\n", "data (1 2.5 -300)" },
  { "plain-one", "42", "data (42)" },
  { "plain-comments", "1 # cold\n2 # warm\n3\n", "data (1 2 3)" },
  { "plain-units", "1.5 us\n2 ms\n", "data ns (1500 2000000)" },
  { "plain-clock", "0m1.5s\n1:02.25\n", "data ns (1500000000 62250000000)" },
  { "plain-header", "time_us\n1,5\n2,5\n", "data ns (1500 2500)" },
  { "plain-rate", "fps\n60\n59\n", "data fps higher (60 59)" },
  { "plain-non-finite", "1\nNaN\ninf\n2\n", "data (1 2 -2)" },
  { "plain-column", "1 10\n2 20\n", "data (10 20)", "column=2" },
  { "plain-decimal-comma", "1,5\n2,25\n", "data (1.5 2.25)", "decimal-mark=comma" },
  { "plain-some-commas", "1,5\n2\n", "data (1.5 2)" },
  { "no-header", "a,1\nb,2\n", "a (1); b (2)", "name-column=1" },
  { "no-name", "build,pair,value\nx,1,5\ny,1,6\n", "x> data 1(5); y> data 1(6)" },
  { "sides", "name,before,after\na,1,2\n", "before> a (1); after> a (2)" },
  { "metrics", "name,load_ns,heap (B)\na,1,2\n", "a:load ns (1); a:heap B (2)" },
  { "extra-metrics", "name,time_ns,heap (B),size\na,1,2,3\n", "a ns (1); a:heap B extra (2)" },
  { "chosen-column", "name,mean,median\na,1,2\n", "a (2)", "column=Median" },
};

static const TestReadCase meanings[] = {
  { "runs", "name,run,value\na,1,1\na,2,3\na,1,2\n", "a (1 2) (3)" },
  { "pairs", "name,build,batch,pair,value\na,x,1,1,1\na,x,2,1,2\na,y,1,1,3\n",
    "x> a 1/1(1) 2/1(2); y> a 1/1(3)" },
  { "duplicate-slot", "name,run,pair,value\na,1,p,1\na,2,p,2\n", "a p(1) p(2)" },
  { "metric", "name,metric,value,unit\na,t,1,ns\na,m,2,kB\n", "a:t ns (1); a:m B (2000)" },
  { "better", "name,value,better\na,1,Higher\nb,1,\n", "a higher (1); b (1)" },
  { "rate", "name,value,unit\na,1,ops/s\na,1,ops/ms\n", "a ops/s higher (1 1000)" },
  { "megabits", "name,value,unit\na,100,MB/s\na,800,Mb/s\nb,8,Mb\n",
    "a MB/s higher (100 100); b B (1000000)" },
  { "megabytes-without-case", "name,heapMb,stack_kb\na,1,2\n", "a:heap B (1000000); a:stack B (2000)" },
  { "rate-stated-lower", "name,value,unit,better\na,1,errors/s,lower\n", "a errors/s (1)" },
  { "direction-option", "1\n", "data higher (1)", "direction=higher" },
  { "budget", "name,time (us),budget\na,1,2\nb,1,5 ms\nc,1,\n",
    "a ns <=2000 (1000); b ns <=5000000 (1000); c ns (1000)" },
  { "budget-page",
    "Trees\n\nTest\tIterations\tTime (us)\tBaseline (us)\t% of "
    "Baseline\tStatus\na\t1K\t27\t200\t13.5%\tPass\n\nPools\n\n"
    "Test\tIterations\tTime (us)\tBaseline (us)\t% of Baseline\tStatus\nb\t1M\t2479\t200\t1239.5%\tFAIL\n",
    "a ns <=200000 (27000); b ns <=200000 (2479000)" },
  { "absent", "name,value\na,1\na,\na,n/a\na,NaN\na,-\na,#DIV/0!\na,1e999\na,1e308\n", "a (1 -7)" },
  { "absent-first", "name,value\na,\na,2 us\n", "a ns (2000 -1)" },
  { "denormal", "5e-324\n", "data (4.94065645841e-324)" },
  { "totals", "name,value\na,1\nb,2\nTotal,3\n", "a (1); b (2)" },
  { "named-total", "name,value\na,1\nb,2\nTotal,7\n", "a (1); b (2); Total (7)" },
  { "numeric-names", "name,value\n100,1\n#2,2\n", "100 (1); #2 (2)" },
};

static const TestReadCase spellings[] = {
  { "semicolons", "name;time_us\na;1,5\na;2,5\nb;3\n", TWO },
  { "semicolons-with-points", "name;time_us\na;1.500\na;2.5\nb;3\n", TWO },
  { "semicolons-three-decimals", "name;time_us\na;1,500\na;2,500\nb;3,000\n", TWO },
  { "semicolons-wide", "a_us;b_us\n1,5;3,0\n2,5;\n", TWO },
  { "thousands-commas", "name,time_ns\na,\"1,500\"\na,\"2,500.0\"\nb,3000\n", TWO },
  { "thousands-points", "name;time_ns\na;1.500\na;2.500,0\nb;3000\n", TWO },
  { "thousands-spaces", "name;time_ns\na;1 500\na;2\u00a0500,0\nb;3’000\n", TWO },
  { "quoted-decimal-commas", "name,time_us\na,\"1,5\"\na,\"2,500\"\nb,3\n", TWO },
  { "version-is-no-evidence", "build\tname\tvalue\n1.4\ta\t1,234\n", "!--decimal-mark" },
  { "case-and-padding", " NAME , Time (US) \n a , 1.5 \n a , 2.5 \n b , 3 \n", TWO },
  { "quotes", "\"name\",\"value\"\n\"a, \"\"b\"\"\nc\",\"1\"\n5\" disk,2\n\"x\" y,3\n",
    "a, \"b\"\nc (1); 5\" disk (2); \"x\" y (3)" },
  { "titles",
    "sep=;\nNightly, 12 May\nRuns;3\n\nname;time_us\na;1,5\n;\na;2,5\nNAME;time_us\nb;3\n;\nMade by a script",
    TWO },
  { "wide-titles", "Nightly\nRuns,3\n\na_us,b_us,\n1.5,3,\n2.5,,\n,,\n", TWO },
  { "padded-details", "Exported by,Ann,\nRows,2,\n,,\n,a_us,b_us\n,1.5,3\n,2.5,\n", TWO },
  { "repeated-header", "name,cost_us,note\na,1.5,\nname,cost_us,note\na,2.5,\nb,3,\n", TWO },
  { "fence", "```csv\nname,time_us\na,1.5\na,2.5\nb,3\n```\n", TWO },
  { "colours", "\x1b[1mname\x1b[0m,time_us\r\n\x1b[32ma\x1b[m,1.5\ra,2.5\r\nb,3", TWO },
  { "windows-1252", "name,time (\xb5s)\ncaf\xe9 \x80,1\n", "café € ns (1000)" },
  { "decomposed", "name,value\ne\u0301,1\n\u00e9,2\n", "é (1 2)" },
};

static const TestReadCase refusals[] = {
  { "text", "name,value\na,1\na,2\na,about 3\n",
    "!data.txt:4: “about 3” in the column “value” is not a number" },
  { "text-in-list", "1\n2\nfast\n3\n", "!data.txt:3: “fast” is not a number" },
  { "text-in-wide", "a,b\n1,2\n3,oops\n", "!data.txt:3: “oops” in the column “b”" },
  { "hexadecimal", "1\n2\n0x10\n", "!data.txt:3:" },
  { "comma-or-thousands", "name\tvalue\na\t1,234\n", "!data.txt:2: “1,234” is ambiguous" },
  { "point-or-thousands", "name;value\na;1.234\n", "!--decimal-mark point" },
  { "mixed-marks", "name;value\na;1,5\na;2.5\n", "!data.txt:3: “2.5” does not fit the decimal mark" },
  { "comma-or-columns", "1,5\n2,7\n", "!--decimal-mark comma" },
  { "space-or-columns", "100 200\n300 400\n", "!--column" },
  { "unquoted-comma", "name,value\na,1,5\n", "!data.txt:2: The row has more cells than the header" },
  { "cut-short", "name,value,unit\na,1,ms\na,2", "!data.txt:3: The last row is cut short" },
  { "mixed-units", "name,value\na,1 ms\na,2 MB\n", "!metric column" },
  { "missing-unit", "name,value\na,1 ms\na,2\n", "!--unit" },
  { "no-name", "name,value\na,1\n,2\n", "!data.txt:3: The cell in the column “name” is empty" },
  { "direction", "name,value,better\na,1,sideways\n", "!“sideways” is not a direction" },
  { "two-directions", "name,value,better\na,1,lower\na,1,higher\n", "!disagree" },
  { "two-budgets", "name,value,budget\na,1,2\na,1,3\n", "!different budgets" },
  { "two-values", "name,value,value\na,1,2\n", "!Two columns are headed “value”" },
  { "two-benchmarks", "a,a\n1,2\n", "!Two columns are headed “a”" },
  { "unknown-values", "name,mean,median\na,1,2\n", "!--column" },
  { "unknown-names", "case,ms\na,1\nb,2\n", "!--name-column" },
  { "no-such-column", "name,value\na,1\n", "!no column “x”", "column=x" },
  { "header-only", "name,value\n", "!holds no results" },
  { "nothing-measured", "name,value\na,\n", "!holds no results" },
  { "prose", "Build started at 12\nAll 3 tests passed\nDone\n", "!data.txt" },
  { "timed-log", "12:00:01 INFO started\n12:00:02 INFO done\n", "!--column" },
  { "empty", " \n", "!The file is empty" },
};

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  test_add_read_cases ("/tables/layouts", layouts, G_N_ELEMENTS (layouts));
  test_add_read_cases ("/tables/meanings", meanings, G_N_ELEMENTS (meanings));
  test_add_read_cases ("/tables/spellings", spellings, G_N_ELEMENTS (spellings));
  test_add_read_cases ("/tables/refusals", refusals, G_N_ELEMENTS (refusals));
  return g_test_run ();
}
