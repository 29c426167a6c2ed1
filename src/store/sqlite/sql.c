/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "store/sqlite/sql.h"

#include "base/error.h"

void
tare_transaction_fail (TareTransaction *transaction, int code, const char *format, ...)
{
  va_list arguments;

  if (!tare_transaction_is_ok (transaction))
    return;
  va_start (arguments, format);
  transaction->error = g_error_new_valist (TARE_ERROR, code, format, arguments);
  va_end (arguments);
}

void
tare_transaction_fail_with_code (TareTransaction *transaction, int code)
{
  if (tare_transaction_is_ok (transaction))
    tare_connection_set_error (transaction->connection, code, &transaction->error);
}

static gboolean
can_run (const TareTransaction *transaction)
{
  return transaction->connection != NULL && tare_transaction_is_ok (transaction);
}

static int
bind_value (sqlite3_stmt *statement, int index, TareSqlValue value)
{
  if (value.type == SQLITE_INTEGER)
    return sqlite3_bind_int64 (statement, index, value.number);
  if (value.type == SQLITE_FLOAT)
    return sqlite3_bind_double (statement, index, value.real);
  if (value.type == SQLITE_TEXT)
    return sqlite3_bind_text (statement, index, value.data, -1, SQLITE_TRANSIENT);
  g_assert (value.type == SQLITE_BLOB);
  return sqlite3_bind_blob64 (statement, index, value.data, value.number, SQLITE_STATIC);
}

sqlite3_stmt *
tare_sql_bind (TareTransaction *transaction, const char *sql, const TareSqlValue *values)
{
  if (!can_run (transaction))
    return NULL;

  sqlite3_stmt *statement = tare_connection_prepare (transaction->connection, sql);
  int code = statement != NULL ? SQLITE_OK
                               : sqlite3_errcode (tare_connection_get_database (transaction->connection));

  for (int i = 1; code == SQLITE_OK && i <= sqlite3_bind_parameter_count (statement); i++)
    {
      const char *name = sqlite3_bind_parameter_name (statement, i);

      if (name == NULL)
        code = bind_value (statement, i, *values++);
      else if (g_str_equal (name, ":project"))
        code = bind_value (statement, i, SQL_INT (transaction->project));
      else
        code = bind_value (statement, i, SQL_TEXT (transaction->folders));
    }
  /* The statements are sound, so one that does not compile has met a schema that is not. */
  if (code != SQLITE_OK)
    tare_transaction_fail_with_code (transaction, code == SQLITE_ERROR ? SQLITE_CORRUPT : code);
  return statement;
}

gboolean
tare_sql_next (TareTransaction *transaction, sqlite3_stmt *rows)
{
  if (!can_run (transaction))
    return FALSE;

  int code = sqlite3_step (rows);

  if (code != SQLITE_ROW && code != SQLITE_DONE)
    tare_transaction_fail_with_code (transaction, code);
  return code == SQLITE_ROW;
}

gboolean
tare_sql_next_with_texts (TareTransaction *transaction, sqlite3_stmt *rows, int n_texts)
{
  if (!tare_sql_next (transaction, rows))
    return FALSE;
  for (int i = 0; i < n_texts; i++)
    if (sqlite3_column_type (rows, i) != SQLITE_TEXT)
      tare_transaction_fail_with_code (transaction, SQLITE_CORRUPT);
  return tare_transaction_is_ok (transaction);
}

gint64
tare_sql_step_to_int (TareTransaction *transaction, sqlite3_stmt *rows)
{
  gint64 value = tare_sql_next (transaction, rows) ? sqlite3_column_int64 (rows, 0) : 0;

  sqlite3_reset (rows);
  return value;
}

void
tare_sql_run_script (TareTransaction *transaction, const char *sql)
{
  if (!can_run (transaction))
    return;

  int code = sqlite3_exec (tare_connection_get_database (transaction->connection), sql, NULL, NULL, NULL);

  if (code != SQLITE_OK)
    tare_transaction_fail_with_code (transaction, code == SQLITE_ERROR ? SQLITE_CORRUPT : code);
}
