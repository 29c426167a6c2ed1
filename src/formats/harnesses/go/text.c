/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "formats/harnesses/go/text.h"

#include <glib/gi18n.h>
#include <math.h>
#include <string.h>

#include "formats/decode/limits.h"
#include "formats/decode/log-prefix.h"
#include "formats/format.h"
#include "formats/harnesses/go/builds.h"

#define FAILURE_PREFIX "--- FAIL: "
#define SKIP_PREFIX "--- SKIP: "

/* The limits are checked after this many lines. */
#define CHECK_INTERVAL 64

typedef struct
{
  TareInput *input;
  TareGoResults *results;
  TareLines lines;
  TareGoMeasurements *measurements; /* of the current line */
  GString *name;                    /* of the last result line */
  gboolean is_name_waiting;         /* the program's own output came between the name and its numbers */
  GString *announced;               /* verbose output starts a benchmark with its bare name */
  GString *last_failed;
  gboolean is_running; /* a benchmark was announced, and nothing has come of it yet */

  /* A package whose first benchmark fails has not printed its name yet, so outcomes wait for a result or for
   * its end. */
  GArray *outcomes; /* TareGoOutcome */
  gboolean has_package_results;
  TareLines previous;
} Reader;

static char *
copy_stripped (const char *start, const char *end)
{
  return g_strstrip (g_strndup (start, end - start));
}

/* These two start the line that ends a package's output. Copying from a terminal turns tabs into spaces. */
static gboolean
is_success_line (const TareLines *lines)
{
  return tare_lines_has_prefix (lines, "ok  ") && tare_go_is_blank (lines->start[strlen ("ok  ")]);
}

static gboolean
is_failure_line (const TareLines *lines)
{
  return tare_lines_has_prefix (lines, "FAIL\t") || tare_lines_has_prefix (lines, "FAIL    ");
}

static gboolean
recognise (const TareInput *input)
{
  for (TareLines lines = tare_lines_begin (input->text, input->length); tare_lines_next (&lines);)
    if (tare_lines_has_prefix (&lines, "goarch: ") || tare_lines_has_prefix (&lines, "ok  \t")
        || tare_lines_has_prefix (&lines, FAILURE_PREFIX "Benchmark")
        || tare_lines_has_prefix (&lines, SKIP_PREFIX "Benchmark")
        || (tare_lines_has_prefix (&lines, "FAIL\t") && lines.end[-1] == ']') || tare_go_is_result (&lines))
      return TRUE;

  g_autofree char *prefix = tare_go_find_prefix (input->text, input->length);

  return prefix != NULL;
}

static void
clear_outcome (gpointer data)
{
  TareGoOutcome *outcome = data;

  g_free (outcome->name);
  g_free (outcome->message);
}

/* @package is NULL for the configured one. */
static void
flush_outcomes (Reader *reader, const char *package)
{
  for (guint i = 0; i < reader->outcomes->len; i++)
    tare_go_results_add_outcome (reader->results, package,
                                 &g_array_index (reader->outcomes, TareGoOutcome, i));
  g_array_set_size (reader->outcomes, 0);
}

static gboolean
add_measurements (Reader *reader, GError **error)
{
  if (reader->outcomes->len > 0)
    flush_outcomes (reader, NULL);
  reader->is_name_waiting = reader->is_running = FALSE;
  reader->has_package_results = TRUE;
  return tare_go_results_add (reader->results, reader->name->str, reader->measurements)
         || tare_input_fail (reader->input, error, TARE_ERROR_LIMIT, reader->lines.number,
                             _ ("This benchmark reports more units than Tare reads. Report fewer."));
}

static void
give_up_waiting (Reader *reader)
{
  if (reader->is_name_waiting)
    tare_go_results_add_caveat (reader->results, N_ ("A result line of “%s” is malformed and is left out."),
                                reader->name->str);
  reader->is_name_waiting = FALSE;
}

/* Takes @message. */
static void
add_outcome (Reader *reader, const char *name, char *message, gboolean is_skip)
{
  TareGoOutcome outcome = { g_strdup (name), message, is_skip, g_str_equal (name, reader->announced->str) };

  reader->is_name_waiting = reader->is_running = FALSE;
  g_array_append_val (reader->outcomes, outcome);
  if (reader->has_package_results)
    flush_outcomes (reader, NULL);
}

/* What a benchmark logged is indented below the current line, or above it in verbose output. */
static char *
copy_message (const Reader *reader)
{
  TareLines log = reader->lines;
  gboolean is_below =
      tare_lines_next (&log) && (!tare_lines_has_prefix (&log, "--- BENCH: ") || tare_lines_next (&log));

  if (!is_below || !tare_go_is_blank (*log.start))
    log = reader->previous;
  return log.start != NULL && tare_go_is_blank (*log.start) ? copy_stripped (log.start, log.end)
                                                            : g_strdup ("");
}

/* Returns FALSE unless @start reports a benchmark as failed or skipped. */
static gboolean
read_outcome (Reader *reader, const char *start)
{
  gboolean is_skip = strncmp (start, SKIP_PREFIX, strlen (SKIP_PREFIX)) == 0;

  if (!is_skip && strncmp (start, FAILURE_PREFIX, strlen (FAILURE_PREFIX)) != 0)
    return FALSE;
  start += strlen (is_skip ? SKIP_PREFIX : FAILURE_PREFIX);
  if (!tare_go_starts_name (start))
    return FALSE;

  g_autofree char *name = g_strndup (start, tare_go_skip_word (start) - start);
  const char *last = reader->last_failed->str;

  /* A benchmark is reported again as the parent of a sub-benchmark that failed. */
  if (!is_skip && g_str_has_prefix (last, name) && last[strlen (name)] == '/')
    return TRUE;
  if (!is_skip)
    g_string_assign (reader->last_failed, name);
  add_outcome (reader, name, copy_message (reader), is_skip);
  return TRUE;
}

/* Returns FALSE unless @start says that the test binary died. */
static gboolean
read_crash (Reader *reader, const char *start)
{
  static const char *const prefixes[] = { "panic: ", "fatal error: ", "signal: " };
  gboolean is_crash = FALSE;

  for (guint i = 0; i < G_N_ELEMENTS (prefixes); i++)
    is_crash |= strncmp (start, prefixes[i], strlen (prefixes[i])) == 0;
  if (!is_crash)
    return FALSE;

  g_autofree char *message = copy_stripped (start, reader->lines.end);
  g_autofree char *excerpt = tare_excerpt (message);
  const GString *culprit = reader->is_name_waiting ? reader->name : reader->announced;

  if (culprit->len > 0)
    add_outcome (reader, culprit->str, g_steal_pointer (&message), FALSE);
  tare_go_results_add_caveat (reader->results,
                              N_ ("A package stopped early with “%s”, so its later benchmarks are missing."),
                              excerpt);
  return TRUE;
}

/* @package is NULL where the line does not name it. */
static void
end_package (Reader *reader, const char *package)
{
  flush_outcomes (reader, g_strcmp0 (package, "command-line-arguments") != 0 ? package : NULL);
  reader->has_package_results = reader->is_running = FALSE;
  g_string_truncate (reader->announced, 0);
  g_string_truncate (reader->last_failed, 0);
  give_up_waiting (reader);
  tare_go_configuration_interrupt (reader->results->configuration);
  tare_go_results_start_process (reader->results);
}

static void
read_package_failure (Reader *reader)
{
  const char *start = tare_go_skip_blanks (tare_go_skip_word (reader->lines.start));
  g_autofree char *package = g_strndup (start, tare_go_skip_word (start) - start);

  if (reader->lines.end[-1] == ']')
    tare_go_results_add_caveat (
        reader->results, N_ ("The package “%s” could not be built, so its benchmarks are missing."), package);
  end_package (reader, package);
}

/* Returns FALSE unless the line is a "key: value". */
static gboolean
read_configuration (Reader *reader)
{
  const char *start = reader->lines.start, *end = tare_go_skip_word (start);

  if (!g_ascii_islower (*start) || end[-1] != ':' || end[-2] == ':')
    return FALSE;
  for (const char *c = start; c < end; c++)
    if (g_ascii_isupper (*c))
      return FALSE;

  g_autofree char *key = g_strndup (start, end - 1 - start);
  g_autofree char *value = copy_stripped (end, reader->lines.end);
  TareGoPlace place = TARE_GO_IN_BENCHMARK;

  /* Each test binary prints these once. */
  if (g_str_equal (key, "goos") || g_str_equal (key, "pkg"))
    {
      if (reader->has_package_results)
        end_package (reader, NULL);
      reader->is_running = FALSE;
      tare_go_results_start_process (reader->results);
    }
  if (!reader->is_name_waiting && !reader->is_running)
    place = reader->has_package_results ? TARE_GO_AMID_RESULTS : TARE_GO_IN_HEADER;
  if (strlen (key) <= TARE_MAX_NAME_LENGTH && strlen (value) <= TARE_MAX_NAME_LENGTH)
    tare_go_results_configure (reader->results, key, value, place);
  return TRUE;
}

/* What a benchmark prints is no configuration, even where a later line shows it out of context. */
static void
disown_key (Reader *reader, const char *start)
{
  const char *end = tare_go_skip_word (start);
  g_autofree char *key = end > start && end[-1] == ':' ? g_strndup (start, end - 1 - start) : NULL;

  if (key != NULL && g_ascii_islower (*key))
    tare_go_configuration_set (reader->results->configuration, key, "", TARE_GO_IN_BENCHMARK);
}

/* A benchmark that skips after its trial iteration still gets a line, of no iterations. */
static gboolean
is_late_skip (const char *iterations, const TareGoMeasurements *measurements)
{
  return iterations[0] == '0' && tare_go_is_blank (iterations[1])
         && (isnan (measurements->items[0].value) || measurements->items[0].value == 0);
}

/* Verbose output announces a benchmark by its name alone, and prose may start with the word. */
static gboolean
is_unfinished_result (const TareLines *lines, const char *name_end, const char *rest)
{
  if (memchr (name_end, '\t', rest - name_end) != NULL)
    return TRUE;
  return name_end > lines->start + strlen ("Benchmark") && rest < lines->end
         && (g_ascii_isdigit (*rest) || rest - name_end > 1);
}

static gboolean
read_benchmark_line (Reader *reader, GError **error)
{
  const TareLines *lines = &reader->lines;
  const char *name_end = tare_go_skip_word (lines->start);
  gsize length = name_end - lines->start;
  gboolean is_result = tare_go_parse_result (name_end, lines->end, reader->measurements);
  const char *rest = tare_go_skip_blanks (name_end);

  if (name_end == lines->end)
    {
      g_string_append_len (g_string_truncate (reader->announced, 0), lines->start, length);
      reader->is_running = TRUE;
    }
  if (!is_result && !is_unfinished_result (lines, name_end, rest))
    return TRUE;

  give_up_waiting (reader);
  if (reader->name->len != length || memcmp (reader->name->str, lines->start, length) != 0)
    g_string_append_len (g_string_truncate (reader->name, 0), lines->start, length);
  reader->is_name_waiting = TRUE;

  if (is_result && is_late_skip (rest, reader->measurements))
    add_outcome (reader, reader->name->str, copy_message (reader), TRUE);
  else if (is_result)
    return add_measurements (reader, error);
  else if (!read_outcome (reader, rest) && !read_crash (reader, rest))
    {
      disown_key (reader, rest);
      if (!g_ascii_isdigit (*rest) && tare_go_parse_interrupted_result (lines, reader->measurements))
        return add_measurements (reader, error);
    }
  return TRUE;
}

static gboolean
read_unit_line (Reader *reader, GError **error)
{
  const char *start = tare_go_skip_blanks (tare_go_skip_word (reader->lines.start));
  const char *end = tare_go_skip_word (start);
  g_autofree char *unit = g_strndup (start, end - start);

  for (start = tare_go_skip_blanks (end); (end = tare_go_skip_word (start)) > start;
       start = tare_go_skip_blanks (end))
    {
      g_autofree char *key = g_strndup (start, end - start);
      char *sign = strchr (key, '=');

      if (sign == NULL || strlen (unit) > TARE_MAX_NAME_LENGTH)
        break;
      *sign = '\0';
      if (!tare_go_units_describe (reader->results->units, unit, key, sign + 1))
        return tare_input_damaged (
            reader->input, error, reader->lines.number,
            _ ("An earlier Unit line gives “%s” another value of “%s”. Remove one of them."), unit, key);
    }
  return TRUE;
}

static gboolean
read_line (Reader *reader, GError **error)
{
  const TareLines *lines = &reader->lines;
  const char *indented = tare_go_skip_blanks (lines->start);

  if (tare_go_starts_name (lines->start))
    return read_benchmark_line (reader, error);
  if (reader->is_name_waiting && tare_go_parse_interrupted_result (lines, reader->measurements))
    return add_measurements (reader, error);
  if (tare_lines_has_prefix (lines, "Unit ") || tare_lines_has_prefix (lines, "Unit\t"))
    return read_unit_line (reader, error);

  if (indented == lines->end || tare_lines_has_prefix (lines, "=== ") || read_outcome (reader, indented)
      || read_crash (reader, lines->start) || read_configuration (reader))
    return TRUE;

  if (is_failure_line (lines))
    read_package_failure (reader);
  else if (is_success_line (lines))
    end_package (reader, NULL);
  else if (lines->end - lines->start == strlen ("PASS") && tare_lines_has_prefix (lines, "PASS"))
    reader->is_running = FALSE;
  else
    tare_go_configuration_interrupt (reader->results->configuration);
  return TRUE;
}

static gboolean
check_limits (const Reader *reader, GError **error)
{
  return tare_go_results_check (reader->results, reader->input, error)
         && tare_input_check_counts (reader->input, reader->outcomes->len, 0, 0, error);
}

gboolean
tare_go_read_text (TareInput *input, const char *text, gsize length, gint64 date, GError **error)
{
  g_autoptr (TareGoResults) results = tare_go_results_new ();
  TareGoMeasurements measurements;
  g_autoptr (GString) name = g_string_new (NULL);
  g_autoptr (GString) announced = g_string_new (NULL);
  g_autoptr (GString) last_failed = g_string_new (NULL);
  g_autoptr (GArray) outcomes = g_array_new (FALSE, FALSE, sizeof (TareGoOutcome));
  Reader reader = {
    input,
    results,
    tare_lines_begin (text, length),
    &measurements,
    name,
    .announced = announced,
    .last_failed = last_failed,
    .outcomes = outcomes,
  };

  g_array_set_clear_func (outcomes, clear_outcome);
  for (; tare_lines_next (&reader.lines); reader.previous = reader.lines)
    if (!read_line (&reader, error)
        || (reader.lines.number % CHECK_INTERVAL == 0 && !check_limits (&reader, error)))
      return FALSE;
  end_package (&reader, NULL);

  if (results->benchmarks->len == 0)
    return tare_input_fail (
        input, error, TARE_ERROR_NO_RESULTS, 0,
        _ ("This is output of “go test” without benchmark results. Check that the package "
           "builds, and run “go test -run='^$' -bench=. -count=10”."));
  return tare_go_fill_builds (results, input, date, error);
}

static gboolean
read_results (TareInput *input, GError **error)
{
  g_autofree char *prefix = tare_go_find_prefix (input->text, input->length);

  if (prefix == NULL || *prefix == '\0')
    return tare_go_read_text (input, input->text, input->length, 0, error);

  g_autofree char *text = g_strndup (input->text, input->length);

  return tare_go_read_text (input, text, tare_log_strip_prefix (text, input->length, prefix), 0, error);
}

const TareFormat tare_format_go = { "go", N_ ("Go benchmark text"), TARE_SYNTAX_TEXT, recognise,
                                    read_results };
