/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "store/sqlite/recordings.h"

#include "base/hash.h"
#include "model/merge.h"
#include "store/sqlite/contents.h"
#include "store/sqlite/packing.h"

static gboolean
can_store_recordings (TareTransaction *transaction, const TareResultSet *set)
{
  for (guint i = 0; i < tare_result_set_count_recordings (set); i++)
    {
      const TareRecording *recording = tare_result_set_get_recording (set, i);

      if (recording->results == NULL
          && !tare_sql_get (transaction, "SELECT 1 FROM recordings WHERE id = ? AND key = ?",
                            SQL_INT (recording->stored_id), SQL_INT (recording->key)))
        return FALSE;
    }
  return set->recordings != NULL;
}

/* Takes @recording, which is still the caller's to fill. Arms of experiments differ even where their values
 * do not. */
static TareRecording *
give_key (TareRecording *recording)
{
  if (recording->source == 0)
    recording->key = tare_result_set_digest (recording->results);
  if (recording->source == 0 && recording->experiment != 0)
    recording->key = tare_hash_word (recording->key, recording->experiment);
  return recording;
}

/* A lone recording stands for its set, so it takes the set's description, which may be a folder's. */
static TareRecording *
prepare_recording (const TareResultSet *set, guint index)
{
  const TareRecording *recording = tare_result_set_get_recording (set, index);

  if (recording->results == NULL)
    return tare_recording_ref (recording);
  return give_key (tare_recording_derive (recording, set->recordings->len == 1 ? set : recording->results));
}

TareResultSet *
tare_recordings_prepare (TareTransaction *transaction, const TareResultSet *set)
{
  g_autoptr (TareResultSet) prepared = tare_result_set_share_series (set);
  g_autoptr (GHashTable) keys = g_hash_table_new (g_int64_hash, g_int64_equal);

  if (!can_store_recordings (transaction, set))
    {
      tare_result_set_take_recording (prepared, give_key (tare_recording_new (set)));
      return tare_transaction_is_ok (transaction) ? g_steal_pointer (&prepared) : NULL;
    }

  for (guint i = 0; i < set->recordings->len; i++)
    {
      g_autoptr (TareRecording) recording = prepare_recording (set, i);

      if (g_hash_table_contains (keys, &recording->key))
        continue;
      g_hash_table_add (keys, &recording->key);
      tare_result_set_take_recording (prepared, g_steal_pointer (&recording));
    }
  if (prepared->recordings->len < set->recordings->len)
    return tare_recordings_merge (transaction, prepared->recordings, set);
  return tare_transaction_is_ok (transaction) ? g_steal_pointer (&prepared) : NULL;
}

TareAddition
tare_recordings_count (const TareResultSet *set, const TareResultSet *prepared)
{
  guint n_kept = prepared != NULL ? prepared->recordings->len : 0;

  return (TareAddition){ n_kept, MAX (tare_result_set_count_recordings (set), n_kept) - n_kept };
}

static void
insert_profiles (TareTransaction *transaction, gint64 id, const GPtrArray *profiles)
{
  for (guint i = 0; profiles != NULL && i < profiles->len; i++)
    {
      gsize size;
      const void *data = g_bytes_get_data (g_ptr_array_index (profiles, i), &size);

      tare_sql_run (transaction, "INSERT INTO profiles VALUES (?, ?, ?)", SQL_INT (id), SQL_INT (i),
                    (TareSqlValue){ .type = SQLITE_BLOB, .number = (gint64) size, .data = data });
    }
}

static void
load_profiles (TareTransaction *transaction, gint64 id, TareResultSet *set)
{
  sqlite3_stmt *rows = tare_sql_query (
      transaction, "SELECT packed FROM profiles WHERE recording = ? ORDER BY position", SQL_INT (id));

  while (tare_sql_next (transaction, rows))
    {
      const void *data = sqlite3_column_blob (rows, 0);

      tare_result_set_take_profile (set, g_bytes_new (data, sqlite3_column_bytes (rows, 0)));
    }
}

static gint64
insert_recording (TareTransaction *transaction, const TareRecording *recording)
{
  gint64 id = tare_contents_insert (transaction, recording->results);

  tare_sql_run (transaction, "INSERT INTO recordings VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
                SQL_INT (id), SQL_INT (recording->source), SQL_INT (recording->key),
                SQL_TEXT (recording->path), SQL_INT (recording->experiment), SQL_TEXT (recording->commit),
                SQL_TEXT (recording->branch), SQL_INT (recording->tree), SQL_TEXT (recording->code),
                SQL_TEXT (recording->machine), SQL_INT (recording->date), SQL_TEXT (recording->edits));
  insert_profiles (transaction, id, recording->results->profiles);
  return id;
}

TareSetDigests
tare_set_digests_add (TareSetDigests digests, const TareRecording *recording)
{
  return (TareSetDigests){
    .key = tare_hash_word (digests.key, 0) + recording->key,
    .source =
        tare_hash_word (digests.source, 0) + (recording->source != 0 ? recording->source : recording->key),
  };
}

static void
fold_into_set (TareTransaction *transaction, gint64 set_id, const TareRecording *recording)
{
  sqlite3_stmt *row =
      tare_sql_query (transaction, "SELECT key, source FROM sets WHERE id = ?", SQL_INT (set_id));

  if (!tare_sql_next (transaction, row))
    return;

  TareSetDigests digests = tare_set_digests_add (
      (TareSetDigests){ sqlite3_column_int64 (row, 0), sqlite3_column_int64 (row, 1) }, recording);

  tare_sql_run (transaction,
                "UPDATE sets SET key = ?, source = ?, n_recordings = n_recordings + 1 WHERE id = ?",
                SQL_INT (digests.key), SQL_INT (digests.source), SQL_INT (set_id));
}

gint64
tare_recordings_add_member (TareTransaction *transaction, gint64 set_id, const TareRecording *recording)
{
  gint64 id = recording->results != NULL ? insert_recording (transaction, recording) : recording->stored_id;
  gint64 last =
      tare_sql_get (transaction, "SELECT max(position) FROM members WHERE set_id = ?", SQL_INT (set_id));

  tare_sql_run (transaction, "INSERT INTO members VALUES (?, ?, ?, ?)", SQL_INT (set_id), SQL_INT (last + 1),
                SQL_INT (id), SQL_INT (recording->source != 0));
  fold_into_set (transaction, set_id, recording);
  return id;
}

GPtrArray *
tare_recordings_read (TareTransaction *transaction, sqlite3_stmt *rows)
{
  GPtrArray *recordings = tare_recording_array_new ();

  while (tare_sql_next (transaction, rows))
    {
      TareRecording *recording = tare_recording_new_empty ();

      recording->stored_id = sqlite3_column_int64 (rows, 0);
      recording->source = sqlite3_column_int64 (rows, 1);
      recording->key = sqlite3_column_int64 (rows, 2);
      recording->path = g_strdup (tare_sql_get_text (rows, 3));
      recording->experiment = sqlite3_column_int64 (rows, 4);
      recording->commit = g_strdup (tare_sql_get_text (rows, 5));
      recording->branch = g_strdup (tare_sql_get_text (rows, 6));
      recording->tree = sqlite3_column_int (rows, 7);
      recording->code = g_strdup (tare_sql_get_text (rows, 8));
      recording->edits = g_strdup (tare_sql_get_text (rows, 9));
      recording->machine = g_strdup (tare_sql_get_text (rows, 10));
      recording->date = sqlite3_column_int64 (rows, 11);
      g_ptr_array_add (recordings, recording);
    }
  return recordings;
}

GPtrArray *
tare_recordings_list (TareTransaction *transaction, gint64 set_id)
{
  return tare_recordings_read (transaction,
                               tare_sql_query (transaction,
                                               TARE_SQL_SELECT_RECORDINGS
                                               "FROM members CROSS JOIN recordings ON id = recording"
                                               " WHERE set_id = ? ORDER BY position",
                                               SQL_INT (set_id)));
}

TareResultSet *
tare_recording_load (TareTransaction *transaction, const TareRecording *recording)
{
  TareResultSet *set = recording->results != NULL ? tare_result_set_share_series (recording->results)
                                                  : tare_contents_load (transaction, recording->stored_id);

  if (set == NULL)
    return NULL;
  if (recording->results == NULL && recording->experiment != 0 && !transaction->reads_version_1)
    load_profiles (transaction, recording->stored_id, set);
  tare_result_set_take_recording (set, tare_recording_ref (recording));
  return set;
}

TareResultSet *
tare_recordings_merge (TareTransaction *transaction, const GPtrArray *recordings,
                       const TareResultSet *description)
{
  g_autoptr (TareMerge) merge = tare_merge_new ();

  tare_merge_describe (merge, description);
  for (guint i = 0; i < recordings->len && tare_transaction_is_ok (transaction); i++)
    {
      const TareRecording *recording = g_ptr_array_index (recordings, i);
      g_autoptr (TareResultSet) part = tare_recording_load (transaction, recording);

      if (part != NULL && recording->results != NULL)
        tare_merge_add (merge, part, &transaction->error);
      else if (part != NULL)
        tare_merge_take (merge, part, recordings->len > 1 ? recording->experiment : 0, &transaction->error);
    }
  return tare_transaction_is_ok (transaction) ? tare_merge_finish (merge) : NULL;
}
