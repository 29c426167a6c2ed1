/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "store/entry.h"
#include "store/sqlite/sql.h"

/* The history's entries, from rows. Private to the store. Both return NULL once the transaction has failed.
 */

/* Returns every TareEntry of the project, newest first. */
GPtrArray *tare_entries_list (TareTransaction *transaction);

/* Fails the transaction unless the set is in the project's history. */
TareEntry *tare_entries_get (TareTransaction *transaction, gint64 id);
