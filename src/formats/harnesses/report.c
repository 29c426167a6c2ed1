/* SPDX-License-Identifier: GPL-3.0-or-later */

/* The tables that harnesses print for people. They lie beside the real results, and their rounded summaries
 * must not be taken for samples. */

#include <glib/gi18n.h>
#include <string.h>

#include "formats/format.h"
#include "formats/harnesses/go/line.h"

#define HEAD_LINES 200

typedef struct
{
  const char *harness;
  const char *words[4]; /* all on one line */
  const char *command;  /* that gives what is wanted */
} Report;

static const Report reports[] = {
  { "benchstat", { "│", "vs base" }, "go test -bench=. -count=10" },
  { "benchstat", { ",CI,vs base,P" }, "go test -bench=. -count=10" },
  { "benchstat", { "old time/op", "new time/op" }, "go test -bench=. -count=10" },
  { "hyperfine", { "Command", "Mean [", "Relative" }, "hyperfine --export-json FILE" },
  { "hyperfine", { "command,mean,stddev," }, "hyperfine --export-json FILE" },
  { "hyperfine", { "Time (mean ± σ):" }, "hyperfine --export-json FILE" },
  { "JMH", { "Benchmark", "Mode", "Score Error" }, "-rf json -rff FILE" },
  { "JMH", { "Benchmark", " Mode ", " Score ", " Units" }, "-rf json -rff FILE" },
  { "BenchmarkDotNet", { "Method", "Mean", "Error", "StdDev" }, "--exporters fulljson" },
  { "BenchmarkDotNet", { "Target_Method", "Measurement_IterationMode" }, "--exporters fulljson" },
  { "Google Benchmark",
    { "name,iterations,real_time,cpu_time" },
    "--benchmark_out=FILE --benchmark_out_format=json" },
  { "Google Benchmark", { "Benchmark ", " Time ", " CPU ", " Iterations" }, "--benchmark_out=FILE" },
  { "pytest-benchmark", { "Name (time in ", "StdDev" }, "--benchmark-json=FILE" },
};

static gboolean
matches (const Report *report, const TareLines *line)
{
  for (guint i = 0; i < G_N_ELEMENTS (report->words) && report->words[i] != NULL; i++)
    if (memmem (line->start, line->end - line->start, report->words[i], strlen (report->words[i])) == NULL)
      return FALSE;
  return TRUE;
}

static const Report *
find_report (const TareInput *input)
{
  for (TareLines lines = tare_lines_begin (input->text, input->length);
       tare_lines_next (&lines) && lines.number <= HEAD_LINES;)
    for (guint i = 0; i < G_N_ELEMENTS (reports); i++)
      if (matches (&reports[i], &lines))
        return &reports[i];
  return NULL;
}

/* Whoever names a column wants the table read as it is. */
static gboolean
recognise (const TareInput *input)
{
  if (input->options->column != NULL || input->options->name_column != NULL || find_report (input) == NULL)
    return FALSE;

  /* A log may hold both Go's results and a summary of them. */
  g_autofree char *go_prefix = tare_go_find_prefix (input->text, input->length);

  return go_prefix == NULL;
}

static gboolean
explain (TareInput *input, GError **error)
{
  const Report *report = find_report (input);

  return report == NULL
         || tare_input_fail (
             input, error, TARE_ERROR_NO_RESULTS, 0,
             /* Translators: a tool's name, then a command or option. */
             _ ("This is a summary that %s printed, not its measurements. Open the file that “%s” writes."),
             report->harness, report->command);
}

const TareFormat tare_format_harness_report = {
  "harness-report", N_ ("A harness’s printed summary"), TARE_SYNTAX_TEXT, recognise, explain,
};
