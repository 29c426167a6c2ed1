/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "history/history.h"
#include "workspace/session/state.h"

/* A window's look back over the stored history of its project. */

/* Whether enough results of committed code are stored for that to be worth offering. */
gboolean tare_outcome_has_history (const TareOutcome *outcome);

typedef struct
{
  char *branch; /* as in a TareHistoryQuery */
  char *machine;
  TareHistory *history;
  TareHistoryCounts counts;
} TareRetrospect;

void tare_retrospect_free (TareRetrospect *retrospect);

/* Loads the history under the policy on show. Unless the work fails, its `data` is a whole TareRetrospect. */
void tare_state_load_history (TareState *state, const char *branch, const char *machine, TareWork **slot,
                              TareWorkDone done, gpointer owner);

/* Two points of a trend, and the stored sets that hold them. */
typedef struct
{
  char *name;
  char *metric;
  char *commits[TARE_N_SIDES]; /* NULL where unknown */
  gint64 ids[TARE_N_SIDES];
  TareResultSet *wanted; /* describes the later set, with this benchmark alone */
} TareTrendEnds;

/* Looks for the sets of the points at @earlier and @later. Unless the work fails, its `data` is their
 * TareTrendEnds. @trend need not last. */
void tare_state_find_trend_ends (TareState *state, const TareTrend *trend, guint earlier, guint later,
                                 TareWork **slot, TareWorkDone done, gpointer owner);

/* Puts the two on the sides, with their benchmark selected. */
void tare_state_compare_trend_ends (TareState *state, const TareTrendEnds *ends);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TareRetrospect, tare_retrospect_free)
