/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "store/sqlite/schema.h"

#include <glib/gi18n.h>

#include "base/error.h"
#include "store/sqlite/tables.h"
#include "store/sqlite/version-1.h"

/* "Tare" in ASCII. */
#define APPLICATION_ID 1415672421
#define VERSION 2

/* Checking takes time in proportion to the file. In a larger one, damage is found where it is read. */
#define LARGEST_CHECKED_SIZE (4 << 20)

/* A row of projects is one folder of a project (folders.h). */
static const char *const schema[] = {
  "CREATE TABLE projects ("
  "  id INTEGER PRIMARY KEY, root TEXT NOT NULL UNIQUE, used_at INTEGER NOT NULL DEFAULT 0,"
  "  git_folder TEXT, root_commit TEXT, subfolder TEXT, name TEXT, adopter INTEGER) STRICT;"

  "CREATE TABLE state ("
  "  project INTEGER NOT NULL REFERENCES projects, key TEXT NOT NULL, value TEXT NOT NULL,"
  "  PRIMARY KEY (project, key)) STRICT, WITHOUT ROWID;"

  "CREATE TABLE contents ("
  "  id INTEGER PRIMARY KEY AUTOINCREMENT,"
  "  label TEXT, build TEXT, origin TEXT, format TEXT, date INTEGER, samples_flag TEXT,"
  "  digest INTEGER, n_series INTEGER, n_runs INTEGER, n_samples INTEGER,"
  "  is_synthetic INTEGER, is_incidental INTEGER, shape INTEGER) STRICT;"

  "CREATE TABLE facts ("
  "  content INTEGER NOT NULL REFERENCES contents ON DELETE CASCADE, position INTEGER NOT NULL,"
  "  key TEXT NOT NULL, value TEXT NOT NULL, PRIMARY KEY (content, position)) STRICT, WITHOUT ROWID;"

  "CREATE TABLE caveats ("
  "  content INTEGER NOT NULL REFERENCES contents ON DELETE CASCADE, position INTEGER NOT NULL,"
  "  sentence TEXT NOT NULL, detail TEXT NOT NULL, PRIMARY KEY (content, position)) STRICT, WITHOUT ROWID;"

  "CREATE TABLE series ("
  "  id INTEGER PRIMARY KEY, content INTEGER NOT NULL REFERENCES contents ON DELETE CASCADE,"
  "  name TEXT NOT NULL, metric TEXT NOT NULL, unit TEXT NOT NULL, better INTEGER NOT NULL,"
  "  flags INTEGER NOT NULL, failure TEXT, version TEXT, checksum INTEGER NOT NULL,"
  "  details BLOB NOT NULL, samples BLOB NOT NULL) STRICT;"
  "CREATE INDEX series_in_order ON series (content);",

  TARE_SQL_RECORDING_TABLES,
  TARE_SQL_SET_TABLES,
};

guint
tare_schema_check (TareTransaction *transaction)
{
  gint64 version = tare_sql_get (transaction, "PRAGMA user_version");
  gint64 application = tare_sql_get (transaction, "PRAGMA application_id");
  g_autofree char *path = g_filename_display_name (tare_store_get_path (transaction->store));

  if (version == 0 && application == 0 && !tare_sql_get (transaction, "SELECT count(*) FROM sqlite_schema"))
    return 0;
  if (application != APPLICATION_ID || version <= 0)
    tare_transaction_fail (
        transaction, TARE_ERROR_STORE,
        _ ("“%s” is another program’s database, and was left as it is. Choose another store "
           "with --store."),
        path);
  else if (version > VERSION)
    tare_transaction_fail (
        transaction, TARE_ERROR_STORE,
        _ ("The store “%s” was written by a newer Tare (store version %d), and was left as it "
           "is. Update Tare, or choose another store with --store."),
        path, (int) version);
  return version;
}

gboolean
tare_schema_prepare_to_read (TareTransaction *transaction)
{
  guint version = tare_schema_check (transaction);

  if (version == 1)
    tare_version_1_present (transaction);
  return version != 0;
}

void
tare_schema_check_pages (TareTransaction *transaction)
{
  if (tare_sql_get (transaction, "SELECT page_count * page_size FROM pragma_page_count, pragma_page_size")
          <= LARGEST_CHECKED_SIZE
      && tare_sql_get (transaction, "SELECT quick_check <> 'ok' FROM pragma_quick_check"))
    tare_transaction_fail_with_code (transaction, SQLITE_CORRUPT);
}

guint
tare_schema_migrate (TareTransaction *transaction)
{
  guint found = tare_schema_check (transaction);

  for (gsize i = 0; found == 0 && i < G_N_ELEMENTS (schema); i++)
    tare_sql_run_script (transaction, schema[i]);
  if (found == 1)
    tare_version_1_migrate (transaction);
  if (found < VERSION)
    tare_sql_run_script (transaction, "PRAGMA application_id = " G_STRINGIFY (
                                          APPLICATION_ID) ";"
                                                          "PRAGMA user_version = " G_STRINGIFY (VERSION));
  return found;
}
