/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "formats/decode/problem.h"

#include <string.h>

#define EXCERPT_LENGTH 60
#define MAX_LIST_LENGTH 600

gboolean
tare_fail_at (GError **error, TareError code, const char *file, guint line, const char *format, ...)
{
  g_autoptr (GString) message = g_string_new (file);
  va_list arguments;

  if (line > 0)
    g_string_append_printf (message, ":%u", line);
  g_string_append (message, ": ");
  va_start (arguments, format);
  g_string_append_vprintf (message, format, arguments);
  va_end (arguments);

  g_autofree char *valid = g_utf8_make_valid (message->str, -1);

  for (char *p = valid; *p != '\0'; p = g_utf8_next_char (p))
    if (g_unichar_iscntrl (g_utf8_get_char (p)))
      memset (p, ' ', g_utf8_next_char (p) - p);
  g_set_error_literal (error, TARE_ERROR, code, valid);
  return FALSE;
}

char *
tare_excerpt (const char *text)
{
  const char *end = text;

  for (int i = 0; i < EXCERPT_LENGTH && *end != '\0' && *end != '\n'; i++)
    end = g_utf8_next_char (end);
  return g_strdup_printf ("%.*s%s", (int) (end - text), text, *end != '\0' && *end != '\n' ? "…" : "");
}

void
tare_excerpt_list_add (GString *list, const char *text)
{
  if (g_str_has_suffix (list->str, "…"))
    return;

  g_autofree char *excerpt = tare_excerpt (text);
  g_autofree char *quoted = g_strdup_printf ("“%s”", excerpt);

  if (strstr (list->str, quoted) == NULL)
    g_string_append_printf (list, "%s%s", list->len > 0 ? ", " : "",
                            list->len < MAX_LIST_LENGTH ? quoted : "…");
}
