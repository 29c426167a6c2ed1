/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "store/store.h"

/* A baseline that is put together from stored sets: each series from the newest that has values for it. */

typedef struct
{
  TareResultSet *set; /* as it was stored */
  TareBaselineOrigin *origin;
} TareBaselinePart;

typedef struct
{
  /* It is described as the part that gives most series, and it and each series have their origin. NULL if
   * there is no baseline. */
  TareResultSet *set;
  GArray *parts; /* TareBaselinePart, whose origins the caller may complete before it shares the set */
} TareBaseline;

/* Finds baselines for the series of @candidate, and for those of the baseline that shares most with it, which
 * count as missing where it lacks them. For a NULL @candidate it finds one for every series that has any.
 * Only the sets that give something are unpacked. */
TareBaseline *tare_store_look_up_baseline (TareStore *store, const TareResultSet *candidate, GError **error);
void tare_baseline_free (TareBaseline *baseline);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TareBaseline, tare_baseline_free)
