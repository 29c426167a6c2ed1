/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "gui/export/markdown-preview.h"

#include <glib/gi18n.h>

#include "wording/headline.h"
#include "wording/method.h"
#include "wording/noise.h"
#include "wording/privacy.h"
#include "wording/set.h"

#define MAX_TABLE_ROWS 25
#define MAX_NAMES_PER_REMARK 3
#define MAX_CHARACTERS 2000
#define BLOCK_SPACING 12
#define WRAPPING_CELL_LENGTH 30

/* Attributes of a Pango span. */
#define PLAIN ""
#define CODE " face='monospace' size='90%'"
#define STRONG " weight='bold'"
#define SMALL " alpha='70%'"

/* The columns of a table, after those of its figures. */
enum
{
  NAME = TARE_MAX_FIGURES,
  SHAPE,
  EVIDENCE,
};

/* All text enters the markup here. @separator, which is left out at the start, is markup already. */
static void
append (GString *markup, const char *separator, const char *style, const char *text)
{
  if (text == NULL)
    return;

  g_autofree char *safe = tare_terminal_escape (text);
  g_autofree char *cut = g_utf8_substring (safe, 0, MIN (g_utf8_strlen (safe, -1), MAX_CHARACTERS));
  g_autofree char *escaped = g_markup_escape_text (cut, -1);

  g_string_append_printf (markup, "%s<span%s>%s%s</span>", markup->len > 0 ? separator : "", style, escaped,
                          g_str_equal (cut, safe) ? "" : "…");
}

/* Likewise as a new line, and frees @text. */
static void
take_line (GString *markup, const char *style, char *text)
{
  append (markup, "\n", style, text);
  g_free (text);
}

/* Leaves @markup empty for the next one. */
static GtkWidget *
label_new (GString *markup, const char *css_class)
{
  GtkWidget *label = g_object_new (GTK_TYPE_LABEL, "use-markup", TRUE, "label", markup->str, "xalign", 0.0,
                                   "wrap", TRUE, "wrap-mode", PANGO_WRAP_WORD_CHAR, NULL);

  if (css_class != NULL)
    gtk_widget_add_css_class (label, css_class);
  g_string_truncate (markup, 0);
  return label;
}

static void
end_block (GtkBox *box, GString *markup, const char *css_class)
{
  if (markup->len > 0)
    gtk_box_append (box, label_new (markup, css_class));
}

/* Returns the box for what is folded away. */
static GtkBox *
add_fold (GtkBox *page, const char *title)
{
  GtkBox *box = g_object_new (GTK_TYPE_BOX, "orientation", GTK_ORIENTATION_VERTICAL, "spacing", BLOCK_SPACING,
                              "margin-top", BLOCK_SPACING, NULL);
  GtkWidget *fold = g_object_new (GTK_TYPE_EXPANDER, "label", title, "child", box, "tooltip-text",
                                  _ ("Readers of the report can unfold this part"), NULL);

  gtk_accessible_update_property (GTK_ACCESSIBLE (fold), GTK_ACCESSIBLE_PROPERTY_LABEL, title, -1);
  gtk_box_append (page, fold);
  return box;
}

static void
append_name (GString *markup, const char *separator, const TareCells *cells)
{
  append (markup, separator, CODE, cells->short_name != NULL ? cells->short_name : cells->name);
  append (markup, " (", PLAIN, cells->metric);
  g_string_append (markup, cells->metric != NULL ? ")" : "");
}

static void
append_cell (GString *markup, const TareSection *section, const TareCells *cells, guint column)
{
  if (column == NAME)
    append_name (markup, "", cells);
  else if (column == EVIDENCE)
    append (markup, "", SMALL, cells->evidence);
  else if (column == SHAPE)
    for (TareSide side = 0; side < TARE_N_SIDES; side++)
      append (markup, "\n", CODE, cells->shapes[side]);
  else
    append (markup, "", tare_section_stresses_figure (section, column) ? STRONG : PLAIN,
            cells->figures[column]);
  if (column == TARE_CHANGE_FIGURE)
    append (markup, "\n", SMALL, cells->interval);
}

/* Adds nothing if no row fills the column. */
static void
add_column (GtkGrid *grid, guint place, const TareSection *section, const GPtrArray *lines, guint column,
            const char *heading)
{
  g_autoptr (GString) markup = g_string_new (NULL);

  for (guint i = 0; i < lines->len && markup->len == 0; i++)
    append_cell (markup, section, g_ptr_array_index (lines, i), column);
  if (markup->len == 0)
    return;

  append (g_string_truncate (markup, 0), "", STRONG, heading);
  for (guint row = 0; row <= MIN (lines->len, MAX_TABLE_ROWS); row++)
    {
      if (row > 0)
        append_cell (markup, section, g_ptr_array_index (lines, row - 1), column);

      GtkLabel *label = GTK_LABEL (label_new (markup, NULL));
      gboolean is_long = g_utf8_strlen (gtk_label_get_text (label), -1) > WRAPPING_CELL_LENGTH;

      gtk_label_set_xalign (label, column < NAME ? 1 : 0);
      gtk_label_set_justify (label, column < NAME ? GTK_JUSTIFY_RIGHT : GTK_JUSTIFY_LEFT);
      gtk_label_set_wrap (label, is_long);
      gtk_label_set_max_width_chars (label, WRAPPING_CELL_LENGTH);
      gtk_label_set_width_chars (label, is_long ? WRAPPING_CELL_LENGTH * 2 / 3 : -1);
      gtk_grid_attach (grid, GTK_WIDGET (label), (int) place, (int) row, 1, 1);
    }
}

static GtkWidget *
table_new (const TareSection *section, const GPtrArray *lines)
{
  GtkGrid *grid = g_object_new (GTK_TYPE_GRID, "halign", GTK_ALIGN_START, "valign", GTK_ALIGN_START, NULL);
  gboolean compares = section->table == TARE_TABLE_COMPARED;

  add_column (grid, 0, section, lines, NAME, _ ("Benchmark"));
  /* As in the report, the change stands beside the name. */
  for (guint figure = 0; figure < TARE_MAX_FIGURES; figure++)
    add_column (grid, compares && figure == TARE_CHANGE_FIGURE ? 1 : 2 + figure, section, lines, figure,
                tare_table_get_heading (section->table, figure));
  add_column (grid, 1 + SHAPE, section, lines, SHAPE, _ ("Shape"));
  add_column (grid, 1 + EVIDENCE, section, lines, EVIDENCE, compares ? _ ("Method, evidence") : _ ("Basis"));

  /* A wide table scrolls by itself, so that the sentences around it still wrap. */
  return g_object_new (
      GTK_TYPE_SCROLLED_WINDOW, "child",
      g_object_new (GTK_TYPE_VIEWPORT, "child", grid, "vscroll-policy", GTK_SCROLL_NATURAL, NULL),
      "vscrollbar-policy", GTK_POLICY_NEVER, "propagate-natural-height", TRUE, NULL);
}

static void
append_remarks (GString *markup, const GPtrArray *lines)
{
  g_autoptr (GHashTable) index = tare_cells_index_remarks (lines, lines->len);

  for (guint i = 0; i < lines->len; i++)
    {
      const TareCells *cells = g_ptr_array_index (lines, i);

      for (guint r = 0; r < cells->remarks->len; r++)
        {
          const char *remark = g_ptr_array_index (cells->remarks, r);
          const GPtrArray *makers = g_hash_table_lookup (index, remark);
          guint n_more = makers->len > MAX_NAMES_PER_REMARK ? makers->len - 1 : 0;

          if (g_ptr_array_index (makers, 0) != cells)
            continue;
          append (markup, "\n", PLAIN, "•");
          for (guint n = 0; n < makers->len - n_more; n++)
            append_name (markup, n > 0 ? ", " : " ", g_ptr_array_index (makers, n));
          if (n_more > 0)
            g_string_append_printf (markup, ngettext (" and %'u more", " and %'u more", n_more), n_more);
          append (markup, ": ", PLAIN, remark);
        }
    }
}

static void
add_section (GtkBox *page, GString *markup, const TareSection *section, const GPtrArray *lines)
{
  if (lines->len == 0)
    return;

  g_autofree char *title = tare_section_describe_title (section);
  GtkBox *box = section->is_minor ? add_fold (page, title) : page;
  guint n_more = lines->len - MIN (lines->len, MAX_TABLE_ROWS);

  if (!section->is_minor)
    take_line (markup, PLAIN, g_strconcat (tare_markdown_get_light (section->tone), title, NULL));
  end_block (box, markup, "heading");
  gtk_box_append (box, table_new (section, lines));
  if (n_more > 0)
    take_line (markup, SMALL,
               g_strdup_printf (
                   ngettext ("The report has %u more row here.", "The report has %u more rows here.", n_more),
                   n_more));
  append_remarks (markup, lines);
  end_block (box, markup, NULL);
}

static void
append_side (GString *markup, const TareMarkdownReport *report, TareSide side)
{
  TareResultSet *const *sets = report->comparison->sets;
  g_autofree char *description = tare_result_set_describe_after (
      sets[side], side == TARE_SIDE_CANDIDATE ? sets[TARE_SIDE_BASELINE] : NULL);
  g_autofree char *filtered = tare_privacy_filter (description, report->options.private_facts);

  take_line (markup, STRONG,
             g_strconcat ("• ", tare_comparison_get_side_title (report->comparison, side), NULL));
  append (markup, " ", PLAIN, filtered);
  if (tare_result_set_is_synthetic (sets[side]))
    append (markup, TARE_PART_SEPARATOR, STRONG, _ ("synthetic data"));
  if (report->options.private_facts)
    append (markup, TARE_PART_SEPARATOR, CODE,
            tare_environment_get (sets[side]->environment, TARE_FACT_HOST));
}

static void
add_head (GtkBox *page, GString *markup, const TareMarkdownReport *report)
{
  const TareComparison *comparison = report->comparison;
  g_autofree char *headline = tare_comparison_describe_headline (comparison);

  append (markup, "", PLAIN, tare_markdown_get_light (tare_comparison_get_tone (comparison)));
  append (markup, "", PLAIN, headline);
  end_block (page, markup, "title-4");
  if (tare_comparison_is_self_check (comparison))
    take_line (markup, PLAIN, tare_noise_describe (comparison));
  for (TareSide side = 0; side < TARE_N_SIDES; side++)
    if (comparison->sets[side] != NULL)
      append_side (markup, report, side);
  end_block (page, markup, NULL);
  take_line (markup, STRONG, tare_comparison_describe_counts (comparison));
  take_line (markup, PLAIN, tare_comparison_describe_overall (comparison));
  end_block (page, markup, NULL);
  for (guint i = 0; i < report->caveats->len; i++)
    append (markup, "\n", PLAIN, g_ptr_array_index (report->caveats, i));
  end_block (page, markup, "quote");
}

GtkWidget *
tare_markdown_preview_new (const TareMarkdownReport *report)
{
  GtkBox *page = GTK_BOX (gtk_box_new (GTK_ORIENTATION_VERTICAL, BLOCK_SPACING));
  g_autoptr (GString) markup = g_string_new (NULL);

  add_head (page, markup, report);
  for (guint i = 0; i < report->sections->len; i++)
    add_section (page, markup, &g_array_index (report->sections, TareSection, i),
                 g_ptr_array_index (report->lines, i));
  if (report->n_omitted > 0)
    take_line (markup, STRONG,
               g_strdup_printf (ngettext ("%u row is omitted to fit the size limit.",
                                          "%u rows are omitted to fit the size limit.", report->n_omitted),
                                report->n_omitted));
  end_block (page, markup, NULL);
  for (guint i = 0; i < report->full_names->len; i++)
    append (markup, "\n", CODE, g_ptr_array_index (report->full_names, i));
  if (markup->len > 0)
    end_block (add_fold (page, _ ("Full names")), markup, NULL);
  take_line (markup, PLAIN, tare_comparison_describe_method (report->comparison));
  take_line (markup, PLAIN, tare_comparison_describe_columns (report->comparison));
  end_block (add_fold (page, _ ("Method")), markup, NULL);
  gtk_widget_add_css_class (GTK_WIDGET (page), "markdown");
  return GTK_WIDGET (page);
}
