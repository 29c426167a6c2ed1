/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "formats/tables/rows.h"

#include <glib/gi18n.h>
#include <math.h>

#include "base/spreadsheet-text.h"
#include "formats/native/run-summary.h"
#include "formats/tables/header.h"
#include "formats/tables/row-checks.h"
#include "formats/tables/shape.h"
#include "formats/tables/totals.h"
#include "formats/tables/values.h"

typedef struct
{
  TareInput *input;
  TareTable *table;
  int n_columns; /* of a table without a header */
  TareTableValues *values;
  GStringChunk *restored; /* NULL unless these are Tare's own samples */
  GString *metric;

  /* Of the current section. */
  TareColumns *columns;
  TareSpares *spares;
  gsize n_rows;
  TareRunningTotal above;

  /* Lists for caveats. */
  GString *pooled;
  GString *comments;
  GString *totals;
} Reader;

static void
clear_reader (Reader *reader)
{
  tare_table_values_free (reader->values);
  g_clear_pointer (&reader->restored, g_string_chunk_free);
  g_clear_pointer (&reader->columns, tare_columns_free);
  g_clear_pointer (&reader->spares, tare_spares_free);
  g_string_free (reader->metric, TRUE);
  g_string_free (reader->pooled, TRUE);
  g_string_free (reader->comments, TRUE);
  g_string_free (reader->totals, TRUE);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Reader, clear_reader)

static const char *
get_role (const Reader *reader, TareRole role)
{
  const char *cell = tare_table_get_cell (reader->table, reader->columns->roles[role]);

  return reader->restored != NULL ? tare_spreadsheet_restore (cell, reader->restored) : cell;
}

static TareValueColumn *
get_value_column (const Reader *reader, guint index)
{
  return &g_array_index (reader->columns->values, TareValueColumn, index);
}

static gboolean
starts_section (const Reader *reader, const TareTable *table)
{
  return !tare_table_is_literal (table)
         && !g_ascii_isdigit (*tare_table_get_cell (table, get_value_column (reader, 0)->index))
         && tare_row_is_long_header (table, reader->input->options);
}

static gboolean
is_surveyed (const TareTable *table, gboolean *is_end, gconstpointer data)
{
  const Reader *reader = data;

  if (tare_row_is_remark (table) || tare_row_find_total (table, reader->columns, &reader->above) != NULL)
    return FALSE;
  *is_end = starts_section (reader, table);
  return !*is_end;
}

static void
interpret_spares (Reader *reader)
{
  const int *roles = reader->columns->roles;
  const TareSpareContext context = {
    .benchmark = (const int[]){ roles[TARE_ROLE_NAME], roles[TARE_ROLE_METRIC], roles[TARE_ROLE_BUILD],
                                TARE_NO_MORE_COLUMNS },
    .run = (const int[]){ roles[TARE_ROLE_RUN], roles[TARE_ROLE_PAIR], roles[TARE_ROLE_BATCH],
                          TARE_NO_MORE_COLUMNS },
    .is_data = is_surveyed,
    .user_data = reader,
  };

  g_clear_pointer (&reader->spares, tare_spares_free);
  reader->spares = tare_spares_new (reader->table, reader->columns->spares, &context);
  tare_columns_drop_parameters (reader->columns);

  /* Named after their files, the variants of two files would never match. */
  TareValueColumn *first = get_value_column (reader, 0);

  if (roles[TARE_ROLE_NAME] < 0 && first->name == NULL && tare_spares_have_variants (reader->spares))
    first->name = tare_text_compose (*first->word != '\0' ? first->word : TARE_TABLE_METRIC);
}

static gboolean
interpret_header (Reader *reader, const TareContent *contents, int n_columns, GError **error)
{
  g_clear_pointer (&reader->columns, tare_columns_free);
  reader->columns = tare_columns_new (reader->input, reader->table, contents, n_columns, error);
  reader->n_rows = 0;
  reader->above = (TareRunningTotal){ 0 };
  if (reader->columns == NULL)
    return FALSE;
  interpret_spares (reader);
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
  tare_table_values_start_section (reader->values);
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
    .spares = reader->spares,
    .is_exact = reader->restored != NULL,
  };
  if (tare_text_is_same_word (get_role (reader, TARE_ROLE_ORIGIN), TARE_SYNTHETIC_ORIGIN))
    row->flags |= TARE_SERIES_SYNTHETIC;
  if (reader->columns->roles[TARE_ROLE_NAME] < 0 && reader->columns->values->len == 1
      && !tare_spares_have_variants (reader->spares))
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

/* A statistic is a metric of its own, never a sample of another. */
static void
name_metric (Reader *reader, const TareValueColumn *column, TareTableValue *value)
{
  const char *stated = first_given (column->metric, get_role (reader, TARE_ROLE_METRIC), "");
  const char *spare = tare_spares_get_metric (reader->spares);

  value->metric = first_given (stated, spare, TARE_TABLE_METRIC);
  value->header = column->word;
  if (*stated == '\0' && *spare == '\0')
    return;
  if (*stated != '\0' && *spare != '\0')
    {
      g_string_printf (reader->metric, "%s %s", stated, spare);
      value->metric = reader->metric->str;
    }
  value->statistic = first_given (spare, stated, "");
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
    reader->above = (TareRunningTotal){ reader->above.count + 1, reader->above.sum + cell.value };

  value.value = cell.value;
  value.name = first_given (column->name, get_role (reader, TARE_ROLE_NAME), reader->input->stem);
  name_metric (reader, column, &value);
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
  if (tare_table_count_columns (reader->table) > 0
      || tare_row_count_filled (reader->table) <= reader->n_columns || reader->input->options->column != NULL)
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

/* Whether the current row is no data. One that could be mistaken for data is listed. */
static gboolean
pass_over_row (Reader *reader)
{
  /* Tare writes the build on every row of its own samples, whatever the name. People may add to the file. */
  if (reader->restored != NULL && *get_role (reader, TARE_ROLE_BUILD) != '\0'
      && *get_role (reader, TARE_ROLE_RUN) != '\0')
    return FALSE;
  if (tare_row_is_remark (reader->table))
    {
      tare_row_note_remark (reader->table, get_value_column (reader, 0)->index, reader->comments);
      return TRUE;
    }

  const char *total = tare_row_find_total (reader->table, reader->columns, &reader->above);

  if (total != NULL)
    tare_excerpt_list_add (reader->totals, total);
  return total != NULL || (reader->n_rows == 0 && take_units (reader));
}

static gboolean
read_row (Reader *reader, GError **error)
{
  const TareTable *table = reader->table;
  int n_cells = tare_table_count_cells (table);
  TareTableValue row;

  if (pass_over_row (reader))
    return TRUE;
  if (starts_section (reader, table))
    return start_section (reader, error);

  /* The columns of a wide table may differ in length. */
  gboolean is_wide = get_value_column (reader, 0)->name != NULL;

  if ((!(is_wide && n_cells < tare_table_count_columns (table))
       && !tare_row_check_width (reader->input, table, error))
      || !check_headless_width (reader, error) || !describe_row (reader, &row, error))
    return FALSE;
  reader->n_rows++;
  tare_spares_read_row (reader->spares, table, reader->pooled);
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
  g_autofree TareContent *contents = tare_table_find_contents (reader->table, reader->n_columns);

  if (!interpret_header (reader, contents, reader->n_columns, error))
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
is_own_samples (const TareTable *table)
{
  g_autoptr (GString) header = g_string_new (NULL);

  for (int i = 0; i < tare_table_count_columns (table); i++)
    g_string_append_printf (header, "%s%s", i > 0 ? "," : "", tare_table_get_header (table, i));
  return g_str_equal (header->str, TARE_SAMPLES_HEADER);
}

gboolean
tare_read_table_rows (TareInput *input, TareTable *table, int n_columns, GError **error)
{
  g_auto (Reader) reader = {
    .input = input,
    .table = table,
    .n_columns = n_columns,
    .values = tare_table_values_new (input),
    .restored = is_own_samples (table) ? g_string_chunk_new (1024) : NULL,
    .metric = g_string_new (NULL),
    .pooled = g_string_new (NULL),
    .comments = g_string_new (NULL),
    .totals = g_string_new (NULL),
  };

  if (!read_rows (&reader, error))
    return FALSE;
  if (reader.totals->len > 0 && input->reading->sets->len == 0)
    return tare_input_fail (
        input, error, TARE_ERROR_NO_RESULTS, 0,
        /* Translators: %s is a list of one or more names. */
        _ ("The table holds only totals and statistics: %s. Save the values behind them."),
        reader.totals->str);
  tare_spares_report_pooled (input, reader.pooled);
  tare_row_report_remarks (input, reader.comments);
  /* Translators: %s is a list of one or more names. */
  tare_input_add_caveat (input, N_ ("Left out as a total or statistic of other rows: %s."), reader.totals);
  return TRUE;
}
