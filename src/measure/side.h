/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "measure/plan.h"
#include "measure/process/worktree.h"
#include "measure/results-file.h"
#include "measure/timing.h"
#include "model/merge.h"

/* One side of a running experiment: its command, where it runs, and the slots recorded so far. */
typedef struct
{
  const char *id; /* "baseline" or "candidate" */
  const char *command;
  const char *folder;
  TareWorktree *worktree; /* NULL in the working tree */
  GStrv words;
  TareResultsFile *results; /* NULL unless the plan names a file */
  TareEnvironment *facts;   /* they override what the harness says */
  TareMerge *slots;
  double rehearsed_time; /* of one execution before measuring began, in ns */
  TareConduct conduct;

  /* Shared by both sides, and borrowed like the strings. */
  const TarePlan *plan;
  const TareTiming *timing;
  TareProcess *process;
  GCancellable *cancellable;
} TareMeasuredSide;

/* Completes a side of which only the borrowed members are set. Clear it even if this fails. */
gboolean tare_measured_side_init (TareMeasuredSide *side, GError **error);
void tare_measured_side_clear (TareMeasuredSide *side);

/* Has the command select the @benchmarks of a harness that wrote @example. Both may be NULL, for all. */
gboolean tare_measured_side_select (TareMeasuredSide *side, const TareResultSet *example,
                                    const GPtrArray *benchmarks, GError **error);

/* Runs the build or the check. @timeout is in ns, or 0. */
gboolean tare_measured_side_run_script (const TareMeasuredSide *side, const char *script, double timeout,
                                        GError **error);

/* The result borrows from @side. */
TareCommand tare_measured_side_describe_command (const TareMeasuredSide *side, guint n_repeats);

/* Runs the command so many times on its own, to learn how it behaves. Nothing is recorded. */
gboolean tare_measured_side_rehearse (TareMeasuredSide *side, guint n_repeats, GError **error);

/* Runs each side's command so many times: in this order, or at once in a duet. Returns their slots in the
 * same order; or NULL, and in @culprit the side that failed. */
GPtrArray *tare_measured_sides_run (TareMeasuredSide *const *sides, guint n_sides, guint n_repeats,
                                    const TareMeasuredSide **culprit, GError **error);

/* Adds to the @error of a command that is missing from a worktree that it may have to be built. */
void tare_measured_side_suggest_building (const TareMeasuredSide *side, GError **error);
