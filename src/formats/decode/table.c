/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "formats/decode/table.h"

#include <glib/gi18n.h>
#include <string.h>

#include "formats/decode/problem.h"
#include "formats/decode/text.h"

#define MAX_ROWS_BEFORE_HEADER 300

struct TareTable
{
  const char *file;
  TareFieldScanner scanner;
  const TareRecords *records; /* in place of the scanner's text, or NULL */
  guint next_record;

  guint line;
  TareFields row;
  TareFields header;

  char decimal_mark;
  gboolean is_surveyed;
  GByteArray *has_figures; /* by column */
};

TareTable *
tare_table_new (const char *text, gsize length, const char *file, char delimiter, char decimal_mark)
{
  TareTable *table = g_new (TareTable, 1);

  *table = (TareTable){
    .file = file,
    .scanner = { .start = text, .end = text + length, .delimiter = delimiter },
    .row = tare_fields_new (),
    .header = tare_fields_new (),
    .decimal_mark = decimal_mark,
    .has_figures = g_byte_array_new (),
  };
  tare_table_rewind (table);
  return table;
}

TareTable *
tare_table_new_from_records (const TareRecords *records, const char *file)
{
  TareTable *table = tare_table_new ("", 0, file, ',', '.');

  table->records = records;
  tare_fields_assign (&table->header, tare_records_get_header (records));
  return table;
}

TareTable *
tare_table_fork (const TareTable *table)
{
  TareTable *copy = g_memdup2 (table, sizeof *table);

  copy->row = tare_fields_new ();
  copy->header = tare_fields_new ();
  copy->has_figures = g_byte_array_new ();
  tare_fields_assign (&copy->header, &table->header);
  return copy;
}

void
tare_table_free (TareTable *table)
{
  tare_fields_clear (&table->row);
  tare_fields_clear (&table->header);
  g_byte_array_unref (table->has_figures);
  g_free (table);
}

gboolean
tare_table_is_literal (const TareTable *table)
{
  return table->records != NULL;
}

void
tare_table_rewind (TareTable *table)
{
  table->scanner.next = table->scanner.start;
  table->scanner.next_line = 1;
  table->next_record = 0;
  table->line = 0;
  tare_fields_empty (&table->row);
  tare_fields_empty (&table->header);
}

/* Empty rows, rules, and the fences around a table that was copied from Markdown. */
static gboolean
is_decoration (const TareFields *row)
{
  gsize longest = 0;

  if (tare_fields_get (row, 0)[0] == '`' && row->starts->len < 3)
    return g_str_has_prefix (tare_fields_get (row, 0), "```");
  for (guint i = 0; i < row->starts->len; i++)
    {
      const char *cell = tare_fields_get (row, (int) i);
      gsize length = strspn (cell, "-=:+ ");

      if (cell[length] != '\0')
        return FALSE;
      longest = MAX (longest, length);
    }
  /* A lone dash stands for a missing value, except in a pipe table's rule, where there are several. */
  return longest != 1 || row->starts->len > 1;
}

static gboolean
repeats_header (const TareTable *table)
{
  int n_cells = table->header.starts->len > 0
                    ? MAX (tare_table_count_cells (table), tare_table_count_columns (table))
                    : 0;

  for (int i = 0; i < n_cells; i++)
    if (!tare_text_is_same_word (tare_fields_get (&table->row, i), tare_fields_get (&table->header, i)))
      return FALSE;
  return n_cells > 0;
}

gboolean
tare_table_next_row (TareTable *table)
{
  TareFieldScanner *scanner = &table->scanner;

  if (table->records != NULL)
    {
      table->line = tare_records_get_row (table->records, table->next_record++, &table->row);
      return table->line > 0;
    }
  while (scanner->next < scanner->end)
    if (*scanner->next == '\n')
      {
        scanner->next++;
        scanner->next_line++;
      }
    else
      {
        table->line = scanner->next_line;
        tare_fields_scan (&table->row, scanner);
        if (!is_decoration (&table->row) && !repeats_header (table))
          return TRUE;
      }
  tare_fields_empty (&table->row);
  return FALSE;
}

void
tare_table_uncomment (TareTable *table)
{
  const char *first = tare_fields_get (&table->row, 0);
  gsize length = strspn (first, "# ");

  if (length > 0 && first[length] == '\0' && table->scanner.delimiter != ',')
    g_array_remove_index (table->row.starts, 0);
  else if (length > 0)
    g_array_index (table->row.starts, guint, 0) += length;
}

void
tare_table_take_header (TareTable *table)
{
  tare_fields_assign (&table->header, &table->row);
}

static int
find_cell (const TareFields *row, const char *name)
{
  for (int i = 0; i < (int) row->starts->len; i++)
    if (tare_text_is_same_word (tare_fields_get (row, i), name))
      return i;
  return -1;
}

gboolean
tare_table_seek_header (TareTable *table, const char *const *columns)
{
  for (int i = 0; i < MAX_ROWS_BEFORE_HEADER && tare_table_next_row (table); i++)
    {
      const char *const *column = columns;

      while (*column != NULL && find_cell (&table->row, *column) >= 0)
        column++;
      if (*column == NULL)
        {
          tare_table_take_header (table);
          return TRUE;
        }
    }
  return FALSE;
}

int
tare_table_find_column (const TareTable *table, const char *name)
{
  return find_cell (&table->header, name);
}

int
tare_table_count_columns (const TareTable *table)
{
  return (int) table->header.starts->len;
}

const char *
tare_table_get_header (const TareTable *table, int column)
{
  return tare_fields_get (&table->header, column);
}

const char *
tare_table_get_cell (const TareTable *table, int column)
{
  return tare_fields_get (&table->row, column);
}

int
tare_table_count_cells (const TareTable *table)
{
  return (int) table->row.starts->len;
}

gboolean
tare_table_is_first_cell_quoted (const TareTable *table)
{
  return table->row.is_first_quoted;
}

char
tare_table_get_delimiter (const TareTable *table)
{
  return table->scanner.delimiter;
}

guint
tare_table_get_line (const TareTable *table)
{
  return table->line;
}

gboolean
tare_table_is_unterminated (const TareTable *table)
{
  const TareFieldScanner *scanner = &table->scanner;

  return scanner->next == scanner->end && scanner->end > scanner->start && scanner->end[-1] != '\n';
}

void
tare_table_expect_figures (TareTable *table, int column)
{
  while ((int) table->has_figures->len <= column)
    g_byte_array_append (table->has_figures, &(guint8){ FALSE }, 1);
  if (column >= 0)
    table->has_figures->data[column] = TRUE;
}

/* Returns the mark shown by the first figure of the current row that shows one, or 0. */
static char
find_mark_in_row (const TareTable *table, const GByteArray *has_figures)
{
  TareCell cell = { 0 };

  for (guint i = 0; i < MIN (has_figures->len, table->row.starts->len) && cell.decimal_mark == '\0'; i++)
    if (has_figures->data[i])
      tare_cell_parse (tare_fields_get (&table->row, (int) i), '\0', &cell);
  return cell.decimal_mark;
}

/* Looks ahead, once, for a figure such as "12,5" that tells how to read one such as "1,234". */
static void
survey_marks (TareTable *table)
{
  g_autoptr (TareTable) rest = tare_table_fork (table);

  table->is_surveyed = TRUE;
  table->decimal_mark = find_mark_in_row (table, table->has_figures);
  while (table->decimal_mark == '\0' && tare_table_next_row (rest))
    table->decimal_mark = find_mark_in_row (rest, table->has_figures);
}

/* Where no figure settles it, custom does: spreadsheets write semicolons where the comma is the decimal mark,
 * and programs write points. */
static char
get_customary_mark (const TareTable *table, const char *text)
{
  char mark = table->scanner.delimiter == ';' ? ',' : '.';

  return strchr (text, mark) != NULL ? mark : '\0';
}

static gboolean
refuse_cell (const TareTable *table, int column, GError **error)
{
  g_autofree char *excerpt = tare_excerpt (tare_fields_get (&table->row, column));
  g_autofree char *header = tare_excerpt (tare_fields_get (&table->header, column));
  TareCell alone;

  tare_cell_parse (tare_fields_get (&table->row, column), '\0', &alone);
  if (alone.kind == TARE_CELL_AMBIGUOUS)
    return tare_fail_at (
        error, TARE_ERROR_AMBIGUOUS, table->file, table->line,
        _ ("“%s” is ambiguous: its separator could mark decimals or thousands. Give --decimal-mark point or "
           "--decimal-mark comma, or set decimal-mark in the [input] section of tare.ini."),
        excerpt);
  if (alone.kind == TARE_CELL_NUMBER)
    return tare_fail_at (error, TARE_ERROR_DAMAGED, table->file, table->line,
                         _ ("“%s” does not fit the decimal mark “%c” of the other figures or of "
                            "--decimal-mark. Write all figures the same way."),
                         excerpt, table->decimal_mark);
  if (*header == '\0')
    return tare_fail_at (error, TARE_ERROR_DAMAGED, table->file, table->line,
                         _ ("“%s” is not a number. Mend it, or start the line with “#” to leave it out."),
                         excerpt);
  return tare_fail_at (error, TARE_ERROR_DAMAGED, table->file, table->line,
                       _ ("“%s” in the column “%s” is not a number. Mend the cell, or leave it empty."),
                       excerpt, header);
}

gboolean
tare_table_read_cell (TareTable *table, int column, TareCell *cell, GError **error)
{
  const char *text = tare_fields_get (&table->row, column);

  tare_cell_parse (text, table->decimal_mark, cell);
  if (table->decimal_mark == '\0')
    {
      tare_table_expect_figures (table, column);
      table->decimal_mark = cell->decimal_mark;
    }
  if (cell->kind == TARE_CELL_AMBIGUOUS)
    {
      if (!table->is_surveyed)
        survey_marks (table);
      if (table->decimal_mark == '\0')
        table->decimal_mark = get_customary_mark (table, text);
      tare_cell_parse (text, table->decimal_mark, cell);
    }
  return cell->kind == TARE_CELL_NUMBER || cell->kind == TARE_CELL_ABSENT
         || refuse_cell (table, column, error);
}

gboolean
tare_table_read_number (TareTable *table, int column, double *value, GError **error)
{
  TareCell cell;

  if (!tare_table_read_cell (table, column, &cell, error))
    return FALSE;
  if (cell.kind == TARE_CELL_NUMBER && cell.unit[0] != '\0')
    return tare_fail_at (
        error, TARE_ERROR_DAMAGED, table->file, table->line,
        _ ("“%s” follows the number in column %d, where a bare number is expected. Remove it."), cell.unit,
        column + 1);
  *value = cell.value;
  return TRUE;
}
