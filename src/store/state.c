/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "store/state.h"

#include "store/sqlite/sql.h"

#define NAMES_PATH "value = ? AND (key GLOB 'claimed:*' OR key = '" TARE_STATE_WATCHED_PATH "')"

GHashTable *
tare_store_load_state (TareStore *store, GError **error)
{
  g_autoptr (GHashTable) state = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free);
  TareTransaction transaction = tare_transaction_begin_reading (store);
  sqlite3_stmt *rows =
      tare_sql_query (&transaction, "SELECT coalesce(key, ''), value FROM state WHERE project = :project");

  while (tare_sql_next (&transaction, rows))
    g_hash_table_insert (state, g_strdup (tare_sql_get_text (rows, 0)),
                         g_strdup (tare_sql_get_text (rows, 1)));
  return tare_transaction_finish (&transaction, error) ? g_steal_pointer (&state) : NULL;
}

gboolean
tare_store_set_state (TareStore *store, const char *key, const char *value, GError **error)
{
  TareTransaction transaction = tare_transaction_begin_writing (store);

  if (value != NULL)
    tare_sql_run (&transaction, "INSERT OR REPLACE INTO state VALUES (:project, ?, ?)", SQL_TEXT (key),
                  SQL_TEXT (value));
  else
    tare_sql_run (&transaction, "DELETE FROM state WHERE project = :project AND key = ?", SQL_TEXT (key));
  return tare_transaction_finish (&transaction, error);
}

gboolean
tare_store_claim_path (TareStore *store, const char *path, GError **error)
{
  TareTransaction transaction = tare_transaction_begin_writing (store);

  tare_sql_run (&transaction, "DELETE FROM state WHERE project <> :project AND " NAMES_PATH, SQL_TEXT (path));
  tare_sql_run (&transaction, "INSERT OR IGNORE INTO state VALUES (:project, 'claimed:' || ?, ?)",
                SQL_TEXT (path), SQL_TEXT (path));
  return tare_transaction_finish (&transaction, error);
}

char *
tare_store_find_watcher (TareStore *store, const char *path, GError **error)
{
  TareTransaction transaction = tare_transaction_begin_reading (store);
  sqlite3_stmt *rows =
      tare_sql_query (&transaction,
                      "SELECT root FROM state CROSS JOIN projects ON id = project WHERE " NAMES_PATH
                      " ORDER BY key, used_at DESC",
                      SQL_TEXT (path));
  g_autofree char *root = NULL;

  while (root == NULL && tare_sql_next_with_texts (&transaction, rows, 1))
    if (g_file_test (tare_sql_get_text (rows, 0), G_FILE_TEST_IS_DIR))
      root = g_strdup (tare_sql_get_text (rows, 0));
  return tare_transaction_finish (&transaction, error) ? g_steal_pointer (&root) : NULL;
}

GStrv
tare_store_list_recent_projects (TareStore *store, guint limit, GError **error)
{
  g_autoptr (GStrvBuilder) roots = g_strv_builder_new ();
  TareTransaction transaction = tare_transaction_begin_reading (store);
  sqlite3_stmt *rows =
      tare_sql_query (&transaction, "SELECT coalesce(root, '') FROM projects ORDER BY used_at DESC");

  while (limit > 0 && tare_sql_next (&transaction, rows))
    if (g_file_test (tare_sql_get_text (rows, 0), G_FILE_TEST_IS_DIR))
      {
        g_strv_builder_add (roots, tare_sql_get_text (rows, 0));
        limit--;
      }
  return tare_transaction_finish (&transaction, error) ? g_strv_builder_end (roots) : NULL;
}
