/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "store/runs.h"

#include <math.h>

#include "store/entry.h"
#include "store/sqlite/contents.h"

static void
free_run (gpointer data)
{
  TareStoredRun *run = data;

  tare_recording_unref (run->recording);
  g_clear_pointer (&run->description, tare_result_set_unref);
  g_free (run->name);
  g_free (run->label);
  g_free (run);
}

static TareStoredRun *
read_run (sqlite3_stmt *row)
{
  TareStoredRun *run = g_new0 (TareStoredRun, 1);
  TareRecording *recording = run->recording = tare_recording_new_empty ();

  recording->stored_id = sqlite3_column_int64 (row, 0);
  recording->commit = g_strdup (tare_sql_get_text (row, 1));
  recording->branch = g_strdup (tare_sql_get_text (row, 2));
  recording->tree = sqlite3_column_int (row, 3);
  recording->machine = g_strdup (tare_sql_get_text (row, 4));
  recording->date = sqlite3_column_int64 (row, 5);
  run->set_id = sqlite3_column_int64 (row, 6);
  run->name = g_strdup (tare_sql_get_text (row, 7));
  run->label = g_strdup (tare_sql_get_text (row, 8));
  run->is_experiment =
      sqlite3_column_int64 (row, 9) != 0 || sqlite3_column_int (row, 10) == TARE_ENTRY_MEASURED;
  run->was_baseline = sqlite3_column_int (row, 11);
  run->shape = sqlite3_column_int64 (row, 12);
  return run;
}

/* Version 1 knows a recording's machine only by its facts. */
static void
describe_machines (TareTransaction *transaction, GPtrArray *runs)
{
  g_autoptr (GHashTable) descriptions = g_hash_table_new (g_str_hash, g_str_equal);

  for (guint i = runs->len; i-- > 0;)
    {
      TareStoredRun *run = runs->pdata[i];
      TareRecording *recording = run->recording;
      char *id = recording->machine != NULL ? recording->machine : (char *) "";
      const TareResultSet *known =
          transaction->reads_version_1 ? NULL : g_hash_table_lookup (descriptions, id);

      run->description = known != NULL ? tare_result_set_ref (known)
                                       : tare_contents_load_description (transaction, recording->stored_id);
      if (transaction->reads_version_1)
        recording->machine = tare_environment_identify_machine (run->description->environment);
      else
        g_hash_table_insert (descriptions, id, run->description);
    }
}

GPtrArray *
tare_store_list_runs (TareStore *store, GError **error)
{
  TareTransaction transaction = tare_transaction_begin_reading (store);
  g_autoptr (GPtrArray) runs = g_ptr_array_new_with_free_func (free_run);
  sqlite3_stmt *rows = tare_sql_query (
      &transaction,
      "SELECT recordings.id, commit_id, branch, tree, machine,"
      " iif(recordings.date, recordings.date, stored_at) AS measured_at, max(history.id),"
      " coalesce(history.name, build), coalesce(history.label, contents.label), experiment, kind,"
      " EXISTS (SELECT 1 FROM promotions WHERE promotions.set_id = history.id), shape"
      " FROM history CROSS JOIN members ON members.set_id = history.id"
      " CROSS JOIN recordings ON recordings.id = recording CROSS JOIN contents ON contents.id = recording"
      " WHERE " TARE_SQL_IN_PROJECT " GROUP BY recordings.id ORDER BY measured_at, recordings.id");

  while (tare_sql_next (&transaction, rows))
    g_ptr_array_add (runs, read_run (rows));
  describe_machines (&transaction, runs);
  return tare_transaction_finish (&transaction, error) ? g_steal_pointer (&runs) : NULL;
}

static TareResultSet *
load_names (TareTransaction *transaction, gint64 id, GArray *points)
{
  TareResultSet *names = tare_contents_load_names (transaction, id, points);
  sqlite3_stmt *rows = tare_sql_query (
      transaction, "SELECT name, metric, better, flags FROM series WHERE content = ?", SQL_INT (id));

  while (tare_sql_next_with_texts (transaction, rows, 2))
    {
      TareSeries *series =
          tare_result_set_find_series (names, tare_sql_get_text (rows, 0), tare_sql_get_text (rows, 1));

      if (series == NULL)
        continue;
      series->better = sqlite3_column_int (rows, 2);
      series->flags = sqlite3_column_int (rows, 3);
    }
  return names;
}

/* They come in the order of the table's key, as the names do. */
static void
load_figures (TareTransaction *transaction, gint64 id, GArray *points)
{
  sqlite3_stmt *rows = tare_sql_query (
      transaction, "SELECT n_runs, median, p25, p75, workload FROM points WHERE content = ?", SQL_INT (id));

  while (tare_sql_next (transaction, rows))
    {
      TareSeriesPoint point = { .n_runs = sqlite3_column_int (rows, 0),
                                .median = tare_sql_get_real (rows, 1),
                                .p10 = NAN,
                                .p25 = tare_sql_get_real (rows, 2),
                                .p75 = tare_sql_get_real (rows, 3),
                                .workload = sqlite3_column_int64 (rows, 4) };

      point.n_samples = !isnan (point.p25);
      g_array_append_val (points, point);
    }
}

gboolean
tare_store_visit_runs (TareStore *store, const GPtrArray *runs, TareRunVisitor visit, gpointer user_data,
                       GError **error)
{
  TareTransaction transaction = tare_transaction_begin_reading (store);
  g_autoptr (GHashTable) shapes = g_hash_table_new (g_int64_hash, g_int64_equal);
  g_autoptr (GArray) points = g_array_new (FALSE, FALSE, sizeof (TareSeriesPoint));

  for (guint i = runs->len; i-- > 0 && tare_transaction_is_ok (&transaction);)
    {
      TareStoredRun *run = runs->pdata[i];
      g_autoptr (TareResultSet) names = NULL;

      g_array_set_size (points, 0);
      if (run->shape != 0 && g_hash_table_contains (shapes, &run->shape))
        load_figures (&transaction, run->recording->stored_id, points);
      else
        names = load_names (&transaction, run->recording->stored_id, points);
      if (points->len == 0)
        continue;
      g_hash_table_add (shapes, &run->shape);
      visit (i, names, points, user_data);
    }
  return tare_transaction_finish (&transaction, error);
}
