/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "model/result-set.h"
#include "store/entry.h"
#include "store/sqlite/sql.h"

/* Sets and entries to rows and back, within a transaction. Private to the store. A function that returns a
 * pointer returns NULL once the transaction has failed. */

gint64 tare_rows_insert_set (TareTransaction *transaction, const TareResultSet *set, TareEntryKind kind);
void tare_rows_replace_set (TareTransaction *transaction, gint64 id, const TareResultSet *set);
void tare_rows_erase_set (TareTransaction *transaction, gint64 id);

/* Appends the runs of @set to a stored set unless it repeats them, and returns whether that changed it. */
gboolean tare_rows_append_runs (TareTransaction *transaction, gint64 id, const TareResultSet *set);

TareResultSet *tare_rows_load_set (TareTransaction *transaction, gint64 id);

/* Returns NULL if the set has no such series. */
TareSeries *tare_rows_load_series (TareTransaction *transaction, gint64 id, const char *name,
                                   const char *metric);

/* These return 0 if the history has no such set. For the first, a @name leaves out sets of other names. */
gint64 tare_rows_find_same_set (TareTransaction *transaction, const TareResultSet *set, const char *name);
gint64 tare_rows_find_named_set (TareTransaction *transaction, const char *name);

/* Fails the transaction unless the set is in the project's history. */
void tare_rows_require_set (TareTransaction *transaction, gint64 id);

/* Fails the transaction if another set has the name. */
void tare_rows_name_set (TareTransaction *transaction, gint64 id, const char *name);

/* Returns the TareEntry of one set, or of the whole history if @id is 0, newest first. */
GPtrArray *tare_rows_list_entries (TareTransaction *transaction, gint64 id);
