/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "store/sqlite/rows.h"

#include <glib/gi18n.h>

#include "base/error.h"
#include "model/merge.h"
#include "store/repeats.h"
#include "store/sqlite/packing.h"

#define SELECT_SERIES                                                                                        \
  "SELECT name, metric, unit, better, flags, failure, version, checksum, details, samples "

static void
write_description (TareTransaction *transaction, gint64 id, const TareResultSet *set, guint64 digest,
                   guint64 n_samples)
{
  tare_sql_run (transaction,
                "UPDATE sets SET label = ?, build = ?, origin = ?, format = ?, date = ?, samples_flag = ?,"
                " digest = ?, n_series = ?, n_runs = ?, n_samples = ?, is_synthetic = ?, is_incidental = ?"
                " WHERE id = ?",
                SQL_TEXT (set->label), SQL_TEXT (set->build), SQL_TEXT (set->origin), SQL_TEXT (set->format),
                SQL_INT (set->date), SQL_TEXT (set->samples_flag), SQL_INT (digest),
                SQL_INT (set->series->len), SQL_INT (tare_result_set_count_runs (set)), SQL_INT (n_samples),
                SQL_INT (tare_result_set_is_synthetic (set)),
                SQL_INT (tare_result_set_get_incidental_name (set) != NULL), SQL_INT (id));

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

static void
write_set (TareTransaction *transaction, gint64 id, const TareResultSet *set)
{
  g_auto (TarePackedSeries) packed = { 0 };
  guint64 n_samples = 0;

  for (guint i = 0; i < set->series->len && tare_transaction_is_ok (transaction); i++)
    {
      const TareSeries *series = tare_result_set_get_series (set, i);

      tare_series_pack (series, &packed);
      tare_sql_run (transaction, "INSERT INTO series VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
                    SQL_INT (id), SQL_TEXT (series->name), SQL_TEXT (series->metric), SQL_TEXT (series->unit),
                    SQL_INT (series->better), SQL_INT (series->flags), SQL_TEXT (series->failure),
                    SQL_TEXT (series->version), SQL_INT (packed.checksum), SQL_BLOB (packed.details),
                    SQL_BLOB (packed.samples));
      n_samples += packed.samples->len / sizeof (double);
    }
  write_description (transaction, id, set, packed.digest, n_samples);
}

gint64
tare_rows_insert_set (TareTransaction *transaction, const TareResultSet *set, TareEntryKind kind)
{
  tare_sql_run (transaction, "DELETE FROM sets WHERE deleted_at < ?",
                SQL_INT ((g_get_real_time () - G_TIME_SPAN_DAY) / G_USEC_PER_SEC));

  gint64 id = tare_sql_get (
      transaction, "INSERT INTO sets (project, kind, stored_at) VALUES (:project, ?, ?) RETURNING id",
      SQL_INT (kind), SQL_INT (g_get_real_time () / G_USEC_PER_SEC));

  write_set (transaction, id, set);
  return id;
}

void
tare_rows_replace_set (TareTransaction *transaction, gint64 id, const TareResultSet *set)
{
  tare_sql_run (transaction, "DELETE FROM series WHERE set_id = ?", SQL_INT (id));
  tare_sql_run (transaction, "DELETE FROM facts WHERE set_id = ?", SQL_INT (id));
  tare_sql_run (transaction, "DELETE FROM caveats WHERE set_id = ?", SQL_INT (id));
  write_set (transaction, id, set);
}

void
tare_rows_erase_set (TareTransaction *transaction, gint64 id)
{
  tare_sql_run (transaction, "DELETE FROM sets WHERE id = ?", SQL_INT (id));
}

gboolean
tare_rows_append_runs (TareTransaction *transaction, gint64 id, const TareResultSet *set)
{
  g_autoptr (TareResultSet) known = tare_rows_load_set (transaction, id);
  g_autoptr (TareResultSet) longer = NULL;

  if (known == NULL || tare_result_set_holds (known, set))
    return FALSE;
  if (!tare_result_set_repeats (set, known))
    longer = tare_merge_two (known, set, &transaction->error);
  else if (tare_result_set_holds (set, known))
    longer = tare_result_set_ref (set);

  if (longer != NULL)
    tare_rows_replace_set (transaction, id, longer);
  return longer != NULL;
}

static gboolean
has_texts (sqlite3_stmt *row, int n_columns)
{
  for (int i = 0; i < n_columns; i++)
    if (sqlite3_column_type (row, i) != SQLITE_TEXT)
      return FALSE;
  return TRUE;
}

/* Steps to a row whose first @n_texts columns are NOT NULL in the schema, which a damaged file can belie. */
static gboolean
next_with_texts (TareTransaction *transaction, sqlite3_stmt *rows, int n_texts)
{
  if (!tare_sql_next (transaction, rows))
    return FALSE;
  if (!has_texts (rows, n_texts))
    tare_transaction_fail_with_code (transaction, SQLITE_CORRUPT);
  return tare_transaction_is_ok (transaction);
}

static TareSeries *
read_next_series (TareTransaction *transaction, sqlite3_stmt *rows)
{
  if (!next_with_texts (transaction, rows, 3))
    return NULL;

  g_autoptr (TareSeries) series = tare_series_new (tare_sql_get_text (rows, 0), tare_sql_get_text (rows, 1),
                                                   tare_sql_get_text (rows, 2), sqlite3_column_int (rows, 3));
  const void *details = sqlite3_column_blob (rows, 8), *samples = sqlite3_column_blob (rows, 9);

  series->flags = sqlite3_column_int (rows, 4);
  series->failure = g_strdup (tare_sql_get_text (rows, 5));
  series->version = g_strdup (tare_sql_get_text (rows, 6));
  if (tare_series_unpack (series, details, sqlite3_column_bytes (rows, 8), samples,
                          sqlite3_column_bytes (rows, 9), sqlite3_column_int64 (rows, 7)))
    return g_steal_pointer (&series);
  tare_transaction_fail_with_code (transaction, SQLITE_CORRUPT);
  return NULL;
}

TareSeries *
tare_rows_load_series (TareTransaction *transaction, gint64 id, const char *name, const char *metric)
{
  return read_next_series (
      transaction,
      tare_sql_query (transaction, SELECT_SERIES "FROM series WHERE set_id = ? AND name = ? AND metric = ?",
                      SQL_INT (id), SQL_TEXT (name), SQL_TEXT (metric)));
}

/* Returns the number of series that the set should have. */
static gint64
read_description (TareTransaction *transaction, gint64 id, TareResultSet *set)
{
  sqlite3_stmt *rows = tare_sql_query (
      transaction, "SELECT key, value FROM facts WHERE set_id = ? ORDER BY position", SQL_INT (id));

  while (next_with_texts (transaction, rows, 2))
    tare_environment_set (set->environment, tare_sql_get_text (rows, 0), tare_sql_get_text (rows, 1));

  rows = tare_sql_query (
      transaction, "SELECT sentence, detail FROM caveats WHERE set_id = ? ORDER BY position", SQL_INT (id));
  while (next_with_texts (transaction, rows, 2))
    tare_result_set_add_caveat (set, tare_sql_get_text (rows, 0), tare_sql_get_text (rows, 1));

  rows = tare_sql_query (
      transaction, "SELECT label, build, origin, format, date, samples_flag, n_series FROM sets WHERE id = ?",
      SQL_INT (id));
  if (!tare_sql_next (transaction, rows))
    return -1;
  set->label = g_strdup (tare_sql_get_text (rows, 0));
  set->build = g_strdup (tare_sql_get_text (rows, 1));
  set->origin = g_strdup (tare_sql_get_text (rows, 2));
  set->format = g_strdup (tare_sql_get_text (rows, 3));
  set->date = sqlite3_column_int64 (rows, 4);
  set->samples_flag = g_strdup (tare_sql_get_text (rows, 5));
  return sqlite3_column_int64 (rows, 6);
}

TareResultSet *
tare_rows_load_set (TareTransaction *transaction, gint64 id)
{
  g_autoptr (TareResultSet) set = tare_result_set_new ();
  gint64 n_series = read_description (transaction, id, set);
  sqlite3_stmt *rows =
      tare_sql_query (transaction, SELECT_SERIES "FROM series WHERE set_id = ? ORDER BY id", SQL_INT (id));
  TareSeries *series;

  while ((series = read_next_series (transaction, rows)) != NULL)
    {
      if (tare_result_set_find_series (set, series->name, series->metric) == NULL)
        tare_result_set_take_series (set, series);
      else
        tare_series_free (series);
    }
  if (n_series != set->series->len)
    tare_transaction_fail_with_code (transaction, SQLITE_CORRUPT);
  return tare_transaction_is_ok (transaction) ? g_steal_pointer (&set) : NULL;
}

gint64
tare_rows_find_same_set (TareTransaction *transaction, const TareResultSet *set, const char *name)
{
  return tare_sql_get (
      transaction,
      "SELECT id FROM history WHERE project = :project AND digest = ? AND coalesce(name = ?, TRUE)"
      " ORDER BY id DESC",
      SQL_INT (tare_result_set_digest (set)), SQL_TEXT (name));
}

gint64
tare_rows_find_named_set (TareTransaction *transaction, const char *name)
{
  return tare_sql_get (transaction, "SELECT id FROM history WHERE project = :project AND name = ?",
                       SQL_TEXT (name));
}

void
tare_rows_require_set (TareTransaction *transaction, gint64 id)
{
  if (!tare_sql_get (transaction, "SELECT id FROM history WHERE project = :project AND id = ?", SQL_INT (id)))
    tare_transaction_fail (transaction, TARE_ERROR_NOT_FOUND,
                           _ ("That set is no longer in this project’s history. Choose another."));
}

void
tare_rows_name_set (TareTransaction *transaction, gint64 id, const char *name)
{
  gint64 holder = tare_rows_find_named_set (transaction, name);

  if (holder == 0)
    tare_sql_run (transaction, "UPDATE sets SET name = ? WHERE id = ?", SQL_TEXT (name), SQL_INT (id));
  else if (holder != id)
    tare_transaction_fail (
        transaction, TARE_ERROR_CONFLICT,
        _ ("Another stored set is already called “%s”. Choose another name, or remove that set "
           "first."),
        name);
}
