/* SPDX-License-Identifier: GPL-3.0-or-later */

#include <glib/gi18n.h>

#include "base/error.h"
#include "cli/commands.h"
#include "cli/console.h"
#include "cli/measure-options.h"
#include "cli/measure-watch.h"
#include "store/history.h"

/* Finds out now what would otherwise keep a long measurement from being stored. */
static gboolean
check_store (TareStore *store, const char *name, GError **error)
{
  static const char *const suffixes[] = { "-baseline", "-candidate" };
  g_autoptr (GPtrArray) entries = tare_store_list (store, error);

  for (gsize i = 0; entries != NULL && name != NULL && i < G_N_ELEMENTS (suffixes); i++)
    {
      g_autofree char *full_name = g_strconcat (name, suffixes[i], NULL);
      g_autoptr (TareEntry) namesake = tare_store_find (store, full_name, NULL);

      if (!tare_store_check_name (full_name, error))
        return FALSE;
      if (namesake != NULL)
        {
          g_set_error (error, TARE_ERROR, TARE_ERROR_CONFLICT,
                       _ ("A set named “%s” is stored already. Remove it, or choose another --name."),
                       full_name);
          return FALSE;
        }
    }
  return entries != NULL;
}

static int
report_failure (TareExperiment *experiment, const GError *error)
{
  g_autofree char *output = tare_experiment_copy_last_output (experiment);
  int status = tare_console_fail (error);

  if (output != NULL)
    {
      g_auto (GStrv) lines = g_strsplit (g_strdelimit (output, "\t", ' '), "\n", -1);

      tare_console_tell ("%s", _ ("The end of its output:"));
      for (GStrv line = lines; *line != NULL; line++)
        tare_console_tell ("  %s", *line);
    }
  return status;
}

static gboolean
store_sets (TareStore *store, const TareResultSet *baseline, const TareResultSet *candidate, const char *name,
            GError **error)
{
  gint64 baseline_id, candidate_id;

  if (!tare_store_add_experiment (store, baseline, candidate, name, &baseline_id, &candidate_id, error))
    return FALSE;

  g_autoptr (TareEntry) first = tare_store_get_entry (store, baseline_id, NULL);
  g_autoptr (TareEntry) second = tare_store_get_entry (store, candidate_id, NULL);

  if (first != NULL && second != NULL)
    tare_console_tell (_ ("Both sides are stored. To reopen them: tare compare %s %s"), first->reference,
                       second->reference);
  return TRUE;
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
  if (!check_store (invocation->workspace->store, name, &error))
    return tare_console_fail (error);

  g_autoptr (TareExperiment) experiment = tare_measure_watch (g_steal_pointer (&plan));
  g_autoptr (TareResultSet) baseline = NULL;
  g_autoptr (TareResultSet) candidate = NULL;

  if (!tare_experiment_get_sets (experiment, &baseline, &candidate, &error))
    return report_failure (experiment, error);

  /* If storing fails the report is still written, so that the measurement is not lost. */
  status = TARE_EXIT_DONE;
  if (!store_sets (invocation->workspace->store, baseline, candidate, name, &error))
    status = tare_console_fail (error);
  g_clear_error (&error);

  g_autoptr (TareComparison) comparison =
      tare_comparison_new (baseline, candidate, invocation->config->policy, NULL, &error);
  int report_status =
      comparison != NULL ? tare_output_emit (invocation->output, comparison) : tare_console_fail (error);

  return MAX (status, report_status);
}
