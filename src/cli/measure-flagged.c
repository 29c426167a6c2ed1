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
  const TareBaselineOrigin *origin = first->series[TARE_SIDE_BASELINE]->baseline_origin;
  gboolean has_others = FALSE;

  if (commit == NULL)
    {
      g_set_error (error, TARE_ERROR, TARE_ERROR_USAGE,
                   _ ("The baseline of “%s” names no commit. Say what to measure against with --against."),
                   first->name);
      return FALSE;
    }
  for (guint i = 1; i < rows->len; i++)
    has_others |=
        g_strcmp0 (commit, tare_confirmation_get_commit (comparison, g_ptr_array_index (rows, i))) != 0;
  if (has_others)
    tare_console_tell (
        _ ("The baselines come from several commits. All are measured against %.10s, that of “%s”."), commit,
        first->name);
  if (origin != NULL && origin->has_edits)
    tare_console_tell (
        _ ("The baseline had uncommitted changes. Its commit, %.10s, is measured without them."), commit);
  plan->arms[TARE_ARM_BASELINE].revision = g_strdup (commit);
  return TRUE;
}

static guint
count_benchmarks (const GPtrArray *rows)
{
  g_autoptr (GHashTable) names = g_hash_table_new (g_str_hash, g_str_equal);

  for (guint i = 0; i < rows->len; i++)
    g_hash_table_add (names, (gpointer) ((const TareRow *) g_ptr_array_index (rows, i))->name);
  return g_hash_table_size (names);
}

gboolean
tare_measure_flagged_apply (const TareInvocation *invocation, const char *source, TarePlan *plan,
                            gboolean needs_revision, GError **error)
{
  g_autoptr (TareComparison) comparison = compare_with_baseline (invocation, source, error);

  if (comparison == NULL)
    return FALSE;

  g_autoptr (GPtrArray) rows = tare_confirmation_list_rows (comparison);
  guint n = count_benchmarks (rows);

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
