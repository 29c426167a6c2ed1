/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "fleet/inbox.h"

#include <glib/gi18n.h>
#include <sqlite3.h>
#include <string.h>

#include "base/error.h"

#define APPLICATION_ID 1414090328 /* "TINX" */
#define FORMAT 1
#define BUSY_TIMEOUT_MS 5000

/* clang-format off */
static const char schema[] =
    "CREATE TABLE batches (id TEXT PRIMARY KEY, digest TEXT NOT NULL, new_runs INTEGER NOT NULL) WITHOUT ROWID;"
    "CREATE TABLE events (seq INTEGER PRIMARY KEY, id TEXT NOT NULL UNIQUE, digest TEXT NOT NULL,"
    " build TEXT NOT NULL, body TEXT NOT NULL);"
    "CREATE INDEX events_by_build ON events (build);"
    "CREATE TABLE builds (name TEXT NOT NULL UNIQUE, runs INTEGER NOT NULL);"
    "CREATE TABLE cursors (destination TEXT PRIMARY KEY, seq INTEGER NOT NULL) WITHOUT ROWID;"
    "CREATE TABLE inbox (secret TEXT NOT NULL, batches INTEGER NOT NULL);"
    "INSERT INTO inbox VALUES (hex(randomblob(32)), 0);"
    "PRAGMA application_id = " G_STRINGIFY (APPLICATION_ID) ";"
    "PRAGMA user_version = " G_STRINGIFY (FORMAT);
/* clang-format on */

/* The first failure is kept and makes later statements do nothing, until finish() reports it. */
struct TareInbox
{
  char *path;
  char *secret;
  sqlite3 *database;
  GHashTable *statements; /* by the address of their text */
  GError *error;
};

/* SQLite makes a second writer sleep and try again, which a busy first one would starve. */
static GMutex writing;

static void
fail (TareInbox *inbox, const char *cause)
{
  if (inbox->error != NULL)
    return;

  g_autofree char *name = g_filename_display_name (inbox->path);

  g_set_error (&inbox->error, TARE_ERROR, TARE_ERROR_STORE, _ ("The inbox %s cannot be used: %s."), name,
               cause);
}

static void
run_script (TareInbox *inbox, const char *sql)
{
  if (inbox->error == NULL && sqlite3_exec (inbox->database, sql, NULL, NULL, NULL) != SQLITE_OK)
    fail (inbox, sqlite3_errmsg (inbox->database));
}

/* Returns the statement for @sql, a literal, with a value bound for each letter of @types: "t" takes a text,
 * and "i" a gint64. */
static sqlite3_stmt *
query (TareInbox *inbox, const char *sql, const char *types, ...)
{
  sqlite3_stmt *statement = g_hash_table_lookup (inbox->statements, sql);
  va_list values;

  if (inbox->error != NULL)
    return NULL;
  if (statement != NULL)
    sqlite3_reset (statement);
  else if (sqlite3_prepare_v2 (inbox->database, sql, -1, &statement, NULL) == SQLITE_OK)
    g_hash_table_insert (inbox->statements, (gpointer) sql, statement);
  else
    {
      fail (inbox, sqlite3_errmsg (inbox->database));
      return NULL;
    }

  va_start (values, types);
  for (int i = 0; types[i] != '\0'; i++)
    if (types[i] == 't')
      sqlite3_bind_text (statement, i + 1, va_arg (values, const char *), -1, SQLITE_STATIC);
    else
      sqlite3_bind_int64 (statement, i + 1, va_arg (values, gint64));
  va_end (values);
  return statement;
}

/* Returns whether there is another row. */
static gboolean
step (TareInbox *inbox, sqlite3_stmt *statement)
{
  int code = inbox->error == NULL ? sqlite3_step (statement) : SQLITE_DONE;

  if (code != SQLITE_ROW && code != SQLITE_DONE)
    fail (inbox, sqlite3_errmsg (inbox->database));
  return code == SQLITE_ROW;
}

static gint64
step_to_number (TareInbox *inbox, sqlite3_stmt *statement)
{
  return step (inbox, statement) ? sqlite3_column_int64 (statement, 0) : 0;
}

static const char *
get_text (sqlite3_stmt *row, int column)
{
  const char *text = (const char *) sqlite3_column_text (row, column);

  return text != NULL ? text : "";
}

static void
reset_statement (gpointer sql, gpointer statement, gpointer user_data)
{
  sqlite3_reset (statement);
}

/* Ends an operation, and commits its transaction if it began one. */
static gboolean
finish (TareInbox *inbox, GError **error)
{
  g_hash_table_foreach (inbox->statements, reset_statement, NULL);
  if (!sqlite3_get_autocommit (inbox->database))
    run_script (inbox, "COMMIT");
  if (inbox->error == NULL)
    return TRUE;
  if (!sqlite3_get_autocommit (inbox->database))
    sqlite3_exec (inbox->database, "ROLLBACK", NULL, NULL, NULL);
  g_propagate_error (error, g_steal_pointer (&inbox->error));
  return FALSE;
}

/* Nothing is written to a file before it is known to be an inbox, or empty. */
static gboolean
prepare_file (TareInbox *inbox, GError **error)
{
  run_script (inbox, "PRAGMA synchronous = FULL; BEGIN");
  if (step_to_number (inbox, query (inbox, "SELECT count(*) FROM sqlite_schema", "")) == 0)
    run_script (inbox, schema);
  if (step_to_number (inbox, query (inbox, "PRAGMA application_id", "")) != APPLICATION_ID)
    /* Translators: this and the next follow "The inbox %s cannot be used:". */
    fail (inbox, _ ("it is a database of another kind"));
  if (step_to_number (inbox, query (inbox, "PRAGMA user_version", "")) != FORMAT)
    fail (inbox, _ ("a later version of Tare wrote it"));

  sqlite3_stmt *row = query (inbox, "SELECT secret FROM inbox", "");

  inbox->secret = g_strdup (step (inbox, row) ? get_text (row, 0) : "");
  if (!finish (inbox, error))
    return FALSE;
  run_script (inbox, "PRAGMA journal_mode = WAL");
  return finish (inbox, error);
}

static void
finalize_statement (gpointer statement)
{
  sqlite3_finalize (statement);
}

TareInbox *
tare_inbox_open (const char *path, GError **error)
{
  g_autoptr (TareInbox) inbox = g_new0 (TareInbox, 1);

  inbox->path = g_canonicalize_filename (path, NULL);
  inbox->statements = g_hash_table_new_full (NULL, NULL, NULL, finalize_statement);

  g_autofree char *folder = g_path_get_dirname (inbox->path);

  g_mkdir_with_parents (folder, 0700);
  if (sqlite3_open_v2 (inbox->path, &inbox->database,
                       SQLITE_OPEN_READWRITE | SQLITE_OPEN_CREATE | SQLITE_OPEN_NOMUTEX, NULL)
      != SQLITE_OK)
    fail (inbox, sqlite3_errmsg (inbox->database));
  else
    sqlite3_busy_timeout (inbox->database, BUSY_TIMEOUT_MS);
  if (inbox->error == NULL)
    return prepare_file (inbox, error) ? g_steal_pointer (&inbox) : NULL;
  g_propagate_error (error, g_steal_pointer (&inbox->error));
  return NULL;
}

void
tare_inbox_close (TareInbox *inbox)
{
  g_hash_table_unref (inbox->statements);
  sqlite3_close (inbox->database);
  g_free (inbox->secret);
  g_free (inbox->path);
  g_free (inbox);
}

const char *
tare_inbox_get_secret (const TareInbox *inbox)
{
  return inbox->secret;
}

/* Returns the events of a batch that are not stored yet, or NULL if one conflicts. */
static GPtrArray *
find_new_events (TareInbox *inbox, TareReceipt *receipt)
{
  g_autoptr (GPtrArray) fresh = g_ptr_array_new ();

  for (guint i = 0; i < receipt->batch->events->len; i++)
    {
      TareEvent *event = g_ptr_array_index (receipt->batch->events, i);
      sqlite3_stmt *known = query (inbox, "SELECT digest FROM events WHERE id = ?", "t", event->id);

      if (!step (inbox, known))
        g_ptr_array_add (fresh, event);
      else if (!g_str_equal (get_text (known, 0), event->digest))
        {
          g_set_error (&receipt->error, TARE_ERROR, TARE_ERROR_CONFLICT,
                       _ ("The event “%s” conflicts with one that was imported before with other content, so "
                          "nothing of this delivery was stored. Give each run its own event_id."),
                       event->id);
          return NULL;
        }
    }
  return g_steal_pointer (&fresh);
}

/* Every check comes before the first write, so a conflict leaves nothing to undo. Returns whether the batch
 * was added. */
static gboolean
store_batch (TareInbox *inbox, TareReceipt *receipt)
{
  const TareBatch *batch = receipt->batch;
  sqlite3_stmt *known = query (inbox, "SELECT digest, new_runs FROM batches WHERE id = ?", "t", batch->id);

  if (step (inbox, known))
    {
      receipt->is_repeat = g_str_equal (get_text (known, 0), batch->digest);
      receipt->n_new_runs = sqlite3_column_int (known, 1);
      if (!receipt->is_repeat)
        g_set_error (&receipt->error, TARE_ERROR, TARE_ERROR_CONFLICT,
                     _ ("The batch “%s” conflicts with one that was imported before with other content, so "
                        "nothing of it was stored. Give each batch its own batch_id."),
                     batch->id);
      return FALSE;
    }

  g_autoptr (GPtrArray) fresh = find_new_events (inbox, receipt);

  if (fresh == NULL)
    return FALSE;
  for (guint i = 0; i < fresh->len; i++)
    {
      const TareEvent *event = g_ptr_array_index (fresh, i);

      step (inbox, query (inbox, "INSERT INTO events VALUES (NULL, ?, ?, ?, ?)", "tttt", event->id,
                          event->digest, event->build, event->body));
      step (inbox, query (inbox, "INSERT INTO builds VALUES (?, 1) ON CONFLICT DO UPDATE SET runs = runs + 1",
                          "t", event->build));
    }
  receipt->n_new_runs = fresh->len;
  step (inbox, query (inbox, "INSERT INTO batches VALUES (?, ?, ?)", "tti", batch->id, batch->digest,
                      (gint64) fresh->len));
  return TRUE;
}

void
tare_inbox_store (TareInbox *inbox, TareReceipt *const *receipts, guint n_receipts)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&writing);
  g_autoptr (GError) error = NULL;
  gint64 n_added = 0;

  run_script (inbox, "BEGIN IMMEDIATE");
  for (guint i = 0; i < n_receipts; i++)
    n_added += store_batch (inbox, receipts[i]);
  if (n_added > 0)
    step (inbox, query (inbox, "UPDATE inbox SET batches = batches + ?", "i", n_added));
  if (finish (inbox, &error))
    return;

  /* Even a repeat or a conflict may have been one only with a batch of this transaction. */
  for (guint i = 0; i < n_receipts; i++)
    {
      g_clear_error (&receipts[i]->error);
      receipts[i]->error = g_error_copy (error);
    }
}

gboolean
tare_inbox_count (TareInbox *inbox, gint64 *n_batches, gint64 *n_runs, GError **error)
{
  sqlite3_stmt *row = query (inbox, "SELECT batches, (SELECT max(seq) FROM events) FROM inbox", "");
  gboolean has_row = step (inbox, row);

  *n_batches = has_row ? sqlite3_column_int64 (row, 0) : 0;
  *n_runs = has_row ? sqlite3_column_int64 (row, 1) : 0;
  return finish (inbox, error);
}

gint64
tare_inbox_count_build (TareInbox *inbox, const char *build, GError **error)
{
  gint64 n_runs = step_to_number (inbox, query (inbox, "SELECT runs FROM builds WHERE name = ?", "t", build));

  return finish (inbox, error) ? n_runs : -1;
}

gboolean
tare_inbox_list_builds (TareInbox *inbox, guint limit, TareBuildVisitor visit, gpointer user_data,
                        GError **error)
{
  sqlite3_stmt *rows =
      query (inbox, "SELECT name, runs FROM builds ORDER BY rowid DESC LIMIT ?", "i", (gint64) limit);

  while (step (inbox, rows))
    visit (get_text (rows, 0), sqlite3_column_int64 (rows, 1), user_data);
  return finish (inbox, error);
}

GPtrArray *
tare_inbox_read (TareInbox *inbox, const char *build, gint64 *position, guint limit, gsize max_size,
                 GError **error)
{
  g_autoptr (GPtrArray) events = tare_event_array_new ();
  sqlite3_stmt *rows = build != NULL
                           ? query (inbox, "SELECT * FROM events WHERE build = ? AND seq > ? ORDER BY seq",
                                    "ti", build, *position)
                           : query (inbox, "SELECT * FROM events WHERE seq > ? ORDER BY seq", "i", *position);
  gint64 last = *position;

  for (gsize size = 0; events->len < limit && size <= max_size && step (inbox, rows);)
    {
      g_ptr_array_add (events, tare_event_new (get_text (rows, 1), get_text (rows, 2), get_text (rows, 3),
                                               get_text (rows, 4)));
      size += sqlite3_column_bytes (rows, 4);
      last = sqlite3_column_int64 (rows, 0);
    }
  if (!finish (inbox, error))
    return NULL;
  *position = last;
  return g_steal_pointer (&events);
}

gint64
tare_inbox_get_cursor (TareInbox *inbox, const char *destination, GError **error)
{
  gint64 position = step_to_number (
      inbox, query (inbox, "SELECT seq FROM cursors WHERE destination = ?", "t", destination));

  return finish (inbox, error) ? position : -1;
}

gboolean
tare_inbox_set_cursor (TareInbox *inbox, const char *destination, gint64 position, GError **error)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&writing);

  step (inbox, query (inbox, "REPLACE INTO cursors VALUES (?, ?)", "ti", destination, position));
  return finish (inbox, error);
}
