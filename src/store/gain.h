/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "store/sqlite/sql.h"

/* What was appended to a file, as a recording of its own. The caller owns the set. Private to the store. */
typedef struct
{
  TareResultSet *set;
  guint64 shorter_key;
  gboolean is_rerun; /* all of its benchmarks were there before */
} TareGain;

/* @set is of one recording. Unless its file has grown since it was stored under one of @keys, the gain has no
 * set. */
TareGain tare_gain_find (TareTransaction *transaction, const TareResultSet *set, GHashTable *keys);
