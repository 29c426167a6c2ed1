/* SPDX-License-Identifier: GPL-3.0-or-later */

/* The tables that harnesses print for people. They lie beside the real results, and their rounded summaries
 * must not be taken for samples. */

#include <glib/gi18n.h>
#include <string.h>

#include "formats/describe.h"
#include "formats/format.h"
#include "formats/harnesses/go/line.h"
#include "formats/harnesses/libtest/text.h"

/* A log starts with a banner or ends with its summary, so only this many bytes at each end are searched. */
#define END_LENGTH ((gsize) 32 * 1024)

#define MAX_SIGNS 6
#define MAX_WORDS 6

typedef struct
{
  const char *harness;
  const char *command;                     /* that writes what is wanted */
  const char *signs[MAX_SIGNS][MAX_WORDS]; /* each a set of words on one line, the rarest first */
  const char *folder;                      /* where the results are, if they are no single file */
} Report;

static const Report reports[] = {
  { "benchstat",
    "go test -bench=. -count=10",
    { { "vs base", "│" },
      { "vs base", "CI", "P" },
      { "new time/op", "old time/op" },
      { "sec/op", "│" },
      { ",sec/op,CI" },
      { "  time/op", "name  " } } },
  { "hyperfine",
    "hyperfine --export-json FILE",
    { { "Relative", "Command", "Mean [" },
      { "stddev", "command", "mean", "median", "user", "system" },
      { "command,mean,stddev," },
      { "Time (mean ± σ):" },
      { "Time (abs ≡):" },
      { "[cols=\"<,>,>,>,>\"]" } } },
  { "JMH",
    "-rf json -rff FILE",
    { { "Score Error", "Benchmark", "Mode" },
      { " Score ", "Benchmark", " Mode ", " Units" },
      { "# JMH version:" } } },
  { "BenchmarkDotNet",
    "--exporters fulljson",
    { { "StdDev", "Method", "Mean", "Error" },
      { "Measurement_IterationMode", "Target_Method" },
      { " Error |", " Method ", " Mean |" },
      { "BenchmarkDotNet v" },
      { "BenchmarkDotNet=v" } } },
  { "Google Benchmark",
    "--benchmark_out=FILE --benchmark_out_format=json",
    { { "real_time", "name", "iterations", "cpu_time" },
      { " Iterations", "Benchmark ", " Time ", " CPU " },
      { "Time Old", "Time New", "CPU Old" } } },
  { "pytest-benchmark",
    "--benchmark-json=FILE",
    { { "Name (time in " }, { "iqr", "name", "stddev", "outliers" } } },
  { "Criterion.rs",
    "cargo bench",
    { { "time:", " [", "s ", "s]" }, { ": Warming up for ", "Benchmarking " }, { "? ?/sec", "±" } },
    "target/criterion" },
  { "nanobench",
    "render(ankerl::nanobench::templates::json(), bench, out)",
    { { "err% |", "total |" }, { "error %", "title", "batch", "elapsed" } } },
  { "Catch2", "--reporter xml --out FILE", { { "benchmark name", "samples", "iterations", " est" } } },
  { "Vitest", "vitest bench --outputJson FILE", { { " rme ", " hz ", " p75 ", " samples" } } },
  { "pyperf",
    "python bench.py -o FILE",
    { { "Mean +- std dev:" },
      { "Median +- MAD:" },
      { "x faster", "s: ", "|" },
      { "x slower", "s: ", "|" } } },
  { "Unity", "-perfTestResults FILE", { { "Sample Group Name", "Test Name", "Increase Is Better" } } },
  { "Macrobenchmark",
    "./gradlew connectedCheck",
    { { ",   median ", " min ", ",   max " }, { ",   P90 ", " P50 ", ",   P99 " } } },
  { "asv", "asv run", { { "%] ·" }, { "Benchmark (Parameter)", "Before [", "After [" } }, ".asv/results" },
  { "BenchmarkTools.jl",
    "BenchmarkTools.save(FILE, results)",
    { { "BenchmarkTools.Trial" }, { "Range (min … max):", "GC (" } } },
  { "PHPBench",
    "phpbench run --dump-file=FILE",
    { { "PHPBench (", "running benchmarks" }, { "rstdev", "subject", "revs" } } },
  { "k6", "k6 run --out json=FILE", { { "p(90)=", "avg=", "med=" } } },
  { "JMeter", "jmeter -n -t PLAN -l FILE", { { " Avg: ", "summary ", " Min: ", " Err: " } } },
};

/* Whether the line up to @found opens code or a string, as in a manual or a script. */
static gboolean
is_quoted (const char *start, const char *found)
{
  return memchr (start, '`', found - start) != NULL || memmem (start, found - start, "(\"", 2) != NULL
         || memmem (start, found - start, "{ \"", 3) != NULL;
}

static gboolean
has_sign (const char *text, const char *const words[MAX_WORDS])
{
  for (const char *found; (found = strstr (text, words[0])) != NULL;)
    {
      const char *start = memrchr (text, '\n', found - text);
      guint i = 1;

      start = start != NULL ? start : text;
      text = strchrnul (found, '\n');
      while (i < MAX_WORDS && words[i] != NULL
             && memmem (start, text - start, words[i], strlen (words[i])) != NULL)
        i++;
      if ((i == MAX_WORDS || words[i] == NULL) && !is_quoted (start, found))
        return TRUE;
    }
  return FALSE;
}

static const Report *
find_report (const TareInput *input)
{
  gsize length = MIN (input->length, END_LENGTH);
  g_autofree char *head = g_strndup (input->text, length);
  const char *tail = input->text + input->length - length;

  for (const Report *report = reports; report < reports + G_N_ELEMENTS (reports); report++)
    for (guint i = 0; i < MAX_SIGNS && report->signs[i][0] != NULL; i++)
      if (has_sign (head, report->signs[i]) || (tail != input->text && has_sign (tail, report->signs[i])))
        return report;
  return NULL;
}

static gboolean
recognise (const TareInput *input)
{
  if (tare_input_has_chosen_column (input) || find_report (input) == NULL)
    return FALSE;

  /* A log may hold both results and a summary of them. */
  g_autofree char *go_prefix = tare_go_find_prefix (input->text, input->length);

  return go_prefix == NULL && !tare_libtest_has_results (input->text);
}

static gboolean
explain (TareInput *input, GError **error)
{
  const Report *report = find_report (input);

  if (report != NULL && report->folder != NULL)
    return tare_input_fail (input, error, TARE_ERROR_NO_RESULTS, 0,
                            /* Translators: a tool's name, a folder, then a command. */
                            _ ("This is a summary that %s printed, not its measurements. Open what is in the "
                               "folder %s, which “%s” writes."),
                            report->harness, report->folder, report->command);
  return report == NULL || tare_refuse_summary (input, report->harness, report->command, error);
}

const TareFormat tare_format_harness_report = {
  "harness-report", N_ ("A harness’s printed summary"), TARE_SYNTAX_TEXT, recognise, explain,
};
