/* SPDX-License-Identifier: GPL-3.0-or-later */

#include <glib/gi18n.h>

#include "cli/commands.h"
#include "cli/console.h"
#include "cli/measure-options.h"
#include "cli/measure-watch.h"
#include "cli/rerun.h"
#include "cli/watch.h"
#include "store/history.h"

static int
report_failure (const TareExperimentEnd *end)
{
  int status = tare_console_fail (end->error);

  tare_watch_tell_output (end->last_output);
  return status;
}

static int
report_storing (TareStore *store, const TareExperimentEnd *end, char **words)
{
  g_autofree char *options = tare_rerun_format_judging_options ((const char *const *) words);
  g_autoptr (TareEntry) first = tare_store_get_entry (store, end->ids[TARE_ARM_BASELINE], NULL);
  g_autoptr (TareEntry) second = tare_store_get_entry (store, end->ids[TARE_ARM_CANDIDATE], NULL);

  if (first != NULL && second != NULL)
    tare_console_tell (_ ("Both sides are stored. To reopen them: tare compare %s %s%s"), first->reference,
                       second->reference, options);
  return TARE_EXIT_DONE;
}

int
tare_command_measure (int argc, char **argv)
{
  g_autoptr (TarePlan) plan = NULL;
  g_autofree char *name = NULL;
  int status;
  g_autoptr (TareInvocation) invocation = tare_measure_options_parse (argc, argv, &plan, &name, &status);
  g_autoptr (GError) error = NULL;

  if (invocation == NULL)
    return status;

  g_autoptr (TareExperiment) experiment =
      tare_measure_watch (invocation->workspace, g_steal_pointer (&plan), name);
  const TareExperimentEnd *end = tare_experiment_wait (experiment, 0, NULL);

  /* If only storing failed the report is still written, so that the measurement is not lost. */
  status =
      end->error != NULL ? report_failure (end) : report_storing (invocation->workspace->store, end, argv);
  if (end->sets[TARE_ARM_BASELINE] == NULL)
    return status;

  g_autoptr (TareComparison) comparison = tare_comparison_new (
      end->sets[TARE_ARM_BASELINE], end->sets[TARE_ARM_CANDIDATE], invocation->config->policy, NULL, &error);
  int report_status =
      comparison != NULL ? tare_output_emit (invocation->output, comparison) : tare_console_fail (error);

  return MAX (status, report_status);
}
