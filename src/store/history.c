/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "store/history.h"

#include <glib/gi18n.h>
#include <string.h>

#include "base/error.h"
#include "store/sqlite/entries.h"
#include "store/sqlite/recordings.h"
#include "store/sqlite/rows.h"
#include "store/suites.h"

#define MAX_NAME_LENGTH 200
#define MOST_EXPERIMENTS_LISTED 10

GPtrArray *
tare_store_list (TareStore *store, GError **error)
{
  TareTransaction transaction = tare_transaction_begin_reading (store);
  GPtrArray *entries = tare_entries_list (&transaction);

  tare_transaction_finish (&transaction, error);
  return entries;
}

TareEntry *
tare_store_get_entry (TareStore *store, gint64 id, GError **error)
{
  TareTransaction transaction = tare_transaction_begin_reading (store);
  TareEntry *entry = tare_entries_get (&transaction, id);

  tare_transaction_finish (&transaction, error);
  return entry;
}

/* A build that is itself called "baseline" answers to that while no baseline is stored. */
static gint64
resolve (TareTransaction *transaction, const char *name)
{
  gint64 id = 0;

  if (g_str_equal (name, "baseline"))
    id = tare_suites_find_baseline (transaction, NULL);
  else if (*name == '#' && g_ascii_string_to_signed (name + 1, 10, 1, G_MAXINT64, &id, NULL))
    id = tare_sql_get (transaction, "SELECT id FROM history WHERE " TARE_SQL_IN_PROJECT " AND id = ?",
                       SQL_INT (id));
  return id != 0 ? id : tare_rows_find_named_set (transaction, name);
}

TareEntry *
tare_store_find (TareStore *store, const char *reference, GError **error)
{
  const char *name = *reference == '@' ? reference + 1 : reference;
  TareTransaction transaction = tare_transaction_begin_reading (store);
  gint64 id = resolve (&transaction, name);

  if (id == 0 && g_str_equal (name, "baseline"))
    tare_transaction_fail (&transaction, TARE_ERROR_NOT_FOUND,
                           _ ("This project has no baseline yet. Store one with “tare baseline SOURCE”."));
  else if (id == 0)
    tare_transaction_fail (&transaction, TARE_ERROR_NOT_FOUND,
                           _ ("This project has no stored set “@%s”. “tare list” shows those that it has."),
                           name);

  TareEntry *entry = tare_entries_get (&transaction, id);

  tare_transaction_finish (&transaction, error);
  return entry;
}

GArray *
tare_store_list_experiments (TareStore *store, const char *commit, const char *code, GError **error)
{
  g_autoptr (GArray) ids = g_array_new (FALSE, FALSE, sizeof (gint64));
  TareTransaction transaction = tare_transaction_begin_reading (store);
  sqlite3_stmt *rows = tare_sql_query (
      &transaction,
      "WITH arms AS NOT MATERIALIZED (SELECT * FROM members JOIN recordings ON id = recording)"
      " SELECT candidate_id FROM experiments CROSS JOIN history ON id = candidate_id "
      "WHERE " TARE_SQL_IN_PROJECT
      " AND EXISTS (SELECT 1 FROM arms WHERE set_id = baseline_id AND commit_id = ?)"
      " AND EXISTS (SELECT 1 FROM arms WHERE set_id = candidate_id AND code = ifnull(?, code))"
      " ORDER BY candidate_id DESC LIMIT ?",
      SQL_TEXT (commit), SQL_TEXT (code), SQL_INT (MOST_EXPERIMENTS_LISTED));

  while (tare_sql_next (&transaction, rows))
    g_array_append_vals (ids, &(gint64){ sqlite3_column_int64 (rows, 0) }, 1);
  return tare_transaction_finish (&transaction, error) ? g_steal_pointer (&ids) : NULL;
}

TareResultSet *
tare_store_load (TareStore *store, gint64 id, GError **error)
{
  TareTransaction transaction = tare_transaction_begin_reading (store);
  g_autoptr (TareEntry) entry = tare_entries_get (&transaction, id);
  TareResultSet *set = tare_rows_load_set (&transaction, id);

  if (entry != NULL && set != NULL && entry->name != NULL)
    tare_result_set_set_label (set, entry->name);
  tare_transaction_finish (&transaction, error);
  return set;
}

GPtrArray *
tare_store_list_recordings (TareStore *store, const GPtrArray *entries, GError **error)
{
  g_autoptr (GPtrArray) lists = g_ptr_array_new_with_free_func ((GDestroyNotify) g_ptr_array_unref);
  TareTransaction transaction = tare_transaction_begin_reading (store);

  for (guint i = 0; i < entries->len; i++)
    g_ptr_array_add (lists,
                     tare_recordings_list (&transaction, ((TareEntry *) g_ptr_array_index (entries, i))->id));
  return tare_transaction_finish (&transaction, error) ? g_steal_pointer (&lists) : NULL;
}

GStrv
tare_store_list_paths (TareStore *store, const char *folder, GError **error)
{
  g_autoptr (GStrvBuilder) paths = g_strv_builder_new ();
  TareTransaction transaction = tare_transaction_begin_reading (store);
  sqlite3_stmt *rows = tare_sql_query (
      &transaction, "SELECT DISTINCT path FROM recordings WHERE path > ? || '/' AND path < ? || '0'",
      SQL_TEXT (folder), SQL_TEXT (folder));

  while (tare_sql_next_with_texts (&transaction, rows, 1))
    g_strv_builder_add (paths, tare_sql_get_text (rows, 0));
  return tare_transaction_finish (&transaction, error) ? g_strv_builder_end (paths) : NULL;
}

gint64
tare_store_remember (TareStore *store, const TareResultSet *set, GError **error)
{
  TareTransaction transaction = tare_transaction_begin_writing (store);
  g_autoptr (TareResultSet) prepared = tare_recordings_prepare (&transaction, set);
  gint64 id = tare_rows_find_same_set (&transaction, prepared, NULL);

  if (id == 0)
    {
      id = tare_rows_insert_set (&transaction, prepared, TARE_ENTRY_WATCHED);
      tare_sql_run (&transaction,
                    "DELETE FROM sets WHERE id IN (SELECT id FROM history"
                    " WHERE project = :project AND kind = ? AND +name IS NULL"
                    " AND NOT EXISTS (SELECT 1 FROM promotions WHERE set_id = history.id)"
                    " ORDER BY id DESC LIMIT -1 OFFSET ?)",
                    SQL_INT (TARE_ENTRY_WATCHED), SQL_INT (TARE_WATCHED_LIMIT));
    }
  return tare_transaction_finish (&transaction, error) ? id : 0;
}

/* An arm is one recording, whatever files its slots wrote. If it comes as one, that says what code it
 * measured. */
static void
fill_arm (TareTransaction *transaction, gint64 id, const TareResultSet *set, gint64 experiment)
{
  g_autoptr (TareResultSet) arm = tare_result_set_share_series (set);
  TareRecording *recording = tare_result_set_count_recordings (set) == 1
                                 ? tare_recording_derive (tare_result_set_get_recording (set, 0), set)
                                 : tare_recording_new (set);

  recording->source = 0;
  recording->experiment = experiment;
  tare_result_set_take_recording (arm, recording);

  g_autoptr (TareResultSet) prepared = tare_recordings_prepare (transaction, arm);

  tare_rows_fill_set (transaction, id, prepared);
}

static void
name_arm (TareTransaction *transaction, gint64 id, const char *name, const char *suffix)
{
  if (name != NULL)
    {
      g_autofree char *side_name = g_strconcat (name, suffix, NULL);

      /* An experiment that took minutes is not to be lost over its name, so an earlier one gives it up. */
      tare_sql_run (transaction, "UPDATE sets SET label = name, name = NULL WHERE id = ?",
                    SQL_INT (tare_rows_find_named_set (transaction, side_name)));
      tare_rows_name_set (transaction, id, side_name);
    }
}

gboolean
tare_store_add_experiment (TareStore *store, const TareResultSet *baseline, const TareResultSet *candidate,
                           const char *name, gint64 *baseline_id, gint64 *candidate_id, GError **error)
{
  if (!tare_store_check_name (name, error))
    return FALSE;

  TareTransaction transaction = tare_transaction_begin_writing (store);
  gint64 first = tare_rows_insert_empty_set (&transaction, TARE_ENTRY_MEASURED);
  gint64 second = tare_rows_insert_empty_set (&transaction, TARE_ENTRY_MEASURED);

  fill_arm (&transaction, first, baseline, first);
  fill_arm (&transaction, second, candidate, first);
  name_arm (&transaction, first, name, "-baseline");
  name_arm (&transaction, second, name, "-candidate");
  tare_sql_run (&transaction, "INSERT INTO experiments VALUES (?, ?)", SQL_INT (first), SQL_INT (second));
  if (baseline_id != NULL)
    *baseline_id = first;
  if (candidate_id != NULL)
    *candidate_id = second;
  return tare_transaction_finish (&transaction, error);
}

gboolean
tare_store_add_variants (TareStore *store, TareResultSet *const *sets, guint n_sets, const char *name,
                         gint64 *ids, GError **error)
{
  if (!tare_store_check_name (name, error))
    return FALSE;

  TareTransaction transaction = tare_transaction_begin_writing (store);

  for (guint i = 0; i < n_sets; i++)
    {
      g_autofree char *suffix = g_strdup_printf ("-%u", i + 1);

      ids[i] = tare_rows_insert_empty_set (&transaction, TARE_ENTRY_MEASURED);
      fill_arm (&transaction, ids[i], sets[i], ids[0]);
      name_arm (&transaction, ids[i], name, suffix);
    }
  return tare_transaction_finish (&transaction, error);
}

static gboolean
is_one_line (const char *text)
{
  if (!g_utf8_validate (text, -1, NULL) || g_utf8_strlen (text, -1) > MAX_NAME_LENGTH)
    return FALSE;
  for (const char *c = text; *c != '\0'; c = g_utf8_next_char (c))
    if (g_unichar_iscntrl (g_utf8_get_char (c)))
      return FALSE;
  return TRUE;
}

gboolean
tare_store_check_name (const char *name, GError **error)
{
  if (name == NULL)
    return TRUE;
  if (name[strspn (name, " ")] == '\0' || !is_one_line (name))
    g_set_error (error, TARE_ERROR, TARE_ERROR_USAGE, _ ("A name must be one line of 1 to %d characters."),
                 MAX_NAME_LENGTH);
  else if (*name == '@' || *name == '#')
    g_set_error (error, TARE_ERROR, TARE_ERROR_USAGE, _ ("A name cannot start with “%c”. Leave that out."),
                 *name);
  else if (g_str_equal (name, "baseline"))
    g_set_error_literal (error, TARE_ERROR, TARE_ERROR_USAGE,
                         _ ("“baseline” always means the baseline stored last. Choose another name."));
  else
    return TRUE;
  return FALSE;
}

gboolean
tare_store_rename (TareStore *store, gint64 id, const char *name, GError **error)
{
  if (name != NULL && *name == '\0')
    name = NULL;
  if (!tare_store_check_name (name, error))
    return FALSE;

  TareTransaction transaction = tare_transaction_begin_writing (store);

  tare_rows_require_set (&transaction, id);
  tare_rows_name_set (&transaction, id, name);
  return tare_transaction_finish (&transaction, error);
}

gboolean
tare_store_delete (TareStore *store, gint64 id, GError **error)
{
  TareTransaction transaction = tare_transaction_begin_writing (store);

  tare_rows_require_set (&transaction, id);
  tare_rows_hide_set (&transaction, id);
  return tare_transaction_finish (&transaction, error);
}

gboolean
tare_store_restore (TareStore *store, gint64 id, GError **error)
{
  TareTransaction transaction = tare_transaction_begin_writing (store);

  if (tare_sql_get (&transaction, "SELECT deleted_at FROM sets WHERE " TARE_SQL_IN_PROJECT " AND id = ?",
                    SQL_INT (id)))
    tare_sql_run (&transaction,
                  "UPDATE sets SET deleted_at = NULL,"
                  " name = iif(name IN (SELECT name FROM history WHERE " TARE_SQL_IN_PROJECT "), NULL, name)"
                  " WHERE id = ?",
                  SQL_INT (id));
  tare_rows_require_set (&transaction, id);
  return tare_transaction_finish (&transaction, error);
}

gboolean
tare_store_erase (TareStore *store, const gint64 *ids, guint n_ids, GError **error)
{
  TareTransaction transaction = tare_transaction_begin_writing (store);

  for (guint i = 0; i < n_ids; i++)
    tare_rows_require_set (&transaction, ids[i]);
  for (guint i = 0; i < n_ids; i++)
    tare_rows_erase_set (&transaction, ids[i]);
  transaction.has_erased = TRUE;
  return tare_transaction_finish (&transaction, error);
}
