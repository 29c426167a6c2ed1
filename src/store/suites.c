/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "store/suites.h"

static sqlite3_stmt *
query_baselines (TareTransaction *transaction)
{
  return tare_sql_query (transaction,
                         "SELECT promotions.id, set_id, n_series, is_incidental"
                         " FROM promotions CROSS JOIN history ON history.id = set_id"
                         " WHERE successor IS NULL AND project = :project ORDER BY promotions.id DESC");
}

/* With a @common_name, every series counts as having that name. */
static guint
count_shared (TareTransaction *transaction, gint64 id, const TareResultSet *set, const char *common_name)
{
  sqlite3_stmt *rows = tare_sql_query (
      transaction, "SELECT coalesce(name, ''), coalesce(metric, '') FROM series WHERE set_id = ?",
      SQL_INT (id));
  guint count = 0;

  while (tare_sql_next (transaction, rows))
    count +=
        tare_result_set_find_series (set, common_name != NULL ? common_name : tare_sql_get_text (rows, 0),
                                     tare_sql_get_text (rows, 1))
        != NULL;
  return count;
}

static int
compare_matches (gconstpointer first, gconstpointer second)
{
  const TareSuiteMatch *a = first, *b = second;

  return (a->n_shared < b->n_shared) - (a->n_shared > b->n_shared);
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

      match.n_shared = count_shared (transaction, match.set_id, set,
                                     sqlite3_column_int (rows, 3) ? incidental_name : NULL);
      match.is_covered = match.n_shared == sqlite3_column_int64 (rows, 2);
      if (match.n_shared > 0)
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
