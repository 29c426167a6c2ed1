/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "gui/export/markdown-preview.h"

#include <glib/gi18n.h>
#include <string.h>

#define MAX_TABLE_ROWS 25
#define BLOCK_SPACING 12
#define WRAPPING_CELL_LENGTH 40

/* A span of code, or a mark. Reports set as code whatever else could pass for one. */
#define INLINE_PATTERN "(?<!`)(`+)(?!`)(.+?)(?<!`)\\1(?!`)|\\*\\*|</?sub>|<br>(?:&#10;)?"

typedef struct
{
  GRegex *marks;
  GtkBox *page;
  GtkBox *box; /* the page, or a fold in it */
} Preview;

/* All text enters the markup here. */
static void
append_text (GString *markup, const char *text, gssize length)
{
  g_autofree char *escaped = g_markup_escape_text (text, length);

  g_string_append (markup, escaped);
}

static void
append_code (GString *markup, const char *code)
{
  gsize length = strlen (code);
  gsize padding = code[0] == ' ' && code[length - 1] == ' ' && strspn (code, " ") < length;

  g_string_append (markup, "<span face='monospace' size='90%'>");
  append_text (markup, code + padding, (gssize) (length - 2 * padding));
  g_string_append (markup, "</span>");
}

static char *
convert_to_markup (const Preview *preview, const char *text)
{
  GString *markup = g_string_new (NULL);
  g_autoptr (GMatchInfo) match = NULL;
  gboolean is_strong = FALSE;
  int done = 0;

  for (g_regex_match (preview->marks, text, 0, &match); g_match_info_matches (match);
       g_match_info_next (match, NULL))
    {
      int start, end;

      g_match_info_fetch_pos (match, 0, &start, &end);
      append_text (markup, text + done, start - done);
      done = end;
      if (text[start] == '`')
        {
          g_autofree char *code = g_match_info_fetch (match, 2);

          append_code (markup, code);
        }
      else if (text[start] == '*')
        {
          is_strong = !is_strong;
          g_string_append (markup, is_strong ? "<b>" : "</b>");
        }
      else if (g_str_has_prefix (text + start, "<br>"))
        g_string_append_c (markup, '\n');
      else
        g_string_append (markup, text[start + 1] == '/' ? "</small>" : "<small>");
    }
  append_text (markup, text + done, -1);
  return g_string_free (markup, FALSE);
}

static GtkLabel *
label_new (const Preview *preview, const char *text, const char *css_class)
{
  g_autofree char *markup = convert_to_markup (preview, text);
  GtkLabel *label = g_object_new (GTK_TYPE_LABEL, "use-markup", TRUE, "label", markup, "xalign", 0.0, "wrap",
                                  TRUE, "wrap-mode", PANGO_WRAP_WORD_CHAR, NULL);

  if (css_class != NULL)
    gtk_widget_add_css_class (GTK_WIDGET (label), css_class);
  return label;
}

static void
add_text (const Preview *preview, const char *text, const char *css_class)
{
  gtk_box_append (preview->box, GTK_WIDGET (label_new (preview, text, css_class)));
}

static void
start_fold (Preview *preview, const char *block)
{
  const char *start = strstr (block, "<summary>") + strlen ("<summary>");
  g_autofree char *title = g_strndup (start, strcspn (start, "<"));

  preview->box = g_object_new (GTK_TYPE_BOX, "orientation", GTK_ORIENTATION_VERTICAL, "spacing",
                               BLOCK_SPACING, "margin-top", BLOCK_SPACING, NULL);

  GtkWidget *fold = g_object_new (GTK_TYPE_EXPANDER, "label", title, "child", preview->box, "tooltip-text",
                                  _ ("Readers of the report can unfold this part"), NULL);

  gtk_accessible_update_property (GTK_ACCESSIBLE (fold), GTK_ACCESSIBLE_PROPERTY_LABEL, title, -1);
  gtk_box_append (preview->page, fold);
}

/* The first and last cells, which lie outside the bars, are empty. */
static void
add_table_row (const Preview *preview, GtkGrid *grid, int row, const char *line, char **alignments)
{
  g_auto (GStrv) cells = g_regex_split_simple ("(?<!\\\\)\\|", line, 0, 0);

  for (int column = 1; cells[column + 1] != NULL; column++)
    {
      g_autoptr (GString) cell = g_string_new (g_strstrip (cells[column]));
      gboolean is_figure = alignments[column][0] == '-';

      g_string_replace (cell, "\\|", "|", 0);

      GtkLabel *label = label_new (preview, cell->str, row == 0 ? "heading" : NULL);
      gboolean wraps = column == 1 && g_utf8_strlen (gtk_label_get_text (label), -1) > WRAPPING_CELL_LENGTH;

      gtk_label_set_xalign (label, is_figure ? 1 : 0);
      gtk_label_set_justify (label, is_figure ? GTK_JUSTIFY_RIGHT : GTK_JUSTIFY_LEFT);
      gtk_label_set_wrap (label, wraps);
      gtk_label_set_width_chars (label, wraps ? WRAPPING_CELL_LENGTH : -1);
      gtk_grid_attach (grid, GTK_WIDGET (label), column, row, 1, 1);
    }
}

static void
add_table (const Preview *preview, const char *block)
{
  GtkGrid *grid = g_object_new (GTK_TYPE_GRID, "halign", GTK_ALIGN_START, "valign", GTK_ALIGN_START, NULL);
  g_auto (GStrv) lines = g_strsplit (block, "\n", -1);
  g_auto (GStrv) alignments = g_strsplit (lines[1], "|", -1);
  guint n_rows = g_strv_length (lines) - 2;
  guint n_more = n_rows - MIN (n_rows, MAX_TABLE_ROWS);

  for (guint row = 0; row <= n_rows - n_more; row++)
    add_table_row (preview, grid, (int) row, lines[row > 0 ? row + 1 : 0], alignments);

  /* A wide table scrolls by itself, so that the sentences around it still wrap. */
  gtk_box_append (preview->box, g_object_new (GTK_TYPE_SCROLLED_WINDOW, "child",
                                              g_object_new (GTK_TYPE_VIEWPORT, "child", grid,
                                                            "vscroll-policy", GTK_SCROLL_NATURAL, NULL),
                                              "vscrollbar-policy", GTK_POLICY_NEVER,
                                              "propagate-natural-height", TRUE, NULL));
  if (n_more > 0)
    {
      g_autofree char *rest = g_strdup_printf (
          ngettext ("The report has %u more row here.", "The report has %u more rows here.", n_more), n_more);

      add_text (preview, rest, "dim-label");
    }
}

static void
add_block (Preview *preview, const char *block)
{
  if (g_str_has_prefix (block, "<!--"))
    add_text (preview, strstr (block, "\n### ") + strlen ("\n### "), "title-4");
  else if (g_str_has_prefix (block, "#### "))
    add_text (preview, block + strlen ("#### "), "heading");
  else if (g_str_has_prefix (block, "> "))
    add_text (preview, block + strlen ("> "), "quote");
  else if (g_str_has_prefix (block, "| "))
    add_table (preview, block);
  else if (g_str_has_prefix (block, "<details>"))
    start_fold (preview, block);
  else if (g_str_equal (block, "</details>"))
    preview->box = preview->page;
  else
    {
      g_autoptr (GString) text = g_string_new ("\n");

      g_string_replace (g_string_append (text, block), "\n- ", "\n• ", 0);
      add_text (preview, text->str + 1, NULL);
    }
}

GtkWidget *
tare_markdown_preview_new (const char *markdown)
{
  GtkBox *page = GTK_BOX (gtk_box_new (GTK_ORIENTATION_VERTICAL, BLOCK_SPACING));
  g_autoptr (GRegex) marks = g_regex_new (INLINE_PATTERN, 0, 0, NULL);
  g_auto (GStrv) blocks = g_strsplit (markdown, "\n\n", -1);
  Preview preview = { marks, page, page };

  for (char **block = blocks; *block != NULL; block++)
    add_block (&preview, g_strchomp (*block));
  gtk_widget_add_css_class (GTK_WIDGET (page), "markdown");
  return GTK_WIDGET (page);
}
