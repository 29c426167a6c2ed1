/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "report/markdown/document.h"

#include <string.h>

/* The entity keeps the lines apart where HTML is stripped, and in copied text. */
#define LINE_BREAK "<br>&#10;"

const char *
tare_block_spell (GString *out, const char *block, const TareInlineStyle *style)
{
  gboolean is_open[TARE_MARK_ITEM + 1] = { FALSE };

  g_string_truncate (out, 0);
  for (const char *text = block + 1, *end = text;; text = ++end)
    {
      while ((guchar) *end > TARE_BLOCK_ROW_END || (*end > TARE_MARK_ITEM && *end < TARE_BLOCK_TITLE))
        end++;
      if (end > text)
        style->append (out, text, end - text, is_open[TARE_MARK_CODE]);

      guchar mark = *end;

      if (mark == '\0' || mark >= TARE_BLOCK_TITLE)
        return end;
      g_string_append (out, style->marks[mark][is_open[mark]]);
      is_open[mark] = mark <= TARE_MARK_SMALL && !is_open[mark];
    }
}

static void
append_fence (GString *out, const char *text, gsize length)
{
  gsize longest = 0;

  for (gsize i = 0, current = 0; i < length; i++)
    {
      current = text[i] == '`' ? current + 1 : 0;
      longest = MAX (longest, current);
    }
  for (gsize i = 0; i <= longest; i++)
    g_string_append_c (out, '`');
}

static void
append_span (GString *out, const char *text, gsize length)
{
  if (length == 0)
    return;

  /* One space is stripped from each end, unless there are only spaces. */
  gboolean is_padded = (strchr ("` ", text[0]) != NULL || strchr ("` ", text[length - 1]) != NULL)
                       && strspn (text, " ") < length;

  append_fence (out, text, length);
  g_string_append (out, is_padded ? " " : "");
  g_string_append_len (out, text, (gssize) length);
  g_string_append (out, is_padded ? " " : "");
  append_fence (out, text, length);
}

static void
append_markdown (GString *out, const char *text, gsize length, gboolean is_code)
{
  const char *end = text + length;

  for (const char *stop; is_code && (stop = memchr (text, '\n', end - text)) != NULL; text = stop + 1)
    {
      append_span (out, text, stop - text);
      g_string_append (out, LINE_BREAK);
    }
  if (is_code)
    append_span (out, text, end - text);
  else
    g_string_append_len (out, text, end - text);
}

void
tare_document_write_markdown (GString *out, const char *document)
{
  static const TareInlineStyle style = {
    append_markdown,
    { [TARE_MARK_CODE] = { "", "" }, { "**", "**" }, { "<sub>", "</sub>" }, { "<br>" }, { "\n- " } },
  };
  static const struct
  {
    const char *opening, *closing, *alignment;
  } blocks[] = {
    [TARE_BLOCK_TITLE] = { "### ", "\n" },
    [TARE_BLOCK_HEADING] = { "\n#### ", "\n" },
    [TARE_BLOCK_PARAGRAPH] = { "\n", "\n" },
    [TARE_BLOCK_QUOTE] = { "\n> ", "\n" },
    [TARE_BLOCK_LIST] = { "", "\n" },
    [TARE_BLOCK_FOLD] = { "\n<details>\n<summary>", "</summary>\n" },
    [TARE_BLOCK_FOLD_END] = { "\n</details>", "\n" },
    [TARE_BLOCK_TABLE] = { "", "\n" },
    [TARE_BLOCK_CELL] = { "| ", " ", "|:--" },
    [TARE_BLOCK_FIGURE_CELL] = { "| ", " ", "|--:" },
    [TARE_BLOCK_ROW_END] = { "|", "\n" },
  };
  g_autoptr (GString) text = g_string_new (NULL);
  g_autoptr (GString) rule = g_string_new (NULL);
  gboolean is_heading = FALSE;

  for (guchar kind; (kind = *document) != '\0';)
    {
      document = tare_block_spell (text, document, &style);
      if (blocks[kind].alignment != NULL)
        g_string_replace (text, "|", "\\|", 0);
      g_string_append (out, blocks[kind].opening);
      g_string_append (g_string_append (out, text->str), blocks[kind].closing);
      if (is_heading && kind == TARE_BLOCK_ROW_END)
        g_string_append_printf (out, "%s|\n", rule->str);
      is_heading = kind == TARE_BLOCK_TABLE || (is_heading && kind != TARE_BLOCK_ROW_END);
      if (is_heading && kind != TARE_BLOCK_TABLE)
        g_string_append (rule, blocks[kind].alignment);
      else
        g_string_truncate (rule, 0);
    }
}

void
tare_document_write_tagged (GString *out, const char *document, const char *kind, const char *tag)
{
  g_string_printf (out, "<!-- tare-%s%s%s -->\n", kind, tag != NULL ? " " : "", tag != NULL ? tag : "");
  tare_document_write_markdown (out, document);
}

const char *
tare_markdown_get_light (TareTone tone)
{
  static const char *const lights[] = {
    [TARE_TONE_PLAIN] = "",  [TARE_TONE_RED] = "🔴 ",      [TARE_TONE_AMBER] = "🟡 ",
    [TARE_TONE_GREY] = "⚪ ", [TARE_TONE_GREEN] = "🟢 ",
  };

  return lights[tone];
}

void
tare_document_start_item (GString *document, const char *title)
{
  g_string_append_printf (document, "%c%c%s%c ", TARE_MARK_ITEM, TARE_MARK_STRONG, title, TARE_MARK_STRONG);
}
