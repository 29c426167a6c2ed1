/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "store/sqlite/entries.h"

#include "model/recording.h"
#include "store/sqlite/rows.h"

/* clang-format off */
#define SELECT_ENTRIES                                                                                       \
  "SELECT entry.id, entry.kind, entry.name, coalesce(entry.label, contents.label), origin, format,"          \
  " (SELECT value FROM facts WHERE content = outline AND key = '" TARE_FACT_BRANCH "'),"                     \
  " (SELECT value FROM facts WHERE content = outline AND key = '" TARE_FACT_COMMIT "'),"                     \
  " date, entry.stored_at, n_series, n_runs, n_samples, is_synthetic,"                                       \
  " (SELECT max(successor IS NULL) FROM promotions WHERE set_id = entry.id),"                                \
  " (SELECT id FROM history JOIN experiments ON id = baseline_id WHERE candidate_id = entry.id),"            \
  " (SELECT id FROM history JOIN experiments ON id = candidate_id WHERE baseline_id = entry.id)," \
  " n_recordings, iif(entry.name IS NULL, FALSE, entry.id = (" TARE_SQL_SELECT_NAMED ("entry.name") "))," \
  " (SELECT value = 'yes' FROM facts WHERE content = outline AND key = '" TARE_FACT_UNCOMMITTED "')"          \
  " FROM history AS entry CROSS JOIN contents ON contents.id = outline WHERE +entry." TARE_SQL_IN_PROJECT
/* clang-format on */

/* A build may be called anything, but "@baseline" and "@#ID" have meanings of their own. */
static char *
make_reference (const TareEntry *entry, gboolean answers_to_name)
{
  if (answers_to_name && *entry->name != '#' && !g_str_equal (entry->name, "baseline"))
    return g_strconcat ("@", entry->name, NULL);
  return g_strdup_printf (TARE_ID_REFERENCE_FORMAT, entry->id);
}

static TareEntry *
read_entry (sqlite3_stmt *row)
{
  TareEntry *entry = g_atomic_rc_box_new0 (TareEntry);
  const char *label = tare_sql_get_text (row, 3);
  gint64 measured_baseline = sqlite3_column_int64 (row, 15),
         measured_candidate = sqlite3_column_int64 (row, 16);

  entry->id = sqlite3_column_int64 (row, 0);
  entry->kind = sqlite3_column_int (row, 1);
  entry->name = g_strdup (tare_sql_get_text (row, 2));
  entry->reference = make_reference (entry, entry->name != NULL && sqlite3_column_int (row, 18));
  entry->label = g_strdup (entry->name != NULL ? entry->name : label != NULL ? label : entry->reference);
  entry->origin = g_strdup (tare_sql_get_text (row, 4));
  entry->format = g_strdup (tare_sql_get_text (row, 5));
  entry->branch = g_strdup (tare_sql_get_text (row, 6));
  entry->commit = g_strdup (tare_sql_get_text (row, 7));
  entry->date = sqlite3_column_int64 (row, 8);
  entry->stored_at = sqlite3_column_int64 (row, 9);
  entry->n_series = sqlite3_column_int (row, 10);
  entry->n_runs = sqlite3_column_int (row, 11);
  entry->n_samples = sqlite3_column_int64 (row, 12);
  entry->n_recordings = sqlite3_column_int (row, 17);
  entry->has_edits = sqlite3_column_int (row, 19);
  entry->is_synthetic = sqlite3_column_int (row, 13);
  entry->was_baseline = sqlite3_column_type (row, 14) != SQLITE_NULL;
  entry->is_baseline = sqlite3_column_int (row, 14);
  if (measured_baseline != 0 || measured_candidate != 0)
    {
      entry->measured_baseline_id = measured_baseline != 0 ? measured_baseline : entry->id;
      entry->measured_candidate_id = measured_candidate != 0 ? measured_candidate : entry->id;
    }
  return entry;
}

GPtrArray *
tare_entries_list (TareTransaction *transaction)
{
  g_autoptr (GPtrArray) entries = g_ptr_array_new_with_free_func ((GDestroyNotify) tare_entry_unref);
  sqlite3_stmt *rows = tare_sql_query (transaction, SELECT_ENTRIES " ORDER BY entry.id DESC");

  while (tare_sql_next (transaction, rows))
    g_ptr_array_add (entries, read_entry (rows));
  return tare_transaction_is_ok (transaction) ? g_steal_pointer (&entries) : NULL;
}

TareEntry *
tare_entries_get (TareTransaction *transaction, gint64 id)
{
  tare_rows_require_set (transaction, id);

  sqlite3_stmt *row = tare_sql_query (transaction, SELECT_ENTRIES " AND entry.id = ?", SQL_INT (id));

  if (tare_sql_next (transaction, row))
    return read_entry (row);
  tare_transaction_fail_with_code (transaction, SQLITE_CORRUPT);
  return NULL;
}
