/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "report/markdown/markdown-table.h"

#include <glib/gi18n.h>
#include <string.h>

#include "base/terminal.h"
#include "report/cells.h"
#include "report/markdown/markdown-escape.h"
#include "report/text/sparkline.h"

#define NO_BREAK_SPACE "\u00a0"
#define SMALL ((const char[]){ TARE_MARK_SMALL, '\0' })
#define STRONG ((const char[]){ TARE_MARK_STRONG, '\0' })
#define SMALL_BREAK ((const char[]){ TARE_MARK_SMALL, TARE_MARK_BREAK, TARE_MARK_SMALL, '\0' })
#define BREAK_TO_SMALL ((const char[]){ TARE_MARK_BREAK, TARE_MARK_SMALL, '\0' })
#define MAX_NAMES_PER_REMARK 3

/* Widths in characters of code. A comment on GitHub has about 760 px within its frame, and a character
 * about 7.2. */
#define PAGE_WIDTH 100
#define PADDING_WIDTH 4
#define CODE_PADDING_WIDTH (PADDING_WIDTH + 2)
#define SMALL_PRINT_SCALE 0.75
#define LEAST_NAME_WIDTH 16
#define WRAPPED_EVIDENCE_WIDTH 12

/* The change stands beside the name, where it is read first. */
static const guint orders[TARE_N_TABLES][TARE_MAX_FIGURES] = {
  [TARE_TABLE_COMPARED] = { TARE_CHANGE_FIGURE, 0, 1, TARE_DIFFERENCE_FIGURE },
  [TARE_TABLE_BUDGETS] = { 0, 1, 2, 3 },
  [TARE_TABLE_ALONE] = { 0, 1, 2, 3 },
};

/* The widths of a table's columns. Only those that some row fills are drawn. */
typedef struct
{
  guint name;
  guint figures[TARE_MAX_FIGURES];
  guint shape;
  guint evidence;
  gboolean has_intervals;
} Columns;

static void
widen (guint *width, const char *text, double scale)
{
  if (text != NULL)
    *width = MAX (*width, (guint) (scale * tare_terminal_measure (text)) + PADDING_WIDTH);
}

static Columns
find_columns (TareTableKind table, const GPtrArray *lines, guint n_lines)
{
  Columns columns = { 0 };

  for (guint i = 0; i < n_lines; i++)
    {
      const TareCells *cells = g_ptr_array_index (lines, i);

      for (guint column = 0; column < TARE_MAX_FIGURES; column++)
        if (cells->figures[column] != NULL)
          {
            widen (&columns.figures[column], cells->figures[column], 1);
            widen (&columns.figures[column], tare_table_get_heading (table, column), 1);
          }
      if (cells->shapes[TARE_SIDE_BASELINE] != NULL || cells->shapes[TARE_SIDE_CANDIDATE] != NULL)
        columns.shape = TARE_SPARKLINE_WIDTH + CODE_PADDING_WIDTH;
      if (cells->evidence != NULL)
        columns.evidence = MAX (columns.evidence, WRAPPED_EVIDENCE_WIDTH);
      for (guint k = 0; k < G_N_ELEMENTS (cells->intervals); k++)
        widen (&columns.evidence, cells->intervals[k], SMALL_PRINT_SCALE);
      columns.has_intervals |= cells->intervals[0] != NULL;
    }

  /* Intervals take two lines, and much room, so the difference goes below the change. */
  if (columns.has_intervals)
    columns.figures[TARE_DIFFERENCE_FIGURE] = 0;

  guint used = CODE_PADDING_WIDTH + columns.shape + columns.evidence;

  for (guint column = 0; column < TARE_MAX_FIGURES; column++)
    used += columns.figures[column];
  columns.name = PAGE_WIDTH - MIN (used, PAGE_WIDTH - LEAST_NAME_WIDTH);
  return columns;
}

static void
append_unbroken (GString *out, const char *text)
{
  for (const char *space; (space = strchr (text, ' ')) != NULL; text = space + 1)
    g_string_append (g_string_append_len (out, text, space - text), NO_BREAK_SPACE);
  g_string_append (out, text);
}

static void
add_heading (GString *out, gboolean is_drawn, const char *heading, TareDocumentMark kind)
{
  if (!is_drawn)
    return;

  /* An unbroken heading keeps its column from being squeezed. */
  append_unbroken (g_string_append_c (out, kind), heading);
}

static void
append_headings (GString *out, TareTableKind table, const Columns *columns)
{
  g_string_append_c (out, TARE_BLOCK_TABLE);
  add_heading (out, TRUE, _ ("Benchmark"), TARE_BLOCK_CELL);
  for (const guint *column = orders[table]; column < orders[table] + TARE_MAX_FIGURES; column++)
    add_heading (out, columns->figures[*column] > 0, tare_table_get_heading (table, *column),
                 TARE_BLOCK_FIGURE_CELL);
  add_heading (out, columns->evidence > 0, columns->has_intervals ? _ ("Intervals") : _ ("Basis"),
               TARE_BLOCK_CELL);
  add_heading (out, columns->shape > 0, _ ("Shape"), TARE_BLOCK_CELL);
  g_string_append_c (out, TARE_BLOCK_ROW_END);
}

/* Outside a table, @width is 0. */
static void
append_name (GString *out, const TareCells *cells, guint width)
{
  const char *tail = cells->end != NULL ? cells->end : cells->rest;

  /* A browser would break the line after a true ellipsis. */
  g_autofree char *name = g_strconcat (tail != cells->name ? "..." : "", tail, NULL);

  if (width > 0)
    tare_markdown_append_broken_code (out, name, width);
  else
    tare_markdown_append_code (out, name);
  if (cells->metric == NULL)
    return;
  g_string_append (out, " (");
  tare_markdown_append_prose (out, cells->metric);
  g_string_append_c (out, ')');
}

static void
append_figure (GString *out, const char *opening, const char *figure, const char *closing)
{
  if (figure == NULL)
    return;

  g_autoptr (GString) cell = g_string_new (NULL);

  tare_markdown_append_prose (cell, figure);
  if (strchr (cell->str, TARE_MARK_CODE) == NULL)
    g_string_replace (cell, " ", NO_BREAK_SPACE, 1);
  g_string_append (g_string_append (g_string_append (out, opening), cell->str), closing);
}

static void
append_evidence (GString *out, const TareCells *cells)
{
  g_autoptr (GString) cell = g_string_new (NULL);

  for (guint i = 0; i < G_N_ELEMENTS (cells->intervals) && cells->intervals[i] != NULL; i++)
    append_unbroken (g_string_append (cell, i > 0 ? SMALL_BREAK : ""), cells->intervals[i]);
  if (cells->evidence != NULL)
    tare_markdown_append_prose (g_string_append (cell, cell->len > 0 ? SMALL_BREAK : ""), cells->evidence);
  g_string_append_c (out, TARE_BLOCK_CELL);
  if (cell->len > 0)
    g_string_append (g_string_append (g_string_append (out, SMALL), cell->str), SMALL);
}

static void
append_shapes (GString *out, const TareCells *cells)
{
  gsize start = g_string_append_c (out, TARE_BLOCK_CELL)->len;

  for (TareSide side = 0; side < TARE_N_SIDES; side++)
    if (cells->shapes[side] != NULL)
      {
        if (out->len > start)
          g_string_append_c (out, TARE_MARK_BREAK);
        append_unbroken (g_string_append_c (out, TARE_MARK_CODE), cells->shapes[side]);
        g_string_append_c (out, TARE_MARK_CODE);
      }
}

static void
append_row (GString *out, const TareSection *section, const Columns *columns, const TareCells *cells)
{
  const guint *order = orders[section->table];

  append_name (g_string_append_c (out, TARE_BLOCK_CELL), cells, columns->name);
  for (const guint *column = order; column < order + TARE_MAX_FIGURES; column++)
    {
      const char *stress = tare_section_stresses_figure (section, *column) ? STRONG : "";

      if (columns->figures[*column] > 0)
        append_figure (g_string_append_c (out, TARE_BLOCK_FIGURE_CELL), stress, cells->figures[*column],
                       stress);
      if (*column == TARE_CHANGE_FIGURE && columns->has_intervals)
        append_figure (out, BREAK_TO_SMALL, cells->figures[TARE_DIFFERENCE_FIGURE], SMALL);
    }
  if (columns->evidence > 0)
    append_evidence (out, cells);
  if (columns->shape > 0)
    append_shapes (out, cells);
  g_string_append_c (out, TARE_BLOCK_ROW_END);
}

static void
append_remark (GString *out, const char *remark, const GPtrArray *makers, guint n_lines)
{
  guint n_named = makers->len <= MAX_NAMES_PER_REMARK ? makers->len : 1;
  guint n_more = makers->len - n_named;

  g_string_append_c (out, TARE_MARK_ITEM);
  if (makers->len == n_lines)
    {
      g_autofree char *line =
          n_lines > 1 ? g_strdup_printf (_ ("All of these: %s"), remark) : g_strdup (remark);

      tare_markdown_append_prose (out, line);
      return;
    }
  for (guint i = 0; i < n_named; i++)
    {
      g_string_append (out, i > 0 ? ", " : "");
      append_name (out, g_ptr_array_index (makers, i), 0);
    }
  if (n_more > 0)
    /* Translators: follows the name of a benchmark. */
    g_string_append_printf (out, ngettext (" and %'u more", " and %'u more", n_more), n_more);
  g_string_append (out, ": ");
  tare_markdown_append_prose (out, remark);
}

static void
append_remarks (GString *out, const GPtrArray *lines, guint n_lines)
{
  g_autoptr (GHashTable) index = tare_cells_index_remarks (lines, n_lines);

  if (g_hash_table_size (index) > 0)
    g_string_append_c (out, TARE_BLOCK_LIST);
  for (guint i = 0; i < n_lines; i++)
    {
      const TareCells *cells = g_ptr_array_index (lines, i);

      for (guint r = 0; r < cells->remarks->len; r++)
        {
          const char *remark = g_ptr_array_index (cells->remarks, r);
          const GPtrArray *makers = g_hash_table_lookup (index, remark);

          if (g_ptr_array_index (makers, 0) == cells)
            append_remark (out, remark, makers, n_lines);
        }
    }
}

void
tare_markdown_append_table (GString *out, const TareSection *section, const GPtrArray *lines, guint n_lines)
{
  Columns columns = find_columns (section->table, lines, n_lines);

  append_headings (out, section->table, &columns);
  for (guint i = 0; i < n_lines; i++)
    append_row (out, section, &columns, g_ptr_array_index (lines, i));
  append_remarks (out, lines, n_lines);
}
