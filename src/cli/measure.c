/* SPDX-License-Identifier: GPL-3.0-or-later */

#include <glib/gi18n.h>

#include "cli/commands.h"
#include "cli/console.h"
#include "cli/line.h"
#include "cli/measure-options.h"
#include "cli/measure-watch.h"
#include "cli/rerun.h"
#include "cli/watch.h"
#include "store/history.h"

/* “git bisect run” would take any other status of a failed build for a bad commit. */
#define GIT_UNTESTABLE 125

static int
report_failure (const GError *error, const TareExperimentEnd *end)
{
  int status = tare_console_fail (error);

  tare_watch_tell_output (end->last_output);
  if (end->has_stored_part)
    tare_console_tell ("%s",
                       _ ("The pairs before that are stored. Run this with --continue to go on from them."));
  return status;
}

static void
tell_storing (TareStore *store, const TareExperimentEnd *end, char **words)
{
  g_autoptr (TareEntry) first = tare_store_get_entry (store, end->ids[TARE_ARM_BASELINE], NULL);
  g_autoptr (TareEntry) second = tare_store_get_entry (store, end->ids[TARE_ARM_CANDIDATE], NULL);

  if (first == NULL || second == NULL)
    return;

  g_autofree char *command = tare_rerun_suggest_reopening ((const char *const *) words, first, second);

  tare_console_tell (_ ("Both sides are stored. To reopen them: %s"), command);
}

static int
report_verdicts (const TareInvocation *invocation, const TareMeasureRequest *request,
                 const TareExperimentEnd *end)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (TarePolicy) policy = tare_policy_copy (invocation->config->policy);

  /* Here --max-pairs counted only the new ones. */
  if (request->continued_id != 0)
    tare_policy_override (policy, "max-pairs",
                          tare_environment_get (end->sets[TARE_ARM_CANDIDATE]->environment, TARE_FACT_PAIRS),
                          NULL);

  g_autoptr (TareComparison) comparison =
      tare_comparison_new (end->sets[TARE_ARM_BASELINE], end->sets[TARE_ARM_CANDIDATE], policy, NULL, &error);

  if (comparison == NULL)
    return tare_console_fail (error);

  int status = tare_output_emit (invocation->output, comparison);

  for (guint i = 0; i < comparison->n_rows && status == TARE_EXIT_DONE; i++)
    if (comparison->rows[i].verdict == TARE_VERDICT_INCONCLUSIVE && !comparison->rows[i].is_extra)
      status = (int) request->unsettled_status;
  return status;
}

static int
report_ranking (const TareInvocation *invocation, const TareExperimentEnd *end, char **words)
{
  g_autoptr (GPtrArray) sets = tare_result_set_array_new ();
  g_autoptr (GString) references = g_string_new (NULL);
  g_autofree char *options = tare_rerun_format_judging_options ((const char *const *) words);
  g_autoptr (GError) error = NULL;

  for (guint i = 0; i < TARE_MAX_ARMS && end->sets[i] != NULL; i++)
    {
      g_autoptr (TareEntry) entry =
          end->error == NULL ? tare_store_get_entry (invocation->workspace->store, end->ids[i], NULL) : NULL;

      g_ptr_array_add (sets, tare_result_set_ref (end->sets[i]));
      if (entry != NULL)
        tare_line_append_reference (references, entry);
    }
  if (references->len > 0)
    tare_console_tell (_ ("All are stored. To reopen them: tare rank%s%s"), references->str, options);

  g_autoptr (TareRanking) ranking =
      tare_ranking_new (sets, (TareRankKeys){ TARE_KEY_SOURCE }, invocation->config->policy, NULL, &error);

  return ranking != NULL ? tare_output_emit_ranking (invocation->output, ranking) : tare_console_fail (error);
}

int
tare_command_measure (char **argv)
{
  g_autoptr (TarePlan) plan = NULL;
  TareMeasureRequest request = { 0 };
  int status;
  g_autoptr (TareInvocation) invocation = tare_measure_options_parse (argv, &plan, &request, &status);
  g_autofree char *name = request.name;

  if (invocation == NULL)
    return status;

  gboolean is_ranking = plan->is_ranking;
  const TareFinding finding = { request.is_finding ? invocation->config->policy : NULL, request.continued_id,
                                .outlives_failure = TRUE, .fails_fast = request.fails_fast };
  g_autoptr (TareExperiment) experiment =
      tare_measure_watch (invocation->workspace, g_steal_pointer (&plan), name, &finding);
  const TareExperimentEnd *end = tare_experiment_wait (experiment, 0, NULL);

  /* If only storing failed the report is still written, so that the measurement is not lost. */
  status = end->error != NULL ? report_failure (end->error, end) : TARE_EXIT_DONE;
  if (end->sets[TARE_ARM_BASELINE] == NULL)
    return request.unsettled_status == GIT_UNTESTABLE ? GIT_UNTESTABLE : status;
  if (end->error == NULL && !is_ranking)
    tell_storing (invocation->workspace->store, end, argv);

  int report_status =
      is_ranking ? report_ranking (invocation, end, argv) : report_verdicts (invocation, &request, end);

  if (end->profiling_error != NULL)
    status = report_failure (end->profiling_error, end);

  if (tare_watch_is_interrupted ())
    tare_watch_obey_signal ();
  return status != TARE_EXIT_DONE ? status : report_status;
}
