/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "report/json-writer.h"

#include <math.h>

#include "base/decimal.h"
#include "base/terminal.h"

static void
start_line (TareJsonWriter *writer)
{
  g_string_append_c (writer->out, '\n');
  for (guint i = 0; i < 2 * writer->depth; i++)
    g_string_append_c (writer->out, ' ');
}

static void
start_member (TareJsonWriter *writer, const char *key)
{
  if (writer->has_member)
    g_string_append_c (writer->out, ',');
  if (writer->inline_depth == 0 && writer->depth > 0)
    start_line (writer);
  else if (writer->has_member)
    g_string_append_c (writer->out, ' ');
  writer->has_member = TRUE;

  if (key == NULL)
    return;
  g_string_append_c (writer->out, '"');
  g_string_append (writer->out, key);
  g_string_append_c (writer->out, '"');
  g_string_append_c (writer->out, ':');
  g_string_append_c (writer->out, ' ');
}

static void
append_escape (GString *out, gunichar c)
{
  if (c == '"' || c == '\\')
    g_string_append_printf (out, "\\%c", c);
  else if (c == '\n')
    g_string_append (out, "\\n");
  else
    g_string_append_printf (out, "\\u%04x", c);
}

/* Escapes more than JSON demands, since a report may be printed on a terminal. */
static void
append_quoted (GString *out, const char *text)
{
  g_autofree char *mended = g_utf8_validate (text, -1, NULL) ? NULL : g_utf8_make_valid (text, -1);
  const char *start = mended != NULL ? mended : text;
  const char *p = start;

  g_string_append_c (out, '"');
  for (; *p != '\0'; p = g_utf8_next_char (p))
    {
      if (g_ascii_isprint (*p) ? *p != '"' && *p != '\\' : !tare_terminal_is_unsafe (g_utf8_get_char (p)))
        continue;
      g_string_append_len (out, start, p - start);
      append_escape (out, g_utf8_get_char (p));
      start = g_utf8_next_char (p);
    }
  g_string_append_len (out, start, p - start);
  g_string_append_c (out, '"');
}

void
tare_json_write_open (TareJsonWriter *writer, const char *key, char bracket, TareJsonLayout layout)
{
  start_member (writer, key);
  g_string_append_c (writer->out, bracket);
  writer->depth++;
  writer->has_member = FALSE;
  if (layout == TARE_JSON_INLINE && writer->inline_depth == 0)
    writer->inline_depth = writer->depth;
}

void
tare_json_write_close (TareJsonWriter *writer, char bracket)
{
  writer->depth--;
  if (writer->inline_depth == 0 && writer->has_member)
    start_line (writer);
  if (writer->inline_depth > writer->depth)
    writer->inline_depth = 0;
  g_string_append_c (writer->out, bracket);
  writer->has_member = TRUE;
}

void
tare_json_write_null (TareJsonWriter *writer, const char *key)
{
  start_member (writer, key);
  g_string_append (writer->out, "null");
}

void
tare_json_write_string (TareJsonWriter *writer, const char *key, const char *value)
{
  start_member (writer, key);
  if (value != NULL)
    append_quoted (writer->out, value);
  else
    g_string_append (writer->out, "null");
}

void
tare_json_write_number (TareJsonWriter *writer, const char *key, double value)
{
  start_member (writer, key);
  if (isfinite (value))
    tare_decimal_append (writer->out, value);
  else
    g_string_append (writer->out, "null");
}

void
tare_json_write_boolean (TareJsonWriter *writer, const char *key, gboolean value)
{
  start_member (writer, key);
  g_string_append (writer->out, value ? "true" : "false");
}

void
tare_json_write_pair (TareJsonWriter *writer, const char *key, const char *value)
{
  start_member (writer, NULL);
  append_quoted (writer->out, key);
  g_string_append (writer->out, ": ");
  append_quoted (writer->out, value);
}
