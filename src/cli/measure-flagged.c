/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "cli/measure-flagged.h"

#include <glib/gi18n.h>

#include "base/error.h"
#include "cli/console.h"
#include "workspace/confirmation.h"
#include "workspace/sides.h"

static TareComparison *
compare_with_baseline (const TareInvocation *invocation, const char *text, GError **error)
{
  const TareReadContext context = { .options = invocation->config->read_options, .records = TRUE };
  g_autoptr (TareSource) source = tare_source_load (invocation->workspace, text, &context, error);
  g_autoptr (TareSides) sides =
      source != NULL ? tare_sides_choose (invocation->workspace, NULL, source, NULL, TARE_SIDES_STRICT, error)
                     : NULL;
  g_autoptr (TarePolicy) policy = tare_policy_copy (invocation->config->policy);

  if (sides == NULL)
    return NULL;

  /* The method that was asked for is meant for the pairs to come. */
  tare_policy_override (policy, "method", "auto", NULL);
  return tare_comparison_new_in_context (
      sides->sets[TARE_SIDE_BASELINE], sides->sets[TARE_SIDE_CANDIDATE], policy,
      &(TareComparisonContext){ .earlier_runs = sides->earlier_runs }, NULL, error);
}

static gboolean
choose_revision (TarePlan *plan, const TareComparison *comparison, const GPtrArray *rows, GError **error)
{
  const TareRow *first = g_ptr_array_index (rows, 0);
  const char *commit = tare_confirmation_get_commit (comparison, first);
  g_autofree char *caveat = tare_confirmation_describe_caveat (comparison, rows);

  if (commit == NULL)
    {
      g_set_error (error, TARE_ERROR, TARE_ERROR_USAGE,
                   _ ("The baseline of “%s” names no commit. Say what to measure against with --against."),
                   first->name);
      return FALSE;
    }
  if (caveat != NULL)
    tare_console_tell ("%s", caveat);
  plan->arms[TARE_ARM_BASELINE].revision = g_strdup (commit);
  return TRUE;
}

gboolean
tare_measure_flagged_apply (const TareInvocation *invocation, const char *source, TarePlan *plan,
                            gboolean needs_revision, GError **error)
{
  g_autoptr (TareComparison) comparison = compare_with_baseline (invocation, source, error);

  if (comparison == NULL)
    return FALSE;

  g_autoptr (GPtrArray) rows = tare_confirmation_list_rows (comparison);
  guint n = tare_rows_count_benchmarks (rows);

  if (n == 0)
    {
      tare_console_tell (_ ("Nothing in “%s” is in doubt, so nothing was measured."), source);
      return TRUE;
    }
  if (needs_revision && !choose_revision (plan, comparison, rows, error))
    return FALSE;
  tare_confirmation_choose_rows (plan, comparison, rows);
  tare_console_tell (ngettext ("%'u benchmark is in doubt.", "%'u benchmarks are in doubt.", n), n);
  return TRUE;
}
