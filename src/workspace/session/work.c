/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "workspace/session/work.h"

#include "workspace/session/queue.h"

static GApplication *
get_waiting_application (const TareWork *work)
{
  return work->kind != TARE_WORK_ENDLESS ? g_application_get_default () : NULL;
}

static void
free_work (TareWork *work)
{
  if (work->result != NULL)
    work->free_result (work->result);
  if (work->data != NULL && work->free_data != NULL)
    work->free_data (work->data);
  if (work->outcome != NULL)
    tare_outcome_unref ((TareOutcome *) work->outcome);
  if (work->workspace != NULL)
    tare_workspace_unref ((TareWorkspace *) work->workspace);
  if (work->slot == NULL)
    g_clear_object (&work->owner);
  g_clear_object (&work->state);
  g_clear_object (&work->cancellable);
  g_clear_error (&work->error);
  g_free ((char *) work->text);
  g_free (work);
}

static gboolean
finish (gpointer data)
{
  TareWork *work = data;
  GApplication *application = get_waiting_application (work);

  if (!g_cancellable_is_cancelled (work->cancellable))
    {
      if (work->slot != NULL)
        *work->slot = NULL;
      if (work->done != NULL)
        work->done (work->owner, work);
    }
  free_work (work);
  if (application != NULL)
    g_application_release (application);
  return G_SOURCE_REMOVE;
}

/* Handing over within the turn keeps the calls of `done` in order too, which a GTask would not. */
static gpointer
run (gpointer data)
{
  TareWork *work = data;

  if (!g_cancellable_is_cancelled (work->cancellable))
    work->run (work);
  g_idle_add_full (G_PRIORITY_DEFAULT, finish, work, NULL);
  return NULL;
}

void
tare_work_start (TareWork fields)
{
  TareWork *work = g_memdup2 (&fields, sizeof fields);
  GApplication *application = get_waiting_application (work);

  if (work->slot != NULL)
    {
      tare_work_cancel (work->slot);
      *work->slot = work;
      work->cancellable = g_cancellable_new ();
    }
  else if (work->owner != NULL)
    g_object_ref (work->owner);
  if (work->state != NULL)
    g_object_ref (work->state);
  if (work->workspace != NULL)
    tare_workspace_ref (work->workspace);
  if (work->outcome != NULL)
    tare_outcome_ref (work->outcome);
  work->text = g_strdup (work->text);

  if (application != NULL)
    g_application_hold (application);
  if (work->kind == TARE_WORK_QUEUED)
    tare_queue_push (run, work);
  else
    g_thread_unref (g_thread_new ("work", run, work));
}

void
tare_work_cancel (TareWork **slot)
{
  if (*slot != NULL)
    g_cancellable_cancel (g_steal_pointer (slot)->cancellable);
}

void
tare_work_return (TareWork *work, gpointer result, GDestroyNotify free_result)
{
  work->result = result;
  work->free_result = free_result;
}
