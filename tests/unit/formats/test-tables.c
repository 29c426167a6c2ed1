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

#define BY(key) "a [" key "=1] (5 6); a [" key "=8] (2 3)"
#define SWEEP "a,1,5\na,8,2\na,1,6\na,8,3\n"

static const TestReadCase parameters[] = {
  { "setting", "name,threads,value\n" SWEEP, BY ("threads") },
  { "unknown", "name,fanout,value\n" SWEEP, BY ("fanout") },
  { "beside-unknown-values", "name,threads,cost\n" SWEEP, BY ("threads") },
  { "with-unit", "name,size_kb,value\n" SWEEP, BY ("size_kb") },
  { "no-header", SWEEP, BY ("arg2"), "name-column=1 column=3" },
  { "as-saved", "name;THREADS;value\na;1,0;5\na;8;2\na;1;6\na;8.00;3\n", BY ("threads") },
  { "size-before-times", "name,buffer_kb,value\n" SWEEP, BY ("buffer_kb") },
  { "shared", "name,load,value\na,0.5,1\na,0.75,2\nb,0.5,3\nb,0.75,4\n",
    "a [load=0.5] (1); a [load=0.75] (2); b [load=0.5] (3); b [load=0.75] (4)" },
  { "iterations", "name,iterations,value\na,10,1\na,10,2\na,1000,8\na,1000,9\n",
    "a [iterations=10] (1 2); a [iterations=1000] (8 9)" },
  { "calibrated-iterations", "name,iterations,value\na,100,1\na,100,2\na,200,1\na,200,2\n", "a (1 2 1 2)" },
  { "origin", "name,origin,value\na,eu,1\na,eu,2\na,us,8\na,us,9\n",
    "a [origin=eu] (1 2); a [origin=us] (8 9)" },
  { "declared", "name,param_x,value\na,1.31,5\na,1.27,2\n", "a [x=1.31] (5); a [x=1.27] (2)" },
  { "one-row-each", "name,fanout,value\na,10,5\na,100,2\n", "a [fanout=10] (5); a [fanout=100] (2)" },
  { "words", "name,os,value\na,mac,5\na,bsd,2\nb,bsd,1\n", "a [os=mac] (5); a [os=bsd] (2); b (1)" },
  { "constant", "name,threads,value\na,4,5\na,4,6\nb,2,1\n", "a (5 6); b (1)" },
  { "beside-counter", "name,k,fanout,value\na,1,1,5\na,1,8,2\na,2,1,6\na,2,8,3\n", BY ("fanout") },
  { "measured", "name,ticks,value\na,1041,5\na,977,6\na,1003,7\n", "a (5 6 7)" },
  { "of-each-run", "name,run,pid,value\na,1,70,5\na,1,70,6\na,2,90,7\na,2,90,8\n", "a (5 6) (7 8)" },
  { "dates", "name,when,value\na,2024-05-01,5\na,2024-05-01,6\na,2024-05-02,7\na,2024-05-02,8\n",
    "a (5 6 7 8)" },
  { "wide", "threads,a,b\n1,5,7\n8,2,9\n",
    "a [threads=1] (5); b [threads=1] (7); a [threads=8] (2); b [threads=8] (9)" },
  { "wide-unknown", "fanout,a_ns\n1,5\n8,2\n1,6\n8,3\n", "a [fanout=1] ns (5 6); a [fanout=8] ns (2 3)" },
  { "wide-measured-size", "a_ns,size\n5,1041\n6,1043\n", "a ns (5 6); size (1041 1043)" },
  { "no-name", "value,mode\n5,x\n2,y\n", "value [mode=x] (5); value [mode=y] (2)" },
  { "across", "name,threads,sample 1,sample 2\na,1,5,6\na,8,2,3\n", BY ("threads") },
  { "other-parameters", "name,threads,value\na,1,5\nname,mode,value\na,1,6\n",
    "a [threads=1] (5); a [mode=1] (6)" },
  { "later-section", "name,value\na,9\n\nname,threads,value\na,1,5\n", "a (9); a [threads=1] (5)" },
  { "run-summaries", "build,pair_id,p95_ms,tier\nx,1,1,low\nx,1,2,high\n",
    "x> All runs [tier=low]:p95 ns 1(1000000); All runs [tier=high]:p95 ns 1(2000000)" },
  { "batch",
    "{\"runs\":[{\"build\":\"x\",\"pair_id\":1,\"p95_ms\":1,\"tier\":\"low\"},{\"build\":\"x\",\"pair_id\":1,"
    "\"p95_ms\":2,\"tier\":\"high\"}]}",
    "x> All runs [tier=low]:p95 ns 1(1000000); All runs [tier=high]:p95 ns 1(2000000)" },
  { "statistics", "test_name,metric_name,value\na,mean,5\na,min,4\na,stddev,1\n",
    "a:mean (5); a:min (4); a:stddev extra (1)" },
  { "statistics-of-metrics", "name,metric,kind,value\na,t,mean,5\na,t,p95,7\n", "a:t mean (5); a:t p95 (7)" },
  { "statistics-below-samples", "name,k,value\na,1,4\na,2,6\na,mean,5\n", "a (4 6); a:mean (5)" },
  { "statistics-as-runs", "name,run,value\na,1,4\na,2,6\na,std,1\n", "a (4) (6)" },
};

static const TestReadCase headers[] = {
  { "throughput", "name,throughput\na,1\n", "a higher (1)" },
  { "score-in-wide", "cpuScore,error_rate,rate_limiter\n1,2,3\n",
    "cpuScore higher (1); error_rate (2); rate_limiter (3)" },
  { "per-second", "name,ops_per_sec\na,1\n", "a ops/sec higher (1)" },
  { "per-second-short", "name,read_mb_s\na,1\n", "a mb/s higher (1)" },
  { "errors-per-second", "name,errors per second\na,1\n", "a errors/second (1)" },
  { "unit-before-word", "name,speed (ns)\na,1\n", "a ns (1)" },
  { "metric", "name,metric,value\na,bandwidth,1\na,latency,2\n", "a:bandwidth higher (1); a:latency (2)" },
  { "beside-time", "name,time_ns,throughput\na,1,2\n", "a ns (1); a:throughput higher extra (2)" },
  { "percentiles", "Type,Name,Median ns,50%,99%\nGET,/a,4,4,9\n", "/a:Median ns (4)" },
  { "percentile-chosen", "Name,50%,99%\n/a,4,9\n", "/a (9)", "column=99%" },
  { "percentile-in-wide", "a,95%\n1,2\n", "a (1); 95% (2)" },
  { "numpy", "# made today\n# a_us,b_us\n1.5,3\n2.5,\n1,1\n", "a ns (1500 2500 1000); b ns (3000 1000)" },
  { "numpy-integers", "# a_ns,b_ns\n10,3\n11,4\n", "a ns (10 11); b ns (3 4)" },
  { "numpy-spaces", "# a b\n1.5e+00 3.0e+00\n", "a (1.5); b (3)" },
  { "numpy-one-column", "# a_us\n1.5\n", "a ns (1500)" },
  { "numpy-long", "#name,time_us\na,1.5\na,2.5\nb,3\n", TWO },
  { "remark-is-no-header", "# cold start, no cache\n1,5\n2,5\n", "!--decimal-mark" },
  { "named-sum", "name,value\nadd,1\nmul,2\nsum,3\n", "add (1); mul (2); sum (3)" },
  { "total-in-last-column", "value,name\n1,a\n2,b\n3,Total\n", "a (1); b (2)" },
  { "average", "name,value\na,1\nb,2\nAverage,1.5\n", "a (1); b (2)" },
  { "quoted-hash", "name,value\n\"# head\",1\n# tail,2\n", "# head (1)" },
};

static const TestReadCase records[] = {
  { "numbers", "[1, 2.5,\n null, -3e2]\n", "data (1 2.5 -300 -1)" },
  { "numbers-as-text", "```json\n[\"1 us\", \"n/a\", \"2 us\"]\n```\n", "data ns (1000 2000 -1)" },
  { "one-number", "[7]", "data ns (7000)", "unit=us" },
  { "lines",
    "{\"name\":\"a\",\"time_us\":1.5}\n{\"time_us\":2.500,\"name\":\"a\"}\n{\"name\":\"b\",\"time_us\":"
    "\"3\"}",
    TWO },
  { "array",
    "[{\"Test\":\"a\",\"run\":1,\"value\":1},{\"Test\":\"a\",\"run\":2,\"value\":null},{\"Test\":\"# "
    "b\",\"value\":3}]",
    "a (1) (-1); # b (3)" },
  { "wide", "{\"a_us\":1.5,\"b_us\":3}\n{\"a_us\":2.5}\n", TWO },
  { "name-value-with-runs", "[{\"name\":\"a\",\"value\":1,\"run\":1},{\"name\":\"a\",\"value\":2,\"run\":2}]",
    "a (1) (2)" },
  { "nested-parameters",
    "[{\"name\":\"a\",\"value\":1,\"params\":{\"n\":7}},{\"name\":\"a\",\"value\":2,\"params\":{\"n\":8}}]",
    "a [n=7] (1); a [n=8] (2)" },
  { "text", "{\"name\":\"a\",\"value\":1}\n\n{\"name\":\"a\",\"value\":\"slow\"}\n", "!data.txt:3: “slow”" },
  { "text-among-numbers", "[1,\n\"slow\"]", "!data.txt:2: Element 2" },
  { "numbers-cut-short", "[1, 2, 3", "!The JSON ends early" },
  { "lines-cut-short", "{\"name\":\"a\",\"value\":1}\n{\"name\":\"a\",\"va", "!data.txt:2: The JSON" },
};

#define UNKNOWN "!not in a benchmark result format"

static const TestReadCase strangers[] = {
  { "timed-log", "12:00:01 INFO started\n12:00:02 INFO done\n", UNKNOWN },
  { "counts", "Passed: 10\nFailed: 2\n", UNKNOWN },
  { "build-log", "[1/2] Compiling 3 files\n[2/2] Linking\n", UNKNOWN },
  { "prose", "Dear all,\nwe fixed 12 bugs and 3 remain open.\n", UNKNOWN },
  { "call", "import os\nput(key, name, value, 1 + x)\nprint(key)\n", UNKNOWN },
  { "initialiser", "Entry all[] = {\n  { \"a\", 1, f },\n  { \"b\", 2, g },\n};\n", UNKNOWN },
  { "function", "int f (void)\n{\n  /* none */\n  return 0;\n}\n", UNKNOWN },
  { "example", "Write this:\n```json\n{\"a\": ...}\n```\n", UNKNOWN },
  { "html", "<html><pre>\n1\n2\n3\n</pre></html>\n", UNKNOWN },
  { "package", "{\"name\":\"a\",\"version\":\"1.0\",\"private\":true}", UNKNOWN },
  { "versions", "[\"1.2.3\", \"1.2.4\"]", UNKNOWN },
  { "people", "[{\"name\":\"Ann\",\"age\":30}]", UNKNOWN },
  { "structured-log",
    "{\"name\":\"a\",\"time\":1,\"msg\":\"up\"}\n{\"name\":\"a\",\"time\":2,\"msg\":\"down\"}\n", UNKNOWN },
  { "damaged-after-output", "Running\n{\n  \"context\": {\"a\" 1}\n}\n",
    "!data.txt:3: The JSON is malformed" },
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
  { "names-without-header", "a,1\nb,2\n", "!--name-column" },
  { "empty", " \n", "!The file is empty" },
};

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  test_add_read_cases ("/tables/layouts", layouts, G_N_ELEMENTS (layouts));
  test_add_read_cases ("/tables/meanings", meanings, G_N_ELEMENTS (meanings));
  test_add_read_cases ("/tables/spellings", spellings, G_N_ELEMENTS (spellings));
  test_add_read_cases ("/tables/parameters", parameters, G_N_ELEMENTS (parameters));
  test_add_read_cases ("/tables/headers", headers, G_N_ELEMENTS (headers));
  test_add_read_cases ("/tables/records", records, G_N_ELEMENTS (records));
  test_add_read_cases ("/tables/strangers", strangers, G_N_ELEMENTS (strangers));
  test_add_read_cases ("/tables/refusals", refusals, G_N_ELEMENTS (refusals));
  return g_test_run ();
}
