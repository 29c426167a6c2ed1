/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "workspace/session/job.h"

struct TareJob
{
  TareJobFunc func;
  gpointer data;
  GDestroyNotify free_data;
  GCancellable *cancellable;
  GThread *thread;

  GMutex mutex;
  gpointer report;
  GDestroyNotify free_report;

  _Atomic gboolean has_ended;
  TareJobEnd end; /* belongs to the thread until it has ended */
};

static gpointer
carry_out (gpointer data)
{
  TareJob *job = data;

  job->func (job, job->data, job->cancellable, &job->end);
  job->has_ended = TRUE;
  return NULL;
}

TareJob *
tare_job_start (TareJobFunc func, gpointer data, GDestroyNotify free_data)
{
  TareJob *job = g_new0 (TareJob, 1);

  job->func = func;
  job->data = data;
  job->free_data = free_data;
  job->cancellable = g_cancellable_new ();
  g_mutex_init (&job->mutex);
  job->thread = g_thread_new ("job", carry_out, job);
  return job;
}

static void
release (gpointer data, GDestroyNotify free_data)
{
  if (data != NULL && free_data != NULL)
    free_data (data);
}

void
tare_job_free (TareJob *job)
{
  tare_job_stop (job);
  g_thread_join (job->thread);

  release (job->report, job->free_report);
  release (job->end.result, job->end.free_result);
  release (job->data, job->free_data);
  g_clear_error (&job->end.error);
  g_free (job->end.last_output);
  g_object_unref (job->cancellable);
  g_mutex_clear (&job->mutex);
  g_free (job);
}

void
tare_job_stop (TareJob *job)
{
  g_cancellable_cancel (job->cancellable);
}

void
tare_job_report (TareJob *job, gpointer report, GDestroyNotify free_report)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&job->mutex);

  release (job->report, job->free_report);
  job->report = report;
  job->free_report = free_report;
}

gpointer
tare_job_take_report (TareJob *job)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&job->mutex);

  return g_steal_pointer (&job->report);
}

const TareJobEnd *
tare_job_get_end (TareJob *job)
{
  return job->has_ended ? &job->end : NULL;
}
