/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "model/result-set.h"
#include "store/addition.h"
#include "store/sqlite/sql.h"

/* Appends the recordings of @set, which is from tare_recordings_prepare(), to a stored set. Repeats and known
 * events are left out, and a file that has grown replaces its shorter self. With @by_values, as for a
 * delivery that has no ids, values may also show either of those against the set's last recording. Runs that
 * do not fit fail the transaction. Private to the store. */
TareAddition tare_append (TareTransaction *transaction, gint64 set_id, const TareResultSet *set,
                          gboolean by_values);
