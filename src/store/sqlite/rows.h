/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "model/result-set.h"
#include "store/entry.h"
#include "store/sqlite/sql.h"

/* Sets to rows and back, within a transaction. Private to the store. A function that returns a
 * pointer returns NULL once the transaction has failed. Each @set is from tare_recordings_prepare(), and so
 * may then be NULL too. */

gint64 tare_rows_insert_set (TareTransaction *transaction, const TareResultSet *set, TareEntryKind kind);

/* The two halves of inserting. The second also replaces all that a set holds. */
gint64 tare_rows_insert_empty_set (TareTransaction *transaction, TareEntryKind kind);
void tare_rows_fill_set (TareTransaction *transaction, gint64 id, const TareResultSet *set);

/* A hidden set can be restored for a day. */
void tare_rows_hide_set (TareTransaction *transaction, gint64 id);
void tare_rows_erase_set (TareTransaction *transaction, gint64 id);

TareResultSet *tare_rows_load_set (TareTransaction *transaction, gint64 id);

/* Whether a stored set was read from the same text as @set, whenever and from wherever. */
gboolean tare_rows_has_same_text (TareTransaction *transaction, gint64 id, const TareResultSet *set);

/* These return 0 if the history has no such set. The first finds the newest that holds the same measurements,
 * and a @name leaves out sets of other names. */
gint64 tare_rows_find_same_set (TareTransaction *transaction, const TareResultSet *set, const char *name);
gint64 tare_rows_find_named_set (TareTransaction *transaction, const char *name);

/* Fails the transaction unless the set is in the project's history. */
void tare_rows_require_set (TareTransaction *transaction, gint64 id);

/* Fails the transaction if another set has the name. */
void tare_rows_name_set (TareTransaction *transaction, gint64 id, const char *name);
