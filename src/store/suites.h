/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "store/sqlite/sql.h"

/* Which baseline belongs to a set's suite, within a transaction. Private to the store. */

typedef struct
{
  gint64 promotion_id;
  gint64 set_id;
  guint n_shared;
  guint n_akin;        /* series whose benchmark stands alone on one side and has namesakes on the other */
  gboolean is_covered; /* the set has every series of this baseline */
} TareSuiteMatch;

/* Returns a TareSuiteMatch for each baseline that shares with @set or is akin to it: the one that shares most
 * first, then the one most akin, and of equals the newest. */
GArray *tare_suites_match (TareTransaction *transaction, const TareResultSet *set);

/* The set of the first match, or of the baseline stored last if @set is NULL; 0 if there is none. */
gint64 tare_suites_find_baseline (TareTransaction *transaction, const TareResultSet *set);
