/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "formats/decode/text.h"

#include <string.h>

/* Normalising takes quadratic time on a long run of accents. */
#define MAX_COMPOSED_LENGTH 512

TareLines
tare_lines_begin (const char *text, gsize length)
{
  return (TareLines){ .next = text, .limit = text + length };
}

gboolean
tare_lines_next (TareLines *lines)
{
  if (lines->next >= lines->limit)
    return FALSE;

  const char *newline = memchr (lines->next, '\n', lines->limit - lines->next);

  lines->start = lines->next;
  lines->end = newline != NULL ? newline : lines->limit;
  lines->next = newline != NULL ? newline + 1 : lines->limit;
  lines->number++;
  return TRUE;
}

gboolean
tare_lines_has_prefix (const TareLines *lines, const char *prefix)
{
  gsize length = strlen (prefix);

  return (gsize) (lines->end - lines->start) >= length && memcmp (lines->start, prefix, length) == 0;
}

static const char *
skip_word_breaks (const char *text)
{
  while (*text == ' ' || *text == '_' || *text == '-' || *text == '(' || *text == ')')
    text++;
  return text;
}

gboolean
tare_text_is_same_word (const char *a, const char *b)
{
  for (;; a++, b++)
    {
      a = skip_word_breaks (a);
      b = skip_word_breaks (b);
      if (*a != *b && g_ascii_tolower (*a) != g_ascii_tolower (*b))
        return FALSE;
      if (*a == '\0')
        return TRUE;
    }
}

gboolean
tare_text_is_one_of (const char *text, const char *const *words)
{
  text = skip_word_breaks (text);
  /* Every cell of a table is asked, so most words are ruled out by their first letter, in either case. */
  for (; *words != NULL; words++)
    if ((*text | 0x20) == (*skip_word_breaks (*words) | 0x20) && tare_text_is_same_word (text, *words))
      return TRUE;
  return FALSE;
}

gint64
tare_text_parse_date (const char *text)
{
  if (text == NULL)
    return 0;

  g_autoptr (GTimeZone) utc = g_time_zone_new_utc ();
  g_autoptr (GDateTime) date = g_date_time_new_from_iso8601 (text, utc);

  return date != NULL ? MAX (g_date_time_to_unix (date), 0) : 0;
}

char *
tare_text_compose (const char *name)
{
  char *composed = NULL;

  if (!g_str_is_ascii (name) && strlen (name) <= MAX_COMPOSED_LENGTH)
    composed = g_utf8_normalize (name, -1, G_NORMALIZE_NFC);
  return composed != NULL ? composed : g_strdup (name);
}

void
tare_text_append_letters (GString *letters, const char *text)
{
  gsize length = letters->len;
  char *room = g_string_set_size (letters, length + strlen (text))->str;

  /* Without a branch, since this can pass over a megabyte. */
  for (; *text != '\0'; text++)
    {
      room[length] = (char) (*text | 0x20);
      length += (guchar) ((*text | 0x20) - 'a') < 26;
    }
  g_string_truncate (letters, length);
}
