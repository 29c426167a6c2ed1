/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "measure/plan.h"
#include "measure/process/worktree.h"
#include "measure/results-file.h"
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

  /* Shared by both sides, and borrowed like the strings. */
  const TarePlan *plan;
  TareProcess *process;
  GCancellable *cancellable;
} TareMeasuredSide;

/* Completes a side of which only the borrowed members are set. Clear it even if this fails. */
gboolean tare_measured_side_init (TareMeasuredSide *side, GError **error);
void tare_measured_side_clear (TareMeasuredSide *side);

/* Runs the build or the check. @timeout is in ns, or 0. */
gboolean tare_measured_side_run_script (const TareMeasuredSide *side, const char *script, double timeout,
                                        GError **error);

/* Runs the command so many times, and returns the slot that it gives. */
TareResultSet *tare_measured_side_run (const TareMeasuredSide *side, guint n_repeats, GError **error);
