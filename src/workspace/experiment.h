/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "compare/comparison.h"
#include "measure/plan.h"
#include "measure/progress.h"
#include "model/result-set.h"
#include "workspace/workspace.h"

/* A plan being carried out and stored, on a thread of its own. Whoever started it looks in a few times a
 * second, which disturbs the measurement less than being told of every step. */
typedef struct TareExperiment TareExperiment;

/* What came of an experiment. */
typedef struct
{
  TareResultSet *sets[TARE_MAX_ARMS]; /* NULL unless it was measured to the end, or stopped */
  gint64 ids[TARE_MAX_ARMS];          /* of those sets in the store, unless there is an error */
  gboolean has_stored_part;           /* it failed, and has no sets, but its complete pairs are stored */
  GError *error;                      /* why it was not measured, or else not stored */
  GError *profiling_error;            /* why sets that were measured lack the profiles of the plan */
  char *last_output;                  /* the last lines that the command to blame wrote, or NULL */
} TareExperimentEnd;

/* Returns why this copy of Tare cannot run the user's commands, or NULL if it can. */
const char *tare_experiment_find_obstacle (void);

/* Fails with that as TARE_ERROR_COMMAND. */
gboolean tare_experiment_check_possible (GError **error);

/* Takes @plan. With a @name, the sets are stored as NAME-baseline and NAME-candidate, or those of a ranking
 * as NAME-1, NAME-2 and so on. */
TareExperiment *tare_experiment_start (const TareWorkspace *workspace, TarePlan *plan, const char *name);

/* How the pairs so far compare. The rows that tare_row_is_open() holds for are still being measured, and each
 * row's `sequential` has its state, running interval and time spent. Take a reference to keep it. */
typedef void (*TareStandingFunc) (const TareComparison *standing, gpointer user_data);

/* What it takes to measure until every row is settled, in place of the plan's batches. */
typedef struct
{
  const TarePolicy *policy; /* its `find` and `max-pairs` say when to stop */
  gint64 continued_id;      /* a stored set of the experiment to go on from, which this one replaces; or 0 */
  TareStandingFunc on_pair; /* called after each pair, on the experiment's thread; may be NULL */
  gpointer user_data;
  gboolean outlives_failure; /* if an execution fails, the pairs before it are stored, to be continued */
  gboolean fails_fast;       /* it ends once it has confirmed a regression, and can be continued too */
} TareFinding;

/* Like tare_experiment_start(). The stored sets remember how they were judged. */
TareExperiment *tare_experiment_start_finding (const TareWorkspace *workspace, TarePlan *plan,
                                               const char *name, const TareFinding *finding);

/* Returns a reference to the latest standing of such an experiment, or NULL before its first pair. */
TareComparison *tare_experiment_ref_standing (TareExperiment *experiment);

/* Like tare_experiment_cancel(), but such an experiment stores the pairs that it has completed, if any. */
void tare_experiment_stop (TareExperiment *experiment);

/* Cancels it if need be, and waits until it has cleaned up. */
void tare_experiment_free (TareExperiment *experiment);

/* Ends the running command's process group. Unless it is being stored already, the experiment then fails
 * with G_IO_ERROR_CANCELLED. */
void tare_experiment_cancel (TareExperiment *experiment);

/* Waits for up to @patience, which may be 0. Until it has ended, fills the optional @progress and returns
 * NULL. The experiment owns what is returned. */
const TareExperimentEnd *tare_experiment_wait (TareExperiment *experiment, GTimeSpan patience,
                                               TareProgress *progress);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TareExperiment, tare_experiment_free)
