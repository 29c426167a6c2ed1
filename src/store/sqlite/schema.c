/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "store/sqlite/schema.h"

#include <glib/gi18n.h>

#include "base/error.h"

/* "Tare" in ASCII. */
#define APPLICATION_ID 1415672421

/* Checking takes time in proportion to the file. In a larger one, damage is found where it is read. */
#define LARGEST_CHECKED_SIZE (4 << 20)

static const char version_1[] =
    "CREATE TABLE projects ("
    "  id INTEGER PRIMARY KEY, root TEXT NOT NULL UNIQUE, used_at INTEGER NOT NULL DEFAULT 0) STRICT;"

    "CREATE TABLE state ("
    "  project INTEGER NOT NULL REFERENCES projects, key TEXT NOT NULL, value TEXT NOT NULL,"
    "  PRIMARY KEY (project, key)) STRICT, WITHOUT ROWID;"

    "CREATE TABLE sets ("
    "  id INTEGER PRIMARY KEY AUTOINCREMENT, project INTEGER NOT NULL REFERENCES projects,"
    "  kind INTEGER NOT NULL, name TEXT, stored_at INTEGER NOT NULL, deleted_at INTEGER,"
    "  label TEXT, build TEXT, origin TEXT, format TEXT, date INTEGER, samples_flag TEXT,"
    "  digest INTEGER, n_series INTEGER, n_runs INTEGER, n_samples INTEGER,"
    "  is_synthetic INTEGER, is_incidental INTEGER) STRICT;"
    "CREATE UNIQUE INDEX sets_by_name ON sets (project, name) WHERE deleted_at IS NULL;"
    "CREATE INDEX sets_by_digest ON sets (project, digest);"
    "CREATE INDEX sets_by_kind ON sets (project, kind);"
    "CREATE INDEX sets_by_deletion ON sets (deleted_at) WHERE deleted_at IS NOT NULL;"

    /* What the user sees: neither deleted sets nor collected runs (TARE_ENTRY_COLLECTED). */
    "CREATE VIEW history AS SELECT * FROM sets WHERE deleted_at IS NULL AND kind <> 3;"

    "CREATE TABLE facts ("
    "  set_id INTEGER NOT NULL REFERENCES sets ON DELETE CASCADE, position INTEGER NOT NULL,"
    "  key TEXT NOT NULL, value TEXT NOT NULL, PRIMARY KEY (set_id, position)) STRICT, WITHOUT ROWID;"

    "CREATE TABLE caveats ("
    "  set_id INTEGER NOT NULL REFERENCES sets ON DELETE CASCADE, position INTEGER NOT NULL,"
    "  sentence TEXT NOT NULL, detail TEXT NOT NULL, PRIMARY KEY (set_id, position)) STRICT, WITHOUT ROWID;"

    "CREATE TABLE series ("
    "  id INTEGER PRIMARY KEY, set_id INTEGER NOT NULL REFERENCES sets ON DELETE CASCADE,"
    "  name TEXT NOT NULL, metric TEXT NOT NULL, unit TEXT NOT NULL, better INTEGER NOT NULL,"
    "  flags INTEGER NOT NULL, failure TEXT, version TEXT, checksum INTEGER NOT NULL,"
    "  details BLOB NOT NULL, samples BLOB NOT NULL) STRICT;"
    "CREATE INDEX series_in_order ON series (set_id);"
    "CREATE UNIQUE INDEX series_by_name ON series (set_id, name, metric);"

    /* The successor is no foreign key: erasing a baseline must not bring back the one before it. */
    "CREATE TABLE promotions ("
    "  id INTEGER PRIMARY KEY AUTOINCREMENT, set_id INTEGER NOT NULL REFERENCES sets ON DELETE CASCADE,"
    "  successor INTEGER, passed_name TEXT) STRICT;"
    "CREATE INDEX promotions_by_set ON promotions (set_id);"
    "CREATE INDEX promotions_by_successor ON promotions (successor);"

    "CREATE TABLE experiments ("
    "  baseline_id INTEGER PRIMARY KEY REFERENCES sets ON DELETE CASCADE,"
    "  candidate_id INTEGER NOT NULL UNIQUE REFERENCES sets ON DELETE CASCADE) STRICT;"

    "CREATE TABLE deliveries ("
    "  set_id INTEGER NOT NULL REFERENCES sets ON DELETE CASCADE, build TEXT NOT NULL,"
    "  batch_id TEXT, digest TEXT NOT NULL) STRICT;"
    "CREATE INDEX deliveries_by_set ON deliveries (set_id);"
    "CREATE INDEX deliveries_by_batch ON deliveries (batch_id, digest);"

    "CREATE TABLE events ("
    "  set_id INTEGER NOT NULL REFERENCES sets ON DELETE CASCADE, event_id TEXT NOT NULL, digest TEXT,"
    "  PRIMARY KEY (set_id, event_id)) STRICT, WITHOUT ROWID;"
    "CREATE INDEX events_by_id ON events (event_id);";

/* Each entry takes the schema one version further. An entry that was released never changes. */
static const char *const migrations[] = { version_1 };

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
  else if (version > (gint64) G_N_ELEMENTS (migrations))
    tare_transaction_fail (
        transaction, TARE_ERROR_STORE,
        _ ("The store “%s” was written by a newer Tare (store version %d), and was left as it "
           "is. Update Tare, or choose another store with --store."),
        path, (int) version);
  return version;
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

  for (guint version = found; version < G_N_ELEMENTS (migrations); version++)
    {
      g_autofree char *mark = g_strdup_printf ("PRAGMA application_id = %d; PRAGMA user_version = %u",
                                               APPLICATION_ID, version + 1);

      tare_sql_run_script (transaction, migrations[version]);
      tare_sql_run_script (transaction, mark);
    }
  return found;
}
