/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Tables of measurements: long (a name and a value in each row), wide (a column for each benchmark) and plain
 * (one number a line). table-shape.c finds the table in the text, and table-columns.c interprets its header.
 */

#include <glib/gi18n.h>
#include <math.h>

#include "formats/format.h"
#include "formats/native/run-summary.h"
#include "formats/tables/header.h"
#include "formats/tables/row-checks.h"
#include "formats/tables/shape.h"
#include "formats/tables/values.h"

typedef struct
{
  TareInput *input;
  TareTable *table;
  TareTableShape shape;
  TareColumns *columns;
  TareTableValues *values;
  gsize n_rows; /* since the header */
  double sum;   /* of the first column of values, to know a totals row by */
} Reader;

static const char *
get_role (const Reader *reader, TareRole role)
{
  return tare_table_get_cell (reader->table, reader->columns->roles[role]);
}

static TareValueColumn *
get_value_column (const Reader *reader, guint index)
{
  return &g_array_index (reader->columns->values, TareValueColumn, index);
}

static gboolean
interpret_header (Reader *reader, const TareContent *contents, int n_columns, GError **error)
{
  g_clear_pointer (&reader->columns, tare_columns_free);
  reader->columns = tare_columns_new (reader->input, reader->table, contents, n_columns, error);
  reader->n_rows = 0;
  reader->sum = 0;
  if (reader->columns == NULL)
    return FALSE;
  for (guint i = 0; i < reader->columns->values->len; i++)
    tare_table_expect_figures (reader->table, get_value_column (reader, i)->index);
  tare_table_expect_figures (reader->table, reader->columns->roles[TARE_ROLE_BUDGET]);
  return TRUE;
}

/* A page of tables may change its columns from one section to the next. */
static gboolean
start_section (Reader *reader, GError **error)
{
  int n_columns = tare_table_count_cells (reader->table);
  g_autofree TareContent *contents = g_new0 (TareContent, n_columns);

  tare_table_take_header (reader->table);
  return interpret_header (reader, contents, n_columns, error);
}

/* Takes a row such as ",ms,MB" below the header. */
static gboolean
take_units (Reader *reader)
{
  gboolean is_units = FALSE;

  for (guint i = 0; i < reader->columns->values->len; i++)
    {
      const char *cell = tare_table_get_cell (reader->table, get_value_column (reader, i)->index);
      g_autofree char *unit = tare_header_get_bare_unit (cell);

      if (unit == NULL && *cell != '\0')
        return FALSE;
      is_units = is_units || unit != NULL;
    }
  for (guint i = 0; i < reader->columns->values->len && is_units; i++)
    {
      TareValueColumn *column = get_value_column (reader, i);

      if (column->unit == NULL)
        column->unit = tare_header_get_bare_unit (tare_table_get_cell (reader->table, column->index));
    }
  return is_units;
}

/* This is asked for every row, and most cells are figures or empty. */
static gboolean
is_word_among (const char *text, const char *const *words)
{
  return g_ascii_isalpha (*text) && tare_text_is_one_of (text, words);
}

/* A spreadsheet's totals and averages are no samples. A benchmark may be called "Total" too, so under that
 * name only the sum of the rows above is left out. */
static gboolean
is_totals_row (const Reader *reader)
{
  static const char *const totals[] = { "total", "totals", "total:", "grand total", "sum", NULL };
  static const char *const averages[] = { "average", "avg",    "mean",  "median", "min",
                                          "max",     "stddev", "stdev", NULL };
  static const TareRole counters[] = { TARE_ROLE_RUN, TARE_ROLE_PAIR, TARE_ROLE_BATCH, TARE_ROLE_INDEX };
  TareCell cell;

  for (gsize i = 0; i < G_N_ELEMENTS (counters); i++)
    {
      const char *text = get_role (reader, counters[i]);

      if (is_word_among (text, totals) || is_word_among (text, averages))
        return TRUE;
    }
  if (reader->n_rows < 2 || !is_word_among (tare_table_get_cell (reader->table, 0), totals))
    return FALSE;
  for (const char *mark = ".,"; *mark != '\0'; mark++)
    {
      tare_cell_parse (tare_table_get_cell (reader->table, get_value_column (reader, 0)->index), *mark,
                       &cell);
      if (fabs (cell.value - reader->sum) <= 1e-6 * fabs (reader->sum))
        return TRUE;
    }
  return FALSE;
}

static gboolean
read_direction (const Reader *reader, TareBetter *better, GError **error)
{
  static const char *const lower[] = { "lower", "lower is better", "low", "less", "smaller", "min", "down",
                                       NULL };
  static const char *const higher[] = { "higher", "higher is better", "high", "more",
                                        "bigger", "larger",           "max",  "up",
                                        NULL };
  const char *text = get_role (reader, TARE_ROLE_BETTER);

  if (*text == '\0')
    *better = reader->input->options->direction;
  else if (tare_text_is_one_of (text, lower))
    *better = TARE_BETTER_LOWER;
  else if (tare_text_is_one_of (text, higher))
    *better = TARE_BETTER_HIGHER;
  else
    return tare_input_damaged (reader->input, error, tare_table_get_line (reader->table),
                               _ ("“%.60s” is not a direction. Write “lower” or “higher”."), text);
  return TRUE;
}

static const char *
first_given (const char *a, const char *b, const char *c)
{
  if (a != NULL && *a != '\0')
    return a;
  return b != NULL && *b != '\0' ? b : c;
}

/* Fills in what all the values of the current row share. */
static gboolean
describe_row (const Reader *reader, TareTableValue *row, GError **error)
{
  *row = (TareTableValue){
    .line = tare_table_get_line (reader->table),
    .run = get_role (reader, TARE_ROLE_RUN),
    .pair = get_role (reader, TARE_ROLE_PAIR),
    .batch = get_role (reader, TARE_ROLE_BATCH),
    .order = (gint64) tare_number_to_count (tare_number_parse (get_role (reader, TARE_ROLE_ORDER))),
    .budget = NAN,
  };
  if (tare_text_is_same_word (get_role (reader, TARE_ROLE_ORIGIN), TARE_SYNTHETIC_ORIGIN))
    row->flags |= TARE_SERIES_SYNTHETIC;
  if (reader->columns->roles[TARE_ROLE_NAME] < 0 && reader->columns->values->len == 1)
    row->flags |= TARE_SERIES_INCIDENTAL_NAME;

  for (const TareRole *role = (const TareRole[]){ TARE_ROLE_NAME, TARE_ROLE_BUILD, TARE_N_ROLES };
       *role != TARE_N_ROLES; role++)
    if (reader->columns->roles[*role] >= 0 && *get_role (reader, *role) == '\0')
      return tare_input_damaged (
          reader->input, error, row->line,
          _ ("The cell in the column “%s” is empty. Fill it in on every row, or remove the row."),
          tare_table_get_header (reader->table, reader->columns->roles[*role]));
  return read_direction (reader, &row->better, error);
}

static gboolean
read_value (Reader *reader, const TareValueColumn *column, const TareTableValue *row, GError **error)
{
  const char *row_unit = column->metric == NULL ? get_role (reader, TARE_ROLE_UNIT) : NULL;
  TareTableValue value = *row;
  TareCell cell, budget;

  if (!tare_table_read_cell (reader->table, column->index, &cell, error))
    return FALSE;
  if (column == get_value_column (reader, 0) && cell.kind == TARE_CELL_NUMBER)
    reader->sum += cell.value;

  value.value = cell.value;
  value.name = first_given (column->name, get_role (reader, TARE_ROLE_NAME), reader->input->stem);
  value.metric = first_given (column->metric, get_role (reader, TARE_ROLE_METRIC), TARE_TABLE_METRIC);
  value.build = first_given (column->build, get_role (reader, TARE_ROLE_BUILD), NULL);
  value.run = first_given (column->run, row->run, "");
  value.unit = first_given (cell.unit, row_unit,
                            first_given (column->unit, reader->input->options->unit, TARE_UNIT_NONE));
  if (column->is_extra)
    value.flags |= TARE_SERIES_EXTRA;

  if (reader->columns->roles[TARE_ROLE_BUDGET] >= 0
      && (column->metric == NULL || column == get_value_column (reader, 0)))
    {
      if (!tare_table_read_cell (reader->table, reader->columns->roles[TARE_ROLE_BUDGET], &budget, error))
        return FALSE;
      value.budget = budget.value;
      value.budget_unit = first_given (budget.unit, reader->columns->budget_unit,
                                       first_given (row_unit, column->unit, value.unit));
    }
  return tare_table_values_add (reader->values, &value, error);
}

static gboolean
check_headless_width (const Reader *reader, GError **error)
{
  if (reader->shape.header_line > 0 || tare_row_count_filled (reader->table) <= reader->shape.n_columns
      || reader->input->options->column != NULL)
    return TRUE;
  return tare_input_damaged (
      reader->input, error, tare_table_get_line (reader->table),
      _ ("This line has more cells than the first. Mend it, or choose a column with --column."));
}

/* Whether an empty cell is a lost value, rather than the end of a column or row that is shorter than others.
 */
static gboolean
expects_cell (const Reader *reader, const TareValueColumn *column)
{
  gboolean is_repetition = column->metric == NULL && column->build == NULL
                           && column->index != reader->columns->roles[TARE_ROLE_VALUE];

  return column->name == NULL && !column->is_extra && !is_repetition;
}

static gboolean
read_row (Reader *reader, GError **error)
{
  const TareTable *table = reader->table;
  int n_cells = tare_table_count_cells (table);
  TareTableValue row;

  if (tare_row_is_remark (table) || (reader->n_rows == 0 && take_units (reader)) || is_totals_row (reader))
    return TRUE;
  if (!g_ascii_isdigit (*tare_table_get_cell (table, get_value_column (reader, 0)->index))
      && tare_row_is_long_header (table, reader->input->options))
    return start_section (reader, error);

  /* The columns of a wide table may differ in length. */
  gboolean is_wide = get_value_column (reader, 0)->name != NULL;

  if ((!(is_wide && n_cells < tare_table_count_columns (table))
       && !tare_row_check_width (reader->input, table, error))
      || !check_headless_width (reader, error) || !describe_row (reader, &row, error))
    return FALSE;
  reader->n_rows++;
  for (guint i = 0; i < reader->columns->values->len; i++)
    {
      const TareValueColumn *column = get_value_column (reader, i);

      if (i > 0 && column->index >= n_cells && column->build == NULL)
        break;
      if ((expects_cell (reader, column) || *tare_table_get_cell (table, column->index) != '\0')
          && !read_value (reader, column, &row, error))
        return FALSE;
    }
  return TRUE;
}

static gboolean
read_rows (Reader *reader, GError **error)
{
  g_autofree TareContent *contents = tare_table_shape_find_contents (reader->input, &reader->shape);

  tare_table_shape_enter (&reader->shape, reader->table);
  if (!interpret_header (reader, contents, reader->shape.n_columns, error))
    return FALSE;

  /* A table of settings has names and values too. */
  gboolean is_foreign = contents[get_value_column (reader, 0)->index] == TARE_CONTENT_TEXT;
  g_autoptr (GError) problem = NULL;

  while (tare_table_next_row (reader->table))
    if (!read_row (reader, &problem))
      {
        if (is_foreign && g_error_matches (problem, TARE_ERROR, TARE_ERROR_DAMAGED))
          problem->code = TARE_ERROR_UNRECOGNISED;
        g_propagate_error (error, g_steal_pointer (&problem));
        return FALSE;
      }
  return TRUE;
}

static gboolean
recognise (const TareInput *input)
{
  TareTableShape shape;

  return tare_table_shape_find (input, &shape);
}

static gboolean
read_table (TareInput *input, GError **error)
{
  Reader reader = { .input = input };

  tare_table_shape_find (input, &reader.shape);
  if (reader.shape.n_columns == 0)
    return tare_input_fail (input, error, TARE_ERROR_UNRECOGNISED, 0,
                            _ ("Its first lines hold no table of figures. Check the file and --delimiter."));

  g_autoptr (TareTable) table = tare_table_new (input->text, input->length, input->path,
                                                reader.shape.delimiter, input->options->decimal_mark);
  g_autoptr (TareTableValues) values = tare_table_values_new (input);

  reader.table = table;
  reader.values = values;

  gboolean is_read = read_rows (&reader, error);

  g_clear_pointer (&reader.columns, tare_columns_free);
  return is_read;
}

const TareFormat tare_format_table = {
  .id = "table",
  .title = N_ ("Table or list of numbers"),
  .syntax = TARE_SYNTAX_TEXT,
  .recognise = recognise,
  .read = read_table,
};
