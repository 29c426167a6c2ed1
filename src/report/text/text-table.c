/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "report/text/text-table.h"

#include <glib/gi18n.h>

#include "base/terminal.h"
#include "report/cells.h"
#include "report/text/sparkline.h"
#include "report/text/text-style.h"
#include "wording/names.h"

/* A row takes two lines, so that its distributions stand one above the other:
 *
 *   ▲ Sort                       2.56 ms  3.12 ms  +22.0%  ▂█▃▁▁▁▁▁▁▁▁▁
 *     Welch t-test, 1 run each           +19.0% to +25.0%  ▁▁▁▁▁▂█▃▁▁▁▁
 *
 * What is too long for the left column gets a line of its own. */

#define BULLET "• "
#define INDENT "  "
#define INDENT_WIDTH 2
#define GAP 2
#define SHAPE_WIDTH (GAP + TARE_SPARKLINE_WIDTH)
#define MAX_FIGURE_WIDTH 24
#define MAX_LEFT_WIDTH 64

/* A remark that this many rows make is told once, below the table. */
#define MIN_SHARED_REMARK 3

typedef struct
{
  guint left;
  guint whole_names;               /* what the left column would need without short names */
  guint figures[TARE_MAX_FIGURES]; /* each with its gap; 0 for a column that is not there */
  guint middle;                    /* all figures together, or an interval if that is wider */
  gboolean has_shapes;
  gboolean has_short_names;
} Layout;

typedef struct
{
  GString *out;
  const TareReportOptions *options;
  const TareSection *section;
  const Layout *layout;
} Table;

static void
replace_text (char **text, char *replacement)
{
  g_free (*text);
  *text = replacement;
}

static void
prepare_name (char **name, const char *metric)
{
  if (metric != NULL)
    replace_text (name, g_strconcat (*name, " (", metric, ")", NULL));
  replace_text (name, tare_terminal_escape (*name));
}

/* Makes the cells of @cells safe to print, with the metric as part of the name. */
static void
prepare_cells (TareCells *cells)
{
  prepare_name (&cells->name, cells->metric);
  if (cells->short_name != NULL)
    prepare_name (&cells->short_name, cells->metric);
  replace_text (&cells->evidence, tare_terminal_escape (cells->evidence != NULL ? cells->evidence : ""));
  for (guint i = 0; i < TARE_MAX_FIGURES; i++)
    {
      g_autofree char *escaped = tare_terminal_escape (cells->figures[i] != NULL ? cells->figures[i] : "");

      replace_text (&cells->figures[i], tare_terminal_shorten (escaped, MAX_FIGURE_WIDTH));
    }
}

static void
widen (guint *width, const char *text, guint gap)
{
  guint needed = text != NULL && *text != '\0' ? tare_terminal_measure (text) + gap : 0;

  *width = MAX (*width, needed);
}

static GPtrArray *
collect_lines (const TareComparison *comparison, const TareSection *section, const TareReportOptions *options,
               TareShortNames *short_names, Layout *layout)
{
  GPtrArray *lines = g_ptr_array_new_full (section->rows->len, (GDestroyNotify) tare_cells_free);
  g_autofree char *title = tare_section_describe_title (section);

  widen (&layout->left, title, 0);

  for (guint i = 0; i < section->rows->len; i++)
    {
      const TareRow *row = g_ptr_array_index (section->rows, i);
      const char *end = tare_short_names_get (short_names, row);
      TareCells *cells = tare_cells_new (comparison, row, section->table, options);

      cells->short_name = end != NULL ? g_strconcat ("…", end, NULL) : NULL;
      prepare_cells (cells);
      widen (&layout->whole_names, cells->name, 0);
      widen (&layout->left, end != NULL ? cells->short_name : cells->name, 0);
      widen (&layout->left, cells->evidence, 0);
      widen (&layout->middle, cells->interval, GAP);
      for (guint column = 0; column < TARE_MAX_FIGURES; column++)
        if (*cells->figures[column] != '\0')
          {
            widen (&layout->figures[column], tare_table_get_heading (section->table, column), GAP);
            widen (&layout->figures[column], cells->figures[column], GAP);
          }
      layout->has_shapes |=
          cells->shapes[TARE_SIDE_BASELINE] != NULL || cells->shapes[TARE_SIDE_CANDIDATE] != NULL;
      g_ptr_array_add (lines, cells);
    }
  return lines;
}

/* Namespaces give way first, then the left column, then the shapes. */
static void
fit_layout (Layout *layout, guint width)
{
  guint all_figures = 0;

  for (guint column = 0; column < TARE_MAX_FIGURES; column++)
    all_figures += layout->figures[column];
  if (layout->middle > all_figures)
    layout->figures[TARE_SIDE_BASELINE] += layout->middle - all_figures;
  layout->middle = MAX (layout->middle, all_figures);

  if (width == 0)
    {
      layout->left = MIN (MAX (layout->left, layout->whole_names), MAX_LEFT_WIDTH);
      return;
    }

  guint fixed = INDENT_WIDTH + layout->middle;

  layout->has_shapes &= fixed + SHAPE_WIDTH <= width;
  fixed += layout->has_shapes ? SHAPE_WIDTH : 0;
  layout->has_short_names = fixed + layout->whole_names > width;
  if (!layout->has_short_names)
    layout->left = MAX (layout->left, layout->whole_names);
  layout->left = MIN (layout->left, width - MIN (fixed, width));
}

static void
append_cell (const Table *table, const char *text, guint width, gboolean align_right, TareStyle style)
{
  GString *out = table->out;
  guint used = tare_terminal_measure (text);
  guint padding = width - MIN (used, width);

  tare_terminal_append_padded (out, "", align_right ? padding : 0, FALSE);

  gsize start = out->len;

  g_string_append (out, text);
  tare_text_apply_style (out, start, style, table->options);
  tare_terminal_append_padded (out, "", align_right ? 0 : padding, FALSE);
}

/* Drops the padding that ends the line, and the line itself if that is all. */
static void
end_line (GString *out)
{
  gsize length = out->len;

  while (out->str[length - 1] == ' ')
    length--;
  g_string_truncate (out, length);
  if (out->str[length - 1] != '\n')
    g_string_append_c (out, '\n');
}

/* Starts a line up to its figures. If @text is too long for that, it goes above. */
static void
start_line (const Table *table, const char *symbol, const char *text, TareStyle style)
{
  guint width = table->options->width;
  gboolean fits = tare_terminal_measure (text) <= table->layout->left;
  g_autofree char *shortened =
      !fits && width > INDENT_WIDTH ? tare_terminal_shorten (text, width - INDENT_WIDTH) : NULL;

  append_cell (table, symbol, INDENT_WIDTH, FALSE, tare_text_style_for_tone (table->section->tone));
  append_cell (table, shortened != NULL ? shortened : text, table->layout->left, FALSE, style);
  if (fits)
    return;
  end_line (table->out);
  append_cell (table, "", INDENT_WIDTH + table->layout->left, FALSE, TARE_STYLE_PLAIN);
}

static gboolean
figures_fit (const Table *table)
{
  return table->options->width == 0 || INDENT_WIDTH + table->layout->middle <= table->options->width;
}

static void
end_with_shape (const Table *table, const char *shape, TareStyle style)
{
  if (table->layout->has_shapes && shape != NULL)
    append_cell (table, shape, SHAPE_WIDTH, TRUE, style);
  end_line (table->out);
}

static void
append_heading (const Table *table)
{
  g_autofree char *title = tare_section_describe_title (table->section);

  g_string_append_c (table->out, '\n');
  start_line (table, "", title, tare_text_style_for_tone (table->section->tone));
  for (guint column = 0; column < TARE_MAX_FIGURES && figures_fit (table); column++)
    if (table->layout->figures[column] > 0)
      append_cell (table, tare_table_get_heading (table->section->table, column),
                   table->layout->figures[column], TRUE, TARE_STYLE_DIM);
  if (table->layout->has_shapes)
    {
      g_string_append (table->out, INDENT);
      append_cell (table, _ ("Shape"), 0, FALSE, TARE_STYLE_DIM);
    }
  end_line (table->out);
}

static void
start_row (const Table *table, const TareCells *cells)
{
  gboolean is_short = table->layout->has_short_names && cells->short_name != NULL;

  start_line (table, table->section->symbol, is_short ? cells->short_name : cells->name, TARE_STYLE_PLAIN);
}

/* For a terminal too narrow for columns. */
static void
append_stacked_row (const Table *table, const TareCells *cells)
{
  start_row (table, cells);
  end_line (table->out);
  for (guint column = 0; column < TARE_MAX_FIGURES; column++)
    if (*cells->figures[column] != '\0')
      {
        g_autofree char *line = g_strconcat (tare_table_get_heading (table->section->table, column), " ",
                                             cells->figures[column], NULL);

        tare_text_append_paragraph (table->out, INDENT, line, TARE_STYLE_PLAIN, table->options);
      }
  if (cells->interval != NULL)
    tare_text_append_paragraph (table->out, INDENT, cells->interval, TARE_STYLE_DIM, table->options);
  if (*cells->evidence != '\0')
    tare_text_append_paragraph (table->out, INDENT, cells->evidence, TARE_STYLE_DIM, table->options);
}

static void
append_figures (const Table *table, const TareCells *cells)
{
  const TareSection *section = table->section;

  for (guint column = 0; column < TARE_MAX_FIGURES; column++)
    append_cell (table, cells->figures[column], table->layout->figures[column], TRUE,
                 tare_section_stresses_figure (section, column) ? tare_text_style_for_tone (section->tone)
                                                                : TARE_STYLE_PLAIN);
}

static void
append_row (const Table *table, const TareCells *cells)
{
  gboolean has_second_shape = cells->shapes[TARE_SIDE_BASELINE] != NULL;
  TareSide first_shape = has_second_shape ? TARE_SIDE_BASELINE : TARE_SIDE_CANDIDATE;
  guint interval_width = cells->interval != NULL ? GAP + tare_terminal_measure (cells->interval) : 0;
  guint room = table->layout->left + table->layout->middle - interval_width;
  gboolean evidence_fits = tare_terminal_measure (cells->evidence) <= room;

  start_row (table, cells);
  append_figures (table, cells);
  end_with_shape (table, cells->shapes[first_shape], tare_text_style_for_side (first_shape));

  g_string_append (table->out, INDENT);
  append_cell (table, evidence_fits ? cells->evidence : "", room, FALSE, TARE_STYLE_DIM);
  append_cell (table, cells->interval != NULL ? cells->interval : "", interval_width, TRUE, TARE_STYLE_DIM);
  end_with_shape (table, has_second_shape ? cells->shapes[TARE_SIDE_CANDIDATE] : NULL, TARE_STYLE_CANDIDATE);
  if (!evidence_fits)
    tare_text_append_paragraph (table->out, INDENT, cells->evidence, TARE_STYLE_DIM, table->options);
}

/* Appends the remarks that are this row's own, and adds to @shared those that it is the first of many to
 * make. */
static void
append_remarks (const Table *table, const TareCells *cells, GHashTable *index, GString *shared)
{
  for (guint i = 0; i < cells->remarks->len; i++)
    {
      const char *remark = g_ptr_array_index (cells->remarks, i);
      const GPtrArray *makers = g_hash_table_lookup (index, remark);

      if (makers->len < MIN_SHARED_REMARK || makers->len < table->section->rows->len / 2)
        tare_text_append_paragraph (table->out, INDENT BULLET, remark, TARE_STYLE_PLAIN, table->options);
      else if (g_ptr_array_index (makers, 0) == cells)
        {
          g_autofree char *line = g_strdup_printf (
              ngettext ("%'u of these: %s", "%'u of these: %s", makers->len), makers->len, remark);

          tare_text_append_paragraph (shared, BULLET, line, TARE_STYLE_PLAIN, table->options);
        }
    }
}

static void
append_table (const Table *table, const GPtrArray *lines)
{
  g_autoptr (GHashTable) index = tare_cells_index_remarks (lines, lines->len);
  g_autoptr (GString) shared = g_string_new (NULL);

  append_heading (table);
  for (guint i = 0; i < lines->len; i++)
    {
      const TareCells *cells = g_ptr_array_index (lines, i);

      if (figures_fit (table))
        append_row (table, cells);
      else
        append_stacked_row (table, cells);
      append_remarks (table, cells, index, shared);
    }
  g_string_append (table->out, shared->str);
}

void
tare_text_append_tables (GString *out, const TareComparison *comparison, const GArray *sections,
                         const TareReportOptions *options)
{
  g_autoptr (GPtrArray) lines = g_ptr_array_new_with_free_func ((GDestroyNotify) g_ptr_array_unref);
  g_autoptr (TareShortNames) short_names = tare_short_names_new (comparison);
  Layout layouts[TARE_N_TABLES] = { 0 };

  for (guint i = 0; i < sections->len; i++)
    {
      const TareSection *section = &g_array_index (sections, TareSection, i);

      g_ptr_array_add (lines,
                       collect_lines (comparison, section, options, short_names, &layouts[section->table]));
    }
  for (TareTableKind table = 0; table < TARE_N_TABLES; table++)
    fit_layout (&layouts[table], options->width);

  for (guint i = 0; i < sections->len; i++)
    {
      const TareSection *section = &g_array_index (sections, TareSection, i);

      append_table (&(Table){ out, options, section, &layouts[section->table] },
                    g_ptr_array_index (lines, i));
    }
}
