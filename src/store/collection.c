/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "store/collection.h"

#include "model/merge.h"
#include "store/repeats.h"
#include "store/sqlite/recordings.h"
#include "store/sqlite/rows.h"
#include "store/suites.h"

/* The collected results in order, and the id of each. */
typedef struct
{
  GPtrArray *sets;
  GArray *ids;
} Collection;

static Collection
load_collection (TareTransaction *transaction)
{
  Collection collection = { tare_result_set_array_new (), g_array_new (FALSE, FALSE, sizeof (gint64)) };
  sqlite3_stmt *rows =
      tare_sql_query (transaction, "SELECT id FROM sets WHERE project = :project AND kind = ? ORDER BY id",
                      SQL_INT (TARE_ENTRY_COLLECTED));

  while (tare_sql_next (transaction, rows))
    {
      gint64 id = sqlite3_column_int64 (rows, 0);
      TareResultSet *set = tare_rows_load_set (transaction, id);

      if (set == NULL)
        break;
      g_ptr_array_add (collection.sets, set);
      g_array_append_val (collection.ids, id);
    }
  return collection;
}

static gboolean
repeats_baseline (TareTransaction *transaction, const TareResultSet *set)
{
  gint64 id = tare_suites_find_baseline (transaction, set);
  g_autoptr (TareResultSet) baseline = id != 0 ? tare_rows_load_set (transaction, id) : NULL;

  return baseline != NULL
         && (tare_result_set_repeats (set, baseline) || tare_result_set_has_grown (set, baseline));
}

static void
add_result (TareTransaction *transaction, Collection *collection, const TareResultSet *set)
{
  gboolean is_same_suite = FALSE;

  for (guint i = 0; i < collection->sets->len; i++)
    {
      TareResultSet *known = g_ptr_array_index (collection->sets, i);

      if (tare_result_set_repeats (set, known))
        return;
      if (tare_result_set_has_grown (set, known))
        {
          tare_rows_fill_set (transaction, g_array_index (collection->ids, gint64, i), set);
          g_ptr_array_index (collection->sets, i) = tare_result_set_ref (set);
          tare_result_set_unref (known);
          return;
        }
      is_same_suite |= tare_result_set_is_same_suite (set, known);
    }

  tare_rows_insert_set (transaction, set, TARE_ENTRY_COLLECTED);
  for (guint i = 0; !is_same_suite && i < collection->ids->len; i++)
    tare_rows_erase_set (transaction, g_array_index (collection->ids, gint64, i));
  if (!is_same_suite)
    g_ptr_array_set_size (collection->sets, 0);
  g_ptr_array_add (collection->sets, tare_result_set_ref (set));
}

/* Merging comes before the commit, so that a result which does not fit is not kept. */
static gboolean
finish_with_merge (TareTransaction *transaction, Collection collection, TareResultSet **merged,
                   guint *n_results, GError **error)
{
  g_autoptr (GPtrArray) sets = collection.sets;
  g_autoptr (TareMerge) merge = tare_merge_new ();

  g_array_unref (collection.ids);
  for (guint i = 0; i < sets->len && tare_transaction_is_ok (transaction); i++)
    tare_merge_add (merge, g_ptr_array_index (sets, i), &transaction->error);
  if (!tare_transaction_finish (transaction, error))
    return FALSE;

  *merged = tare_merge_finish (merge);
  if (n_results != NULL)
    *n_results = sets->len;
  return TRUE;
}

gboolean
tare_store_collect (TareStore *store, const TareResultSet *set, TareResultSet **merged, guint *n_results,
                    GError **error)
{
  TareTransaction transaction = tare_transaction_begin_writing (store);
  Collection collection = load_collection (&transaction);
  g_autoptr (TareResultSet) prepared = tare_recordings_prepare (&transaction, set);

  if (prepared != NULL && !repeats_baseline (&transaction, prepared))
    add_result (&transaction, &collection, prepared);
  return finish_with_merge (&transaction, collection, merged, n_results, error);
}

gboolean
tare_store_load_collected (TareStore *store, TareResultSet **merged, guint *n_results, GError **error)
{
  TareTransaction transaction = tare_transaction_begin_reading (store);

  return finish_with_merge (&transaction, load_collection (&transaction), merged, n_results, error);
}

gboolean
tare_store_clear_collected (TareStore *store, GError **error)
{
  TareTransaction transaction = tare_transaction_begin_writing (store);

  tare_sql_run (&transaction, "DELETE FROM sets WHERE project = :project AND kind = ?",
                SQL_INT (TARE_ENTRY_COLLECTED));
  return tare_transaction_finish (&transaction, error);
}
