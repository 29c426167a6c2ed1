/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "measure/plan.h"
#include "measure/progress.h"
#include "model/result-set.h"

/* A plan being carried out on a thread of its own. Whoever started it looks in a few times a second, which
 * disturbs the measurement less than being told of every step. */
typedef struct TareExperiment TareExperiment;

/* Returns why this copy of Tare cannot run the user's commands, or NULL if it can. */
const char *tare_experiment_find_obstacle (void);

/* Takes @plan. */
TareExperiment *tare_experiment_start (TarePlan *plan);

/* Cancels it if need be, and waits until it has cleaned up. */
void tare_experiment_free (TareExperiment *experiment);

/* Ends the running command's process group. The experiment then fails with G_IO_ERROR_CANCELLED. */
void tare_experiment_cancel (TareExperiment *experiment);

/* Waits for up to @patience, which may be 0. Returns TRUE once it has ended, and until then fills @progress.
 */
gboolean tare_experiment_wait (TareExperiment *experiment, GTimeSpan patience, TareProgress *progress);

/* Once it has ended, gives references to both sets, or else the error. */
gboolean tare_experiment_get_sets (TareExperiment *experiment, TareResultSet **baseline,
                                   TareResultSet **candidate, GError **error);

/* Once it has failed, returns the last lines that the command to blame wrote, or NULL. Free them. */
char *tare_experiment_copy_last_output (TareExperiment *experiment);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TareExperiment, tare_experiment_free)
