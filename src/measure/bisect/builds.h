/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "measure/side.h"

/* Commits that are checked out and built, each in a worktree of its own, to run one command in. */
typedef struct TareBuilds TareBuilds;

/* Of @plan it takes the folder, the build, the candidate's command and how to read or time that. It borrows
 * all arguments. Beyond @max_kept worktrees, the one that was needed longest ago is removed. */
TareBuilds *tare_builds_new (const TarePlan *plan, guint max_kept, TareProcess *process,
                             GCancellable *cancellable, GError **error);
void tare_builds_free (TareBuilds *builds);

/* Has {filter} stand for @benchmarks from now on, in place of the plan's `wanted`. They are TareSeries of the
 * harness that wrote @example, and must last like it until the last run. */
void tare_builds_select (TareBuilds *builds, const TareResultSet *example, GPtrArray *benchmarks);

/* Commits go by their full ids. */
gboolean tare_builds_has (const TareBuilds *builds, const char *commit);

/* Checks out and builds @commit, unless that is done. One that fails leaves nothing behind. */
gboolean tare_builds_prepare (TareBuilds *builds, const char *commit, GError **error);

/* These take commits that have been prepared. */

/* Runs the command without recording it. Returns the wall time of one execution in ns, or NAN. */
double tare_builds_warm_up (TareBuilds *builds, const char *commit, GError **error);

/* Goes over to wall time where two commits' warm-ups show that CPU time would mislead. Returns the sentence
 * that then says so, marked with N_(), or NULL. */
const char *tare_builds_settle_clock (TareBuilds *builds, const char *commit, const char *other);

/* Runs the command so many times, and returns the slot that it gives. */
TareResultSet *tare_builds_run (TareBuilds *builds, const char *commit, guint n_repeats, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TareBuilds, tare_builds_free)
