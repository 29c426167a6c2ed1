/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "store/baselines.h"
#include "store/sqlite/sql.h"

/* Makes a stored set, whose results are @set, the baseline of its benchmarks, and names it unless @name is
 * NULL. It succeeds the baselines of its branch and machine that have nothing left to give. Private to the
 * store. */
TarePromotion tare_succession_promote (TareTransaction *transaction, gint64 set_id, const TareResultSet *set,
                                       const char *name);

/* Takes back the promotion and the name. */
void tare_succession_undo (TareTransaction *transaction, const TarePromotion *promotion);
