/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "measure/experiment.h"

#include <glib/gi18n.h>

#include "base/error.h"
#include "config.h"
#include "measure/protocol.h"

struct TareExperiment
{
  TarePlan *plan;
  TareProtocolContext context;
  GThread *thread;

  GMutex mutex;
  GCond ended;
  TareProgress progress;
  gboolean has_ended;

  /* These belong to the thread until it has ended. */
  TareResultSet *baseline;
  TareResultSet *candidate;
  GError *error;
};

const char *
tare_experiment_find_obstacle (void)
{
  /* Within another application's sandbox, such as an editor's, the project's tools are at hand. */
  const char *sandbox = g_getenv ("FLATPAK_ID");

  if (sandbox != NULL ? !g_str_equal (sandbox, TARE_APP_ID)
                      : !g_file_test ("/.flatpak-info", G_FILE_TEST_EXISTS))
    return NULL;
  return _ (
      "This copy of Tare runs in a Flatpak sandbox, which cannot start the programs on your computer. To "
      "measure, install Tare from a package or from source.");
}

static void
keep_progress (const TareProgress *progress, gpointer user_data)
{
  TareExperiment *experiment = user_data;

  g_mutex_lock (&experiment->mutex);
  experiment->progress = *progress;
  g_mutex_unlock (&experiment->mutex);
}

static gpointer
carry_out (gpointer data)
{
  TareExperiment *experiment = data;
  const char *obstacle = tare_experiment_find_obstacle ();

  if (obstacle != NULL)
    g_set_error_literal (&experiment->error, TARE_ERROR, TARE_ERROR_COMMAND, obstacle);
  else
    tare_protocol_run (experiment->plan, &experiment->context, &experiment->baseline, &experiment->candidate,
                       &experiment->error);

  g_mutex_lock (&experiment->mutex);
  experiment->has_ended = TRUE;
  g_cond_signal (&experiment->ended);
  g_mutex_unlock (&experiment->mutex);
  return NULL;
}

TareExperiment *
tare_experiment_start (TarePlan *plan)
{
  TareExperiment *experiment = g_new0 (TareExperiment, 1);

  experiment->plan = plan;
  experiment->context =
      (TareProtocolContext){ tare_process_new (), g_cancellable_new (), keep_progress, experiment };
  g_mutex_init (&experiment->mutex);
  g_cond_init (&experiment->ended);
  experiment->thread = g_thread_new ("experiment", carry_out, experiment);
  return experiment;
}

void
tare_experiment_free (TareExperiment *experiment)
{
  tare_experiment_cancel (experiment);
  g_thread_join (experiment->thread);

  tare_plan_free (experiment->plan);
  tare_process_free (experiment->context.process);
  g_object_unref (experiment->context.cancellable);
  g_mutex_clear (&experiment->mutex);
  g_cond_clear (&experiment->ended);
  g_clear_pointer (&experiment->baseline, tare_result_set_unref);
  g_clear_pointer (&experiment->candidate, tare_result_set_unref);
  g_clear_error (&experiment->error);
  g_free (experiment);
}

void
tare_experiment_cancel (TareExperiment *experiment)
{
  g_cancellable_cancel (experiment->context.cancellable);
}

gboolean
tare_experiment_wait (TareExperiment *experiment, GTimeSpan patience, TareProgress *progress)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&experiment->mutex);

  if (!experiment->has_ended && patience > 0)
    g_cond_wait_until (&experiment->ended, &experiment->mutex, g_get_monotonic_time () + patience);
  *progress = experiment->progress;
  return experiment->has_ended;
}

gboolean
tare_experiment_get_sets (TareExperiment *experiment, TareResultSet **baseline, TareResultSet **candidate,
                          GError **error)
{
  if (g_cancellable_set_error_if_cancelled (experiment->context.cancellable, error))
    return FALSE;
  if (experiment->error != NULL)
    {
      g_propagate_error (error, g_error_copy (experiment->error));
      return FALSE;
    }
  *baseline = tare_result_set_ref (experiment->baseline);
  *candidate = tare_result_set_ref (experiment->candidate);
  return TRUE;
}

char *
tare_experiment_copy_last_output (TareExperiment *experiment)
{
  return tare_process_copy_last_lines (experiment->context.process);
}
