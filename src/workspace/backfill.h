/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <gio/gio.h>

#include "measure/plan.h"
#include "model/bisection.h"
#include "workspace/workspace.h"

/* How far filling in history has come. */
typedef struct
{
  guint n_commits; /* that were chosen from the range */
  guint n_known;   /* of those, had a run of this command already */
  guint n_stored;
  guint n_skipped;
} TareBackfillTally;

/* Which commits to measure, and for whom. It borrows all that it points to. */
typedef struct
{
  const char *range;    /* "REV..REV" */
  guint every;          /* 1 for all commits */
  const TarePlan *plan; /* the folder, the build, the candidate's command and how to read or time it */
  const char *branch;   /* NULL for the one that the range ends with, or else the one that is checked out */
  const char *machine;  /* its name, or NULL */

  /* Called when a commit is building, measuring, and then good (stored) or skipped; it may be NULL. */
  void (*report_progress) (const TareListedCommit *commit, const TareBackfillTally *tally,
                           gpointer user_data);
  gpointer user_data;
} TareBackfillRequest;

/* Stores a run of each commit that has none of this command yet, dated as the commit, and skips those that
 * fail. It takes them in random order, so that a slow spell of the machine does not look like a change.
 *
 * It works on the calling thread, and leaves no worktree or process behind. If it fails or is cancelled, what
 * @tally counts stays stored. @last_output receives the last lines of the last command that failed, or NULL.
 */
gboolean tare_backfill (const TareWorkspace *workspace, const TareBackfillRequest *request,
                        GCancellable *cancellable, TareBackfillTally *tally, char **last_output,
                        GError **error);
