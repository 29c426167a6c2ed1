/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "formats/decode/profile-format.h"

#include <glib/gi18n.h>
#include <string.h>

#include "formats/decode/problem.h"
#include "formats/decode/protobuf.h"
#include "formats/decode/text.h"

#define HEAD_LINES 200
#define HEAD_FIELDS 200
#define JSON_HEAD_SIZE 4096
#define LAST_PPROF_FIELD 16
#define PPROF_STRINGS 6

const char *
tare_profile_format_to_id (TareProfileFormat format)
{
  static const char *const ids[] = { NULL, "folded", "perf", "pprof", "callgrind", "v8", "speedscope" };

  return ids[format];
}

/* Writers order the fields as they like, but nearly every inner message starts with its own first field,
 * whose tag is a backspace. */
gboolean
tare_profile_is_pprof (const char *data, gsize length)
{
  TareWire wire = { (const guint8 *) data, (const guint8 *) data + length };
  TareWireField field;

  for (int i = 0; i < HEAD_FIELDS && tare_wire_read_field (&wire, &field); i++)
    {
      if (field.number > LAST_PPROF_FIELD || (field.number <= PPROF_STRINGS && !field.has_content))
        return FALSE;
      if (i > 0 && field.number < PPROF_STRINGS && field.content.next != field.content.end
          && *field.content.next == '\b')
        return TRUE;
    }
  return FALSE;
}

const char *
tare_profile_find_perf_time (const char *line, const char *end)
{
  for (const char *p = line; (p = memchr (p, ' ', end - p)) != NULL;)
    {
      const char *time = ++p;

      p += strspn (p, G_CSET_DIGITS);
      if (p > time && *p == '.' && g_ascii_isdigit (p[1]))
        {
          p += 1 + strspn (p + 1, G_CSET_DIGITS);
          if (p[0] == ':' && p[1] == ' ')
            return time;
        }
    }
  return NULL;
}

/* The time is followed by a period, if any, and an event's name. A log's line would go on with words. */
static gboolean
is_perf_sample (const TareLines *line)
{
  const char *time = tare_profile_find_perf_time (line->start, line->end);

  if (time == NULL)
    return FALSE;

  const char *event = strchr (time, ':') + 1;

  event += strspn (event, " " G_CSET_DIGITS);

  const char *end = event + strcspn (event, " \n");
  const char *address = end + strspn (end, " \t\n");

  return end > event && end[-1] == ':' && g_ascii_isxdigit (*address)
         && address[strspn (address, G_CSET_DIGITS "abcdef")] == ' ';
}

static gboolean
is_folded_stack (const TareLines *line)
{
  const char *space = memrchr (line->start, ' ', line->end - line->start);

  if (space == NULL || space + 1 == line->end
      || space + 1 + strspn (space + 1, G_CSET_DIGITS ".") != line->end)
    return FALSE;
  for (const char *p = space; p > line->start && p[-1] != ';'; p--)
    if (g_ascii_isalpha (p[-1]))
      return TRUE;
  return FALSE;
}

/* The address alone could be part of a benchmark's name. */
static gboolean
names_speedscope_schema (const char *text)
{
  return strstr (text, "\"$schema\"") != NULL && strstr (text, "speedscope.app/file-format-schema") != NULL;
}

static TareProfileFormat
recognise_json (const char *text, gsize length)
{
  g_autofree char *head = g_strndup (text, JSON_HEAD_SIZE);
  const char *tail = text + length - MIN (length, JSON_HEAD_SIZE);

  if (strstr (head, "\"nodes\"") != NULL && strstr (head, "\"callFrame\"") != NULL
      && strstr (head, "\"traceEvents\"") == NULL)
    return TARE_PROFILE_V8;
  return names_speedscope_schema (head) || names_speedscope_schema (tail) ? TARE_PROFILE_SPEEDSCOPE
                                                                          : TARE_PROFILE_NONE;
}

TareProfileFormat
tare_profile_recognise_text (const char *text, gsize length)
{
  gboolean is_first = TRUE, is_folded = TRUE, has_caller = FALSE, has_events = FALSE;

  if (text[strspn (text, " \t\n")] == '{')
    return recognise_json (text, length);
  if (g_str_has_prefix (text, "# callgrind format"))
    return TARE_PROFILE_CALLGRIND;
  for (TareLines lines = tare_lines_begin (text, length);
       tare_lines_next (&lines) && lines.number <= HEAD_LINES;)
    {
      if (lines.start == lines.end || *lines.start == '#')
        continue;
      if (is_first && is_perf_sample (&lines))
        return TARE_PROFILE_PERF;
      if (has_events && tare_lines_has_prefix (&lines, "fn="))
        return TARE_PROFILE_CALLGRIND;
      is_first = FALSE;
      has_events = has_events || tare_lines_has_prefix (&lines, "events:");
      is_folded = is_folded && is_folded_stack (&lines);
      has_caller = has_caller || memchr (lines.start, ';', lines.end - lines.start) != NULL;
    }
  return is_folded && has_caller ? TARE_PROFILE_FOLDED : TARE_PROFILE_NONE;
}

gboolean
tare_profile_refuse_as_results (const char *file, GError **error)
{
  return tare_fail_at (
      error, TARE_ERROR_NO_RESULTS, file, 0,
      _ ("This is a profile, not a benchmark result. Use “tare explain BEFORE AFTER”, or Find the "
         "Cause in the window, to find the function that got slower."));
}
