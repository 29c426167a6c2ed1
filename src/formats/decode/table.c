/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "formats/decode/table.h"

#include <glib/gi18n.h>
#include <string.h>

#include "formats/decode/limits.h"
#include "formats/decode/problem.h"
#include "formats/decode/text.h"

#define MAX_ROWS_BEFORE_HEADER 300

typedef struct
{
  GString *text;  /* the cells, each ended by a NUL */
  GArray *starts; /* guint: where each cell starts in the text */
} Row;

struct TareTable
{
  const char *start;
  const char *end;
  const char *file;
  char delimiter;

  const char *next;
  guint line;
  guint next_line;
  Row row;
  Row header;

  char decimal_mark;
  gboolean is_surveyed;
  GByteArray *has_figures; /* by column */
};

static Row
new_row (void)
{
  return (Row){ g_string_new (NULL), g_array_new (FALSE, FALSE, sizeof (guint)) };
}

static void
clear_row (Row *row)
{
  g_string_free (row->text, TRUE);
  g_array_unref (row->starts);
}

static void
empty_row (Row *row)
{
  g_string_truncate (row->text, 0);
  g_array_set_size (row->starts, 0);
}

static inline const char *
get_cell (const Row *row, int column)
{
  return (guint) column < row->starts->len ? row->text->str + g_array_index (row->starts, guint, column) : "";
}

TareTable *
tare_table_new (const char *text, gsize length, const char *file, char delimiter, char decimal_mark)
{
  TareTable *table = g_new (TareTable, 1);

  *table = (TareTable){
    .start = text,
    .end = text + length,
    .file = file,
    .delimiter = delimiter,
    .row = new_row (),
    .header = new_row (),
    .decimal_mark = decimal_mark,
    .has_figures = g_byte_array_new (),
  };
  tare_table_rewind (table);
  return table;
}

void
tare_table_free (TareTable *table)
{
  clear_row (&table->row);
  clear_row (&table->header);
  g_byte_array_unref (table->has_figures);
  g_free (table);
}

void
tare_table_rewind (TareTable *table)
{
  table->next = table->start;
  table->line = 0;
  table->next_line = 1;
  empty_row (&table->row);
  empty_row (&table->header);
}

static inline gboolean
is_blank (char c)
{
  return c == ' ' || c == '\t';
}

static inline const char *
skip_padding (const TareTable *table, const char *p)
{
  while (p < table->end && is_blank (*p) && (*p != table->delimiter || *p == ' '))
    p++;
  return p;
}

static inline gboolean
ends_cell (const TareTable *table, const char *p)
{
  return p == table->end || *p == '\n' || *p == table->delimiter || (*p == '\t' && table->delimiter == ' ');
}

/* Returns the quote that closes the cell opened at @quote, or NULL if that is a stray one. */
static const char *
find_closing_quote (const TareTable *table, const char *quote)
{
  const char *p = quote + 1;

  while ((p = memchr (p, '"', table->end - p)) != NULL && p + 1 < table->end && p[1] == '"')
    p += 2;
  return p != NULL && (ends_cell (table, p + 1) || ends_cell (table, skip_padding (table, p + 1))) ? p : NULL;
}

static const char *
read_quoted_cell (TareTable *table, const char *quote, const char *closing)
{
  for (const char *p = quote + 1; p < closing; p += *p == '"' ? 2 : 1)
    {
      table->next_line += *p == '\n';
      g_string_append_c (table->row.text, *p);
    }
  return ends_cell (table, closing + 1) ? closing + 1 : skip_padding (table, closing + 1);
}

static const char *
read_bare_cell (TareTable *table, const char *start)
{
  gboolean has_comments = table->delimiter == ' ' || table->delimiter == TARE_TABLE_NO_DELIMITER;
  const char *p = start;

  for (; !ends_cell (table, p); p++)
    if (*p == '#' && has_comments && p > table->start && is_blank (p[-1]))
      {
        const char *line_end = memchr (p, '\n', table->end - p);

        g_string_append_len (table->row.text, start, p - start);
        return line_end != NULL ? line_end : table->end;
      }
    else if (*p == '\\' && table->delimiter == '|' && p + 1 < table->end && p[1] == '|')
      {
        g_string_append_len (table->row.text, start, p - start);
        start = ++p;
      }
  g_string_append_len (table->row.text, start, p - start);
  return p;
}

/* A table copied from a web page has no-break spaces where it seems to have plain ones. */
static void
fold_no_break_spaces (GString *text, gsize start)
{
  char *out = memchr (text->str + start, '\xc2', text->len - start);

  if (out == NULL)
    return;
  for (const char *p = out; p < text->str + text->len; p++)
    if (p[0] == '\xc2' && p[1] == '\xa0')
      {
        *out++ = ' ';
        p++;
      }
    else
      *out++ = *p;
  g_string_truncate (text, out - text->str);
}

/* Leaves out the spaces around the cell that starts at @start, and Markdown's bold and code marks. */
static void
finish_cell (TareTable *table, guint start)
{
  static const char *const marks[] = { "**", "`" };
  GString *text = table->row.text;

  fold_no_break_spaces (text, start);

  gsize end = text->len;

  while (end > start && is_blank (text->str[end - 1]))
    end--;
  while (start < end && is_blank (text->str[start]))
    start++;
  for (gsize i = 0; table->delimiter == '|' && i < G_N_ELEMENTS (marks); i++)
    {
      gsize length = strlen (marks[i]);

      if (end - start > 2 * length && memcmp (text->str + start, marks[i], length) == 0
          && memcmp (text->str + end - length, marks[i], length) == 0)
        {
          start += length;
          end -= length;
        }
    }
  text->len = end;
  g_string_append_c (text, '\0');
  g_array_append_val (table->row.starts, start);
}

/* A row with too many cells keeps one more than the limit, so that its reader can tell. */
static void
read_row (TareTable *table)
{
  const char *p = skip_padding (table, table->next);
  gboolean has_border = table->delimiter == '|' && p < table->end && *p == '|';

  empty_row (&table->row);
  table->line = table->next_line++;
  for (p += has_border;; p++)
    {
      guint start = table->row.text->len;

      p = skip_padding (table, p);
      if ((has_border || table->delimiter == ' ') && (p == table->end || *p == '\n'))
        break;

      const char *closing = p < table->end && *p == '"' && !has_border ? find_closing_quote (table, p) : NULL;

      p = closing != NULL ? read_quoted_cell (table, p, closing) : read_bare_cell (table, p);
      if (table->row.starts->len <= TARE_MAX_COLUMNS)
        finish_cell (table, start);
      else
        g_string_truncate (table->row.text, start);
      if (p == table->end || *p == '\n')
        break;
    }
  table->next = p + (p < table->end);
}

/* Empty rows, rules, and the fences around a table that was copied from Markdown. */
static gboolean
is_decoration (const Row *row)
{
  gsize longest = 0;

  if (get_cell (row, 0)[0] == '`')
    return g_str_has_prefix (get_cell (row, 0), "```");
  for (guint i = 0; i < row->starts->len; i++)
    {
      const char *cell = get_cell (row, (int) i);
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
    if (!tare_text_is_same_word (get_cell (&table->row, i), get_cell (&table->header, i)))
      return FALSE;
  return n_cells > 0;
}

gboolean
tare_table_next_row (TareTable *table)
{
  while (table->next < table->end)
    if (*table->next == '\n')
      {
        table->next++;
        table->next_line++;
      }
    else
      {
        read_row (table);
        if (!is_decoration (&table->row) && !repeats_header (table))
          return TRUE;
      }
  empty_row (&table->row);
  return FALSE;
}

void
tare_table_take_header (TareTable *table)
{
  empty_row (&table->header);
  g_string_append_len (table->header.text, table->row.text->str, (gssize) table->row.text->len);
  g_array_append_vals (table->header.starts, table->row.starts->data, table->row.starts->len);
}

static int
find_cell (const Row *row, const char *name)
{
  for (int i = 0; i < (int) row->starts->len; i++)
    if (tare_text_is_same_word (get_cell (row, i), name))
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
  return get_cell (&table->header, column);
}

const char *
tare_table_get_cell (const TareTable *table, int column)
{
  return get_cell (&table->row, column);
}

int
tare_table_count_cells (const TareTable *table)
{
  return (int) table->row.starts->len;
}

char
tare_table_get_delimiter (const TareTable *table)
{
  return table->delimiter;
}

guint
tare_table_get_line (const TareTable *table)
{
  return table->line;
}

gboolean
tare_table_is_unterminated (const TareTable *table)
{
  return table->next == table->end && table->end > table->start && table->end[-1] != '\n';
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
      tare_cell_parse (get_cell (&table->row, (int) i), '\0', &cell);
  return cell.decimal_mark;
}

/* Looks ahead, once, for a figure such as "12,5" that tells how to read one such as "1,234". */
static void
survey_marks (TareTable *table)
{
  g_autoptr (TareTable) rest =
      tare_table_new (table->next, table->end - table->next, table->file, table->delimiter, '\0');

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
  char mark = table->delimiter == ';' ? ',' : '.';

  return strchr (text, mark) != NULL ? mark : '\0';
}

static gboolean
refuse_cell (const TareTable *table, int column, GError **error)
{
  g_autofree char *excerpt = tare_excerpt (get_cell (&table->row, column));
  g_autofree char *header = tare_excerpt (get_cell (&table->header, column));
  TareCell alone;

  tare_cell_parse (get_cell (&table->row, column), '\0', &alone);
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
  const char *text = get_cell (&table->row, column);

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
