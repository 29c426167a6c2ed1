/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <gio/gio.h>

#include "compare/policy/policy.h"
#include "measure/plan.h"
#include "model/bisection.h"

/* A careful step runs three commits. */
#define TARE_BISECT_LEAST_KEPT 3
#define TARE_BISECT_DEFAULT_KEPT 16

/* What to search for, and for whom. It borrows all that it points to. */
typedef struct
{
  const char *good; /* revisions */
  const char *bad;
  const TarePlan *plan;     /* the folder, the build, the candidate's command and how to read or time it */
  const TarePolicy *policy; /* which rows may be followed, their settings, and the change to find */
  const char *name;         /* these two may narrow the rows further, or be NULL */
  const char *metric;
  guint max_kept; /* the most worktrees at a time */

  /* Called on the searching thread after every change; it may be NULL. Copy @bisection to keep it. */
  void (*report_progress) (const TareBisection *bisection, gpointer user_data);
  gpointer user_data;
} TareBisectRequest;

/* Searches on the calling thread, stores nothing, and leaves no worktree or process behind, even if it is
 * cancelled. On failure, the optional @last_output receives the last lines of the command to blame, or NULL.
 */
TareBisection *tare_bisect (const TareBisectRequest *request, GCancellable *cancellable, char **last_output,
                            GError **error);
