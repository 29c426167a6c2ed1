/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "formats/harnesses/go.h"

#include <glib/gi18n.h>
#include <string.h>

#include "formats/decode/limits.h"
#include "formats/decode/log-prefix.h"
#include "formats/format.h"
#include "formats/harnesses/go-results.h"

#define FAILURE_PREFIX "--- FAIL: "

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

  /* A package whose first benchmark fails has not printed its name yet, so failures wait for its end. */
  GPtrArray *failures; /* a name, then its message, and so on */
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
        || (tare_lines_has_prefix (&lines, "FAIL\t") && lines.end[-1] == ']') || tare_go_is_result (&lines))
      return TRUE;

  g_autofree char *prefix = tare_go_find_prefix (input->text, input->length);

  return prefix != NULL;
}

static gboolean
add_measurements (Reader *reader, GError **error)
{
  reader->is_name_waiting = FALSE;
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

static void
add_failure (Reader *reader, char *name, char *message)
{
  reader->is_name_waiting = FALSE;
  g_ptr_array_add (reader->failures, name);
  g_ptr_array_add (reader->failures, message);
}

/* Its message is indented below it, or above it in verbose output. */
static void
read_failure (Reader *reader, const char *start)
{
  g_autofree char *name = g_strndup (start, tare_go_skip_word (start) - start);
  const char *last = reader->failures->len > 0 ? reader->failures->pdata[reader->failures->len - 2] : "";
  TareLines log = reader->lines;

  /* A benchmark is reported again as the parent of a sub-benchmark that failed. */
  if (g_str_has_prefix (last, name) && last[strlen (name)] == '/')
    return;

  if (!tare_lines_next (&log) || !tare_go_is_blank (*log.start))
    log = reader->previous;
  add_failure (reader, g_steal_pointer (&name),
               log.start != NULL && tare_go_is_blank (*log.start) ? copy_stripped (log.start, log.end)
                                                                  : g_strdup (""));
}

static void
read_panic (Reader *reader, const char *start)
{
  g_autofree char *message = copy_stripped (start, reader->lines.end);
  g_autofree char *excerpt = tare_excerpt (message);

  if (reader->is_name_waiting)
    add_failure (reader, g_strdup (reader->name->str), g_steal_pointer (&message));
  tare_go_results_add_caveat (reader->results,
                              N_ ("A package stopped early with “%s”, so its later benchmarks are missing."),
                              excerpt);
}

/* @package is NULL where the line does not name it. */
static void
end_package (Reader *reader, const char *package)
{
  if (reader->has_package_results || g_strcmp0 (package, "command-line-arguments") == 0)
    package = NULL;
  for (guint i = 0; i < reader->failures->len; i += 2)
    tare_go_results_add_failure (reader->results, package, reader->failures->pdata[i],
                                 reader->failures->pdata[i + 1]);
  g_ptr_array_set_size (reader->failures, 0);
  reader->has_package_results = FALSE;
  give_up_waiting (reader);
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

  if (!is_result && !is_unfinished_result (lines, name_end, rest))
    return TRUE;

  give_up_waiting (reader);
  if (reader->name->len != length || memcmp (reader->name->str, lines->start, length) != 0)
    g_string_append_len (g_string_truncate (reader->name, 0), lines->start, length);
  reader->is_name_waiting = TRUE;

  if (is_result
      || (!g_ascii_isdigit (*rest) && tare_go_parse_interrupted_result (lines, reader->measurements)))
    return add_measurements (reader, error);
  if (g_str_has_prefix (rest, FAILURE_PREFIX "Benchmark"))
    read_failure (reader, rest + strlen (FAILURE_PREFIX));
  else if (g_str_has_prefix (rest, "--- SKIP: "))
    reader->is_name_waiting = FALSE;
  else if (g_str_has_prefix (rest, "panic: "))
    read_panic (reader, rest);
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
      if (!tare_go_results_describe_unit (reader->results, unit, key, sign + 1))
        return tare_input_damaged (
            reader->input, error, reader->lines.number,
            _ ("An earlier Unit line gives “%s” another value of “%s”. Remove one of them."), unit, key);
    }
  return TRUE;
}

static void
read_configuration (Reader *reader)
{
  const char *start = reader->lines.start, *end = tare_go_skip_word (start);

  if (end[-1] != ':' || end[-2] == ':')
    return;
  for (const char *c = start; c < end; c++)
    if (g_ascii_isupper (*c))
      return;

  g_autofree char *key = g_strndup (start, end - 1 - start);
  g_autofree char *value = copy_stripped (end, reader->lines.end);

  /* Each test binary prints these once. */
  if (g_str_equal (key, "goos") || g_str_equal (key, "pkg"))
    {
      if (reader->has_package_results)
        end_package (reader, NULL);
      tare_go_results_start_process (reader->results);
    }
  if (strlen (value) <= TARE_MAX_NAME_LENGTH)
    tare_go_results_configure (reader->results, key, value);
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

  if (g_str_has_prefix (indented, FAILURE_PREFIX "Benchmark"))
    read_failure (reader, indented + strlen (FAILURE_PREFIX));
  else if (tare_lines_has_prefix (lines, "panic: ") || tare_lines_has_prefix (lines, "fatal error: "))
    read_panic (reader, lines->start);
  else if (is_failure_line (lines))
    read_package_failure (reader);
  else if (is_success_line (lines))
    end_package (reader, NULL);
  else if (g_ascii_islower (*lines->start))
    read_configuration (reader);
  return TRUE;
}

static gboolean
check_limits (const Reader *reader, GError **error)
{
  return tare_go_results_check (reader->results, reader->input, error)
         && tare_input_check_counts (reader->input, reader->failures->len / 2, 0, 0, error);
}

gboolean
tare_go_read_text (TareInput *input, const char *text, gsize length, gint64 date, GError **error)
{
  g_autoptr (TareGoResults) results = tare_go_results_new ();
  TareGoMeasurements measurements;
  g_autoptr (GString) name = g_string_new (NULL);
  g_autoptr (GPtrArray) failures = g_ptr_array_new_with_free_func (g_free);
  Reader reader = {
    input, results, tare_lines_begin (text, length), &measurements, name, .failures = failures
  };

  for (; tare_lines_next (&reader.lines); reader.previous = reader.lines)
    if (!read_line (&reader, error)
        || (reader.lines.number % CHECK_INTERVAL == 0 && !check_limits (&reader, error)))
      return FALSE;
  end_package (&reader, NULL);

  if (!tare_go_results_finish (results, input, date))
    return tare_input_fail (
        input, error, TARE_ERROR_NO_RESULTS, 0,
        _ ("This is output of “go test” without benchmark results. Check that the package "
           "builds, and run “go test -run='^$' -bench=. -count=10”."));
  return TRUE;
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
