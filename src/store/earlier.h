/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "store/lookup.h"
#include "store/sqlite/sql.h"

/* Gathers, from points alone, the other runs of each series of @baseline that its machine has made: reruns of
 * its code, whenever they were, and the last runs before it. The runs of @candidate are left out, and a
 * baseline from another machine has none. Private to the store. */
TareEarlierRuns *tare_earlier_runs_gather (TareTransaction *transaction, const TareBaseline *baseline,
                                           const TareResultSet *candidate);
