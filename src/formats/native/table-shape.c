/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "formats/native/table-shape.h"

#include <string.h>

#include "formats/native/row-checks.h"
#include "formats/native/table-columns.h"

#define MAX_PROBED_ROWS 200

typedef struct
{
  guint line;
  int n_cells;
  int n_filled;
  int n_numbers; /* a header such as "2D" is a number with an unknown unit, and is not counted */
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
  int n_lone_figures; /* rows with just one */
} Guess;

static gboolean
is_figure (const char *text)
{
  TareCell cell;

  tare_cell_parse (text, '\0', &cell);
  return (cell.kind == TARE_CELL_NUMBER || cell.kind == TARE_CELL_AMBIGUOUS)
         && (*cell.unit == '\0' || *cell.unit == '%'
             || tare_unit_get_better (cell.unit) != TARE_BETTER_UNKNOWN);
}

static RowSketch
sketch_row (const TareTable *table, const TareReadOptions *options)
{
  RowSketch row = {
    .line = tare_table_get_line (table),
    .n_cells = tare_table_count_cells (table),
    .n_filled = tare_row_count_filled (table),
    .is_long_header = tare_row_is_long_header (table, options),
    .is_units = TRUE,
  };

  for (int i = 0; i < row.n_filled; i++)
    {
      const char *cell = tare_table_get_cell (table, i);
      g_autofree char *unit = row.is_units ? tare_header_get_bare_unit (cell) : NULL;

      row.n_numbers += is_figure (cell);
      row.is_units = row.is_units && (unit != NULL || *cell == '\0');
    }
  return row;
}

static GArray *
sketch_rows (const TareInput *input, char delimiter)
{
  g_autoptr (TareTable) table = tare_input_open_head (input, delimiter);
  GArray *rows = g_array_new (FALSE, FALSE, sizeof (RowSketch));

  while (rows->len < MAX_PROBED_ROWS && tare_table_next_row (table))
    /* A column of row numbers may be headed "#". */
    if (!tare_row_is_comment (table)
        || (delimiter != ' ' && g_str_equal (tare_table_get_cell (table, 0), "#")
            && tare_table_count_cells (table) > 1))
      {
        RowSketch row = sketch_row (table, input->options);

        g_array_append_val (rows, row);
      }
  return rows;
}

/* Returns the first row of figures whose width is the commonest, or the number of rows if there is none.
 * Lines of export details above a table can hold figures too. */
static guint
find_first_figures (const RowSketch *rows, guint n_rows)
{
  guint first = n_rows;
  int most = 0;

  for (guint i = 0; i < n_rows; i++)
    {
      int count = 0;

      for (guint j = i; j < n_rows && rows[i].n_numbers > 0; j++)
        count += rows[j].n_numbers > 0 && rows[j].n_filled == rows[i].n_filled;
      if (count > most)
        {
          most = count;
          first = i;
        }
    }

  /* In a wide table the longest column can outlast the others. */
  while (first > 0 && first < n_rows && rows[first - 1].n_numbers > 0)
    first--;
  return first;
}

static Guess
guess_shape (const TareInput *input, char delimiter)
{
  g_autoptr (GArray) sketches = sketch_rows (input, delimiter);
  const RowSketch *rows = (const RowSketch *) sketches->data;
  guint first = find_first_figures (rows, sketches->len);
  Guess guess = { .shape.delimiter = delimiter };

  for (guint i = 0; i < sketches->len; i++)
    if (rows[i].is_long_header && rows[i].n_numbers == 0
        && (delimiter != ' '
            || (i + 1 < sketches->len && rows[i + 1].n_filled == rows[i].n_filled
                && rows[i + 1].n_numbers > 0)))
      return (Guess){ .shape = { delimiter, rows[i].line, rows[i].line, rows[i].n_cells }, .is_long = TRUE };
  if (first == sketches->len)
    return guess;

  guint above =
      first > 1 && rows[first - 1].is_units && rows[first - 2].n_filled >= rows[first].n_filled ? 2 : 1;
  const RowSketch *header = first > 0 ? &rows[first - above] : NULL;

  /* A title has another width than the figures. With spaces between cells, nothing else tells them apart. */
  if (header != NULL
      && (delimiter == ' ' ? header->n_filled == rows[first].n_filled
                           : header->n_cells >= rows[first].n_filled))
    guess.shape = (TareTableShape){ delimiter, header->line, header->line, header->n_cells };
  else
    guess.shape = (TareTableShape){ delimiter, 0, rows[first].line, rows[first].n_filled };

  for (guint i = first; i < sketches->len; i++)
    {
      gboolean fits =
          rows[i].n_numbers > 0 && (rows[i].n_filled <= guess.shape.n_columns || delimiter != ' ');

      guess.n_rows += fits;
      guess.n_other_rows += !fits;
      guess.n_lone_figures += rows[i].n_numbers == 1;
    }
  /* Pages of text that end in a number are a log. */
  guess.n_other_rows += first > 10 ? (int) first : 0;
  return guess;
}

/* One cell a line explains "12.5 ms" as well as two do. It also explains "12,5", but so does a table without
 * a header, and only the user can tell which that is. */
static gboolean
is_better_as_list (const TareInput *input, const Guess *list, const Guess *table)
{
  if (list->n_rows < table->n_rows)
    return FALSE;
  if (table->shape.header_line == 0)
    return table->n_rows == 0 || list->n_rows > table->n_rows || list->shape.header_line > 0
           || (input->options->column == NULL
               && (table->n_lone_figures > 0 || input->options->decimal_mark != '\0'));
  return table->shape.delimiter == ' ' || list->n_rows > table->n_rows;
}

gboolean
tare_table_shape_find (const TareInput *input, TareTableShape *shape)
{
  const char chosen[] = { input->options->delimiter, '\0' };
  Guess best = { 0 };

  for (const char *delimiter = *chosen != '\0' ? chosen : TARE_TABLE_DELIMITERS;
       *delimiter != '\0' && !best.is_long; delimiter++)
    {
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
      tare_table_take_header (table);
      return;
    }
  tare_table_rewind (table);
  while (n_before-- > 0)
    tare_table_next_row (table);
}

gboolean *
tare_table_shape_find_figures (const TareInput *input, const TareTableShape *shape)
{
  g_autoptr (TareTable) table = tare_input_open_head (input, shape->delimiter);
  g_autofree int *balance = g_new0 (int, shape->n_columns);
  gboolean *has_figures = g_new0 (gboolean, shape->n_columns);

  tare_table_shape_enter (shape, table);
  for (int row = 0; row < MAX_PROBED_ROWS && tare_table_next_row (table); row++)
    for (int i = tare_row_is_remark (table) ? shape->n_columns : 0;
         i < MIN (shape->n_columns, tare_table_count_cells (table)); i++)
      {
        TareCell cell;

        tare_cell_parse (tare_table_get_cell (table, i), '\0', &cell);
        if (cell.kind != TARE_CELL_ABSENT)
          balance[i] += is_figure (tare_table_get_cell (table, i)) ? 1 : -1;
      }

  /* A column with as much text as figures counts, so that its text is refused rather than the column lost. */
  for (int i = 0; i < shape->n_columns; i++)
    has_figures[i] = balance[i] >= 0;
  return has_figures;
}
