/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "fleet/log.h"

#include <string.h>
#include <time.h>
#include <unistd.h>

#include "base/output-file.h"
#include "base/terminal.h"

#define MAX_TEXT_LENGTH 400 /* bytes */

static void
append_text (GString *line, const char *text)
{
  g_autofree char *start = g_strndup (text, MAX_TEXT_LENGTH);
  g_autoptr (GString) quoted = g_string_new (start);
  gboolean is_word = *text != '\0';

  for (const char *p = start; *p != '\0'; p++)
    is_word = is_word && (g_ascii_isalnum (*p) || strchr (".:/-_", *p) != NULL);
  g_string_replace (quoted, "\\", "\\\\", 0);
  g_string_replace (quoted, "\"", "\\\"", 0);
  if (text[strlen (start)] != '\0')
    g_string_append (quoted, "…");

  g_string_append (line, is_word ? "" : "\"");
  tare_terminal_append_escaped (line, quoted->str, "");
  g_string_append (line, is_word ? "" : "\"");
}

void
tare_log (const char *event, ...)
{
  time_t now = time (NULL);
  char stamp[sizeof "2000-01-01T00:00:00Z "];
  va_list pairs;

  strftime (stamp, sizeof stamp, "%FT%TZ ", gmtime_r (&now, &(struct tm){ 0 }));

  g_autoptr (GString) line = g_string_append (g_string_new (stamp), event);

  va_start (pairs, event);
  for (const char *key; (key = va_arg (pairs, const char *)) != NULL;)
    {
      const char *text = va_arg (pairs, const char *);

      if (text == NULL)
        continue;
      g_string_append_c (g_string_append (g_string_append_c (line, ' '), key), '=');
      append_text (line, text);
    }
  va_end (pairs);
  g_string_append_c (line, '\n');
  tare_output_descriptor_write (STDERR_FILENO, line->str, line->len);
}
