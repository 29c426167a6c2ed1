/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "formats/decode/log-prefix.h"

#include <string.h>

#include "formats/decode/text.h"

#define MAX_PREFIX_LENGTH 500

#define STAMP "\\d{4}-\\d\\d-\\d\\dT\\d\\d:\\d\\d:\\d\\d\\.\\d+Z"
#define JENKINS "\\[" STAMP "\\] "
#define GITLAB STAMP " [[:xdigit:]]{2}[OE][+ ]"

/* "gh run view --log" starts with the job and the step, and keeps each step's byte order mark. */
#define GITHUB "(?:[^\t]*\t[^\t]*\t(?:\xef\xbb\xbf)?)?" STAMP " "

static GRegex *
compile (const char *pattern)
{
  return g_regex_new (pattern, G_REGEX_RAW | G_REGEX_ANCHORED, 0, NULL);
}

static gsize
measure_prefix (const GRegex *prefix, const char *line)
{
  g_autoptr (GMatchInfo) match = NULL;
  gsize length = strnlen (line, MAX_PREFIX_LENGTH);
  const char *line_break = memchr (line, '\n', length);
  int end = 0;

  if (g_regex_match_full (prefix, line, line_break != NULL ? line_break - line : (gssize) length, 0, 0,
                          &match, NULL))
    g_match_info_fetch_pos (match, 0, NULL, &end);
  return end;
}

static gsize
strip (char *text, gsize length, const GRegex *prefix)
{
  char *out = text;

  for (TareLines lines = tare_lines_begin (text, length); tare_lines_next (&lines);)
    {
      const char *rest = lines.start + measure_prefix (prefix, lines.start);
      gsize n_kept = lines.end - rest + (*lines.end == '\n');

      memmove (out, rest, n_kept);
      out += n_kept;
    }
  *out = '\0';
  return out - text;
}

gsize
tare_log_strip_timestamps (char *text, gsize length)
{
  /* Jenkins starts with a few plain lines. Elsewhere the first line decides, since a table may have a column
   * of timestamps below its header. */
  const char *middle = memchr (text + length / 2, '\n', length - length / 2);
  const char *probe = middle != NULL && g_str_has_prefix (middle, "\n[2") ? middle + 1 : text;

  if (g_strstr_len (probe, MAX_PREFIX_LENGTH, "Z ") == NULL
      && g_strstr_len (probe, MAX_PREFIX_LENGTH, "Z] ") == NULL)
    return length;

  g_autoptr (GRegex) timestamp = compile (JENKINS "|" GITLAB "|" GITHUB);

  return measure_prefix (timestamp, probe) > 0 ? strip (text, length, timestamp) : length;
}

gsize
tare_log_strip_prefix (char *text, gsize length, const char *example)
{
  if (strlen (example) > MAX_PREFIX_LENGTH)
    return length;

  g_autofree char *literal = g_regex_escape_string (example, -1);
  g_auto (GStrv) between_numbers = g_regex_split_simple ("[0-9]+", literal, G_REGEX_RAW, 0);
  g_autofree char *pattern = g_strjoinv ("[0-9]+", between_numbers);
  g_autoptr (GRegex) prefix = compile (pattern);

  return prefix != NULL ? strip (text, length, prefix) : length;
}
