/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "store/sqlite/connection.h"

#include <errno.h>
#include <glib/gi18n.h>
#include <glib/gstdio.h>
#include <unistd.h>

#include "base/error.h"

#define BUSY_TIMEOUT_MS 60000

struct TareConnection
{
  char *path;
  sqlite3 *database;
  GHashTable *statements; /* by the address of their SQL */
  GStatBuf identity;
};

static char *
describe_problem (const char *path, int code, int system_error)
{
  g_autofree char *name = g_filename_display_name (path);

  if (code == SQLITE_FULL || system_error == ENOSPC || system_error == EDQUOT || system_error == EFBIG)
    return g_strdup_printf (
        _ ("There is no room on the disk for the store “%s”, so nothing was changed. Free "
           "some space, or choose another store with --store."),
        name);
  if (code == SQLITE_IOERR_WRITE)
    return g_strdup_printf (
        _ ("The store “%s” could not be written, so nothing was changed. The disk or your quota "
           "may be full: free some space, or choose another store with --store."),
        name);
  if (code == SQLITE_READONLY || system_error == EACCES || system_error == EROFS)
    return g_strdup_printf (
        _ ("The store “%s” is read-only or closed to you, so nothing was changed. Check the "
           "permissions of the file and its folder, or choose another store with --store."),
        name);
  if (code == SQLITE_CORRUPT || code == SQLITE_NOTADB)
    return g_strdup_printf (
        _ ("The store “%s” is corrupt or is not a database, and was left as it is. Restore a "
           "backup, move it away to start afresh, or choose another store with --store."),
        name);
  if (code == SQLITE_BUSY)
    return g_strdup_printf (_ ("Another program keeps the store “%s” locked. Close it and try again."), name);
  return g_strdup_printf (_ ("The store “%s” cannot be used: %s. Choose another store with --store."), name,
                          system_error != 0 ? g_strerror (system_error) : sqlite3_errstr (code));
}

static gpointer
fail (const char *path, int code, int system_error, GError **error)
{
  g_autofree char *message = describe_problem (path, code, system_error);

  g_set_error_literal (error, TARE_ERROR, TARE_ERROR_STORE, message);
  return NULL;
}

void
tare_connection_set_error (const TareConnection *connection, int code, GError **error)
{
  if (code == SQLITE_IOERR || code == SQLITE_CANTOPEN)
    fail (connection->path, sqlite3_extended_errcode (connection->database),
          sqlite3_system_errno (connection->database), error);
  else
    fail (connection->path, code, 0, error);
}

static gboolean
check_file (const char *path, GError **error)
{
  GStatBuf status;

  if (g_stat (path, &status) != 0)
    return TRUE;
  if (S_ISDIR (status.st_mode))
    fail (path, SQLITE_CANTOPEN, EISDIR, error);
  /* SQLite would take a file of one byte for an empty one, and overwrite it. */
  else if (!S_ISREG (status.st_mode) || status.st_size == 1)
    fail (path, SQLITE_NOTADB, 0, error);
  else
    return TRUE;
  return FALSE;
}

static gboolean
is_writable (const char *path, const char *folder)
{
  return g_access (folder, W_OK) == 0 && (g_access (path, W_OK) == 0 || errno == ENOENT);
}

static void
finalize_statement (gpointer statement)
{
  sqlite3_finalize (statement);
}

TareConnection *
tare_connection_open (const char *path, gboolean for_writing, GError **error)
{
  g_autofree char *folder = g_path_get_dirname (path);

  if (!check_file (path, error))
    return NULL;
  if (for_writing && g_mkdir_with_parents (folder, 0700) != 0)
    return fail (path, SQLITE_CANTOPEN, errno, error);
  if (for_writing && !is_writable (path, folder))
    return fail (path, SQLITE_READONLY, 0, error);

  g_autoptr (TareConnection) connection = g_new0 (TareConnection, 1);

  connection->path = g_strdup (path);
  connection->statements = g_hash_table_new_full (NULL, NULL, NULL, finalize_statement);

  int flags = SQLITE_OPEN_READWRITE | SQLITE_OPEN_NOMUTEX | (for_writing ? SQLITE_OPEN_CREATE : 0);
  int code = sqlite3_open_v2 (path, &connection->database, flags, NULL);

  if (code == SQLITE_OK)
    {
      sqlite3_busy_timeout (connection->database, BUSY_TIMEOUT_MS);
      code = sqlite3_db_config (connection->database, SQLITE_DBCONFIG_ENABLE_FKEY, 1, NULL);
    }
  if (code != SQLITE_OK)
    {
      tare_connection_set_error (connection, code, error);
      return NULL;
    }
  g_stat (path, &connection->identity);
  return g_steal_pointer (&connection);
}

void
tare_connection_close (TareConnection *connection)
{
  g_hash_table_unref (connection->statements);
  sqlite3_close (connection->database);
  g_free (connection->path);
  g_free (connection);
}

gboolean
tare_connection_is_usable (const TareConnection *connection, gboolean for_writing)
{
  GStatBuf status;

  if (for_writing && sqlite3_db_readonly (connection->database, "main"))
    return FALSE;
  return g_stat (connection->path, &status) == 0 && status.st_dev == connection->identity.st_dev
         && status.st_ino == connection->identity.st_ino;
}

sqlite3 *
tare_connection_get_database (const TareConnection *connection)
{
  return connection->database;
}

sqlite3_stmt *
tare_connection_prepare (TareConnection *connection, const char *sql)
{
  sqlite3_stmt *statement = g_hash_table_lookup (connection->statements, sql);

  if (statement != NULL)
    sqlite3_reset (statement);
  else if (sqlite3_prepare_v2 (connection->database, sql, -1, &statement, NULL) == SQLITE_OK)
    g_hash_table_insert (connection->statements, (gpointer) sql, statement);
  return statement;
}

void
tare_connection_reset_statements (TareConnection *connection)
{
  GHashTableIter iter;
  gpointer statement;

  g_hash_table_iter_init (&iter, connection->statements);
  while (g_hash_table_iter_next (&iter, NULL, &statement))
    sqlite3_reset (statement);
}

gint64
tare_connection_get_data_version (TareConnection *connection)
{
  gint64 version = -1;

  sqlite3_busy_timeout (connection->database, 0);

  sqlite3_stmt *statement = tare_connection_prepare (connection, "PRAGMA data_version");

  if (statement != NULL && sqlite3_step (statement) == SQLITE_ROW)
    version = sqlite3_column_int64 (statement, 0);
  sqlite3_reset (statement);
  sqlite3_busy_timeout (connection->database, BUSY_TIMEOUT_MS);
  return version;
}
