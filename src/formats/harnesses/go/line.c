/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "formats/harnesses/go/line.h"

#include <string.h>

#include "formats/decode/number.h"

#define NAME_START "Benchmark"
#define TIME_UNIT " ns/op"

gboolean
tare_go_starts_name (const char *text)
{
  return strncmp (text, NAME_START, strlen (NAME_START)) == 0 && !g_ascii_islower (text[strlen (NAME_START)]);
}

static gboolean
is_figure (const char *start, const char *end)
{
  while (start < end && (g_ascii_isdigit (*start) || *start == '.' || *start == ','))
    start++;
  return start == end;
}

static gboolean
parse_measurements (const char *text, const char *end, TareGoMeasurements *measurements)
{
  measurements->count = 0;
  for (text = tare_go_skip_blanks (text); text < end; text = tare_go_skip_blanks (text))
    {
      TareGoMeasurement *measurement = &measurements->items[MIN (measurements->count, TARE_GO_MAX_UNITS - 1)];

      text = tare_number_scan (text, &measurement->value);
      if (text == NULL || !tare_go_is_blank (*text))
        return FALSE;
      measurement->unit = tare_go_skip_blanks (text);
      text = tare_go_skip_word (measurement->unit);
      measurement->unit_length = text - measurement->unit;
      if (is_figure (measurement->unit, text))
        return FALSE;
      measurements->count++;
    }
  return measurements->count > 0;
}

gboolean
tare_go_parse_result (const char *text, const char *end, TareGoMeasurements *measurements)
{
  const char *iterations = tare_go_skip_blanks (text);

  text = iterations;
  while (g_ascii_isdigit (*text))
    text++;
  return text > iterations && tare_go_is_blank (*text) && parse_measurements (text, end, measurements);
}

static const char *
find_in_line (const TareLines *lines, const char *needle)
{
  return memmem (lines->start, lines->end - lines->start, needle, strlen (needle));
}

gboolean
tare_go_parse_interrupted_result (const TareLines *lines, TareGoMeasurements *measurements)
{
  const char *start = find_in_line (lines, TIME_UNIT);

  if (start == NULL)
    return FALSE;
  while (start > lines->start && !tare_go_is_blank (start[-1]))
    start--;

  const char *count_end = start;

  while (count_end > lines->start && tare_go_is_blank (count_end[-1]))
    count_end--;
  return count_end > lines->start && g_ascii_isdigit (count_end[-1])
         && parse_measurements (start, lines->end, measurements);
}

static gboolean
is_result_from (const char *start, const char *end)
{
  TareGoMeasurements measurements;

  return tare_go_starts_name (start) && tare_go_parse_result (tare_go_skip_word (start), end, &measurements);
}

gboolean
tare_go_is_result (const TareLines *lines)
{
  return is_result_from (lines->start, lines->end);
}

char *
tare_go_find_prefix (const char *text, gsize length)
{
  for (TareLines lines = tare_lines_begin (text, length); tare_lines_next (&lines);)
    if (tare_go_is_result (&lines))
      return g_strdup ("");
  if (strstr (text, TIME_UNIT) == NULL)
    return NULL;

  for (TareLines lines = tare_lines_begin (text, length); tare_lines_next (&lines);)
    {
      const char *name = find_in_line (&lines, NAME_START);

      if (name != NULL && name > lines.start && tare_go_is_blank (name[-1])
          && is_result_from (name, lines.end) && find_in_line (&lines, TIME_UNIT) != NULL)
        return g_strndup (lines.start, name - lines.start);
    }
  return NULL;
}
