/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "gui/export/markdown-preview.h"

#include <glib/gi18n.h>

#include "gui/widgets/labels.h"
#include "report/markdown/document.h"

#define MAX_TABLE_ROWS 25
#define BLOCK_SPACING 12
#define WRAPPING_CELL_LENGTH 40

typedef struct
{
  GtkBox *page;
  GtkBox *box; /* the page, or a fold in it */
} Preview;

/* All text enters the markup here. */
static void
append_text (GString *markup, const char *text, gsize length, gboolean is_code)
{
  g_autofree char *escaped = g_markup_escape_text (text, (gssize) length);

  g_string_append (markup, escaped);
}

static const TareInlineStyle style = {
  append_text,
  { [TARE_MARK_CODE] = { "<span face='monospace' size='90%'>", "</span>" },
    { "<b>", "</b>" },
    { "<small>", "</small>" },
    { "\n" },
    { "\n• " } },
};

static GtkLabel *
label_new (const char *markup, const char *css_class)
{
  GtkLabel *label = tare_label_new_wrapping (css_class);

  gtk_label_set_markup (label, markup);
  return label;
}

static void
add_text (const Preview *preview, const char *markup, const char *css_class)
{
  gtk_box_append (preview->box, GTK_WIDGET (label_new (markup, css_class)));
}

static void
start_fold (Preview *preview, const char *markup)
{
  g_autofree char *title = NULL;

  pango_parse_markup (markup, -1, 0, NULL, &title, NULL, NULL);
  preview->box = g_object_new (GTK_TYPE_BOX, "orientation", GTK_ORIENTATION_VERTICAL, "spacing",
                               BLOCK_SPACING, "margin-top", BLOCK_SPACING, NULL);

  GtkWidget *fold = g_object_new (GTK_TYPE_EXPANDER, "label", title, "child", preview->box, "tooltip-text",
                                  _ ("Readers of the report can unfold this part"), NULL);

  gtk_accessible_update_property (GTK_ACCESSIBLE (fold), GTK_ACCESSIBLE_PROPERTY_LABEL, title, -1);
  gtk_box_append (preview->page, fold);
}

static void
add_cell (GtkGrid *grid, const char *markup, gboolean is_figure, int column, int row)
{
  GtkLabel *label = label_new (markup, row == 0 ? "heading" : NULL);
  gboolean wraps = column == 0 && g_utf8_strlen (gtk_label_get_text (label), -1) > WRAPPING_CELL_LENGTH;

  gtk_label_set_xalign (label, is_figure ? 1 : 0);
  gtk_label_set_justify (label, is_figure ? GTK_JUSTIFY_RIGHT : GTK_JUSTIFY_LEFT);
  gtk_label_set_wrap (label, wraps);
  gtk_label_set_width_chars (label, wraps ? WRAPPING_CELL_LENGTH : -1);
  gtk_grid_attach (grid, GTK_WIDGET (label), column, row, 1, 1);
}

/* Returns the block after the last row. */
static const char *
add_table (const Preview *preview, const char *block)
{
  GtkGrid *grid = g_object_new (GTK_TYPE_GRID, "halign", GTK_ALIGN_START, "valign", GTK_ALIGN_START, NULL);
  g_autoptr (GString) cell = g_string_new (NULL);
  int column = 0, row = 0;

  for (guchar kind; (kind = *block) > TARE_BLOCK_TABLE; row += kind == TARE_BLOCK_ROW_END)
    {
      block = tare_block_spell (cell, block, &style);
      if (kind == TARE_BLOCK_ROW_END)
        column = 0;
      else if (row <= MAX_TABLE_ROWS)
        add_cell (grid, cell->str, kind == TARE_BLOCK_FIGURE_CELL, column++, row);
    }

  guint n_more = MAX (row - 1 - MAX_TABLE_ROWS, 0);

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
      g_autofree char *markup = g_markup_escape_text (rest, -1);

      add_text (preview, markup, "dim-label");
    }
  return block;
}

GtkWidget *
tare_markdown_preview_new (const char *document)
{
  static const char *const css_classes[TARE_BLOCK_ROW_END + 1] = {
    [TARE_BLOCK_TITLE] = "title-4",
    [TARE_BLOCK_HEADING] = "heading",
    [TARE_BLOCK_QUOTE] = "quote",
  };
  GtkBox *page = GTK_BOX (gtk_box_new (GTK_ORIENTATION_VERTICAL, BLOCK_SPACING));
  g_autoptr (GString) markup = g_string_new (NULL);
  Preview preview = { page, page };

  for (guchar kind; (kind = *document) != '\0';)
    {
      document = tare_block_spell (markup, document, &style);
      if (kind == TARE_BLOCK_TABLE)
        document = add_table (&preview, document);
      else if (kind == TARE_BLOCK_FOLD)
        start_fold (&preview, markup->str);
      else if (kind == TARE_BLOCK_FOLD_END)
        preview.box = page;
      else
        add_text (&preview, g_strchug (markup->str), css_classes[kind]);
    }
  gtk_widget_add_css_class (GTK_WIDGET (page), "markdown");
  return GTK_WIDGET (page);
}
