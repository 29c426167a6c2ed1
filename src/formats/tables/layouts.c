/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Finds the columns of values: long (a name and a value in each row), across (a name and all its values),
 * wide (a column for each benchmark) or plain (one number a line). */

#include <glib/gi18n.h>
#include <string.h>

#include "formats/tables/columns-private.h"

#define MAX_COMPARED_COLUMNS 20

static const char *const statistics[] = { "error", "stddev", "stdev", "std", "sd", "min", "max", NULL };
static const char *const side_words[][2] = { { "baseline", "candidate" },
                                             { "before", "after" },
                                             { "old", "new" } };

static TareValueColumn *
add_value (TareColumns *columns, GArray *headers, int index)
{
  TareValueColumn column = { .index = index,
                             .word = g_strdup (tare_headers_get (headers, index)->word),
                             .unit = g_strdup (tare_headers_get (headers, index)->unit) };

  tare_headers_get (headers, index)->is_value = TRUE;
  g_array_append_val (columns->values, column);
  return &g_array_index (columns->values, TareValueColumn, columns->values->len - 1);
}

static gboolean
is_free_figure (const TareHeader *header)
{
  return !header->is_taken && header->content == TARE_CONTENT_FIGURES;
}

/* Counts the columns of figures that have no role; @last receives the last of them. */
static int
count_free_figures (GArray *headers, int *last)
{
  int count = 0;

  for (int i = 0; i < (int) headers->len; i++)
    if (is_free_figure (tare_headers_get (headers, i)))
      {
        count++;
        *last = i;
      }
  return count;
}

static gboolean
is_setting (const TareHeader *header)
{
  TareTopic topic = tare_header_get_topic (header->word);

  return topic == TARE_TOPIC_DECLARED || topic == TARE_TOPIC_SETTING || topic == TARE_TOPIC_AMOUNT;
}

static gboolean
is_gain (const TareHeader *header)
{
  return tare_header_get_better (header->word, TARE_UNIT_NONE) == TARE_BETTER_HIGHER;
}

/* Returns the one column of figures that is left beside settings, as in "name,threads,cost"; or -1. A header
 * with a unit would name a metric instead. */
static int
find_only_result (GArray *headers)
{
  int result = -1, n_results = 0, n_units = 0;

  for (int i = 0; i < (int) headers->len; i++)
    if (is_free_figure (tare_headers_get (headers, i)))
      {
        n_units += tare_headers_get (headers, i)->unit != NULL;
        if (!is_setting (tare_headers_get (headers, i)))
          {
            result = i;
            n_results++;
          }
      }
  if (n_results != 1 || tare_headers_get (headers, result)->unit != NULL)
    return -1;
  return n_units == 0 || is_gain (tare_headers_get (headers, result)) ? result : -1;
}

/* Beside a name column, each column whose header has a unit, or is a word like "throughput", is a metric. */
static void
add_metrics (TareColumns *columns, GArray *headers, gboolean are_extra)
{
  for (int i = 0; i < (int) headers->len && columns->roles[TARE_ROLE_METRIC] < 0; i++)
    {
      const TareHeader *header = tare_headers_get (headers, i);

      if (is_free_figure (header) && (header->unit != NULL || is_gain (header)))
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
    if (tare_headers_find (headers, side_words[i][0]) >= 0
        && tare_headers_find (headers, side_words[i][1]) >= 0)
      {
        for (int side = 0; side < 2; side++)
          add_value (columns, headers, tare_headers_find (headers, side_words[i][side]))->build =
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
      const TareHeader *header = tare_headers_get (headers, i);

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
    tare_columns_assign (columns, headers, TARE_ROLE_VALUE, only);
  if (columns->roles[TARE_ROLE_VALUE] >= 0)
    add_value (columns, headers, columns->roles[TARE_ROLE_VALUE]);
  else if (add_builds (columns, headers) || add_repetitions (columns, headers))
    return TRUE;
  else if ((only = find_only_result (headers)) >= 0)
    {
      tare_columns_assign (columns, headers, TARE_ROLE_VALUE, only);
      add_value (columns, headers, only);
    }
  add_metrics (columns, headers, columns->values->len > 0);
  return columns->values->len > 0 || refuse_columns (input, table, headers, error);
}

/* Text in the first column most likely tells the rows apart, and ignoring it would pool them. */
static gboolean
check_no_names (const TareInput *input, const TareTable *table, GArray *headers, GError **error)
{
  const TareHeader *first = tare_headers_get (headers, 0);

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
          || tare_text_is_same_word (tare_headers_get (headers, value)->word, "value")))
    return add_value (columns, headers, value) != NULL;
  if (value < 0 && n_free == 1
      && ((tare_table_count_columns (table) == 0 && headers->len == 1)
          || g_strcmp0 (tare_headers_get (headers, last)->unit, tare_headers_get (headers, last)->word) == 0))
    return add_value (columns, headers, last) != NULL;

  for (int i = 0; i < (int) headers->len && tare_table_count_columns (table) > 0; i++)
    if (i == value
        || (!tare_headers_get (headers, i)->is_taken
            && tare_headers_get (headers, i)->content != TARE_CONTENT_TEXT))
      add_value (columns, headers, i)->name = tare_text_compose (tare_headers_get (headers, i)->word);
  return columns->values->len > 0 || refuse_columns (input, table, headers, error);
}

/* Two columns under one header would be pooled, or one of them lost. */
static gboolean
check_distinct (const TareInput *input, const TareTable *table, const TareColumns *columns, GArray *headers,
                GError **error)
{
  g_autoptr (GHashTable) seen = g_hash_table_new (g_str_hash, g_str_equal);
  int value = input->options->column == NULL ? columns->roles[TARE_ROLE_VALUE] : -1;
  int twin = value >= 0 ? tare_headers_find (headers, tare_headers_get (headers, value)->word) : -1;

  if (twin >= 0
      && g_strcmp0 (tare_headers_get (headers, twin)->unit, tare_headers_get (headers, value)->unit) != 0)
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
             tare_headers_get (headers, twin)->word);
}

/* As "buffer_kb" before the times, but not "heap_kb". */
static gboolean
is_leading_size (const TareColumns *columns, const TareHeader *header, int index)
{
  double factor;

  return header->unit != NULL && tare_unit_is_size (tare_unit_normalize (header->unit, &factor))
         && index < columns->roles[TARE_ROLE_VALUE]
         && tare_header_get_better (header->word, TARE_UNIT_NONE) == TARE_BETTER_UNKNOWN;
}

/* Some roles do not tell rows apart, although their columns might. */
static gboolean
has_idle_role (const TareColumns *columns, const TareHeader *header, int index)
{
  const int *roles = columns->roles;

  return index == roles[TARE_ROLE_ORIGIN]
         || (index == roles[TARE_ROLE_BATCH] && roles[TARE_ROLE_RUN] < 0 && roles[TARE_ROLE_PAIR] < 0)
         || (!header->is_value && index != roles[TARE_ROLE_NAME]
             && tare_text_is_same_word (header->word, "iterations"));
}

/* Whether a column of values could be a parameter of the others, as in "threads,sort_ms,hash_ms". */
static gboolean
may_be_parameter (const TareColumns *columns, GArray *headers, int index)
{
  const TareHeader *header = tare_headers_get (headers, index);
  gboolean has_other = FALSE, has_other_unit = FALSE;
  gboolean is_first = index == g_array_index (columns->values, TareValueColumn, 0).index;

  if (!header->is_taken && is_leading_size (columns, header, index))
    return TRUE;
  if (header->is_taken
      || (!is_setting (header)
          && !(is_first && header->unit == NULL
               && tare_header_get_topic (header->word) == TARE_TOPIC_UNKNOWN)))
    return FALSE;
  for (guint i = 0; i < MIN (columns->values->len, MAX_COMPARED_COLUMNS); i++)
    {
      const TareValueColumn *other = &g_array_index (columns->values, TareValueColumn, i);

      if (other->index != index && !is_setting (tare_headers_get (headers, other->index)))
        {
          has_other = TRUE;
          has_other_unit = has_other_unit || other->unit != NULL;
        }
    }
  return is_setting (header) ? has_other : has_other_unit;
}

static void
list_spares (TareColumns *columns, GArray *headers)
{
  for (int i = 0; i < (int) headers->len; i++)
    {
      const TareHeader *header = tare_headers_get (headers, i);
      TareSpare spare = { i, tare_header_get_topic (header->word), TARE_SPARE_POOLED };

      if (header->is_value)
        spare.use = TARE_SPARE_VALUES;
      else if (header->unit != NULL)
        spare.use = TARE_SPARE_IGNORED;
      if (header->is_value ? may_be_parameter (columns, headers, i)
                           : (!header->is_taken || has_idle_role (columns, header, i))
                                 && (header->unit == NULL || is_setting (header)))
        g_array_append_val (columns->spares, spare);
    }
}

gboolean
tare_columns_choose_layout (const TareInput *input, const TareTable *table, TareColumns *columns,
                            GArray *headers, GError **error)
{
  gboolean is_chosen = columns->roles[TARE_ROLE_NAME] >= 0
                           ? choose_long_values (input, table, columns, headers, error)
                           : choose_unnamed_values (input, table, columns, headers, error);

  if (!is_chosen || !check_distinct (input, table, columns, headers, error))
    return FALSE;
  list_spares (columns, headers);
  return TRUE;
}
