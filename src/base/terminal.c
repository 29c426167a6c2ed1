/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "base/terminal.h"

#include <string.h>

#define ELLIPSIS "…"

gboolean
tare_terminal_is_unsafe (gunichar c)
{
  gboolean separates_or_reorders = (c >= 0x2028 && c <= 0x202e) || (c >= 0x2066 && c <= 0x2069);

  return c < 0x20 || (c >= 0x7f && c < 0xa0) || separates_or_reorders;
}

static void
append_spelled_out (GString *out, gunichar c)
{
  if (c == '\n')
    g_string_append (out, "\\n");
  else if (c == '\r')
    g_string_append (out, "\\r");
  else if (c == '\t')
    g_string_append (out, "\\t");
  else if (c <= 0xff)
    g_string_append_printf (out, "\\x%02x", c);
  else
    g_string_append_printf (out, "\\u%04x", c);
}

void
tare_terminal_append_escaped (GString *out, const char *text, const char *allowed)
{
  g_autofree char *mended = g_utf8_validate (text, -1, NULL) ? NULL : g_utf8_make_valid (text, -1);
  const char *start = mended != NULL ? mended : text;

  for (const char *p = start; *p != '\0'; p = g_utf8_next_char (p))
    {
      gunichar c = (guchar) *p < 0x80 ? (gunichar) *p : g_utf8_get_char (p);

      if (!tare_terminal_is_unsafe (c) || strchr (allowed, *p) != NULL)
        continue;
      g_string_append_len (out, start, p - start);
      append_spelled_out (out, c);
      start = g_utf8_next_char (p);
    }
  g_string_append (out, start);
}

char *
tare_terminal_escape (const char *text)
{
  GString *out = g_string_sized_new (strlen (text));

  tare_terminal_append_escaped (out, text, "");
  return g_string_free (out, FALSE);
}

static guint
measure_character (const char *p)
{
  if ((guchar) *p < 0x80)
    return 1;

  gunichar c = g_utf8_get_char (p);

  if (g_unichar_iszerowidth (c))
    return 0;
  return g_unichar_iswide (c) ? 2 : 1;
}

guint
tare_terminal_measure (const char *text)
{
  guint width = 0;

  for (const char *p = text; *p != '\0'; p = g_utf8_next_char (p))
    width += measure_character (p);
  return width;
}

/* Returns the end of the longest start of @text that fits @width. */
static const char *
skip_columns (const char *text, guint width)
{
  guint used = 0;

  while (*text != '\0' && (used += measure_character (text)) <= width)
    text = g_utf8_next_char (text);
  return text;
}

char *
tare_terminal_shorten (const char *text, guint width)
{
  guint excess = tare_terminal_measure (text);

  if (excess <= width)
    return g_strdup (text);

  /* Long names tend to differ at their ends, so the end gets two thirds. */
  guint room = MAX (width, 1) - 1;
  guint tail_width = room - room / 3;
  const char *tail = text;

  for (; *tail != '\0' && (excess > tail_width || measure_character (tail) == 0);
       tail = g_utf8_next_char (tail))
    excess -= measure_character (tail);
  return g_strdup_printf ("%.*s" ELLIPSIS "%s", (int) (skip_columns (text, room / 3) - text), text, tail);
}

static void
append_spaces (GString *out, guint count)
{
  g_string_set_size (out, out->len + count);
  memset (out->str + out->len - count, ' ', count);
}

void
tare_terminal_append_padded (GString *out, const char *text, guint width, gboolean align_right)
{
  guint used = tare_terminal_measure (text);
  guint padding = width > used ? width - used : 0;

  append_spaces (out, align_right ? padding : 0);
  g_string_append (out, text);
  append_spaces (out, align_right ? 0 : padding);
}

/* Returns where the first line of @text ends, which is never at its start: between the parts of a list if
 * that leaves the line half full, else at a space if there is one. */
static const char *
find_line_end (const char *text, guint width)
{
  const char *limit = skip_columns (text, MAX (width, 2));

  if (*limit == '\0')
    return limit;

  const char *part_end = g_strrstr_len (text, limit - text + 1, TARE_PART_SEPARATOR);
  const char *space = memrchr (text, ' ', limit - text + 1);

  if (part_end != NULL && part_end - text > (limit - text) / 2)
    return part_end + strlen (TARE_PART_SEPARATOR) - 1;

  /* A count stays with its noun. */
  const char *word = space != NULL ? memrchr (text, ' ', space - text) : NULL;

  if (word != NULL && word + 1 + strspn (word + 1, G_CSET_DIGITS) == space)
    space = word;
  while (space != NULL && space > text && space[-1] == ' ')
    space--;
  return space != NULL && space > text ? space : limit;
}

void
tare_terminal_append_wrapped (GString *out, const char *prefix, const char *text, guint width)
{
  guint indent = tare_terminal_measure (prefix);

  g_string_append (out, prefix);
  while (TRUE)
    {
      const char *end = width > 0 ? find_line_end (text, width - MIN (indent, width)) : strchr (text, '\0');

      g_string_append_len (out, text, end - text);
      g_string_append_c (out, '\n');
      text = end + strspn (end, " ");
      if (*text == '\0')
        return;
      append_spaces (out, indent);
    }
}
