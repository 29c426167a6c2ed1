/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "compare/policy/policy.h"
#include "history/history.h"
#include "store/point.h"

/* Sorts the points of many runs into one trend for each benchmark and metric. Runs are given newest first, so
 * that a benchmark has its present name, unit and rules. Private to workspace/history/. */
typedef struct TareCollation TareCollation;

/* Both are borrowed. */
TareCollation *tare_collation_new (TareHistory *history, const TarePolicy *policy);
void tare_collation_free (TareCollation *collation);

/* Returns where the series of @set belong, for use with any run that has the same. Free it. */
GArray *tare_collation_route (TareCollation *collation, const TareResultSet *set);

/* Adds a TareSeriesPoint for each of @routes. The runs of one @moment follow one another, and are pooled. */
void tare_collation_add (TareCollation *collation, const GArray *routes, const GArray *points, guint moment);

/* Takes each moment given so far as counted back from the end of the timeline. */
void tare_collation_count_back (TareCollation *collation);

/* Gives the history its judged trends: with the points of every machine, or each of its newest point's. */
void tare_collation_finish (TareCollation *collation, gboolean keeps_all_machines);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TareCollation, tare_collation_free)
