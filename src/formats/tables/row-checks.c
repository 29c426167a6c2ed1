/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "formats/tables/row-checks.h"

#include <glib/gi18n.h>

#include "formats/decode/limits.h"

gboolean
tare_row_is_comment (const TareTable *table)
{
  const char *first = tare_table_get_cell (table, 0);
  int n_columns = tare_table_count_columns (table);
  TareCell cell;

  if (tare_table_is_first_cell_quoted (table) && n_columns > 1 && tare_row_count_filled (table) > 1)
    return FALSE;
  if (first[0] != '#')
    return g_str_has_prefix (first, "// ");
  if (first[1] == ' ' || first[1] == '#')
    return TRUE;
  tare_cell_parse (first, '\0', &cell);
  return (first[1] == '\0' || cell.kind != TARE_CELL_ABSENT)
         && (n_columns < 2 || tare_table_count_cells (table) != n_columns
             || tare_table_get_delimiter (table) == ' ');
}

int
tare_row_count_filled (const TareTable *table)
{
  int count = tare_table_count_cells (table);

  while (count > 0 && *tare_table_get_cell (table, count - 1) == '\0')
    count--;
  return count;
}

gboolean
tare_row_is_remark (const TareTable *table)
{
  TareCell cell;

  if (tare_table_is_literal (table))
    return FALSE;
  if (tare_row_is_comment (table))
    return TRUE;
  if (tare_table_count_columns (table) < 2 || *tare_table_get_cell (table, 1) != '\0'
      || tare_row_count_filled (table) > 1)
    return FALSE;
  /* In a table of two columns, that is a name with its value left empty. */
  if (tare_table_count_columns (table) == 2 && tare_table_count_cells (table) == 2)
    return FALSE;
  tare_cell_parse (tare_table_get_cell (table, 0), '\0', &cell);
  return cell.kind == TARE_CELL_TEXT;
}

void
tare_row_note_remark (const TareTable *table, int value_column, GString *left_out)
{
  TareCell cell;

  tare_cell_parse (tare_table_get_cell (table, value_column), '\0', &cell);
  if (tare_table_count_cells (table) == tare_table_count_columns (table)
      && (cell.kind == TARE_CELL_NUMBER || cell.kind == TARE_CELL_AMBIGUOUS))
    tare_excerpt_list_add (left_out, tare_table_get_cell (table, 0));
}

void
tare_row_report_remarks (const TareInput *input, const GString *left_out)
{
  /* Translators: %s is a list of one or more names. */
  tare_input_add_caveat (
      input, N_ ("Left out as commented out: %s. To keep such a row, put its first cell in quotes."),
      left_out);
}

gboolean
tare_row_check_width (const TareInput *input, const TareTable *table, GError **error)
{
  int n_columns = tare_table_count_columns (table);
  int n_cells = tare_table_count_cells (table);
  guint line = tare_table_get_line (table);

  if (n_cells > TARE_MAX_COLUMNS)
    return tare_input_fail (input, error, TARE_ERROR_LIMIT, line,
                            _ ("The row has more than the limit of %d columns. Write one value a row."),
                            TARE_MAX_COLUMNS);
  if (n_columns > 0 && n_cells > n_columns && tare_row_count_filled (table) > n_columns)
    return tare_input_damaged (input, error, line,
                               _ ("The row has more cells than the header (%d against %d). Put quotes around "
                                  "any name or figure that contains the delimiter."),
                               tare_row_count_filled (table), n_columns);
  if (n_cells < n_columns && *tare_table_get_header (table, n_cells) != '\0'
      && tare_table_is_unterminated (table))
    return tare_input_damaged (input, error, line,
                               _ ("The last row is cut short, so the file is truncated or still being "
                                  "written. Complete or remove the row."));
  return TRUE;
}
