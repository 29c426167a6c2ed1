/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "history/findings.h"

/* What is worth saying of how a history was put together. Each is a count. */
typedef enum
{
  /* Results that were left out */
  TARE_HISTORY_EXPERIMENTS,
  TARE_HISTORY_UNCOMMITTED,
  TARE_HISTORY_OTHER_BRANCHES,
  TARE_HISTORY_OTHER_MACHINES,

  /* Values that were left out */
  TARE_HISTORY_FAILURES,
  TARE_HISTORY_OTHER_UNITS,

  /* Moments that are placed by their dates, since git cannot place them */
  TARE_HISTORY_WITHOUT_COMMIT,
  TARE_HISTORY_BEYOND_CLONE, /* which is shallow */
  TARE_HISTORY_OFF_BRANCH,   /* as after a rebase */
  TARE_HISTORY_WITHOUT_GIT,
  TARE_N_HISTORY_REMARKS,
} TareHistoryRemark;

/* All benchmarks of a project over time. Once loaded it never changes, so threads may share it. */
typedef struct
{
  TareTimeline *timeline; /* it has the moments of every machine, shown or not */
  GPtrArray *trends; /* TareTrend with points: the changed by weight, then the steady and the short by name */
  char *branch;      /* or NULL */
  GStrv branches;    /* all that the store has results of; NULL for files */
  guint remarks[TARE_N_HISTORY_REMARKS];
  gboolean is_synthetic;
  GPtrArray *paths;   /* of the files that were read */
  GPtrArray *skipped; /* a sentence on each file of a folder that held no results */
} TareHistory;

typedef struct
{
  guint n_steps; /* these two are the regressions that are not accepted */
  guint n_creeps;
  guint n_accepted;
  guint n_improvements;

  guint n_changed;   /* these four count trends */
  guint n_regressed; /* those of them that fail a gate */
  guint n_short;
  guint n_steady;

  guint n_moments;  /* that any trend has a point at */
  guint n_machines; /* of those */
  guint machine;    /* of the newest of them */
} TareHistoryCounts;

TareHistory *tare_history_new (void);
void tare_history_free (TareHistory *history);

/* Puts the trends, once they are judged, in their order. */
void tare_history_sort (TareHistory *history);

TareHistoryCounts tare_history_count (const TareHistory *history);

static inline const TareTrend *
tare_history_get_trend (const TareHistory *history, guint index)
{
  return g_ptr_array_index (history->trends, index);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TareHistory, tare_history_free)
