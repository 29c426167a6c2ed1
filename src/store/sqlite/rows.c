/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "store/sqlite/rows.h"

#include <glib/gi18n.h>

#include "base/error.h"
#include "store/repeats.h"
#include "store/sqlite/contents.h"
#include "store/sqlite/events.h"
#include "store/sqlite/outline.h"
#include "store/sqlite/packing.h"
#include "store/sqlite/recordings.h"

gint64
tare_rows_insert_empty_set (TareTransaction *transaction, TareEntryKind kind)
{
  return tare_sql_get (
      transaction,
      "INSERT INTO sets (project, kind, stored_at, n_recordings) VALUES (:project, ?, ?, 0) RETURNING id",
      SQL_INT (kind), SQL_INT (g_get_real_time () / G_USEC_PER_SEC));
}

void
tare_rows_fill_set (TareTransaction *transaction, gint64 id, const TareResultSet *set)
{
  if (!tare_transaction_is_ok (transaction))
    return;

  /* The members that it had go last, since it may share recordings with them. */
  gint64 n_former =
      tare_sql_get (transaction, "SELECT max(position) FROM members WHERE set_id = ?", SQL_INT (id));
  gint64 recording = 0;

  tare_sql_run (transaction, "UPDATE sets SET key = 0, source = 0, n_recordings = 0 WHERE id = ?",
                SQL_INT (id));
  for (guint i = 0; i < set->recordings->len; i++)
    recording = tare_recordings_add_member (transaction, id, tare_result_set_get_recording (set, i));
  tare_sql_run (transaction, "DELETE FROM members WHERE set_id = ? AND position <= ?", SQL_INT (id),
                SQL_INT (n_former));
  tare_events_add (transaction, id, set);

  if (set->recordings->len == 1)
    tare_sql_run (transaction, "UPDATE sets SET outline = ? WHERE id = ?", SQL_INT (recording), SQL_INT (id));
  else
    {
      g_auto (TareOutline) outline = tare_outline_new (set);

      tare_outline_save (transaction, id, &outline, tare_result_set_digest (set));
    }
  tare_sql_run (transaction, "DELETE FROM sets WHERE deleted_at < ?",
                SQL_INT ((g_get_real_time () - G_TIME_SPAN_DAY) / G_USEC_PER_SEC));
}

gint64
tare_rows_insert_set (TareTransaction *transaction, const TareResultSet *set, TareEntryKind kind)
{
  gint64 id = tare_rows_insert_empty_set (transaction, kind);

  tare_rows_fill_set (transaction, id, set);
  return id;
}

void
tare_rows_hide_set (TareTransaction *transaction, gint64 id)
{
  tare_sql_run (transaction, "UPDATE sets SET deleted_at = ? WHERE id = ?",
                SQL_INT (g_get_real_time () / G_USEC_PER_SEC), SQL_INT (id));
}

void
tare_rows_erase_set (TareTransaction *transaction, gint64 id)
{
  tare_sql_run (transaction, "DELETE FROM sets WHERE id = ?", SQL_INT (id));
}

TareResultSet *
tare_rows_load_set (TareTransaction *transaction, gint64 id)
{
  g_autoptr (GPtrArray) recordings = tare_recordings_list (transaction, id);
  sqlite3_stmt *row = tare_sql_query (
      transaction, "SELECT outline, n_recordings, label FROM sets WHERE id = ?", SQL_INT (id));

  if (!tare_sql_next (transaction, row) || recordings->len == 0
      || recordings->len != sqlite3_column_int64 (row, 1))
    {
      tare_transaction_fail_with_code (transaction, SQLITE_CORRUPT);
      return NULL;
    }

  g_autoptr (TareResultSet) description =
      recordings->len > 1 ? tare_contents_load_description (transaction, sqlite3_column_int64 (row, 0))
                          : NULL;
  TareResultSet *set = description != NULL
                           ? tare_recordings_merge (transaction, recordings, description)
                           : tare_recording_load (transaction, g_ptr_array_index (recordings, 0));

  if (set != NULL && tare_sql_get_text (row, 2) != NULL)
    tare_result_set_set_label (set, tare_sql_get_text (row, 2));
  return set;
}

static TareSetDigests
digest_recordings (const TareResultSet *set)
{
  TareSetDigests digests = { 0 };

  for (guint i = 0; i < set->recordings->len; i++)
    digests = tare_set_digests_add (digests, tare_result_set_get_recording (set, i));
  return digests;
}

/* Where either side lacks a source, the values are all there is to go by. Otherwise this is 0, which spares a
 * pass over them. */
static guint64
digest_values_if_needed (TareTransaction *transaction, const TareResultSet *set)
{
  const TareRecording *first = tare_result_set_get_recording (set, 0);

  if (set->recordings->len == 1 && first->source == 0 && first->experiment == 0)
    return first->key;
  if (!tare_result_set_has_sources (set)
      || tare_sql_get (transaction, "SELECT 1 FROM members WHERE has_source = 0"))
    return tare_result_set_digest (set);
  return 0;
}

/* Results that could not come back by chance are one measurement wherever the checkout has moved since. The
 * window saw watched results when they were new, so it knows their commit best. */
static gboolean
has_same_provenance (TareTransaction *transaction, gint64 id, const TareRecording *recording,
                     gboolean is_unique)
{
  g_autoptr (GPtrArray) members = tare_recordings_list (transaction, id);

  if (members->len == 0)
    return FALSE;

  const TareRecording *known = g_ptr_array_index (members, 0);

  if (recording->witness == TARE_WITNESS_USER)
    return g_strcmp0 (recording->commit, known->commit) == 0
           && g_strcmp0 (recording->branch, known->branch) == 0
           && g_strcmp0 (recording->machine, known->machine) == 0
           && (recording->results->date == 0 || recording->date == known->date);
  return recording->commit == NULL || g_strcmp0 (recording->commit, known->commit) == 0
         || (recording->witness == TARE_WITNESS_CHECKOUT && is_unique)
         || tare_sql_get (transaction, "SELECT kind = ? FROM sets WHERE id = ?", SQL_INT (TARE_ENTRY_WATCHED),
                          SQL_INT (id));
}

gint64
tare_rows_find_same_set (TareTransaction *transaction, const TareResultSet *set, const char *name)
{
  if (!tare_transaction_is_ok (transaction))
    return 0;

  const TareRecording *first = tare_result_set_get_recording (set, 0);
  guint64 values = digest_values_if_needed (transaction, set);
  gboolean is_unique = first->source != 0 ? first->key == first->source : tare_result_set_varies (set);

  /* By its key; or as a set without a source, unless the file is newer and could be equal by chance; or by
   * its values, if it has no source itself. */
  sqlite3_stmt *rows = tare_sql_query (
      transaction,
      "SELECT id FROM (SELECT id, name FROM history WHERE " TARE_SQL_IN_PROJECT " AND key = ?"
      " UNION SELECT id, name FROM history WHERE " TARE_SQL_IN_PROJECT " AND key = ? AND stored_at >= ?"
      " UNION SELECT history.id, history.name FROM contents CROSS JOIN history ON outline = contents.id"
      "  WHERE digest = nullif(?, 0) AND history." TARE_SQL_IN_PROJECT ")"
      " WHERE coalesce(name = ?, TRUE) ORDER BY id DESC",
      SQL_INT (digest_recordings (set).key), SQL_INT (values),
      SQL_INT (is_unique ? 0 : first->modified_at / G_USEC_PER_SEC),
      SQL_INT (tare_result_set_has_sources (set) ? 0 : values), SQL_TEXT (name));

  while (tare_sql_next (transaction, rows))
    if (has_same_provenance (transaction, sqlite3_column_int64 (rows, 0), first, is_unique))
      return sqlite3_column_int64 (rows, 0);
  return 0;
}

gboolean
tare_rows_has_same_text (TareTransaction *transaction, gint64 id, const TareResultSet *set)
{
  return tare_transaction_is_ok (transaction)
         && tare_sql_get (transaction,
                          "SELECT source = ? OR (digest = nullif(?, 0) AND (? OR key = digest))"
                          " FROM sets CROSS JOIN contents ON contents.id = outline WHERE sets.id = ?",
                          SQL_INT (digest_recordings (set).source),
                          SQL_INT (digest_values_if_needed (transaction, set)),
                          SQL_INT (!tare_result_set_has_sources (set)), SQL_INT (id));
}

gint64
tare_rows_find_named_set (TareTransaction *transaction, const char *name)
{
  return tare_sql_get (transaction, TARE_SQL_SELECT_NAMED ("?"), SQL_TEXT (name));
}

void
tare_rows_require_set (TareTransaction *transaction, gint64 id)
{
  if (!tare_sql_get (transaction, "SELECT id FROM history WHERE " TARE_SQL_IN_PROJECT " AND id = ?",
                     SQL_INT (id)))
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
