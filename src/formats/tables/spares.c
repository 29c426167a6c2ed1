/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "formats/tables/spares.h"

#include <glib/gi18n.h>
#include <string.h>

/* Decoded text holds no carriage return, so cells that are joined by one cannot run together. */
#define JOINT '\r'

struct TareSpares
{
  GArray *columns;   /* TareSpare */
  GArray *benchmark; /* int, as in the context */
  GPtrArray *keys;   /* of the parameters, in the order of their columns */
  gboolean has_variants;

  GString *variant; /* these three are of the current row */
  GString *metric;
  GString *key;
  GHashTable *first_rows; /* the key of a series to a hash of each spare cell in its first row */
  guint n_watched;        /* pooled columns that have not differed yet */
};

static TareSpare *
get_spare (const TareSpares *spares, guint index)
{
  return &g_array_index (spares->columns, TareSpare, index);
}

static const char *
join_cells (GString *text, const TareTable *table, const int *columns)
{
  g_string_truncate (text, 0);
  for (; *columns != TARE_NO_MORE_COLUMNS; columns++)
    g_string_append_c (g_string_append (text, tare_table_get_cell (table, *columns)), JOINT);
  return text->str;
}

static void
survey_rows (TareSpares *spares, const TareTable *table, const TareSpareContext *context)
{
  g_autoptr (TareSurvey) survey = tare_survey_new (spares->columns);
  g_autoptr (TareTable) rest = tare_table_fork (table);
  g_autoptr (GString) run = g_string_new (NULL);
  gboolean is_end = FALSE;

  while (!is_end && tare_table_next_row (rest))
    if (context->is_data == NULL || context->is_data (rest, &is_end, context->user_data))
      is_end = !tare_survey_add_row (survey, rest, join_cells (spares->key, rest, context->benchmark),
                                     join_cells (run, rest, context->run));
  spares->has_variants = tare_survey_decide (survey, context->is_partial);
}

/* Headers match in any letter case, so "Threads" and "THREADS" give the same key. "blockSize" stays. */
static char *
spell_key (const char *header)
{
  const char *key = tare_header_get_parameter_key (header);
  g_autofree char *lower = g_ascii_strdown (key, -1);

  for (const char *p = key; *p != '\0'; p++)
    if (g_ascii_islower (p[0]) && g_ascii_isupper (p[1]))
      return tare_text_compose (key);
  return tare_text_compose (lower);
}

/* Saving a table may turn 8 into "8.0" and 0.5 into "0,5". The variant must stay the same. */
static void
append_value (GString *variant, const char *cell)
{
  gsize n_whole = strspn (cell, G_CSET_DIGITS);
  const char *fraction = cell + n_whole + 1;

  if (n_whole == 0 || (cell[n_whole] != '.' && cell[n_whole] != ',')
      || fraction[strspn (fraction, G_CSET_DIGITS)] != '\0' || strlen (fraction) == 3)
    for (const char *p = cell; *p != '\0'; p++)
      g_string_append_c (variant, *p == JOINT ? '\n' : *p);
  else if (fraction[strspn (fraction, "0")] == '\0')
    g_string_append_len (variant, cell, (gssize) n_whole);
  else
    g_string_append_printf (variant, "%.*s.%s", (int) n_whole, cell, fraction);
  g_string_append_c (variant, JOINT);
}

static void
add_key (TareSpares *spares, const TareTable *table, int column, GHashTable *taken)
{
  char *key = spell_key (tare_table_get_header (table, column));

  /* One key would overwrite the other. */
  if (*key == '\0' || g_str_equal (key, TARE_PARAMETER_NAME) || g_hash_table_contains (taken, key))
    {
      g_free (key);
      key = g_strdup_printf ("arg%d", column + 1);
    }
  g_hash_table_add (taken, key);
  g_ptr_array_add (spares->keys, key);
}

TareSpares *
tare_spares_new (const TareTable *table, GArray *columns, const TareSpareContext *context)
{
  TareSpares *spares = g_new (TareSpares, 1);
  g_autoptr (GHashTable) taken = g_hash_table_new (g_str_hash, g_str_equal);
  const int *column = context->benchmark;

  *spares = (TareSpares){
    .columns = g_array_ref (columns),
    .benchmark = g_array_new (FALSE, FALSE, sizeof (int)),
    .keys = g_ptr_array_new_with_free_func (g_free),
    .variant = g_string_new (NULL),
    .metric = g_string_new (NULL),
    .key = g_string_new (NULL),
    .first_rows = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free),
  };
  do
    g_array_append_vals (spares->benchmark, column, 1);
  while (*column++ != TARE_NO_MORE_COLUMNS);

  if (columns->len > 0)
    survey_rows (spares, table, context);
  for (guint i = 0; i < columns->len; i++)
    if (get_spare (spares, i)->use == TARE_SPARE_PARAMETER)
      add_key (spares, table, get_spare (spares, i)->column, taken);
    else if (get_spare (spares, i)->use == TARE_SPARE_POOLED)
      spares->n_watched++;
  return spares;
}

void
tare_spares_free (TareSpares *spares)
{
  g_array_unref (spares->columns);
  g_array_unref (spares->benchmark);
  g_ptr_array_unref (spares->keys);
  g_string_free (spares->variant, TRUE);
  g_string_free (spares->metric, TRUE);
  g_string_free (spares->key, TRUE);
  g_hash_table_unref (spares->first_rows);
  g_free (spares);
}

gboolean
tare_spares_have_variants (const TareSpares *spares)
{
  return spares->has_variants;
}

static void
watch_pooled (TareSpares *spares, const TareTable *table, GString *pooled)
{
  join_cells (spares->key, table, (const int *) spares->benchmark->data);
  g_string_append (g_string_append (spares->key, spares->variant->str), spares->metric->str);

  guint *first = g_hash_table_lookup (spares->first_rows, spares->key->str);
  gboolean is_first = first == NULL;

  if (is_first)
    {
      first = g_new0 (guint, spares->columns->len);
      g_hash_table_insert (spares->first_rows, g_strdup (spares->key->str), first);
    }
  for (guint i = 0; i < spares->columns->len; i++)
    {
      TareSpare *spare = get_spare (spares, i);

      if (spare->use != TARE_SPARE_POOLED)
        continue;
      if (is_first)
        first[i] = g_str_hash (tare_table_get_cell (table, spare->column));
      else if (first[i] != g_str_hash (tare_table_get_cell (table, spare->column)))
        {
          const char *header = tare_table_get_header (table, spare->column);
          g_autofree char *number = g_strdup_printf ("%d", spare->column + 1);

          tare_excerpt_list_add (pooled, *header != '\0' ? header : number);
          spare->use = TARE_SPARE_IGNORED;
          spares->n_watched--;
        }
    }
}

void
tare_spares_read_row (TareSpares *spares, const TareTable *table, GString *pooled)
{
  if (spares->columns->len == 0)
    return;
  g_string_truncate (spares->variant, 0);
  g_string_truncate (spares->metric, 0);
  for (guint i = 0; i < spares->columns->len; i++)
    {
      const TareSpare *spare = get_spare (spares, i);
      const char *cell = tare_table_get_cell (table, spare->column);

      if (spare->use == TARE_SPARE_PARAMETER)
        append_value (spares->variant, cell);
      /* Samples may be numbered in the column that names the statistics below them. */
      else if (spare->use == TARE_SPARE_METRIC && cell[strspn (cell, G_CSET_DIGITS)] != '\0')
        g_string_append (g_string_append (spares->metric, spares->metric->len > 0 ? " " : ""), cell);
    }
  if (spares->n_watched > 0)
    watch_pooled (spares, table, pooled);
}

const char *
tare_spares_get_variant (const TareSpares *spares)
{
  return spares->keys->len > 0 ? spares->variant->str : NULL;
}

const char *
tare_spares_get_metric (const TareSpares *spares)
{
  return spares->metric->str;
}

const char *
tare_spares_name_benchmark (const TareSpares *spares, TareResultSet *set, const char *name)
{
  g_autoptr (TareIdentity) identity = tare_identity_new (name);
  const char *start = spares->variant->str;

  tare_identity_set (identity, TARE_PARAMETER_NAME, name);
  for (guint i = 0; i < spares->keys->len; i++)
    {
      g_autofree char *written = g_strndup (start, strchr (start, JOINT) - start);
      g_autofree char *value = tare_text_compose (written);

      tare_identity_set (identity, g_ptr_array_index (spares->keys, i), *value != '\0' ? value : NULL);
      start += strlen (written) + 1;
    }
  return tare_result_set_name_benchmark (set, identity, NULL, NULL);
}

void
tare_spares_report_pooled (const TareInput *input, const GString *pooled)
{
  /* Translators: %s is a list of one or more column headers. */
  tare_input_add_caveat (
      input,
      N_ ("Rows were pooled although they differ under %s. To keep rows apart by a column, "
          "start its header with “param_”."),
      pooled);
}
