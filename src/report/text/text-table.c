/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "report/text/text-table.h"

#include <glib/gi18n.h>

#include "base/join.h"
#include "base/terminal.h"
#include "report/cells.h"
#include "report/text/sparkline.h"
#include "report/text/text-style.h"

/* A row takes two lines, so that its distributions stand one above the other:
 *
 *   △ Sort                  2.56 ms  3.12 ms  +560 µs  +22.0%  ▂█▃▁
 *     Welch +19.0% to +25.0% · in order +18.1% to +24.2%             ▂█▃
 *
 * What is too long for the left column gets a line of its own. */

#define BULLET "• "
#define INDENT "  "
#define INDENT_WIDTH 2
#define GAP 2
#define SHAPE_WIDTH (GAP + TARE_SPARKLINE_WIDTH)
#define MAX_FIGURE_WIDTH 24
#define MAX_LEFT_WIDTH 64
#define ROOMY_LEFT_WIDTH 44

/* A remark that this many rows make is told once, below the table. */
#define MIN_SHARED_REMARK 2

typedef struct
{
  guint left;
  guint whole_names;               /* what the left column would need without short names */
  guint figures[TARE_MAX_FIGURES]; /* each with its gap; 0 for a column that is not there */
  guint middle;                    /* all figures together */
  guint basis;                     /* what stands below a name */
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

/* Returns the name as it is printed, with its metric. */
static char *
format_name (const TareCells *cells, gboolean is_short)
{
  const char *name = is_short && cells->end != NULL ? cells->end : cells->rest;
  g_autofree char *title = g_strconcat (name != cells->name ? "…" : "", name,
                                        cells->metric != NULL ? " (" : NULL, cells->metric, ")", NULL);

  return tare_terminal_escape (title);
}

/* Makes the cells of @cells safe to print, with the intervals as part of the evidence. */
static void
prepare_cells (TareCells *cells)
{
  replace_text (&cells->evidence,
                tare_join (TARE_PART_SEPARATOR, cells->intervals[0], cells->intervals[1], cells->evidence));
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
collect_lines (const TareSynopsis *synopsis, const TareSection *section, Layout *layout)
{
  GPtrArray *lines = g_ptr_array_new_full (section->rows->len, (GDestroyNotify) tare_cells_free);
  g_autofree char *title = tare_section_describe_title (section);

  widen (&layout->left, title, 0);

  for (guint i = 0; i < section->rows->len; i++)
    {
      TareCells *cells = tare_cells_new (synopsis, g_ptr_array_index (section->rows, i), section->table);
      g_autofree char *whole_name = format_name (cells, FALSE);
      g_autofree char *short_name = format_name (cells, TRUE);

      prepare_cells (cells);
      widen (&layout->whole_names, whole_name, 0);
      widen (&layout->left, short_name, 0);
      widen (&layout->basis, cells->evidence, 0);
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

/* Namespaces give way first. Then the shapes do, if they leave the names little room, and then those. */
static void
fit_layout (Layout *layout, guint width)
{
  for (guint column = 0; column < TARE_MAX_FIGURES; column++)
    layout->middle += layout->figures[column];

  guint names = layout->left;

  layout->left = MAX (names, layout->basis - MIN (layout->middle, layout->basis));

  if (width == 0)
    {
      layout->left = MIN (MAX (layout->left, layout->whole_names), MAX_LEFT_WIDTH);
      return;
    }

  guint fixed = INDENT_WIDTH + layout->middle;

  layout->has_shapes &= fixed + SHAPE_WIDTH + MIN (names, ROOMY_LEFT_WIDTH) <= width;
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
  tare_text_drop_padding (out);
  if (out->str[out->len - 1] != '\n')
    g_string_append_c (out, '\n');
}

/* Starts a line with @text in @room columns. If it is too long for that, it goes above. */
static void
start_line (const Table *table, const char *symbol, const char *text, guint room, TareStyle style)
{
  guint width = table->options->width;
  gboolean fits = tare_terminal_measure (text) <= room;
  g_autofree char *shortened =
      !fits && width > INDENT_WIDTH ? tare_terminal_shorten (text, width - INDENT_WIDTH) : NULL;

  append_cell (table, symbol, INDENT_WIDTH, FALSE, tare_text_style_for_tone (table->section->tone));
  append_cell (table, shortened != NULL ? shortened : text, room, FALSE, style);
  if (fits)
    return;
  end_line (table->out);
  append_cell (table, "", INDENT_WIDTH + room, FALSE, TARE_STYLE_PLAIN);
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
    {
      g_autofree char *trimmed = g_strchomp (g_strdup (shape));

      g_string_append (table->out, INDENT);
      append_cell (table, trimmed, 0, FALSE, style);
    }
  end_line (table->out);
}

static void
append_heading (const Table *table)
{
  g_autofree char *title = tare_section_describe_title (table->section);

  g_string_append_c (table->out, '\n');
  start_line (table, "", title, table->layout->left, tare_text_style_for_tone (table->section->tone));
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
start_row (const Table *table, const TareCells *cells, guint room)
{
  g_autofree char *name = format_name (cells, table->layout->has_short_names);

  start_line (table, table->section->symbol, name, room, TARE_STYLE_PLAIN);
}

/* For a terminal too narrow for columns. */
static void
append_stacked_row (const Table *table, const TareCells *cells)
{
  start_row (table, cells, table->layout->left);
  end_line (table->out);
  for (guint column = 0; column < TARE_MAX_FIGURES; column++)
    if (*cells->figures[column] != '\0')
      {
        g_autofree char *line = g_strconcat (tare_table_get_heading (table->section->table, column), " ",
                                             cells->figures[column], NULL);

        tare_text_append_paragraph (table->out, INDENT, line, TARE_STYLE_PLAIN, table->options);
      }
  if (*cells->evidence != '\0')
    tare_text_append_paragraph (table->out, INDENT, cells->evidence, TARE_STYLE_DIM, table->options);
}

/* A name may run on into the padding of the first figure. */
static void
append_figures (const Table *table, const TareCells *cells)
{
  const TareSection *section = table->section;
  const guint *widths = table->layout->figures;
  guint spare = widths[0] - MIN (widths[0], GAP + tare_terminal_measure (cells->figures[0]));

  start_row (table, cells, table->layout->left + spare);
  for (guint column = 0; column < TARE_MAX_FIGURES; column++)
    append_cell (table, cells->figures[column], widths[column] - (column == 0 ? spare : 0), TRUE,
                 tare_section_stresses_figure (section, column) ? tare_text_style_for_tone (section->tone)
                                                                : TARE_STYLE_PLAIN);
}

static void
append_row (const Table *table, const TareCells *cells)
{
  gboolean has_second_shape = cells->shapes[TARE_SIDE_BASELINE] != NULL;
  TareSide first_shape = has_second_shape ? TARE_SIDE_BASELINE : TARE_SIDE_CANDIDATE;
  guint room = table->layout->left + table->layout->middle;
  gboolean evidence_fits = tare_terminal_measure (cells->evidence) <= room;

  append_figures (table, cells);
  end_with_shape (table, cells->shapes[first_shape], tare_text_style_for_side (first_shape));

  g_string_append (table->out, INDENT);
  append_cell (table, evidence_fits ? cells->evidence : "", room, FALSE, TARE_STYLE_DIM);
  end_with_shape (table, has_second_shape ? cells->shapes[TARE_SIDE_CANDIDATE] : NULL, TARE_STYLE_CANDIDATE);
  if (!evidence_fits)
    tare_text_append_paragraph (table->out, INDENT, cells->evidence, TARE_STYLE_DIM, table->options);
}

/* Appends the remarks that are this row's own, and adds to @shared those that it is the first of many to
 * make. */
static void
append_remarks (const Table *table, const TareCells *cells, GHashTable *index, GString *shared)
{
  guint n_rows = table->section->rows->len;

  for (guint i = 0; i < cells->remarks->len; i++)
    {
      const char *remark = g_ptr_array_index (cells->remarks, i);
      const GPtrArray *makers = g_hash_table_lookup (index, remark);

      if (makers->len < MIN_SHARED_REMARK || makers->len * 2 <= n_rows)
        tare_text_append_paragraph (table->out, INDENT BULLET, remark, TARE_STYLE_PLAIN, table->options);
      else if (g_ptr_array_index (makers, 0) == cells)
        {
          g_autofree char *line =
              makers->len == n_rows
                  ? g_strdup_printf (_ ("All of these: %s"), remark)
                  : g_strdup_printf (ngettext ("%'u of these: %s", "%'u of these: %s", makers->len),
                                     makers->len, remark);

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

guint
tare_text_append_tables (GString *out, const TareSynopsis *synopsis)
{
  const TareSection *sections = (const TareSection *) (gpointer) synopsis->sections->data;
  g_autoptr (GPtrArray) lines = g_ptr_array_new_with_free_func ((GDestroyNotify) g_ptr_array_unref);
  Layout layouts[TARE_N_TABLES] = { 0 };
  guint n_rows = 0;

  for (guint i = 0; i < synopsis->sections->len && sections[i].is_in_view; i++)
    g_ptr_array_add (lines, collect_lines (synopsis, &sections[i], &layouts[sections[i].table]));
  for (TareTableKind table = 0; table < TARE_N_TABLES; table++)
    fit_layout (&layouts[table], synopsis->options->width);

  for (guint i = 0; i < lines->len; i++)
    {
      append_table (&(Table){ out, synopsis->options, &sections[i], &layouts[sections[i].table] },
                    g_ptr_array_index (lines, i));
      n_rows += sections[i].rows->len;
    }
  return n_rows;
}
