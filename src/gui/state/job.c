/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "gui/state/job.h"

#include <glib/gi18n.h>

#define PROGRESS_STEPS 1000

struct TareJob
{
  TareRequest *request;
  TareOutcome *previous;
  gboolean stale;
  GCancellable *cancellable;
  char *title;
  int progress; /* atomic */
  TareJobDone done;
  gpointer user_data;
};

static void
free_job (gpointer data)
{
  TareJob *job = data;

  tare_request_free (job->request);
  g_clear_pointer (&job->previous, tare_outcome_unref);
  g_object_unref (job->cancellable);
  g_free (job->title);
  g_free (job);
}

static void
note_progress (double fraction, gpointer user_data)
{
  TareJob *job = user_data;

  g_atomic_int_set (&job->progress, (int) (fraction * PROGRESS_STEPS));
}

static void
run (GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
  TareJob *job = data;
  TareReadContext context = { .cancellable = cancellable, .progress = note_progress, .user_data = job };
  GError *error = NULL;
  TareOutcome *outcome = tare_outcome_new (job->request, job->previous, job->stale, &context, &error);

  if (outcome != NULL)
    g_task_return_pointer (task, outcome, (GDestroyNotify) tare_outcome_unref);
  else
    g_task_return_error (task, error);
}

static void
finish (GObject *source, GAsyncResult *result, gpointer data)
{
  TareJob *job = data;
  g_autoptr (GError) error = NULL;
  g_autoptr (TareOutcome) outcome = g_task_propagate_pointer (G_TASK (result), &error);

  if (!g_cancellable_is_cancelled (job->cancellable))
    job->done (outcome, error, job->user_data);
}

static char *
describe (const TareRequest *request, const TareOutcome *previous, gboolean stale)
{
  const char *path = tare_request_get_path (request, TARE_SIDE_CANDIDATE);
  g_autofree char *name = NULL;

  if (path == NULL || (!stale && previous != NULL && g_strcmp0 (path, previous->request->watched_path) == 0))
    return g_strdup (_ ("Comparing…"));
  name = g_filename_display_basename (path);
  return g_strdup_printf (_ ("Reading %s…"), name);
}

TareJob *
tare_job_start (const TareRequest *request, const TareOutcome *previous, gboolean stale, TareJobDone done,
                gpointer user_data)
{
  TareJob *job = g_new (TareJob, 1);
  g_autoptr (GTask) task = NULL;

  *job = (TareJob){
    .request = tare_request_copy (request),
    .previous = previous != NULL ? tare_outcome_ref (previous) : NULL,
    .stale = stale,
    .cancellable = g_cancellable_new (),
    .title = describe (request, previous, stale),
    .done = done,
    .user_data = user_data,
  };
  task = g_task_new (NULL, job->cancellable, finish, job);
  g_task_set_task_data (task, job, free_job);
  g_task_run_in_thread (task, run);
  return job;
}

void
tare_job_abandon (TareJob *job)
{
  g_cancellable_cancel (job->cancellable);
}

const TareRequest *
tare_job_get_request (const TareJob *job)
{
  return job->request;
}

const char *
tare_job_get_title (const TareJob *job)
{
  return job->title;
}

double
tare_job_get_progress (const TareJob *job)
{
  return (double) g_atomic_int_get (&job->progress) / PROGRESS_STEPS;
}
