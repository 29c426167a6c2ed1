/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "workspace/experiment.h"

#include <glib/gi18n.h>

#include "base/error.h"
#include "config.h"
#include "measure/protocol.h"
#include "model/recording.h"
#include "store/history.h"
#include "workspace/config/config.h"
#include "workspace/referee.h"
#include "workspace/working-code.h"

struct TareExperiment
{
  TareWorkspace *workspace;
  TarePlan *plan;
  char *name;
  TareProtocolContext context;
  GThread *thread;

  TareFinding finding; /* all 0 for the fixed protocol; it holds a reference to the policy */
  TareReferee *referee;
  TareResultSet *earlier[TARE_N_ARMS];
  gint64 earlier_ids[TARE_N_ARMS];
  _Atomic gboolean is_abandoned;

  GMutex mutex;
  GCond ended;
  TareProgress progress;
  TareComparison *standing;
  gboolean has_ended;

  TareExperimentEnd end; /* belongs to the thread until it has ended */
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

gboolean
tare_experiment_check_possible (GError **error)
{
  const char *obstacle = tare_experiment_find_obstacle ();

  if (obstacle != NULL)
    g_set_error_literal (error, TARE_ERROR, TARE_ERROR_COMMAND, obstacle);
  return obstacle == NULL;
}

static void
keep_progress (const TareProgress *progress, gpointer user_data)
{
  TareExperiment *experiment = user_data;

  g_mutex_lock (&experiment->mutex);
  experiment->progress = *progress;
  g_mutex_unlock (&experiment->mutex);
}

static gboolean
judge_pairs (TareResultSet *const sets[TARE_N_ARMS], guint n_pairs, TareRuling *ruling, gpointer user_data,
             GError **error)
{
  TareExperiment *experiment = user_data;

  if (!tare_referee_rule (experiment->referee, sets, n_pairs, ruling, error))
    return FALSE;

  const TareComparison *standing = tare_referee_get_standing (experiment->referee);

  g_mutex_lock (&experiment->mutex);
  g_clear_pointer (&experiment->standing, tare_comparison_unref);
  experiment->standing = tare_comparison_ref (standing);
  g_mutex_unlock (&experiment->mutex);
  if (experiment->finding.on_pair != NULL)
    experiment->finding.on_pair (standing, experiment->finding.user_data);
  return TRUE;
}

/* Finds out now what would otherwise keep a long measurement from being stored. */
static gboolean
check_store (const TareExperiment *experiment, GError **error)
{
  const TarePlan *plan = experiment->plan;
  const char *name = experiment->name;
  TareStore *store = experiment->workspace->store;
  g_autoptr (GPtrArray) entries = tare_store_list (store, error);

  for (guint i = 0; entries != NULL && name != NULL && i < plan->n_arms; i++)
    {
      g_autofree char *full_name =
          plan->is_ranking ? g_strdup_printf ("%s-%u", name, i + 1)
                           : g_strconcat (name, i == TARE_ARM_BASELINE ? "-baseline" : "-candidate", NULL);
      g_autoptr (TareEntry) namesake = tare_store_find (store, full_name, NULL);

      if (!tare_store_check_name (full_name, error))
        return FALSE;
      if (namesake != NULL && (plan->is_ranking || namesake->id != experiment->earlier_ids[i]))
        {
          g_set_error (error, TARE_ERROR, TARE_ERROR_CONFLICT,
                       _ ("A set named “%s” is stored already. Remove it, or choose another --name."),
                       full_name);
          return FALSE;
        }
    }
  return entries != NULL;
}

/* Returns NULL where the code is unknown. */
static TareWorkingCode *
read_code (const TareWorkspace *workspace)
{
  g_autoptr (TareCheckout) checkout = tare_checkout_open (workspace->root);

  if (checkout == NULL)
    return NULL;

  g_autoptr (TareConfig) config = tare_config_load (workspace->config_path, FALSE, NULL);
  g_autoptr (GPtrArray) no_recordings = tare_recording_array_new ();
  g_autoptr (TareWorkingCode) working =
      tare_working_code_read (workspace, checkout, config != NULL ? config->not_code : NULL, no_recordings);

  return working->code != NULL ? g_steal_pointer (&working) : NULL;
}

/* An arm that ran in the working tree measured its code, unless that was written to meanwhile. */
static void
record_code (const TareExperiment *experiment, gint64 started_at, TareResultSet *const *sets)
{
  g_autoptr (TareWorkingCode) working = read_code (experiment->workspace);

  for (guint i = 0;
       working != NULL && working->code->changed_at <= started_at && i < experiment->plan->n_arms; i++)
    if (experiment->plan->arms[i].revision == NULL)
      {
        TareRecording *recording = tare_recording_new (sets[i]);

        recording->code = g_strdup (working->code->digest);
        recording->edits = g_strdup (working->code->edits);
        tare_result_set_take_recording (sets[i], recording);
      }
}

static gboolean
has_other_code (const TareWorkspace *workspace, const TareResultSet *set)
{
  const char *code =
      tare_result_set_count_recordings (set) > 0 ? tare_result_set_get_recording (set, 0)->code : NULL;
  g_autoptr (TareWorkingCode) working = code != NULL ? read_code (workspace) : NULL;

  return working != NULL && !g_str_equal (working->code->digest, code);
}

static gboolean
load_earlier (TareExperiment *experiment, GError **error)
{
  TareStore *store = experiment->workspace->store;
  g_autoptr (TareEntry) entry = tare_store_get_entry (store, experiment->finding.continued_id, error);
  TarePlan *plan = experiment->plan;

  if (entry == NULL)
    return FALSE;
  experiment->earlier_ids[TARE_ARM_BASELINE] = entry->measured_baseline_id;
  experiment->earlier_ids[TARE_ARM_CANDIDATE] = entry->measured_candidate_id;
  for (int i = 0; i < TARE_N_ARMS; i++)
    {
      experiment->earlier[i] = tare_store_load (store, experiment->earlier_ids[i], error);
      if (experiment->earlier[i] == NULL)
        return FALSE;
      if (plan->arms[i].revision == NULL && has_other_code (experiment->workspace, experiment->earlier[i]))
        {
          g_set_error_literal (error, TARE_ERROR, TARE_ERROR_CONFLICT,
                               _ ("The code has changed since the experiment to continue. Start afresh."));
          return FALSE;
        }
    }
  experiment->context.earlier = experiment->earlier;
  if (plan->wanted == NULL)
    plan->wanted = tare_result_set_ref (experiment->earlier[TARE_ARM_CANDIDATE]);
  return TRUE;
}

static gboolean
appoint_referee (TareExperiment *experiment, GError **error)
{
  if (experiment->finding.continued_id != 0 && !load_earlier (experiment, error))
    return FALSE;
  experiment->context.referee = judge_pairs;
  experiment->context.outlives_failure = experiment->finding.outlives_failure;
  experiment->referee = tare_referee_new (experiment->finding.policy, experiment->context.earlier,
                                          experiment->finding.fails_fast, error);
  return experiment->referee != NULL;
}

/* Their pairs live on in the new sets. What the user has named or made a baseline stays all the same. */
static void
delete_earlier (const TareExperiment *experiment)
{
  for (int i = 0; i < TARE_N_ARMS; i++)
    {
      TareStore *store = experiment->workspace->store;
      g_autoptr (TareEntry) entry = tare_store_get_entry (store, experiment->earlier_ids[i], NULL);

      if (entry != NULL && entry->name == NULL && !entry->was_baseline)
        tare_store_delete (store, entry->id, NULL);
    }
}

static void
store_sets (const TareExperiment *experiment, gint64 started_at, TareExperimentEnd *end, GError **error)
{
  TareStore *store = experiment->workspace->store;

  if (experiment->referee != NULL)
    tare_referee_sign (experiment->referee, end->sets);
  record_code (experiment, started_at, end->sets);
  if (experiment->plan->is_ranking)
    tare_store_add_variants (store, end->sets, experiment->plan->n_arms, experiment->name, end->ids, error);
  else if (tare_store_add_experiment (store, end->sets[TARE_ARM_BASELINE], end->sets[TARE_ARM_CANDIDATE],
                                      experiment->name, &end->ids[TARE_ARM_BASELINE],
                                      &end->ids[TARE_ARM_CANDIDATE], error)
           && experiment->finding.continued_id != 0)
    delete_earlier (experiment);
}

static void
measure_and_store (TareExperiment *experiment, TareExperimentEnd *end)
{
  gint64 started_at = g_get_real_time ();

  if (tare_experiment_check_possible (&end->error)
      && (experiment->finding.policy == NULL || appoint_referee (experiment, &end->error))
      && check_store (experiment, &end->error)
      && (!tare_protocol_run (experiment->plan, &experiment->context, end->sets, &end->error)
          || end->profiling_error != NULL))
    end->last_output = tare_process_copy_last_lines (experiment->context.process);

  gboolean keeps_pairs =
      experiment->referee != NULL && !experiment->is_abandoned && end->sets[TARE_ARM_BASELINE] != NULL;

  if (!keeps_pairs && g_cancellable_is_cancelled (experiment->context.cancellable))
    {
      g_clear_error (&end->error);
      g_cancellable_set_error_if_cancelled (experiment->context.cancellable, &end->error);
    }
  if (end->error == NULL)
    store_sets (experiment, started_at, end, &end->error);
  else if (keeps_pairs)
    {
      g_autoptr (GError) store_error = NULL;

      store_sets (experiment, started_at, end, &store_error);
      end->has_stored_part = store_error == NULL;
      for (int i = 0; i < TARE_N_ARMS; i++)
        g_clear_pointer (&end->sets[i], tare_result_set_unref);
    }
}

static gpointer
carry_out (gpointer data)
{
  TareExperiment *experiment = data;

  measure_and_store (experiment, &experiment->end);
  g_mutex_lock (&experiment->mutex);
  experiment->has_ended = TRUE;
  g_cond_signal (&experiment->ended);
  g_mutex_unlock (&experiment->mutex);
  return NULL;
}

TareExperiment *
tare_experiment_start (const TareWorkspace *workspace, TarePlan *plan, const char *name)
{
  return tare_experiment_start_finding (workspace, plan, name, &(TareFinding){ 0 });
}

TareExperiment *
tare_experiment_start_finding (const TareWorkspace *workspace, TarePlan *plan, const char *name,
                               const TareFinding *finding)
{
  TareExperiment *experiment = g_new0 (TareExperiment, 1);

  experiment->finding = *finding;
  if (finding->policy != NULL)
    tare_policy_ref (finding->policy);
  experiment->workspace = tare_workspace_ref (workspace);
  experiment->plan = plan;
  experiment->name = g_strdup (name);
  experiment->context =
      (TareProtocolContext){ tare_process_new (), g_cancellable_new (), keep_progress, experiment,
                             .profiling_error = &experiment->end.profiling_error };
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

  tare_workspace_unref (experiment->workspace);
  tare_plan_free (experiment->plan);
  g_free (experiment->name);
  tare_process_free (experiment->context.process);
  g_object_unref (experiment->context.cancellable);
  g_mutex_clear (&experiment->mutex);
  g_cond_clear (&experiment->ended);
  if (experiment->finding.policy != NULL)
    tare_policy_unref ((TarePolicy *) experiment->finding.policy);
  g_clear_pointer (&experiment->referee, tare_referee_free);
  g_clear_pointer (&experiment->standing, tare_comparison_unref);
  for (int i = 0; i < TARE_N_ARMS; i++)
    g_clear_pointer (&experiment->earlier[i], tare_result_set_unref);
  for (int i = 0; i < TARE_MAX_ARMS; i++)
    g_clear_pointer (&experiment->end.sets[i], tare_result_set_unref);
  g_clear_error (&experiment->end.error);
  g_clear_error (&experiment->end.profiling_error);
  g_free (experiment->end.last_output);
  g_free (experiment);
}

void
tare_experiment_stop (TareExperiment *experiment)
{
  g_cancellable_cancel (experiment->context.cancellable);
}

void
tare_experiment_cancel (TareExperiment *experiment)
{
  experiment->is_abandoned = TRUE;
  tare_experiment_stop (experiment);
}

TareComparison *
tare_experiment_ref_standing (TareExperiment *experiment)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&experiment->mutex);

  return experiment->standing != NULL ? tare_comparison_ref (experiment->standing) : NULL;
}

const TareExperimentEnd *
tare_experiment_wait (TareExperiment *experiment, GTimeSpan patience, TareProgress *progress)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&experiment->mutex);

  if (!experiment->has_ended && patience > 0)
    g_cond_wait_until (&experiment->ended, &experiment->mutex, g_get_monotonic_time () + patience);
  if (progress != NULL)
    *progress = experiment->progress;
  return experiment->has_ended ? &experiment->end : NULL;
}
