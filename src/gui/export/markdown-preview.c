/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "gui/export/markdown-preview.h"

#include <glib/gi18n.h>

#include "gui/export/markdown-markup.h"

#define MAX_TABLE_ROWS 25
#define BLOCK_SPACING 12
#define WRAPPING_CELL_LENGTH 30

static GtkWidget *
label_new (const char *markdown, const char *css_class)
{
  g_autofree char *markup = tare_markdown_to_markup (markdown);
  GtkWidget *label = g_object_new (GTK_TYPE_LABEL, "use-markup", TRUE, "label", markup, "xalign", 0.0, "wrap",
                                   TRUE, "wrap-mode", PANGO_WRAP_WORD_CHAR, NULL);

  if (css_class != NULL)
    gtk_widget_add_css_class (label, css_class);
  return label;
}

static GtkWidget *
cell_new (const char *markdown, const char *alignment, gboolean is_heading)
{
  GtkLabel *label = GTK_LABEL (label_new (markdown, is_heading ? "heading" : NULL));
  gboolean is_long = g_utf8_strlen (gtk_label_get_text (label), -1) > WRAPPING_CELL_LENGTH;
  gboolean is_right = g_str_has_suffix (alignment, ":");

  gtk_label_set_xalign (label, is_right ? 1 : 0);
  gtk_label_set_justify (label, is_right ? GTK_JUSTIFY_RIGHT : GTK_JUSTIFY_LEFT);
  gtk_label_set_wrap (label, is_long);
  gtk_label_set_max_width_chars (label, WRAPPING_CELL_LENGTH);
  gtk_label_set_width_chars (label, is_long ? WRAPPING_CELL_LENGTH * 2 / 3 : -1);
  return GTK_WIDGET (label);
}

/* @lines holds the headings, the alignments and then the rows. */
static GtkWidget *
table_new (char **lines)
{
  GtkGrid *grid = g_object_new (GTK_TYPE_GRID, "halign", GTK_ALIGN_START, "valign", GTK_ALIGN_START, NULL);
  g_auto (GStrv) alignments = tare_markdown_split_cells (lines[1]);
  guint n_rows = g_strv_length (lines) - 2;

  for (guint row = 0; row <= MIN (n_rows, MAX_TABLE_ROWS); row++)
    {
      g_auto (GStrv) cells = tare_markdown_split_cells (lines[row == 0 ? 0 : row + 1]);

      for (guint column = 0; cells[column] != NULL && alignments[column] != NULL; column++)
        gtk_grid_attach (grid, cell_new (cells[column], alignments[column], row == 0), column, row, 1, 1);
    }

  if (n_rows > MAX_TABLE_ROWS)
    {
      guint n_more = n_rows - MAX_TABLE_ROWS;
      g_autofree char *more = g_strdup_printf (
          ngettext ("The report has %u more row here.", "The report has %u more rows here.", n_more), n_more);

      gtk_grid_attach (grid, label_new (more, "dim-label"), 0, MAX_TABLE_ROWS + 1, g_strv_length (alignments),
                       1);
    }

  /* A wide table scrolls by itself, so that the sentences around it still wrap. */
  return g_object_new (
      GTK_TYPE_SCROLLED_WINDOW, "child",
      g_object_new (GTK_TYPE_VIEWPORT, "child", grid, "vscroll-policy", GTK_SCROLL_NATURAL, NULL),
      "vscrollbar-policy", GTK_POLICY_NEVER, "propagate-natural-height", TRUE, NULL);
}

static GtkWidget *
text_new (char **lines)
{
  g_autoptr (GString) text = g_string_new (NULL);
  gsize level = strspn (lines[0], "#");
  const char *css_class = level > 3 ? "heading" : level > 0 ? "title-4" : lines[0][0] == '>' ? "quote" : NULL;

  for (char **line = lines; *line != NULL; line++)
    {
      const char *content = *line + strspn (*line, "#> ");

      if (*content == '\0')
        continue;
      if (text->len > 0 && !g_str_has_suffix (text->str, "<br>"))
        g_string_append (text, "<br>");
      if (g_str_has_prefix (content, "- "))
        g_string_append_printf (text, "• %s", content + 1);
      else
        g_string_append (text, content);
    }
  return label_new (text->str, css_class);
}

/* Returns the box for what is folded away. */
static GtkWidget *
append_fold (GtkBox *page, const char *summary)
{
  g_auto (GStrv) parts = g_strsplit_set (summary, "<>", -1);
  GtkWidget *box = g_object_new (GTK_TYPE_BOX, "orientation", GTK_ORIENTATION_VERTICAL, "spacing",
                                 BLOCK_SPACING, "margin-top", BLOCK_SPACING, NULL);
  GtkWidget *fold = g_object_new (GTK_TYPE_EXPANDER, "label", parts[2], "child", box, "tooltip-text",
                                  _ ("Readers of the report can unfold this part"), NULL);

  gtk_accessible_update_property (GTK_ACCESSIBLE (fold), GTK_ACCESSIBLE_PROPERTY_LABEL, parts[2], -1);
  gtk_box_append (page, fold);
  return box;
}

GtkWidget *
tare_markdown_preview_new (const char *report)
{
  GtkWidget *page = gtk_box_new (GTK_ORIENTATION_VERTICAL, BLOCK_SPACING);
  GtkWidget *box = page;
  g_auto (GStrv) blocks = g_strsplit (report, "\n\n", -1);

  for (char **block = blocks; *block != NULL; block++)
    {
      g_auto (GStrv) all_lines = g_strsplit (g_strstrip (*block), "\n", -1);
      char **lines = all_lines + g_str_has_prefix (*block, "<!--");

      if (lines[0] == NULL)
        continue;

      if (g_str_equal (lines[0], "</details>"))
        box = page;
      else if (lines[1] != NULL && g_str_has_prefix (lines[1], "<summary>"))
        box = append_fold (GTK_BOX (page), lines[1]);
      else if (lines[1] != NULL && lines[1][0] == '|')
        gtk_box_append (GTK_BOX (box), table_new (lines));
      else
        gtk_box_append (GTK_BOX (box), text_new (lines));
    }
  gtk_widget_add_css_class (page, "markdown");
  return page;
}
