/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <glib.h>
#include <sqlite3.h>

/* An open database file. Private to the store, which uses it from one thread at a time. */
typedef struct TareConnection TareConnection;

/* @path is absolute. A missing file, and its folder, are created only @for_writing. */
TareConnection *tare_connection_open (const char *path, gboolean for_writing, GError **error);
void tare_connection_close (TareConnection *connection);

/* Whether it may be kept: its path still leads to the same file, and it can write if it has to. */
gboolean tare_connection_is_usable (const TareConnection *connection, gboolean for_writing);

sqlite3 *tare_connection_get_database (const TareConnection *connection);

/* Returns the connection's own statement for @sql, which must be a literal. It is compiled once. */
sqlite3_stmt *tare_connection_prepare (TareConnection *connection, const char *sql);
void tare_connection_reset_statements (TareConnection *connection);

/* A number that differs once another connection has written; -1 if it cannot be had without waiting. */
gint64 tare_connection_get_data_version (TareConnection *connection);

/* Explains SQLite's result @code to the user. */
void tare_connection_set_error (const TareConnection *connection, int code, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TareConnection, tare_connection_close)
