/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "gui/measure/measure-storage.h"

#include "store/history.h"
#include "store/state.h"

#define SETUP_KEY "measure-setup"

typedef struct
{
  TareWorkspace *workspace;
  char *setup;
  TareResultSet *baseline;
  TareResultSet *candidate;
  gint64 baseline_id;
  gint64 candidate_id;
} Job;

static void
free_job (gpointer data)
{
  Job *job = data;

  tare_workspace_unref (job->workspace);
  g_free (job->setup);
  g_clear_pointer (&job->baseline, tare_result_set_unref);
  g_clear_pointer (&job->candidate, tare_result_set_unref);
  g_free (job);
}

static void
start_job (Job job, GTaskThreadFunc work, gpointer source, GAsyncReadyCallback callback)
{
  g_autoptr (GTask) task = g_task_new (source, NULL, callback, NULL);

  g_task_set_task_data (task, g_memdup2 (&job, sizeof job), free_job);
  g_task_run_in_thread (task, work);
}

static void
load_setup (GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
  const Job *job = data;
  g_autoptr (GHashTable) state = tare_store_load_state (job->workspace->store, NULL);

  g_task_return_pointer (task, state != NULL ? g_strdup (g_hash_table_lookup (state, SETUP_KEY)) : NULL,
                         g_free);
}

void
tare_measure_load_setup (const TareWorkspace *workspace, gpointer source, GAsyncReadyCallback callback)
{
  start_job ((Job){ tare_workspace_ref (workspace) }, load_setup, source, callback);
}

char *
tare_measure_load_setup_finish (GAsyncResult *result)
{
  return g_task_propagate_pointer (G_TASK (result), NULL);
}

static void
save_setup (GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
  const Job *job = data;

  /* A store that cannot be written is reported when there are results to keep. */
  g_task_return_boolean (task, tare_store_set_state (job->workspace->store, SETUP_KEY, job->setup, NULL));
}

void
tare_measure_save_setup (const TareWorkspace *workspace, const char *setup)
{
  start_job ((Job){ tare_workspace_ref (workspace), g_strdup (setup) }, save_setup, NULL, NULL);
}

static void
store_sets (GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
  Job *job = data;
  GError *error = NULL;

  if (tare_store_add_experiment (job->workspace->store, job->baseline, job->candidate, NULL,
                                 &job->baseline_id, &job->candidate_id, &error))
    g_task_return_boolean (task, TRUE);
  else
    g_task_return_error (task, error);
}

void
tare_measure_store_sets (const TareWorkspace *workspace, const TareResultSet *baseline,
                         const TareResultSet *candidate, gpointer source, GAsyncReadyCallback callback)
{
  Job job = {
    .workspace = tare_workspace_ref (workspace),
    .baseline = tare_result_set_ref (baseline),
    .candidate = tare_result_set_ref (candidate),
  };

  start_job (job, store_sets, source, callback);
}

gboolean
tare_measure_store_sets_finish (GAsyncResult *result, gint64 *baseline_id, gint64 *candidate_id,
                                GError **error)
{
  const Job *job = g_task_get_task_data (G_TASK (result));

  *baseline_id = job->baseline_id;
  *candidate_id = job->candidate_id;
  return g_task_propagate_boolean (G_TASK (result), error);
}
