/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "formats/harnesses/go.h"

#include <glib/gi18n.h>
#include <string.h>

#include "formats/decode/limits.h"
#include "formats/format.h"
#include "formats/harnesses/go-results.h"

#define FAILURE_PREFIX "--- FAIL: "

typedef struct
{
  double value;
  const char *unit;
  gsize unit_length;
} Measurement;

typedef struct
{
  TareInput *input;
  TareGoResults *results;
  TareLines lines;
  GArray *measurements; /* of the current line */
  GString *name;        /* of the last result line */
  GString *unit;
  gboolean is_name_waiting; /* the program's own output came between the name and its numbers */

  /* A package whose first benchmark fails has not printed its name yet, so failures wait for its last line.
   */
  GPtrArray *failures; /* a name, then its message, and so on */
  gboolean has_package_results;
  TareLines previous;
} Reader;

static inline gboolean
is_blank (char c)
{
  return c == ' ' || c == '\t';
}

static inline const char *
skip_blanks (const char *text)
{
  while (is_blank (*text))
    text++;
  return text;
}

static inline const char *
skip_word (const char *text)
{
  while ((guchar) *text > ' ')
    text++;
  return text;
}

static const char *
assign (GString *string, const char *start, gsize length)
{
  return g_string_append_len (g_string_truncate (string, 0), start, length)->str;
}

static char *
copy_stripped (const char *start, const char *end)
{
  return g_strstrip (g_strndup (start, end - start));
}

/* Parses "value unit" pairs that reach @end, the end of a line. */
static gboolean
parse_measurements (const char *text, const char *end, GArray *measurements)
{
  g_array_set_size (measurements, 0);
  for (text = skip_blanks (text); text < end; text = skip_blanks (text))
    {
      Measurement measurement;

      text = tare_number_scan (text, &measurement.value);
      if (text == NULL || !is_blank (*text))
        return FALSE;
      measurement.unit = skip_blanks (text);
      text = skip_word (measurement.unit);
      measurement.unit_length = text - measurement.unit;
      if (measurement.unit_length == strspn (measurement.unit, "0123456789.,"))
        return FALSE;
      g_array_append_val (measurements, measurement);
    }
  return measurements->len > 0;
}

/* Parses what follows the name: the iterations, then the measurements. */
static gboolean
parse_result (const char *text, const char *end, GArray *measurements)
{
  const char *digits = skip_blanks (text);

  text = digits;
  while (g_ascii_isdigit (*text))
    text++;
  return text > digits && is_blank (*text) && parse_measurements (text, end, measurements);
}

/* Parses a result whose start is mixed with the program's output, from the number before "ns/op" on. */
static gboolean
parse_interrupted_result (const TareLines *lines, GArray *measurements)
{
  const char *start = memmem (lines->start, lines->end - lines->start, " ns/op", strlen (" ns/op"));

  if (start == NULL)
    return FALSE;
  while (start > lines->start && !is_blank (start[-1]))
    start--;

  const char *count_end = start;

  while (count_end > lines->start && is_blank (count_end[-1]))
    count_end--;
  return count_end > lines->start && g_ascii_isdigit (count_end[-1])
         && parse_measurements (start, lines->end, measurements);
}

gboolean
tare_go_has_results (const TareInput *input)
{
  g_autoptr (GArray) measurements = g_array_new (FALSE, FALSE, sizeof (Measurement));

  for (TareLines lines = tare_lines_begin (input->text, input->length); tare_lines_next (&lines);)
    if (tare_lines_has_prefix (&lines, "Benchmark")
        && parse_result (skip_word (lines.start), lines.end, measurements))
      return TRUE;
  return FALSE;
}

static gboolean
recognise (const TareInput *input)
{
  for (TareLines lines = tare_lines_begin (input->text, input->length); tare_lines_next (&lines);)
    if (tare_lines_has_prefix (&lines, "goarch: ") || tare_lines_has_prefix (&lines, "ok  \t")
        || tare_lines_has_prefix (&lines, FAILURE_PREFIX "Benchmark")
        || (tare_lines_has_prefix (&lines, "FAIL\t") && lines.end[-1] == ']'))
      return TRUE;
  return tare_go_has_results (input);
}

static gboolean
add_measurements (Reader *reader, GError **error)
{
  reader->is_name_waiting = FALSE;
  reader->has_package_results = TRUE;
  tare_go_results_select (reader->results, reader->name->str);

  for (guint i = 0; i < reader->measurements->len; i++)
    {
      const Measurement *measurement = &g_array_index (reader->measurements, Measurement, i);
      const char *unit = assign (reader->unit, measurement->unit, measurement->unit_length);
      gboolean ends_text = measurement->unit[measurement->unit_length] == '\0';

      /* The file was cut short in the middle of a unit. */
      if (ends_text && tare_go_results_has_longer_unit (reader->results, unit))
        break;
      if (!tare_go_results_add_value (reader->results, unit, measurement->value))
        return tare_input_fail (reader->input, error, TARE_ERROR_LIMIT, reader->lines.number,
                                _ ("This benchmark reports more units than Tare reads. Report fewer."));
    }
  return TRUE;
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
  g_autofree char *name = g_strndup (start, skip_word (start) - start);
  const char *last = reader->failures->len > 0 ? reader->failures->pdata[reader->failures->len - 2] : "";
  TareLines log = reader->lines;

  /* A benchmark is reported again as the parent of a sub-benchmark that failed. */
  if (g_str_has_prefix (last, name) && last[strlen (name)] == '/')
    return;

  if (!tare_lines_next (&log) || !is_blank (*log.start))
    log = reader->previous;
  add_failure (reader, g_steal_pointer (&name),
               log.start != NULL && is_blank (*log.start) ? copy_stripped (log.start, log.end)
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
  const char *start = skip_blanks (skip_word (reader->lines.start));
  g_autofree char *package = g_strndup (start, skip_word (start) - start);

  if (reader->lines.end[-1] == ']')
    tare_go_results_add_caveat (
        reader->results, N_ ("The package “%s” could not be built, so its benchmarks are missing."), package);
  end_package (reader, package);
}

static gboolean
read_benchmark_line (Reader *reader, GError **error)
{
  const TareLines *lines = &reader->lines;
  const char *name_end = skip_word (lines->start);
  gboolean is_result = parse_result (name_end, lines->end, reader->measurements);
  const char *rest = skip_blanks (name_end);

  /* Verbose output announces a benchmark by its name alone, and prose may start with the word. */
  if (!is_result && memchr (name_end, '\t', rest - name_end) == NULL
      && (!g_ascii_isdigit (*rest) || name_end - lines->start == strlen ("Benchmark")))
    return TRUE;

  give_up_waiting (reader);
  assign (reader->name, lines->start, name_end - lines->start);
  reader->is_name_waiting = TRUE;

  if (is_result || (!g_ascii_isdigit (*rest) && parse_interrupted_result (lines, reader->measurements)))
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
  const char *start = skip_blanks (skip_word (reader->lines.start));
  const char *end = skip_word (start);
  g_autofree char *unit = g_strndup (start, end - start);

  for (start = skip_blanks (end); (end = skip_word (start)) > start; start = skip_blanks (end))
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
  const char *start = reader->lines.start, *end = skip_word (start);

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
  const char *indented = skip_blanks (lines->start);

  if (tare_lines_has_prefix (lines, "Benchmark"))
    return read_benchmark_line (reader, error);
  if (reader->is_name_waiting && parse_interrupted_result (lines, reader->measurements))
    return add_measurements (reader, error);
  if (tare_lines_has_prefix (lines, "Unit ") || tare_lines_has_prefix (lines, "Unit\t"))
    return read_unit_line (reader, error);

  if (g_str_has_prefix (indented, FAILURE_PREFIX "Benchmark"))
    read_failure (reader, indented + strlen (FAILURE_PREFIX));
  else if (tare_lines_has_prefix (lines, "panic: ") || tare_lines_has_prefix (lines, "fatal error: "))
    read_panic (reader, lines->start);
  else if (tare_lines_has_prefix (lines, "FAIL\t"))
    read_package_failure (reader);
  else if (tare_lines_has_prefix (lines, "ok  \t"))
    end_package (reader, NULL);
  else if (g_ascii_islower (*lines->start))
    read_configuration (reader);
  return TRUE;
}

gboolean
tare_go_read_text (TareInput *input, const char *text, gsize length, gint64 date, GError **error)
{
  g_autoptr (TareGoResults) results = tare_go_results_new ();
  g_autoptr (GArray) measurements = g_array_new (FALSE, FALSE, sizeof (Measurement));
  g_autoptr (GString) name = g_string_new (NULL);
  g_autoptr (GString) unit = g_string_new (NULL);
  g_autoptr (GPtrArray) failures = g_ptr_array_new_with_free_func (g_free);
  Reader reader = {
    input, results, tare_lines_begin (text, length), measurements, name, unit, .failures = failures
  };

  for (; tare_lines_next (&reader.lines); reader.previous = reader.lines)
    if (!read_line (&reader, error) || !tare_go_results_check (results, input, error)
        || !tare_input_check_counts (input, failures->len / 2, 0, 0, error))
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
  return tare_go_read_text (input, input->text, input->length, 0, error);
}

const TareFormat tare_format_go = { "go", N_ ("Go benchmark text"), TARE_SYNTAX_TEXT, recognise,
                                    read_results };
