/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <gio/gio.h>

/* A long call that runs the user's commands, on a thread of its own. As with a TareExperiment, whoever
 * started it looks in a few times a second. */
typedef struct TareJob TareJob;

/* What came of a job, which owns it all. */
typedef struct
{
  gpointer result;
  GDestroyNotify free_result;
  GError *error;
  char *last_output; /* of the command to blame, or NULL */
} TareJobEnd;

/* Does the work on the job's thread, and fills the zeroed @end. */
typedef void (*TareJobFunc) (TareJob *job, gpointer data, GCancellable *cancellable, TareJobEnd *end);

/* Takes @data. */
TareJob *tare_job_start (TareJobFunc func, gpointer data, GDestroyNotify free_data);

/* Stops it if need be, and waits until it has cleaned up. */
void tare_job_free (TareJob *job);

void tare_job_stop (TareJob *job);

/* For the job's thread. Takes @report, in place of one that nobody has looked at. */
void tare_job_report (TareJob *job, gpointer report, GDestroyNotify free_report);

/* Returns the newest report, which the caller frees, or NULL if there has been none since the last call. */
gpointer tare_job_take_report (TareJob *job);

/* NULL while it runs. */
const TareJobEnd *tare_job_get_end (TareJob *job);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TareJob, tare_job_free)
