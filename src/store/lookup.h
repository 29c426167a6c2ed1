/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "model/earlier-runs.h"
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
  TareEarlierRuns *earlier_runs; /* for the screen; NULL without a set or a candidate */
} TareBaseline;

/* Finds baselines for the series of @candidate, and for those of the baseline that shares most with it, which
 * count as missing where it lacks them. For a NULL @candidate it finds one for every series that has any.
 * Only the sets that give something are unpacked. */
TareBaseline *tare_store_look_up_baseline (TareStore *store, const TareResultSet *candidate, GError **error);
void tare_baseline_free (TareBaseline *baseline);

/* Counts the benchmarks that @set lacks, and that baselines which overlap it have values for. */
gboolean tare_store_count_left_out (TareStore *store, const TareResultSet *set, guint *n_benchmarks,
                                    GError **error);

/* Counts the benchmarks of @set for which another baseline comes before the set @set_id. */
gboolean tare_store_count_overtaken (TareStore *store, const TareResultSet *set, gint64 set_id,
                                     guint *n_benchmarks, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TareBaseline, tare_baseline_free)
