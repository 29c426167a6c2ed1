/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "store/sqlite/contents.h"

#include <math.h>

#include "base/hash.h"
#include "base/parallel.h"
#include "store/sqlite/packing.h"

#define SELECT_SERIES                                                                                        \
  "SELECT name, metric, unit, better, flags, failure, version, checksum, details, samples FROM series "

/* With fewer samples, summarizing them takes less than starting a thread. */
#define LEAST_SAMPLES_FOR_A_THREAD 50000

typedef struct
{
  TareTransaction *transaction;
  const TareResultSet *set;
  gint64 id;
  guint64 digest;
  TareSeriesPoint *points;
} Insertion;

static void
write_notes (TareTransaction *transaction, gint64 id, const TareResultSet *set)
{
  for (guint i = 0; i < set->environment->facts->len; i++)
    {
      const TareFact *fact = &g_array_index (set->environment->facts, TareFact, i);

      tare_sql_run (transaction, "INSERT INTO facts VALUES (?, ?, ?, ?)", SQL_INT (id), SQL_INT (i),
                    SQL_TEXT (fact->key), SQL_TEXT (fact->value));
    }
  for (guint i = 0; i < set->caveats->len; i++)
    {
      const TareCaveat *caveat = g_ptr_array_index (set->caveats, i);

      tare_sql_run (transaction, "INSERT INTO caveats VALUES (?, ?, ?, ?)", SQL_INT (id), SQL_INT (i),
                    SQL_TEXT (caveat->sentence), SQL_TEXT (caveat->detail));
    }
}

/* Returns a digest of all that tare_contents_load_names() gives of it. */
static guint64
write_point (TareTransaction *transaction, gint64 id, const TareSeries *series, TareSeriesPoint point)
{
  g_autoptr (GString) identity = g_string_new (NULL);

  tare_identity_pack (series->identity, identity);
  tare_sql_run (transaction, "INSERT INTO points VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
                SQL_INT (id), SQL_TEXT (tare_series_get_plain_name (series)), SQL_TEXT (series->name),
                SQL_TEXT (series->metric), SQL_TEXT (series->unit), SQL_BLOB (identity),
                SQL_INT (point.is_failed), SQL_INT (point.n_runs), SQL_INT (point.n_samples),
                SQL_REAL (point.p10), SQL_REAL (point.p25), SQL_REAL (point.median), SQL_REAL (point.p75),
                SQL_INT (point.workload));

  guint64 digest =
      tare_hash_text (tare_hash_text (tare_hash_text (1, series->name), series->metric), series->unit);

  digest = tare_hash_word (digest, series->flags & TARE_SERIES_INCIDENTAL_NAME);
  return tare_hash_bytes (tare_hash_word (digest, point.is_failed || isnan (point.median)), identity->str,
                          identity->len);
}

static void
write_series (Insertion *insertion)
{
  TareTransaction *transaction = insertion->transaction;
  g_auto (TarePackedSeries) packed = { 0 };

  for (guint i = 0; i < insertion->set->series->len && tare_transaction_is_ok (transaction); i++)
    {
      const TareSeries *series = tare_result_set_get_series (insertion->set, i);

      tare_series_pack (series, &packed);
      tare_sql_run (transaction, "INSERT INTO series VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
                    SQL_INT (insertion->id), SQL_TEXT (series->name), SQL_TEXT (series->metric),
                    SQL_TEXT (series->unit), SQL_INT (series->better), SQL_INT (series->flags),
                    SQL_TEXT (series->failure), SQL_TEXT (series->version), SQL_INT (packed.checksum),
                    SQL_BLOB (packed.details), SQL_BLOB (packed.samples));
    }
  insertion->digest = packed.digest;
}

/* Only the first task uses the connection. */
static void
write_or_summarize (guint task, gpointer data)
{
  Insertion *insertion = data;

  if (task == 0)
    write_series (insertion);
  else
    for (guint i = 0; i < insertion->set->series->len; i++)
      insertion->points[i] = tare_series_summarize (tare_result_set_get_series (insertion->set, i));
}

gint64
tare_contents_insert (TareTransaction *transaction, const TareResultSet *set)
{
  g_autofree TareSeriesPoint *points = g_new (TareSeriesPoint, set->series->len);
  Insertion insertion = { transaction, set, .points = points };
  guint64 n_samples = tare_result_set_count_samples (set), shape = 0;

  insertion.id = tare_sql_get (
      transaction,
      "INSERT INTO contents VALUES (NULL, ?, ?, ?, ?, ?, ?, NULL, ?, ?, ?, ?, ?, NULL) RETURNING id",
      SQL_TEXT (set->label), SQL_TEXT (set->build), SQL_TEXT (set->origin), SQL_TEXT (set->format),
      SQL_INT (set->date), SQL_TEXT (set->samples_flag), SQL_INT (set->series->len),
      SQL_INT (tare_result_set_count_runs (set)), SQL_INT (n_samples),
      SQL_INT (tare_result_set_is_synthetic (set)),
      SQL_INT (tare_result_set_get_incidental_name (set) != NULL));
  write_notes (transaction, insertion.id, set);

  tare_parallel_for (2, n_samples < LEAST_SAMPLES_FOR_A_THREAD ? 2 : 1, write_or_summarize, &insertion);
  for (guint i = 0; i < set->series->len; i++)
    shape += write_point (transaction, insertion.id, tare_result_set_get_series (set, i), points[i]);
  tare_sql_run (transaction, "UPDATE contents SET digest = ?, shape = ? WHERE id = ?",
                SQL_INT (insertion.digest), SQL_INT (shape), SQL_INT (insertion.id));
  return insertion.id;
}

static TareSeries *
read_heading (sqlite3_stmt *row, TareBetter better)
{
  return tare_series_new (tare_sql_get_text (row, 0), tare_sql_get_text (row, 1), tare_sql_get_text (row, 2),
                          better);
}

/* Returns NULL if the series is damaged. */
static TareSeries *
unpack_row (sqlite3_stmt *row)
{
  g_autoptr (TareSeries) series = read_heading (row, sqlite3_column_int (row, 3));
  const void *details = sqlite3_column_blob (row, 8), *samples = sqlite3_column_blob (row, 9);

  series->flags = sqlite3_column_int (row, 4);
  series->failure = g_strdup (tare_sql_get_text (row, 5));
  series->version = g_strdup (tare_sql_get_text (row, 6));
  return tare_series_unpack (series, details, sqlite3_column_bytes (row, 8), samples,
                             sqlite3_column_bytes (row, 9), sqlite3_column_int64 (row, 7))
             ? g_steal_pointer (&series)
             : NULL;
}

static TareSeries *
read_next_series (TareTransaction *transaction, sqlite3_stmt *rows)
{
  if (!tare_sql_next_with_texts (transaction, rows, 3))
    return NULL;

  TareSeries *series = unpack_row (rows);

  if (series == NULL)
    tare_transaction_fail_with_code (transaction, SQLITE_CORRUPT);
  return series;
}

static sqlite3_stmt *
query_series (TareTransaction *transaction, gint64 id)
{
  return tare_sql_query (transaction, SELECT_SERIES "WHERE content = ? ORDER BY id", SQL_INT (id));
}

void
tare_contents_add_points (TareTransaction *transaction, gint64 id, TareSeriesVisitor visit)
{
  sqlite3_stmt *rows = query_series (transaction, id);

  while (tare_sql_next_with_texts (transaction, rows, 3))
    {
      g_autoptr (TareSeries) series = unpack_row (rows);

      if (series == NULL)
        series = read_heading (rows, TARE_BETTER_UNKNOWN);
      write_point (transaction, id, series, tare_series_summarize (series));
      visit (transaction, id, series);
    }
}

TareResultSet *
tare_contents_load_description (TareTransaction *transaction, gint64 id)
{
  TareResultSet *set = tare_result_set_new ();
  sqlite3_stmt *rows = tare_sql_query (
      transaction, "SELECT key, value FROM facts WHERE content = ? ORDER BY position", SQL_INT (id));

  while (tare_sql_next_with_texts (transaction, rows, 2))
    tare_environment_set (set->environment, tare_sql_get_text (rows, 0), tare_sql_get_text (rows, 1));

  rows = tare_sql_query (
      transaction, "SELECT sentence, detail FROM caveats WHERE content = ? ORDER BY position", SQL_INT (id));
  while (tare_sql_next_with_texts (transaction, rows, 2))
    tare_result_set_add_caveat (set, tare_sql_get_text (rows, 0), tare_sql_get_text (rows, 1));

  rows = tare_sql_query (transaction,
                         "SELECT label, build, origin, format, date, samples_flag FROM contents WHERE id = ?",
                         SQL_INT (id));
  if (!tare_sql_next (transaction, rows))
    {
      tare_transaction_fail_with_code (transaction, SQLITE_CORRUPT);
      return set;
    }
  set->label = g_strdup (tare_sql_get_text (rows, 0));
  set->build = g_strdup (tare_sql_get_text (rows, 1));
  set->origin = g_strdup (tare_sql_get_text (rows, 2));
  set->format = g_strdup (tare_sql_get_text (rows, 3));
  set->date = sqlite3_column_int64 (rows, 4);
  set->samples_flag = g_strdup (tare_sql_get_text (rows, 5));
  return set;
}

/* Only a damaged file has a series twice. */
static void
take_once (TareResultSet *set, TareSeries *series)
{
  if (tare_result_set_find_series (set, series->name, series->metric) == NULL)
    tare_result_set_take_series (set, series);
  else
    tare_series_free (series);
}

TareResultSet *
tare_contents_load (TareTransaction *transaction, gint64 id)
{
  g_autoptr (TareResultSet) set = tare_contents_load_description (transaction, id);
  sqlite3_stmt *rows = query_series (transaction, id);
  TareSeries *series;

  while ((series = read_next_series (transaction, rows)) != NULL)
    take_once (set, series);
  if (set->series->len
      != tare_sql_get (transaction, "SELECT n_series FROM contents WHERE id = ?", SQL_INT (id)))
    tare_transaction_fail_with_code (transaction, SQLITE_CORRUPT);
  return tare_transaction_is_ok (transaction) ? g_steal_pointer (&set) : NULL;
}

TareSeries *
tare_contents_next_point (TareTransaction *transaction, sqlite3_stmt *rows)
{
  if (!tare_sql_next_with_texts (transaction, rows, 3))
    return NULL;

  g_autoptr (TareSeries) series = read_heading (rows, TARE_BETTER_UNKNOWN);
  const void *identity = sqlite3_column_blob (rows, 3);

  if (tare_identity_unpack (&series->identity, identity, sqlite3_column_bytes (rows, 3)))
    return g_steal_pointer (&series);
  tare_transaction_fail_with_code (transaction, SQLITE_CORRUPT);
  return NULL;
}

TareSeriesPoint
tare_contents_read_point (TareTransaction *transaction, sqlite3_stmt *row)
{
  g_autoptr (TareSeries) series = NULL;

  if (transaction->reads_version_1)
    series = read_next_series (
        transaction,
        tare_sql_query (transaction, SELECT_SERIES "WHERE content = ? AND name = ? AND metric = ?",
                        SQL_INT (sqlite3_column_int64 (row, 12)), SQL_TEXT (tare_sql_get_text (row, 0)),
                        SQL_TEXT (tare_sql_get_text (row, 1))));
  if (series != NULL)
    return tare_series_summarize (series);
  return (TareSeriesPoint){ sqlite3_column_int (row, 4),   sqlite3_column_int (row, 5),
                            sqlite3_column_int64 (row, 6), tare_sql_get_real (row, 7),
                            tare_sql_get_real (row, 8),    tare_sql_get_real (row, 9),
                            tare_sql_get_real (row, 10),   sqlite3_column_int64 (row, 11) };
}

TareResultSet *
tare_contents_load_names (TareTransaction *transaction, gint64 id, GArray *points)
{
  TareResultSet *set = tare_result_set_new ();
  gboolean is_incidental =
      tare_sql_get (transaction, "SELECT is_incidental FROM contents WHERE id = ?", SQL_INT (id)) != 0;
  sqlite3_stmt *rows = tare_sql_query (
      transaction, "SELECT " TARE_SQL_POINT_COLUMNS " FROM points WHERE content = ?", SQL_INT (id));
  TareSeries *series;

  while ((series = tare_contents_next_point (transaction, rows)) != NULL)
    {
      if (sqlite3_column_int (rows, 4)
          || (!transaction->reads_version_1 && isnan (tare_sql_get_real (rows, 7))))
        tare_series_mark_failed (series, NULL);
      series->flags = is_incidental ? TARE_SERIES_INCIDENTAL_NAME : 0;
      take_once (set, series);
      if (points != NULL && points->len < set->series->len)
        {
          TareSeriesPoint point = tare_contents_read_point (transaction, rows);

          g_array_append_val (points, point);
        }
    }
  return set;
}
