/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "gui/export/markdown-markup.h"

#include <string.h>

typedef struct
{
  GString *markup;
  gboolean is_strong;
  gboolean is_small;
} Writer;

/* Each piece closes its own tags, so that they nest however the Markdown's do. */
static void
append_piece (Writer *writer, const char *text, gsize length, gboolean is_code)
{
  g_autofree char *escaped = g_markup_escape_text (text, length);

  g_string_append_printf (
      writer->markup, "<span%s%s%s>%s</span>", is_code ? " face='monospace' size='90%'" : "",
      writer->is_strong ? " weight='bold'" : "", writer->is_small ? " alpha='70%'" : "", escaped);
}

/* Each of these returns how many bytes it has read. */

static gsize
read_code (Writer *writer, const char *text)
{
  gsize fence = strspn (text, "`");

  for (const char *end = text + fence; (end = strchr (end, '`')) != NULL; end += strspn (end, "`"))
    if (strspn (end, "`") == fence)
      {
        const char *code = text + fence;
        gsize length = end - code;
        gsize padding = code[0] == ' ' && end[-1] == ' ' && strspn (code, " ") < length;

        append_piece (writer, code + padding, length - 2 * padding, TRUE);
        return length + 2 * fence;
      }

  append_piece (writer, text, fence, FALSE);
  return fence;
}

static gsize
read_token (const char *text, const char *token)
{
  return g_str_has_prefix (text, token) ? strlen (token) : 0;
}

static gsize
read_next (Writer *writer, const char *text)
{
  gsize length;

  if (text[0] == '`')
    return read_code (writer, text);

  if ((length = read_token (text, "**")) > 0)
    writer->is_strong = !writer->is_strong;
  else if ((length = read_token (text, "<sub>") + read_token (text, "</sub>")) > 0)
    writer->is_small = text[1] != '/';
  else if ((length = MAX (read_token (text, "<br>&#10;"), read_token (text, "<br>"))) > 0)
    g_string_append_c (writer->markup, '\n');
  else
    {
      length = 1 + strcspn (text + 1, "`*<");
      append_piece (writer, text, length, FALSE);
    }
  return length;
}

char *
tare_markdown_to_markup (const char *line)
{
  Writer writer = { g_string_new (NULL) };

  while (*line != '\0')
    line += read_next (&writer, line);
  return g_string_free (writer.markup, FALSE);
}

GStrv
tare_markdown_split_cells (const char *line)
{
  g_autoptr (GStrvBuilder) cells = g_strv_builder_new ();
  g_autoptr (GString) cell = g_string_new (NULL);

  for (const char *c = line + 1; *c != '\0'; c++)
    if (*c == '|')
      {
        g_strv_builder_add (cells, g_strstrip (cell->str));
        g_string_truncate (cell, 0);
      }
    else
      {
        c += g_str_has_prefix (c, "\\|");
        g_string_append_c (cell, *c);
      }
  return g_strv_builder_end (cells);
}
