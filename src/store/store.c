/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "store/store.h"

#include <errno.h>
#include <glib/gstdio.h>
#include <pthread.h>

#include "store/sqlite/folders.h"
#include "store/sqlite/schema.h"

struct TareStore
{
  char *path;

  /* Held for the whole of a transaction; guards what follows. ThreadSanitizer cannot see a GMutex. */
  pthread_mutex_t lock;
  TareFolder folder; /* its root never changes */
  TareConnection *connection;
  gboolean is_ready_to_write;

  gboolean was_read;
  gint64 seen_version; /* of the connection's data; meaningless for any other connection */
  gboolean was_replaced;
  GStatBuf seen_file; /* all zero for a missing file */
};

TareStore *
tare_store_new (const char *path, const char *folder)
{
  TareStore *store = g_new0 (TareStore, 1);

  store->path = path != NULL ? g_canonicalize_filename (path, NULL)
                             : g_build_filename (g_get_user_data_dir (), "tare", "tare.db", NULL);
  store->folder.root = g_strdup (folder);
  pthread_mutex_init (&store->lock, NULL);
  return store;
}

void
tare_store_free (TareStore *store)
{
  g_clear_pointer (&store->connection, tare_connection_close);
  pthread_mutex_destroy (&store->lock);
  g_free (store->path);
  tare_folder_clear (&store->folder);
  g_free (store);
}

const char *
tare_store_get_path (const TareStore *store)
{
  return store->path;
}

const char *
tare_store_get_folder (const TareStore *store)
{
  return store->folder.root;
}

void
tare_store_name_project (TareStore *store, const char *name)
{
  pthread_mutex_lock (&store->lock);
  g_free (store->folder.name);
  store->folder.name = g_strdup (name);
  pthread_mutex_unlock (&store->lock);
}

/* Without a connection there is no data version, so the file itself has to tell of a change. Returns whether
 * there may be one to open. */
static gboolean
look_at_file (TareStore *store)
{
  GStatBuf file = { 0 };
  gboolean may_exist = g_stat (store->path, &file) == 0 || errno != ENOENT;

  if (store->was_read
      && (file.st_ino != store->seen_file.st_ino || file.st_size != store->seen_file.st_size
          || file.st_mtime != store->seen_file.st_mtime))
    store->was_replaced = TRUE;
  store->seen_file = file;
  store->was_read = TRUE;
  return may_exist;
}

static void
ensure_connection (TareStore *store, gboolean for_writing, GError **error)
{
  if (store->connection != NULL && tare_connection_is_usable (store->connection, for_writing))
    return;

  g_clear_pointer (&store->connection, tare_connection_close);
  store->is_ready_to_write = FALSE;
  if (look_at_file (store) || for_writing)
    store->connection = tare_connection_open (store->path, for_writing, error);
  if (store->connection != NULL)
    store->seen_version = tare_connection_get_data_version (store->connection);
}

gboolean
tare_store_poll_changed (TareStore *store)
{
  if (pthread_mutex_trylock (&store->lock) != 0)
    return FALSE;

  ensure_connection (store, FALSE, NULL);

  gint64 version = store->connection != NULL ? tare_connection_get_data_version (store->connection) : -1;
  gboolean has_changed = store->was_replaced || (version >= 0 && version != store->seen_version);

  if (version >= 0)
    store->seen_version = version;
  store->was_replaced = FALSE;
  pthread_mutex_unlock (&store->lock);
  return has_changed;
}

static TareTransaction
take_turn (TareStore *store, gboolean for_writing)
{
  TareTransaction transaction = { .store = store, .is_writing = for_writing };

  pthread_mutex_lock (&store->lock);
  ensure_connection (store, for_writing, &transaction.error);
  transaction.connection = store->connection;
  return transaction;
}

static void
roll_back (TareConnection *connection)
{
  sqlite3 *database = tare_connection_get_database (connection);

  tare_connection_reset_statements (connection);
  if (!sqlite3_get_autocommit (database))
    sqlite3_exec (database, "ROLLBACK", NULL, NULL, NULL);
}

static gint64
count_changes (TareTransaction *transaction)
{
  return tare_sql_get (transaction, "SELECT total_changes()");
}

TareTransaction
tare_transaction_begin_reading (TareStore *store)
{
  TareTransaction transaction = take_turn (store, FALSE);

  tare_sql_run (&transaction, "BEGIN");
  if (!tare_schema_prepare_to_read (&transaction))
    transaction.connection = NULL;
  tare_folders_enter (&transaction, &store->folder);
  return transaction;
}

/* The journal is SQLite's default one. A write-ahead log would write each sample twice, which takes longer
 * than reading its file, and would not work in a read-only folder or a home on a network. */
static void
prepare_to_write (TareTransaction *transaction)
{
  tare_sql_run (transaction, "BEGIN");

  gboolean is_new = tare_schema_check (transaction) == 0;

  if (!is_new)
    tare_schema_check_pages (transaction);
  tare_sql_run (transaction, "COMMIT");
  /* Large pages nearly halve the work of writing samples. The connection keeps both settings for the file's
   * first commit, which the rollback saves from being a second wait for the disk. */
  if (is_new)
    tare_sql_run_script (transaction, "PRAGMA page_size = 32768; BEGIN; PRAGMA auto_vacuum = FULL; ROLLBACK");
  tare_sql_run_script (transaction, "PRAGMA synchronous = EXTRA; PRAGMA secure_delete = FAST");
  transaction->store->is_ready_to_write = tare_transaction_is_ok (transaction);
}

TareTransaction
tare_transaction_begin_writing (TareStore *store)
{
  TareTransaction transaction = take_turn (store, TRUE);

  if (!store->is_ready_to_write)
    prepare_to_write (&transaction);
  tare_sql_run (&transaction, "BEGIN IMMEDIATE");
  /* Setting up a new file moves the data version, though nobody else has written anything. */
  if (tare_schema_migrate (&transaction) == 0 && tare_transaction_is_ok (&transaction))
    store->seen_version = tare_connection_get_data_version (store->connection);
  tare_folders_enter (&transaction, &store->folder);
  transaction.changes_before = count_changes (&transaction);
  return transaction;
}

/* A file that began as version 1 keeps its free pages until it has been rewritten once. Where there is no
 * room for that, it stays as it is. */
static void
give_space_back (TareTransaction *transaction)
{
  if (transaction->has_erased && tare_sql_get (transaction, "PRAGMA freelist_count") > 0)
    sqlite3_exec (tare_connection_get_database (transaction->connection), "PRAGMA auto_vacuum = FULL; VACUUM",
                  NULL, NULL, NULL);
}

gboolean
tare_transaction_finish (TareTransaction *transaction, GError **error)
{
  TareStore *store = transaction->store;

  if (transaction->is_writing && count_changes (transaction) > transaction->changes_before)
    {
      tare_connection_reset_statements (transaction->connection);
      tare_sql_run (transaction, "UPDATE projects SET used_at = ? WHERE id = :project",
                    SQL_INT (g_get_real_time ()));
      tare_sql_run (transaction, "COMMIT");
      give_space_back (transaction);
    }
  if (store->connection != NULL)
    roll_back (store->connection);
  /* After a failed write SQLite can leave the undoing to the next reader, and with it the disk full. */
  if (store->connection != NULL && transaction->is_writing && !tare_transaction_is_ok (transaction))
    tare_connection_get_data_version (store->connection);
  pthread_mutex_unlock (&store->lock);
  g_clear_pointer (&transaction->folders, g_free);

  if (tare_transaction_is_ok (transaction))
    return TRUE;
  g_propagate_error (error, g_steal_pointer (&transaction->error));
  return FALSE;
}

const char *
tare_store_get_sqlite_version (void)
{
  return sqlite3_libversion ();
}
