/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "wording/phrases.h"

#include <string.h>

#include "wording/numbers.h"

/* A stack trace belongs in the harness's own output. */
#define LONGEST_MESSAGE 200

TarePhrases *
tare_phrases_new (void)
{
  return g_ptr_array_new_with_free_func (g_free);
}

const char *
tare_phrases_keep (TarePhrases *phrases, char *text)
{
  g_ptr_array_add (phrases, text);
  return text;
}

const char *
tare_phrases_value (TarePhrases *phrases, double value, const char *unit)
{
  return tare_phrases_keep (phrases, tare_format_value (value, unit));
}

const char *
tare_phrases_share (TarePhrases *phrases, double fraction)
{
  return tare_phrases_keep (phrases, tare_format_share (fraction));
}

const char *
tare_phrases_change (TarePhrases *phrases, double fraction)
{
  return tare_phrases_keep (phrases, tare_format_change (fraction));
}

const char *
tare_phrases_message (TarePhrases *phrases, const char *message)
{
  const char *start = message + strspn (message, " \t\r\n");
  gsize length = strcspn (start, "\r\n");
  g_autofree char *line = g_utf8_make_valid (start, (gssize) length);

  if (g_utf8_strlen (line, -1) > LONGEST_MESSAGE)
    *g_utf8_offset_to_pointer (line, LONGEST_MESSAGE) = '\0';
  return tare_phrases_keep (phrases, g_strconcat (line, strlen (line) < length ? "…" : "", NULL));
}
