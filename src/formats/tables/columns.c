/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "formats/tables/columns.h"

#include <glib/gi18n.h>
#include <string.h>

#include "formats/tables/header.h"

/* The headers of each role. Where a table has several, the first of this list wins. */
static const char *const role_words[TARE_N_ROLES][20] = {
  [TARE_ROLE_NAME] = { "name", "benchmark", "test", "benchmark name", "test name", "test case", "bench" },
  [TARE_ROLE_VALUE] = { "value", "duration", "time", "elapsed", "elapsed time", "values" },
  [TARE_ROLE_METRIC] = { "metric" },
  [TARE_ROLE_UNIT] = { "unit", "units", "time unit" },
  [TARE_ROLE_BETTER] = { "better", "direction" },
  [TARE_ROLE_RUN] = { "run", "run id" },
  [TARE_ROLE_PAIR] = { "pair", "pair id" },
  [TARE_ROLE_BATCH] = { "batch" },
  [TARE_ROLE_BUILD] = { "build" },
  [TARE_ROLE_ORDER] = { "order" },
  [TARE_ROLE_ORIGIN] = { "origin" },
  [TARE_ROLE_BUDGET] = { "budget" },
  [TARE_ROLE_INDEX] = { "", "#", "index", "id", "no.", "row", "sample", "iteration", "iterations", "iter",
                        "trial", "repetition", "rep", "round", "frame", "timestamp", "date", "unnamed: 0" },
};

static const char *const statistics[] = { "error", "stddev", "stdev", "std", "sd", "min", "max", NULL };
static const char *const side_words[][2] = { { "baseline", "candidate" },
                                             { "before", "after" },
                                             { "old", "new" } };

typedef struct
{
  char *word;
  char *unit;
  TareContent content;
  gboolean is_taken;
} Header;

static void
clear_header (gpointer data)
{
  Header *header = data;

  g_free (header->word);
  g_free (header->unit);
}

static gboolean
names_column (const char *option, const char *header, const char *word)
{
  return option != NULL && (tare_text_is_same_word (option, header) || tare_text_is_same_word (option, word));
}

int
tare_row_find_name_header (const TareTable *table, const TareReadOptions *options)
{
  for (int i = 0; i < tare_table_count_cells (table); i++)
    {
      const char *cell = tare_table_get_cell (table, i);

      if (tare_text_is_one_of (cell, role_words[TARE_ROLE_NAME])
          || names_column (options->name_column, cell, cell))
        return i;
    }
  return -1;
}

gboolean
tare_row_is_long_header (const TareTable *table, const TareReadOptions *options)
{
  int name = tare_row_find_name_header (table, options);

  for (int i = 0; i < tare_table_count_cells (table) && name >= 0; i++)
    {
      g_autofree char *word = NULL, *unit = NULL;

      tare_header_split (tare_table_get_cell (table, i), &word, &unit);
      if (i != name
          && (tare_text_is_one_of (word, role_words[TARE_ROLE_VALUE])
              || names_column (options->column, tare_table_get_cell (table, i), word)))
        return TRUE;
    }
  return FALSE;
}

static Header *
get_header (GArray *headers, int index)
{
  return &g_array_index (headers, Header, index);
}

static int
find_word (GArray *headers, const char *word)
{
  for (int i = 0; i < (int) headers->len; i++)
    if (!get_header (headers, i)->is_taken && tare_text_is_same_word (get_header (headers, i)->word, word))
      return i;
  return -1;
}

static void
assign (TareColumns *columns, GArray *headers, TareRole role, int index)
{
  columns->roles[role] = index;
  if (index >= 0)
    get_header (headers, index)->is_taken = TRUE;
}

static gboolean
assign_chosen (const TareInput *input, const TareTable *table, TareColumns *columns, GArray *headers,
               TareRole role, GError **error)
{
  const char *option = role == TARE_ROLE_NAME ? input->options->name_column : input->options->column;
  guint64 number;

  if (option == NULL)
    return TRUE;

  int index = tare_table_find_column (table, option);

  if (index < 0)
    index = find_word (headers, option);
  if (index < 0 && g_ascii_string_to_unsigned (option, 10, 1, MAX (headers->len, 1), &number, NULL))
    index = (int) number - 1;
  if (index < 0 || index >= (int) headers->len)
    return tare_input_fail (input, error, TARE_ERROR_UNRECOGNISED, tare_table_get_line (table),
                            _ ("The table has no column “%s”. Give a header, or a number from 1."), option);
  assign (columns, headers, role, index);
  return TRUE;
}

static void
assign_by_words (const TareTable *table, TareColumns *columns, GArray *headers)
{
  for (int role = 0; role < TARE_ROLE_INDEX; role++)
    for (const char *const *word = role_words[role]; *word != NULL && columns->roles[role] < 0; word++)
      {
        int index = find_word (headers, *word);

        /* "build_ms" is a measurement, not the build. */
        if (index >= 0
            && (get_header (headers, index)->unit == NULL || role == TARE_ROLE_VALUE
                || role == TARE_ROLE_BUDGET))
          assign (columns, headers, role, index);
      }

  if (columns->roles[TARE_ROLE_BUDGET] < 0 && tare_table_find_column (table, "% of baseline") >= 0)
    {
      assign (columns, headers, TARE_ROLE_BUDGET, find_word (headers, "baseline"));
      get_header (headers, tare_table_find_column (table, "% of baseline"))->is_taken = TRUE;
    }

  for (int i = (int) headers->len - 1; i >= 0; i--)
    {
      const Header *header = get_header (headers, i);

      if (!header->is_taken && tare_text_is_one_of (header->word, role_words[TARE_ROLE_INDEX])
          && (header->unit == NULL || tare_text_is_same_word (header->word, "timestamp")))
        assign (columns, headers, TARE_ROLE_INDEX, i);
    }
}

static TareValueColumn *
add_value (TareColumns *columns, GArray *headers, int index)
{
  TareValueColumn column = { .index = index, .unit = g_strdup (get_header (headers, index)->unit) };

  g_array_append_val (columns->values, column);
  return &g_array_index (columns->values, TareValueColumn, columns->values->len - 1);
}

static gboolean
is_free_figure (const Header *header)
{
  return !header->is_taken && header->content == TARE_CONTENT_FIGURES;
}

/* Counts the columns of figures that have no role; @last receives the last of them. */
static int
count_free_figures (GArray *headers, int *last)
{
  int count = 0;

  for (int i = 0; i < (int) headers->len; i++)
    if (is_free_figure (get_header (headers, i)))
      {
        count++;
        *last = i;
      }
  return count;
}

/* Beside a name column, each column whose header has a unit is a metric. */
static void
add_metrics (TareColumns *columns, GArray *headers, gboolean are_extra)
{
  for (int i = 0; i < (int) headers->len && columns->roles[TARE_ROLE_METRIC] < 0; i++)
    {
      const Header *header = get_header (headers, i);

      if (is_free_figure (header) && header->unit != NULL)
        {
          TareValueColumn *column = add_value (columns, headers, i);

          column->metric = g_strdup (header->word);
          column->is_extra = are_extra || tare_text_is_one_of (header->word, statistics);
        }
    }
}

static gboolean
add_builds (TareColumns *columns, GArray *headers)
{
  for (gsize i = 0; i < G_N_ELEMENTS (side_words) && columns->roles[TARE_ROLE_BUILD] < 0; i++)
    if (find_word (headers, side_words[i][0]) >= 0 && find_word (headers, side_words[i][1]) >= 0)
      {
        for (int side = 0; side < 2; side++)
          add_value (columns, headers, find_word (headers, side_words[i][side]))->build =
              g_strdup (side_words[i][side]);
        return TRUE;
      }
  return FALSE;
}

/* Whether @word is one of @stems and a number, as in "Run 2" or "sample_10". */
static gboolean
is_numbered (const char *word, const char *const *stems)
{
  gsize length = strcspn (word, "#0123456789");
  g_autofree char *stem = g_strndup (word, length);
  const char *number = word + length + (word[length] == '#');

  return g_ascii_string_to_unsigned (number, 10, 0, G_MAXUINT, NULL, NULL)
         && tare_text_is_one_of (stem, stems);
}

/* A row may hold all of its benchmark's values, under headers such as "Run 1" and "Run 2". */
static gboolean
add_repetitions (TareColumns *columns, GArray *headers)
{
  static const char *const run_stems[] = { "run", NULL };
  static const char *const sample_stems[] = { "sample", "trial", "iteration", "repetition", "round", NULL };

  for (int i = 0; i < (int) headers->len; i++)
    {
      const Header *header = get_header (headers, i);

      if (!header->is_taken && is_numbered (header->word, run_stems))
        add_value (columns, headers, i)->run = g_strdup (header->word);
      else if (!header->is_taken && is_numbered (header->word, sample_stems))
        add_value (columns, headers, i);
    }
  return columns->values->len > 0;
}

static gboolean
refuse_columns (const TareInput *input, const TareTable *table, GArray *headers, GError **error)
{
  int last;

  if (tare_table_count_columns (table) == 0 && count_free_figures (headers, &last) == (int) headers->len)
    return tare_input_fail (
        input, error, TARE_ERROR_AMBIGUOUS, 0,
        _ ("The lines hold several figures each, and there is no header. Add one, or choose the values with "
           "--column. If a line is one figure, such as “12,5”, give --decimal-mark comma."));
  return tare_input_fail (
      input, error, TARE_ERROR_UNRECOGNISED, tare_table_get_line (table),
      _ ("It is not clear which column holds the values. Head it “value”, or choose it with --column."));
}

static gboolean
choose_long_values (const TareInput *input, const TareTable *table, TareColumns *columns, GArray *headers,
                    GError **error)
{
  int only = -1;

  if (columns->roles[TARE_ROLE_VALUE] < 0 && count_free_figures (headers, &only) == 1)
    assign (columns, headers, TARE_ROLE_VALUE, only);
  if (columns->roles[TARE_ROLE_VALUE] >= 0)
    add_value (columns, headers, columns->roles[TARE_ROLE_VALUE]);
  else if (add_builds (columns, headers) || add_repetitions (columns, headers))
    return TRUE;
  add_metrics (columns, headers, columns->values->len > 0);
  return columns->values->len > 0 || refuse_columns (input, table, headers, error);
}

/* Text in the first column most likely tells the rows apart, and ignoring it would pool them. */
static gboolean
check_no_names (const TareInput *input, const TareTable *table, GArray *headers, GError **error)
{
  const Header *first = get_header (headers, 0);

  if (first->content != TARE_CONTENT_TEXT || (first->is_taken && *first->word != '\0'))
    return TRUE;
  return tare_input_fail (input, error, TARE_ERROR_UNRECOGNISED, tare_table_get_line (table),
                          _ ("The first column holds text, but no column is headed “name”, “benchmark” or "
                             "“test”. Add such a header, or give --name-column 1."));
}

static gboolean
choose_unnamed_values (const TareInput *input, const TareTable *table, TareColumns *columns, GArray *headers,
                       GError **error)
{
  int value = columns->roles[TARE_ROLE_VALUE];
  int last = -1;
  int n_free = count_free_figures (headers, &last);

  if (input->options->column == NULL && !check_no_names (input, table, headers, error))
    return FALSE;

  /* One benchmark, which the file names. */
  if (value >= 0
      && (n_free == 0 || input->options->column != NULL || columns->roles[TARE_ROLE_METRIC] >= 0
          || tare_text_is_same_word (get_header (headers, value)->word, "value")))
    return add_value (columns, headers, value) != NULL;
  if (value < 0 && n_free == 1
      && ((tare_table_count_columns (table) == 0 && headers->len == 1)
          || g_strcmp0 (get_header (headers, last)->unit, get_header (headers, last)->word) == 0))
    return add_value (columns, headers, last) != NULL;

  for (int i = 0; i < (int) headers->len && tare_table_count_columns (table) > 0; i++)
    if (i == value
        || (!get_header (headers, i)->is_taken && get_header (headers, i)->content != TARE_CONTENT_TEXT))
      add_value (columns, headers, i)->name = tare_text_compose (get_header (headers, i)->word);
  return columns->values->len > 0 || refuse_columns (input, table, headers, error);
}

/* Two columns under one header would be pooled, or one of them lost. */
static gboolean
check_distinct (const TareInput *input, const TareTable *table, const TareColumns *columns, GArray *headers,
                GError **error)
{
  g_autoptr (GHashTable) seen = g_hash_table_new (g_str_hash, g_str_equal);
  int value = input->options->column == NULL ? columns->roles[TARE_ROLE_VALUE] : -1;
  int twin = value >= 0 ? find_word (headers, get_header (headers, value)->word) : -1;

  if (twin >= 0 && g_strcmp0 (get_header (headers, twin)->unit, get_header (headers, value)->unit) != 0)
    twin = -1;
  for (guint i = 0; i < columns->values->len; i++)
    {
      const TareValueColumn *column = &g_array_index (columns->values, TareValueColumn, i);
      char *key = column->name != NULL ? column->name : column->metric;

      if (key != NULL && !g_hash_table_add (seen, key))
        twin = column->index;
    }
  return twin < 0
         || tare_input_fail (
             input, error, TARE_ERROR_AMBIGUOUS, tare_table_get_line (table),
             _ ("Two columns are headed “%s”. Rename one, or choose one by its number with --column."),
             get_header (headers, twin)->word);
}

static void
clear_value_column (gpointer data)
{
  TareValueColumn *column = data;

  g_free (column->name);
  g_free (column->metric);
  g_free (column->build);
  g_free (column->run);
  g_free (column->unit);
}

TareColumns *
tare_columns_new (const TareInput *input, const TareTable *table, const TareContent *contents, int n_columns,
                  GError **error)
{
  g_autoptr (TareColumns) columns = g_new0 (TareColumns, 1);
  g_autoptr (GArray) headers = g_array_new (FALSE, TRUE, sizeof (Header));

  columns->values = g_array_new (FALSE, FALSE, sizeof (TareValueColumn));
  g_array_set_clear_func (columns->values, clear_value_column);
  g_array_set_clear_func (headers, clear_header);
  for (int role = 0; role < TARE_N_ROLES; role++)
    columns->roles[role] = -1;
  for (int i = 0; i < n_columns; i++)
    {
      Header header = { .content = contents[i] };

      tare_header_split (tare_table_get_header (table, i), &header.word, &header.unit);
      g_array_append_val (headers, header);
    }

  if (!assign_chosen (input, table, columns, headers, TARE_ROLE_NAME, error)
      || !assign_chosen (input, table, columns, headers, TARE_ROLE_VALUE, error))
    return NULL;
  if (tare_table_count_columns (table) > 0)
    assign_by_words (table, columns, headers);
  if (columns->roles[TARE_ROLE_BUDGET] >= 0)
    columns->budget_unit = g_strdup (get_header (headers, columns->roles[TARE_ROLE_BUDGET])->unit);

  gboolean is_chosen = columns->roles[TARE_ROLE_NAME] >= 0
                           ? choose_long_values (input, table, columns, headers, error)
                           : choose_unnamed_values (input, table, columns, headers, error);

  return is_chosen && check_distinct (input, table, columns, headers, error) ? g_steal_pointer (&columns)
                                                                             : NULL;
}

void
tare_columns_free (TareColumns *columns)
{
  g_array_unref (columns->values);
  g_free (columns->budget_unit);
  g_free (columns);
}
