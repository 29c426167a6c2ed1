/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <math.h>

#include "store/sqlite/connection.h"
#include "store/store.h"

/* Statements within a transaction. Private to the store.
 *
 * The first failure is kept, and makes every later statement do nothing and find nothing, so that an
 * operation reads as a plain sequence and is checked once, at its end. A store that does not exist finds
 * nothing too. */
typedef struct
{
  TareStore *store;
  TareConnection *connection; /* NULL if there is nothing to read */
  gboolean is_writing;
  gboolean reads_version_1; /* through views, which have no figures in their points */
  gint64 project;           /* the row of this folder, or 0 */
  char *folders;            /* the rows of all the project's folders, as a JSON array */
  gint64 changes_before;
  gboolean has_erased; /* at the user's wish, who expects the file to shrink */
  GError *error;
} TareTransaction;

TareTransaction tare_transaction_begin_reading (TareStore *store);
TareTransaction tare_transaction_begin_writing (TareStore *store);

/* Commits unless anything failed. Every transaction must be finished, on the thread that began it. */
gboolean tare_transaction_finish (TareTransaction *transaction, GError **error);

static inline gboolean
tare_transaction_is_ok (const TareTransaction *transaction)
{
  return transaction->error == NULL;
}

/* These do nothing after the first failure. One takes a TareError, the other a result code of SQLite. */
void tare_transaction_fail (TareTransaction *transaction, int code, const char *format, ...)
    G_GNUC_PRINTF (3, 4);
void tare_transaction_fail_with_code (TareTransaction *transaction, int code);

typedef struct
{
  int type;
  gint64 number;
  const void *data;
  double real;
} TareSqlValue;

#define SQL_INT(value) ((TareSqlValue){ .type = SQLITE_INTEGER, .number = (gint64) (value) })
#define SQL_REAL(value) ((TareSqlValue){ .type = SQLITE_FLOAT, .real = (value) }) /* NAN is NULL */
#define SQL_TEXT(text) ((TareSqlValue){ .type = SQLITE_TEXT, .data = (text) })
#define SQL_BLOB(bytes) ((TareSqlValue){ .type = SQLITE_BLOB, .number = (bytes)->len, .data = (bytes)->str })

/* Holds for the sets of the whole project, whichever of its folders stored them. */
#define TARE_SQL_IN_PROJECT "project IN (SELECT value FROM json_each(:folders))"

/* The set that a name means: this folder's, else the newest. */
#define TARE_SQL_SELECT_NAMED(name)                                                                          \
  "SELECT id FROM history WHERE " TARE_SQL_IN_PROJECT " AND name = " name                                    \
  " ORDER BY project = :project DESC, id DESC LIMIT 1"

/* Each of these takes a literal statement and then a value for each "?" in it. ":project" and ":folders" are
 * filled in. */

/* Returns rows to step through with tare_sql_next(). They last until the same statement is used again. */
#define tare_sql_query(transaction, sql, ...)                                                                \
  tare_sql_bind (transaction, sql, (const TareSqlValue[]){ __VA_ARGS__ __VA_OPT__ (, ){ 0 } })

/* Returns the first column of the first row, or 0. */
#define tare_sql_get(transaction, ...)                                                                       \
  tare_sql_step_to_int (transaction, tare_sql_query (transaction, __VA_ARGS__))

#define tare_sql_run(transaction, ...) ((void) tare_sql_get (transaction, __VA_ARGS__))

gboolean tare_sql_next (TareTransaction *transaction, sqlite3_stmt *rows);

/* Steps to a row whose first @n_texts columns are NOT NULL in the schema, which a damaged file can belie. */
gboolean tare_sql_next_with_texts (TareTransaction *transaction, sqlite3_stmt *rows, int n_texts);

/* Runs any number of statements that take no values. */
void tare_sql_run_script (TareTransaction *transaction, const char *sql);

static inline const char *
tare_sql_get_text (sqlite3_stmt *row, int column)
{
  return (const char *) sqlite3_column_text (row, column);
}

/* NULL gives NAN. SQLite reads it as 0, so only that needs a second question. */
static inline double
tare_sql_get_real (sqlite3_stmt *row, int column)
{
  double real = sqlite3_column_double (row, column);

  return real != 0 || sqlite3_column_type (row, column) != SQLITE_NULL ? real : NAN;
}

/*< private >*/
sqlite3_stmt *tare_sql_bind (TareTransaction *transaction, const char *sql, const TareSqlValue *values);
gint64 tare_sql_step_to_int (TareTransaction *transaction, sqlite3_stmt *rows);
