/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "formats/tables/columns-private.h"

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

static void
clear_header (gpointer data)
{
  TareHeader *header = data;

  g_free (header->word);
  g_free (header->unit);
}

static gboolean
names_column (const char *option, const char *header, const char *word)
{
  return option != NULL && option[strspn (option, G_CSET_DIGITS)] != '\0'
         && (tare_text_is_same_word (option, header) || tare_text_is_same_word (option, word));
}

TareRole
tare_word_get_role (const char *word)
{
  TareRole role = 0;

  while (role < TARE_N_ROLES && !tare_text_is_one_of (word, role_words[role]))
    role++;
  return role;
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

int
tare_headers_find (GArray *headers, const char *word)
{
  for (int i = 0; i < (int) headers->len; i++)
    if (!tare_headers_get (headers, i)->is_taken
        && tare_text_is_same_word (tare_headers_get (headers, i)->word, word))
      return i;
  return -1;
}

void
tare_columns_assign (TareColumns *columns, GArray *headers, TareRole role, int index)
{
  columns->roles[role] = index;
  if (index >= 0)
    tare_headers_get (headers, index)->is_taken = TRUE;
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
    index = tare_headers_find (headers, option);
  if (index < 0 && g_ascii_string_to_unsigned (option, 10, 1, MAX (headers->len, 1), &number, NULL))
    index = (int) number - 1;
  if (index < 0 || index >= (int) headers->len)
    return tare_input_fail (input, error, TARE_ERROR_UNRECOGNISED, tare_table_get_line (table),
                            _ ("The table has no column “%s”. Give a header, or a number from 1."), option);
  tare_columns_assign (columns, headers, role, index);
  return TRUE;
}

static void
assign_by_words (const TareTable *table, TareColumns *columns, GArray *headers)
{
  for (int role = 0; role < TARE_ROLE_INDEX; role++)
    for (const char *const *word = role_words[role]; *word != NULL && columns->roles[role] < 0; word++)
      {
        int index = tare_headers_find (headers, *word);

        /* "build_ms" is a measurement, not the build. */
        if (index >= 0
            && (tare_headers_get (headers, index)->unit == NULL || role == TARE_ROLE_VALUE
                || role == TARE_ROLE_BUDGET))
          tare_columns_assign (columns, headers, role, index);
      }

  if (columns->roles[TARE_ROLE_BUDGET] < 0 && tare_table_find_column (table, "% of baseline") >= 0)
    {
      tare_columns_assign (columns, headers, TARE_ROLE_BUDGET, tare_headers_find (headers, "baseline"));
      tare_headers_get (headers, tare_table_find_column (table, "% of baseline"))->is_taken = TRUE;
    }

  for (int i = (int) headers->len - 1; i >= 0; i--)
    {
      const TareHeader *header = tare_headers_get (headers, i);

      if (!header->is_taken && tare_text_is_one_of (header->word, role_words[TARE_ROLE_INDEX])
          && (header->unit == NULL || tare_text_is_same_word (header->word, "timestamp")))
        tare_columns_assign (columns, headers, TARE_ROLE_INDEX, i);
    }
}

void
tare_columns_drop_parameters (TareColumns *columns)
{
  g_autoptr (GHashTable) parameters = g_hash_table_new (NULL, NULL);

  for (guint i = 0; i < columns->spares->len; i++)
    if (g_array_index (columns->spares, TareSpare, i).use == TARE_SPARE_PARAMETER)
      g_hash_table_add (parameters, GINT_TO_POINTER (g_array_index (columns->spares, TareSpare, i).column));
  for (guint i = columns->values->len; i-- > 0;)
    if (g_hash_table_contains (parameters,
                               GINT_TO_POINTER (g_array_index (columns->values, TareValueColumn, i).index)))
      g_array_remove_index (columns->values, i);
}

static void
clear_value_column (gpointer data)
{
  TareValueColumn *column = data;

  g_free (column->word);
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
  g_autoptr (GArray) headers = g_array_new (FALSE, TRUE, sizeof (TareHeader));

  columns->values = g_array_new (FALSE, FALSE, sizeof (TareValueColumn));
  columns->spares = g_array_new (FALSE, FALSE, sizeof (TareSpare));
  g_array_set_clear_func (columns->values, clear_value_column);
  g_array_set_clear_func (headers, clear_header);
  for (int role = 0; role < TARE_N_ROLES; role++)
    columns->roles[role] = -1;
  for (int i = 0; i < n_columns; i++)
    {
      TareHeader header = { .content = contents[i] };

      tare_header_split (tare_table_get_header (table, i), &header.word, &header.unit);
      g_array_append_val (headers, header);
    }

  if (!assign_chosen (input, table, columns, headers, TARE_ROLE_NAME, error)
      || !assign_chosen (input, table, columns, headers, TARE_ROLE_VALUE, error))
    return NULL;
  if (tare_table_count_columns (table) > 0)
    assign_by_words (table, columns, headers);
  if (columns->roles[TARE_ROLE_BUDGET] >= 0)
    columns->budget_unit = g_strdup (tare_headers_get (headers, columns->roles[TARE_ROLE_BUDGET])->unit);
  return tare_columns_choose_layout (input, table, columns, headers, error) ? g_steal_pointer (&columns)
                                                                            : NULL;
}

void
tare_columns_free (TareColumns *columns)
{
  g_array_unref (columns->values);
  g_array_unref (columns->spares);
  g_free (columns->budget_unit);
  g_free (columns);
}
