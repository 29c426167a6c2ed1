/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "report/markdown/markdown-table.h"

#include <glib/gi18n.h>
#include <string.h>

#include "report/cells.h"
#include "report/markdown/markdown-escape.h"

#define NO_BREAK_SPACE "\u00a0"
#define MAX_NAMES_PER_REMARK 3

/* Code does not wrap, so longer names are set small to keep the figures in view. */
#define LONG_NAME_LENGTH 40

/* The change stands beside the name, where it stays in view when a table is too wide for the page. */
static const guint orders[TARE_N_TABLES][TARE_MAX_FIGURES] = {
  [TARE_TABLE_COMPARED] = { TARE_CHANGE_FIGURE, 0, 1, 3 },
  [TARE_TABLE_BUDGETS] = { 0, 1, 2, 3 },
  [TARE_TABLE_ALONE] = { 0, 1, 2, 3 },
};

/* Only the columns that some row fills are drawn. */
typedef struct
{
  gboolean figures[TARE_MAX_FIGURES];
  gboolean has_long_name;
  gboolean shape;
  gboolean evidence;
} Columns;

static const char *
get_shown_name (const TareCells *cells)
{
  return cells->short_name != NULL ? cells->short_name : cells->name;
}

static Columns
find_columns (const GPtrArray *lines, guint n_lines)
{
  Columns columns = { 0 };

  for (guint i = 0; i < n_lines; i++)
    {
      const TareCells *cells = g_ptr_array_index (lines, i);

      for (guint column = 0; column < TARE_MAX_FIGURES; column++)
        columns.figures[column] |= cells->figures[column] != NULL;
      columns.has_long_name |= g_utf8_strlen (get_shown_name (cells), -1) > LONG_NAME_LENGTH;
      columns.shape |=
          cells->shapes[TARE_SIDE_BASELINE] != NULL || cells->shapes[TARE_SIDE_CANDIDATE] != NULL;
      columns.evidence |= cells->evidence != NULL;
    }
  return columns;
}

static void
append_unbroken (GString *out, const char *text)
{
  for (const char *p = text; *p != '\0'; p++)
    if (*p == ' ')
      g_string_append (out, NO_BREAK_SPACE);
    else
      g_string_append_c (out, *p);
}

static void
add_heading (GString *out, GString *rule, gboolean is_drawn, const char *heading, const char *alignment)
{
  if (!is_drawn)
    return;

  /* An unbroken heading keeps its column from being squeezed. */
  g_string_append (out, "| ");
  append_unbroken (out, heading);
  g_string_append_c (out, ' ');
  g_string_append_printf (rule, "|%s", alignment);
}

static void
append_headings (GString *out, TareTableKind table, const Columns *columns)
{
  g_autoptr (GString) rule = g_string_new (NULL);

  add_heading (out, rule, TRUE, _ ("Benchmark"), ":--");
  for (const guint *column = orders[table]; column < orders[table] + TARE_MAX_FIGURES; column++)
    add_heading (out, rule, columns->figures[*column], tare_table_get_heading (table, *column), "--:");
  add_heading (out, rule, columns->shape, _ ("Shape"), ":--");
  add_heading (out, rule, columns->evidence,
               table == TARE_TABLE_COMPARED ? _ ("Method, evidence") : _ ("Basis"), ":--");
  g_string_append_printf (out, "|\n%s|\n", rule->str);
}

static void
append_name (GString *out, const TareCells *cells, TareMarkdownPlace place)
{
  tare_markdown_append_code (out, get_shown_name (cells), place);
  if (cells->metric == NULL)
    return;
  g_string_append (out, " (");
  tare_markdown_append_prose (out, cells->metric, place);
  g_string_append_c (out, ')');
}

static void
append_figure (GString *out, const char *figure, gboolean is_strong)
{
  g_autoptr (GString) cell = g_string_new (NULL);

  g_string_append (out, " | ");
  if (figure == NULL)
    return;
  tare_markdown_append_prose (cell, figure, TARE_MARKDOWN_IN_TABLE);
  if (strchr (cell->str, '`') == NULL)
    g_string_replace (cell, " ", NO_BREAK_SPACE, 1);
  g_string_append_printf (out, is_strong ? "**%s**" : "%s", cell->str);
}

static void
append_interval (GString *out, const char *interval)
{
  g_string_append (out, "<br><sub>");
  append_unbroken (out, interval);
  g_string_append (out, "</sub>");
}

static void
append_evidence (GString *out, const char *evidence)
{
  g_string_append (out, " | ");
  if (evidence == NULL)
    return;
  g_string_append (out, "<sub>");
  tare_markdown_append_prose (out, evidence, TARE_MARKDOWN_IN_TABLE);
  g_string_append (out, "</sub>");
}

static void
append_shapes (GString *out, const TareCells *cells)
{
  const char *separator = "";

  g_string_append (out, " | ");
  for (TareSide side = 0; side < TARE_N_SIDES; side++)
    if (cells->shapes[side] != NULL)
      {
        g_string_append_printf (out, "%s`%s`", separator, cells->shapes[side]);
        separator = "<br>";
      }
}

static void
append_row (GString *out, const TareSection *section, const Columns *columns, const TareCells *cells)
{
  const guint *order = orders[section->table];

  g_string_append (out, columns->has_long_name ? "| <sub>" : "| ");
  append_name (out, cells, TARE_MARKDOWN_IN_TABLE);
  g_string_append (out, columns->has_long_name ? "</sub>" : "");
  for (const guint *column = order; column < order + TARE_MAX_FIGURES; column++)
    {
      if (columns->figures[*column])
        append_figure (out, cells->figures[*column], tare_section_stresses_figure (section, *column));
      if (*column == TARE_CHANGE_FIGURE && cells->interval != NULL)
        append_interval (out, cells->interval);
    }
  if (columns->shape)
    append_shapes (out, cells);
  if (columns->evidence)
    append_evidence (out, cells->evidence);
  g_string_append (out, " |\n");
}

static void
append_remark (GString *out, const char *remark, const GPtrArray *makers)
{
  guint n_named = makers->len <= MAX_NAMES_PER_REMARK ? makers->len : 1;
  guint n_more = makers->len - n_named;

  g_string_append (out, "- ");
  for (guint i = 0; i < n_named; i++)
    {
      g_string_append (out, i > 0 ? ", " : "");
      append_name (out, g_ptr_array_index (makers, i), TARE_MARKDOWN_IN_TEXT);
    }
  if (n_more > 0)
    /* Translators: follows the name of a benchmark. */
    g_string_append_printf (out, ngettext (" and %'u more", " and %'u more", n_more), n_more);
  g_string_append (out, ": ");
  tare_markdown_append_prose (out, remark, TARE_MARKDOWN_IN_TEXT);
  g_string_append_c (out, '\n');
}

static void
append_remarks (GString *out, const GPtrArray *lines, guint n_lines)
{
  g_autoptr (GHashTable) index = tare_cells_index_remarks (lines, n_lines);

  if (g_hash_table_size (index) > 0)
    g_string_append_c (out, '\n');
  for (guint i = 0; i < n_lines; i++)
    {
      const TareCells *cells = g_ptr_array_index (lines, i);

      for (guint r = 0; r < cells->remarks->len; r++)
        {
          const char *remark = g_ptr_array_index (cells->remarks, r);
          const GPtrArray *makers = g_hash_table_lookup (index, remark);

          if (g_ptr_array_index (makers, 0) == cells)
            append_remark (out, remark, makers);
        }
    }
}

void
tare_markdown_append_table (GString *out, const TareSection *section, const GPtrArray *lines, guint n_lines)
{
  Columns columns = find_columns (lines, n_lines);

  append_headings (out, section->table, &columns);
  for (guint i = 0; i < n_lines; i++)
    append_row (out, section, &columns, g_ptr_array_index (lines, i));
  append_remarks (out, lines, n_lines);
}
