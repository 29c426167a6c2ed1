/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "measure/plan.h"
#include "measure/process/process.h"
#include "measure/progress.h"
#include "model/result-set.h"

/* What a referee makes of the pairs so far. */
typedef struct
{
  gboolean goes_on;
  const GPtrArray *open; /* the TareSeries to run next, valid until the next ruling; NULL for all */
  guint n_settled;
  guint n_rows;
} TareRuling;

/* Looks at the @sets of @n_pairs so far, which are its own to change and to keep a reference to. */
typedef gboolean (*TareRefereeFunc) (TareResultSet *const sets[TARE_N_ARMS], guint n_pairs,
                                     TareRuling *ruling, gpointer user_data, GError **error);

/* Whom the protocol works for. */
typedef struct
{
  TareProcess *process; /* runs every command, so after a failure it holds the output of the last */
  GCancellable *cancellable;
  TareProgressFunc report_progress;
  gpointer user_data;

  /* With a referee there are no batches: a coin orders each pair, until it says to stop. Cancelling then
   * keeps the complete pairs, if there are any. */
  TareRefereeFunc referee;
  gboolean outlives_failure;     /* so does an execution that fails, although the protocol fails too */
  TareResultSet *const *earlier; /* the sets of such an experiment, to go on from; or NULL */

  GError **profiling_error; /* receives why complete sets lack the profiles of the plan; may be NULL */
} TareProtocolContext;

/* Carries out @plan on the calling thread: build, check, warm-up, calibration, the batches, the check
 * again, and any profiles. It gives a set for each arm or none, and either way leaves no worktree or process
 * behind. @error is required. */
gboolean tare_protocol_run (const TarePlan *plan, const TareProtocolContext *context, TareResultSet **sets,
                            GError **error);
