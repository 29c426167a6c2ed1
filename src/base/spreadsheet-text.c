/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "base/spreadsheet-text.h"

#include <string.h>

#include "base/terminal.h"

#define NO_BREAK_SPACE 0xa0
#define BYTE_ORDER_MARK 0xfeff

gboolean
tare_spreadsheet_is_formula (const char *text)
{
  char first = text[strspn (text, " \n")];

  return first != '\0' && strchr ("=+-@\t\r", first) != NULL;
}

static gboolean
needs_escape (const char *text, const char *p)
{
  gunichar c = g_utf8_get_char (p);

  if (c == ' ' || c == '\t')
    return p == text || p[1] == '\0';
  return (c != '\n' && tare_terminal_is_unsafe (c)) || c == NO_BREAK_SPACE || c == BYTE_ORDER_MARK;
}

void
tare_spreadsheet_append_protected (GString *cell, const char *text)
{
  g_autofree char *valid = g_utf8_make_valid (text, -1);
  gboolean is_marked = *valid == '\'' || tare_spreadsheet_is_formula (valid);

  for (const char *p = valid; *p != '\0' && !is_marked; p = g_utf8_next_char (p))
    is_marked = needs_escape (valid, p);
  g_string_append (cell, is_marked ? "'" : valid);
  for (const char *p = valid; *p != '\0' && is_marked; p = g_utf8_next_char (p))
    {
      gunichar c = g_utf8_get_char (p);

      if (needs_escape (valid, p))
        g_string_append_printf (cell, c <= 0xff ? "\\x%02x" : "\\u%04x", c);
      else
        g_string_append_unichar (g_string_append (cell, c == '\\' ? "\\" : ""), c);
    }
}

/* Returns the character that the escape at @p stands for and sets @length, or 0 if it is none. */
static gunichar
read_escape (const char *p, gsize *length)
{
  gunichar c = 0;

  *length = p[1] == 'x' ? 4 : p[1] == 'u' ? 6 : 2;
  for (gsize i = 2; i < *length; i++)
    {
      if (!g_ascii_isxdigit (p[i]))
        return 0;
      c = 16 * c + (gunichar) g_ascii_xdigit_value (p[i]);
    }
  return p[1] == '\\' ? '\\' : g_unichar_validate (c) ? c : 0;
}

const char *
tare_spreadsheet_restore (const char *cell, GStringChunk *strings)
{
  if (cell[0] != '\'' || cell[1] == '\0')
    return cell;

  g_autoptr (GString) text = g_string_new (NULL);
  gsize length;

  for (const char *p = cell + 1; *p != '\0';)
    {
      gunichar c = *p == '\\' ? read_escape (p, &length) : 0;

      if (c != 0)
        g_string_append_unichar (text, c);
      else
        g_string_append_c (text, *p);
      p += c != 0 ? length : 1;
    }
  return g_string_chunk_insert_const (strings, text->str);
}
