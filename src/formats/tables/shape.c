/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "formats/tables/shape.h"

#include <math.h>
#include <string.h>

#include "formats/tables/header.h"
#include "formats/tables/row-checks.h"

#define MAX_PROBED_ROWS 200
#define MAX_ROWS_WITHOUT_FIGURES 20

typedef struct
{
  guint line;
  int n_cells;
  int n_filled;
  int n_numbers; /* a header such as "2D" is a number with an unknown unit, and is not counted */
  int n_percentages;
  gboolean starts_with_text;
  gboolean is_code;
  gboolean is_commented;
  gboolean has_name; /* the header of a name column */
  gboolean is_long_header;
  gboolean is_units;
} RowSketch;

/* One way to read the text, and how many rows of figures it explains. */
typedef struct
{
  TareTableShape shape;
  gboolean is_long;
  int n_rows;
  int n_other_rows;
  int n_lone_figures;   /* rows with just one */
  gboolean is_doubtful; /* prose, a log or source code could look the same */
} Guess;

static gboolean
is_figure (const TareCell *cell)
{
  return (cell->kind == TARE_CELL_NUMBER || cell->kind == TARE_CELL_AMBIGUOUS)
         && (*cell->unit == '\0' || *cell->unit == '%'
             || tare_unit_get_better (cell->unit) != TARE_BETTER_UNKNOWN);
}

static gboolean
is_code (const char *text)
{
  return strpbrk (text, "{};") != NULL || (strchr (text, '(') == NULL) != (strchr (text, ')') == NULL)
         || (strchr (text, '[') == NULL) != (strchr (text, ']') == NULL) || g_str_has_prefix (text, "/*")
         || g_str_has_suffix (text, ":");
}

static RowSketch
sketch_row (const TareTable *table, const TareReadOptions *options)
{
  RowSketch row = {
    .line = tare_table_get_line (table),
    .n_cells = tare_table_count_cells (table),
    .n_filled = tare_row_count_filled (table),
    .has_name = tare_row_find_name_header (table, options) >= 0,
    .is_long_header = tare_row_is_long_header (table, options),
    .is_units = TRUE,
  };

  for (int i = 0; i < row.n_filled; i++)
    {
      const char *text = tare_table_get_cell (table, i);
      g_autofree char *unit = row.is_units ? tare_header_get_bare_unit (text) : NULL;
      TareCell cell;

      tare_cell_parse (text, '\0', &cell);
      if (is_figure (&cell))
        {
          row.n_numbers++;
          row.n_percentages += *cell.unit == '%';
        }
      row.is_code = row.is_code || is_code (text);
      row.is_units = row.is_units && (unit != NULL || *text == '\0');
      if (i == 0)
        row.starts_with_text = cell.kind == TARE_CELL_TEXT;
    }
  return row;
}

/* Sketches a comment as a header, or as a row without cells if it reads more like a remark. */
static RowSketch
sketch_comment (TareTable *table, const TareReadOptions *options)
{
  tare_table_uncomment (table);

  RowSketch row = sketch_row (table, options);

  row.is_commented = TRUE;
  for (int i = 0; i < row.n_filled && !row.is_long_header; i++)
    {
      g_autofree char *word = NULL, *unit = NULL;

      tare_header_split (tare_table_get_cell (table, i), &word, &unit);
      if (strpbrk (word, ":=" TARE_TABLE_DELIMITERS) != NULL || (row.n_filled == 1 && unit == NULL))
        return (RowSketch){ 0 };
    }
  return row.n_numbers == 0 ? row : (RowSketch){ 0 };
}

/* Headers such as "95%" and "1000" are no figures, where the rest of the row or the next shows it to be one.
 */
static gboolean
is_header_with_numbers (const RowSketch *row, const RowSketch *next)
{
  return row->n_numbers < row->n_filled && row->n_cells == next->n_cells
         && ((row->is_long_header && next->n_numbers > row->n_numbers)
             || (row->n_percentages == row->n_numbers && (next->n_percentages < next->n_numbers)));
}

/* Nothing that follows such a first row can change what it means. */
static gboolean
is_plain_long_header (const RowSketch *row, char delimiter)
{
  return row->is_long_header && row->n_numbers == 0 && !row->is_code && delimiter != ' ';
}

static GArray *
sketch_rows (const TareInput *input, char delimiter)
{
  g_autoptr (TareTable) table = tare_input_open_head (input, delimiter);
  GArray *rows = g_array_new (FALSE, FALSE, sizeof (RowSketch));
  RowSketch comment = { 0 };

  for (guint n_comments = 0; rows->len < MAX_PROBED_ROWS && tare_table_next_row (table);)
    /* A column of row numbers may be headed "#". */
    if (!tare_row_is_comment (table)
        || (delimiter != ' ' && g_str_equal (tare_table_get_cell (table, 0), "#")
            && tare_table_count_cells (table) > 1))
      {
        RowSketch row = sketch_row (table, input->options);

        if (rows->len == 0 && row.n_numbers > 0 && comment.n_filled == row.n_filled && !row.has_name)
          g_array_append_val (rows, comment);
        g_array_append_val (rows, row);
        if (rows->len == 1 && is_plain_long_header (&row, delimiter))
          break;
      }
    else if (rows->len == 0)
      comment = n_comments++ < MAX_PROBED_ROWS ? sketch_comment (table, input->options) : (RowSketch){ 0 };

  for (guint i = 0; i + 1 < rows->len; i++)
    {
      RowSketch *row = &g_array_index (rows, RowSketch, i);

      if (row->n_numbers > 0 && is_header_with_numbers (row, row + 1))
        row->n_numbers = 0;
      if (row->has_name || (row->n_numbers > 0 && !row->starts_with_text))
        break;
    }
  return rows;
}

/* Returns the first row of figures, or the number of rows if there is none. Export details above a table,
 * such as "Rows,120", hold figures too. They start with text, and have no header that would make that a name.
 */
static guint
find_first_figures (const RowSketch *rows, guint n_rows)
{
  guint first = n_rows;
  guint header = n_rows;

  for (guint i = 0; i < n_rows; i++)
    if (rows[i].n_numbers == 0)
      header = rows[i].is_units && header < n_rows && header + 1 == i ? header : i;
    else if (!rows[i].starts_with_text || (header < n_rows && rows[header].has_name))
      {
        while (i > 0 && rows[i - 1].n_numbers > 0 && rows[i - 1].n_cells == rows[i].n_cells)
          i--;
        return i;
      }
    else if (first == n_rows)
      first = i;
  return first;
}

static TareTableShape
get_shape_below (const RowSketch *header, char delimiter)
{
  return (TareTableShape){ delimiter, header->line, header->line, header->n_cells, header->is_commented };
}

/* A line of prose or code may list "name" and "value" too, but no figures follow it. */
static gboolean
heads_long_table (const RowSketch *rows, guint n_rows, guint index, char delimiter)
{
  const RowSketch *header = &rows[index];

  if (!header->is_long_header || header->n_numbers > 0)
    return FALSE;
  if (delimiter == ' ')
    return index + 1 < n_rows && header[1].n_filled == header->n_filled && header[1].n_numbers > 0
           && !header->is_code;
  if (!header->is_code && (index == 0 || index + 1 == n_rows))
    return TRUE;
  for (guint i = index + 1; i < MIN (n_rows, index + MAX_ROWS_WITHOUT_FIGURES); i++)
    if (rows[i].n_numbers > 0 && !rows[i].is_code
        && (header->is_code ? rows[i].n_cells == header->n_cells : rows[i].n_cells > 1))
      return TRUE;
  return FALSE;
}

/* Figures among words make a table only under a header with a known word, or in rows that are all alike. */
static gboolean
is_doubtful (const RowSketch *header, const RowSketch *rows, guint n_rows, const Guess *guess)
{
  int n_wordy = 0, n_code = 0, n_alike = 0;

  if (header != NULL && header->has_name)
    return header->is_code && guess->n_other_rows > 0;
  for (guint i = 0; i < n_rows; i++)
    {
      n_wordy += rows[i].n_numbers > 0 && rows[i].n_numbers < rows[i].n_filled;
      n_code += rows[i].is_code;
      n_alike += rows[i].n_numbers > 0 && rows[i].n_filled == rows[0].n_filled;
    }
  if (2 * n_code > (int) n_rows || (header != NULL && header->is_code && guess->n_other_rows > 0))
    return TRUE;
  if (2 * n_wordy <= guess->n_rows || (header != NULL && guess->shape.delimiter != ' '))
    return FALSE;
  return n_rows < 2 || n_alike < (int) n_rows
         || (guess->shape.delimiter == ' ' && header == NULL && rows[0].n_filled > 2);
}

static Guess
guess_shape (const TareInput *input, char delimiter)
{
  g_autoptr (GArray) sketches = sketch_rows (input, delimiter);
  const RowSketch *rows = (const RowSketch *) sketches->data;
  guint first = find_first_figures (rows, sketches->len);
  Guess guess = { .shape.delimiter = delimiter };

  if (rows == NULL)
    return guess;
  for (guint i = 0; i < sketches->len; i++)
    if (heads_long_table (rows, sketches->len, i, delimiter))
      return (Guess){ .shape = get_shape_below (&rows[i], delimiter), .is_long = TRUE };
  if (first == sketches->len)
    return guess;

  guint above =
      first > 1 && rows[first - 1].is_units && rows[first - 2].n_filled >= rows[first].n_filled ? 2 : 1;
  const RowSketch *header = first > 0 ? &rows[first - above] : NULL;

  /* A title has another width than the figures. With spaces between cells, nothing else tells them apart. */
  if (header != NULL && header->n_numbers == 0
      && (delimiter == ' ' ? header->n_filled == rows[first].n_filled
                           : header->n_cells >= rows[first].n_filled))
    guess.shape = get_shape_below (header, delimiter);
  else
    guess.shape = (TareTableShape){ delimiter, 0, rows[first].line, rows[first].n_filled };

  for (guint i = first; i < sketches->len; i++)
    {
      gboolean fits =
          rows[i].n_numbers > 0 && (rows[i].n_filled == guess.shape.n_columns || delimiter != ' ');

      guess.n_rows += fits;
      guess.n_other_rows += !fits;
      guess.n_lone_figures += rows[i].n_numbers == 1;
    }
  /* Pages of text that end in a number are a log. */
  guess.n_other_rows += first > 10 ? (int) first : 0;
  guess.is_doubtful =
      is_doubtful (guess.shape.header_line > 0 ? header : NULL, rows + first, sketches->len - first, &guess);
  return guess;
}

/* One cell a line explains "12.5 ms" as well as two do. It also explains "12,5", but so does a table without
 * a header, and only the user can tell which that is. */
static gboolean
is_better_as_list (const TareInput *input, const Guess *list, const Guess *table)
{
  if (list->n_rows < table->n_rows)
    return FALSE;
  if (table->shape.header_line == 0 || table->shape.is_header_commented)
    return table->n_rows == 0 || list->n_rows > table->n_rows || list->shape.header_line > 0
           || (input->options->column == NULL
               && (table->n_lone_figures > 0 || input->options->decimal_mark != '\0'));
  return table->shape.delimiter == ' ' || list->n_rows > table->n_rows;
}

static gboolean
is_markup (const char *text)
{
  text += strspn (text, " \t\n");
  return text[0] == '<' && (g_ascii_isalpha (text[1]) || text[1] == '?' || text[1] == '!');
}

gboolean
tare_table_shape_find (const TareInput *input, TareTableShape *shape)
{
  const char chosen[] = { input->options->delimiter, '\0' };
  Guess best = { 0 };

  for (const char *delimiter = *chosen != '\0' ? chosen : TARE_TABLE_DELIMITERS;
       *delimiter != '\0' && !best.is_long; delimiter++)
    {
      if (*chosen == '\0' && *delimiter != ' ' && memchr (input->text, *delimiter, input->length) == NULL)
        continue;

      Guess guess = guess_shape (input, *delimiter);
      gboolean has_new_header =
          guess.shape.header_line > 0 && best.shape.header_line == 0 && *delimiter != ' ';

      if (guess.is_long
          || ((guess.shape.n_columns > 1 || *chosen != '\0')
              && (guess.n_rows > best.n_rows || (guess.n_rows == best.n_rows && has_new_header))))
        best = guess;
    }
  if (!best.is_long && *chosen == '\0')
    {
      Guess list = guess_shape (input, TARE_TABLE_NO_DELIMITER);

      if (is_better_as_list (input, &list, &best))
        best = list;
    }
  *shape = best.shape;

  gboolean is_vouched_for = *chosen != '\0' || tare_input_has_chosen_column (input);

  if (!is_vouched_for && (best.is_doubtful || is_markup (input->text)))
    return FALSE;
  return best.is_long || (best.n_rows > 0 && best.n_rows >= best.n_other_rows);
}

void
tare_table_shape_enter (const TareTableShape *shape, TareTable *table)
{
  guint n_before = 0;

  while (tare_table_next_row (table) && tare_table_get_line (table) < shape->first_line)
    n_before++;
  if (shape->header_line > 0)
    {
      if (shape->is_header_commented)
        tare_table_uncomment (table);
      tare_table_take_header (table);
      return;
    }
  tare_table_rewind (table);
  while (n_before-- > 0)
    tare_table_next_row (table);
}

static gboolean
is_plain_decimal (const char *text)
{
  double value;
  const char *end = tare_number_scan (text, &value);

  return end != NULL && *end == '\0' && isfinite (value);
}

TareContent *
tare_table_find_contents (const TareTable *entered, int n_columns)
{
  g_autoptr (TareTable) table = tare_table_fork (entered);
  g_autofree int *balance = g_new0 (int, n_columns);
  TareContent *contents = g_new0 (TareContent, n_columns);

  for (int row = 0; row < MAX_PROBED_ROWS && tare_table_next_row (table); row++)
    {
      int n_cells = tare_row_is_remark (table) ? 0 : MIN (n_columns, tare_table_count_cells (table));

      for (int i = 0; i < n_cells; i++)
        {
          const char *text = tare_table_get_cell (table, i);
          TareCell cell;

          /* Knowing the mark is quicker. */
          tare_cell_parse (text, is_plain_decimal (text) ? '.' : '\0', &cell);
          if (cell.kind == TARE_CELL_ABSENT)
            continue;
          /* Figures weigh more, so that text among them is refused rather than the column lost. */
          balance[i] += is_figure (&cell) ? 3 : -1;
          contents[i] = balance[i] >= 0 ? TARE_CONTENT_FIGURES : TARE_CONTENT_TEXT;
        }
    }
  return contents;
}
