/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "store/trend.h"

#include <math.h>

#include "model/counterparts.h"
#include "store/sqlite/contents.h"
#include "store/sqlite/entries.h"

#define SELECT_POINTS                                                                                        \
  "SELECT " TARE_SQL_POINT_COLUMNS                                                                           \
  ", set_id FROM history CROSS JOIN members ON set_id = history.id CROSS JOIN points "

/* The benchmarks of one recording in one set that could be the one looked for. */
typedef struct
{
  TareResultSet *series;
  GArray *points; /* TareSeriesPoint, one for each */
} Suspects;

typedef struct
{
  TareTransaction *transaction;
  const TareSeries *like;
  TareResultSet *namesakes; /* of like, with itself, and without runs */
  GHashTable *sets;         /* a set's id to a table from each recording's id to its Suspects */
} Search;

static void
free_suspects (gpointer data)
{
  Suspects *suspects = data;

  tare_result_set_unref (suspects->series);
  g_array_unref (suspects->points);
  g_free (suspects);
}

static TareResultSet *
list_namesakes (const TareResultSet *set, const TareSeries *like)
{
  TareResultSet *namesakes = tare_result_set_new ();

  tare_result_set_take_series (namesakes, tare_series_copy_description (like));
  for (guint i = 0; i < set->series->len; i++)
    {
      const TareSeries *series = tare_result_set_get_series (set, i);

      if (g_str_equal (series->metric, like->metric) && !g_str_equal (series->name, like->name)
          && g_str_equal (tare_series_get_plain_name (series), tare_series_get_plain_name (like)))
        tare_result_set_take_series (namesakes, tare_series_copy_description (series));
    }
  return namesakes;
}

/* Returns the names under which the namesakes can have been stored, borrowed from them. */
static GHashTable *
list_names (const TareResultSet *namesakes)
{
  GHashTable *names = g_hash_table_new (g_str_hash, g_str_equal);

  for (guint i = 0; i < namesakes->series->len; i++)
    {
      const TareSeries *series = tare_result_set_get_series (namesakes, i);

      g_hash_table_add (names, series->name);
      g_hash_table_add (names, (gpointer) tare_series_get_plain_name (series));
      if (series->identity != NULL && series->identity->other_name != NULL)
        g_hash_table_add (names, series->identity->other_name);
    }
  return names;
}

static Suspects *
ensure_suspects (Search *search, gint64 set_id, gint64 recording)
{
  GHashTable *recordings = g_hash_table_lookup (search->sets, &set_id);

  if (recordings == NULL)
    {
      recordings = g_hash_table_new_full (g_int64_hash, g_int64_equal, g_free, free_suspects);
      g_hash_table_insert (search->sets, g_memdup2 (&set_id, sizeof set_id), recordings);
    }

  Suspects *suspects = g_hash_table_lookup (recordings, &recording);

  if (suspects == NULL)
    {
      suspects = g_new (Suspects, 1);
      *suspects = (Suspects){ tare_result_set_new (), g_array_new (FALSE, FALSE, sizeof (TareSeriesPoint)) };
      g_hash_table_insert (recordings, g_memdup2 (&recording, sizeof recording), suspects);
    }
  return suspects;
}

static void
gather (Search *search, const char *name)
{
  sqlite3_stmt *rows = tare_sql_query (
      search->transaction,
      SELECT_POINTS "WHERE " TARE_SQL_IN_PROJECT " AND content = recording AND benchmark = ? AND metric = ?"
                    " UNION ALL " SELECT_POINTS "WHERE " TARE_SQL_IN_PROJECT
                    " AND content = recording AND points.name = ? AND metric = ?"
                    " AND points.name <> benchmark",
      SQL_TEXT (name), SQL_TEXT (search->like->metric), SQL_TEXT (name), SQL_TEXT (search->like->metric));
  TareSeries *series;

  while ((series = tare_contents_next_point (search->transaction, rows)) != NULL)
    {
      Suspects *suspects = ensure_suspects (search, sqlite3_column_int64 (rows, TARE_SQL_N_POINT_COLUMNS),
                                            sqlite3_column_int64 (rows, TARE_SQL_N_POINT_COLUMNS - 1));

      if (tare_result_set_find_series (suspects->series, series->name, series->metric) != NULL)
        {
          tare_series_free (series);
          continue;
        }

      TareSeriesPoint point = tare_contents_read_point (search->transaction, rows);

      tare_result_set_take_series (suspects->series, series);
      g_array_append_val (suspects->points, point);
    }
}

static void
add_counterpart (const Search *search, const Suspects *suspects, GArray *points)
{
  g_autoptr (GHashTable) counterparts =
      tare_result_set_find_counterparts (search->namesakes, suspects->series);
  const TareSeries *series = g_hash_table_lookup (counterparts, search->like->name);
  double factor = 1;
  guint index;

  if (series == NULL || !g_ptr_array_find (suspects->series->series, series, &index))
    return;

  TareSeriesPoint point = g_array_index (suspects->points, TareSeriesPoint, index);

  if (isnan (point.median) || tare_unit_find_factor (series->unit, search->like->unit, &factor))
    {
      tare_point_scale (&point, factor);
      g_array_append_val (points, point);
    }
}

static gboolean
find_point (const Search *search, gint64 set_id, TareSeriesPoint *point)
{
  GHashTable *recordings = g_hash_table_lookup (search->sets, &set_id);
  g_autoptr (GArray) points = g_array_new (FALSE, FALSE, sizeof (TareSeriesPoint));
  GHashTableIter iter;
  gpointer suspects;

  if (recordings == NULL)
    return FALSE;
  for (g_hash_table_iter_init (&iter, recordings); g_hash_table_iter_next (&iter, NULL, &suspects);)
    add_counterpart (search, suspects, points);
  if (points->len == 0)
    return FALSE;
  *point = tare_points_pool ((TareSeriesPoint *) points->data, points->len);
  return !point->is_failed && !isnan (point->median);
}

gboolean
tare_store_visit_trend (TareStore *store, const TareResultSet *set, const TareSeries *like,
                        TareTrendVisitor visit, gpointer user_data, GError **error)
{
  TareTransaction transaction = tare_transaction_begin_reading (store);
  g_autoptr (GPtrArray) entries = tare_entries_list (&transaction);
  g_autoptr (TareResultSet) namesakes = list_namesakes (set, like);
  g_autoptr (GHashTable) names = list_names (namesakes);
  g_autoptr (GHashTable) sets =
      g_hash_table_new_full (g_int64_hash, g_int64_equal, g_free, (GDestroyNotify) g_hash_table_unref);
  Search search = { &transaction, like, namesakes, sets };
  GHashTableIter iter;
  gpointer name;

  for (g_hash_table_iter_init (&iter, names); g_hash_table_iter_next (&iter, &name, NULL);)
    gather (&search, name);
  for (guint i = entries != NULL ? entries->len : 0; i > 0; i--)
    {
      const TareEntry *entry = g_ptr_array_index (entries, i - 1);
      TareSeriesPoint point;

      if (find_point (&search, entry->id, &point))
        visit (entry, &point, user_data);
    }
  return tare_transaction_finish (&transaction, error);
}
