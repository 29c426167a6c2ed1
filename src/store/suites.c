/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "store/suites.h"

#include "model/counterparts.h"
#include "store/sqlite/contents.h"

static sqlite3_stmt *
query_baselines (TareTransaction *transaction)
{
  return tare_sql_query (
      transaction, "SELECT promotions.id, set_id, outline, is_incidental"
                   " FROM promotions CROSS JOIN history ON history.id = set_id CROSS JOIN contents ON "
                   "contents.id = outline"
                   " WHERE successor IS NULL AND history.project = :project ORDER BY promotions.id DESC");
}

static guint
count_shared_metrics (const TareResultSet *baseline, const TareResultSet *set, const char *common_name)
{
  guint count = 0;

  for (guint i = 0; i < baseline->series->len; i++)
    count += tare_result_set_find_series (set, common_name, tare_result_set_get_series (baseline, i)->metric)
             != NULL;
  return count;
}

/* Counts the series of @set, such as "Parse [job=A]", whose benchmark goes by its plain name in @other. */
static guint
count_namesakes (const TareResultSet *set, const TareResultSet *other)
{
  guint count = 0;

  for (guint i = 0; i < set->series->len; i++)
    {
      const TareSeries *series = tare_result_set_get_series (set, i);

      count += series->identity != NULL && !g_str_equal (series->name, series->identity->plain_name)
               && tare_result_set_find_series (other, series->identity->plain_name, series->metric) != NULL;
    }
  return count;
}

static int
compare_matches (gconstpointer first, gconstpointer second)
{
  const TareSuiteMatch *a = first, *b = second;

  if (a->n_shared != b->n_shared)
    return a->n_shared < b->n_shared ? 1 : -1;
  return (a->n_akin < b->n_akin) - (a->n_akin > b->n_akin);
}

GArray *
tare_suites_match (TareTransaction *transaction, const TareResultSet *set)
{
  GArray *matches = g_array_new (FALSE, FALSE, sizeof (TareSuiteMatch));
  const char *incidental_name = tare_result_set_get_incidental_name (set);
  sqlite3_stmt *rows = query_baselines (transaction);

  while (tare_sql_next (transaction, rows))
    {
      TareSuiteMatch match = { sqlite3_column_int64 (rows, 0), sqlite3_column_int64 (rows, 1) };
      g_autoptr (TareResultSet) baseline =
          tare_contents_load_names (transaction, sqlite3_column_int64 (rows, 2));

      if (incidental_name != NULL && sqlite3_column_int (rows, 3))
        match.n_shared = count_shared_metrics (baseline, set, incidental_name);
      else
        match.n_shared = tare_result_set_count_shared (baseline, set);
      match.n_akin = count_namesakes (set, baseline) + count_namesakes (baseline, set);
      match.is_covered = match.n_shared == baseline->series->len;
      if (match.n_shared > 0 || match.n_akin > 0)
        g_array_append_val (matches, match);
    }
  g_array_sort (matches, compare_matches);
  return matches;
}

gint64
tare_suites_find_baseline (TareTransaction *transaction, const TareResultSet *set)
{
  if (set == NULL)
    {
      sqlite3_stmt *rows = query_baselines (transaction);

      return tare_sql_next (transaction, rows) ? sqlite3_column_int64 (rows, 1) : 0;
    }

  g_autoptr (GArray) matches = tare_suites_match (transaction, set);

  return matches->len > 0 ? g_array_index (matches, TareSuiteMatch, 0).set_id : 0;
}
