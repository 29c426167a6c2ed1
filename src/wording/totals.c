/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "wording/totals.h"

#include <glib/gi18n.h>
#include <math.h>

#include "base/join.h"
#include "base/terminal.h"
#include "wording/certainty.h"
#include "wording/numbers.h"
#include "wording/reason.h"
#include "wording/set.h"

/* Tare cannot tell a benchmark that was removed from one that did not run. */
static char *
describe_missing (guint count)
{
  return g_strdup_printf (ngettext ("%'u removed or missing", "%'u removed or missing", count), count);
}

static char *
describe_budgets (const TareComparison *comparison)
{
  guint n = comparison->n_budgets;

  if (comparison->n_budgets_failed > 0)
    return g_strdup_printf (ngettext ("%'u of %'u budget exceeded", "%'u of %'u budgets exceeded", n),
                            comparison->n_budgets_failed, n);
  return g_strdup_printf (ngettext ("%'u of %'u budget met", "%'u of %'u budgets met", n), n, n);
}

static void
count_changes (GPtrArray *parts, const TareComparison *comparison, TareVerdict verdict)
{
  guint n_accepted = verdict == TARE_VERDICT_REGRESSION ? tare_comparison_count_accepted (comparison) : 0;

  for (TareCertainty certainty = TARE_CERTAINTY_CONFIRMED; certainty < TARE_N_CERTAINTIES; certainty++)
    {
      guint count = tare_comparison_count_changes (comparison, verdict, certainty);

      if (count > 0)
        g_ptr_array_add (parts, tare_change_describe_count (verdict, certainty, count));
    }
  if (n_accepted > 0)
    g_ptr_array_add (parts,
                     g_strdup_printf (ngettext ("%'u accepted", "%'u accepted", n_accepted), n_accepted));
}

static void
count_verdict (GPtrArray *parts, const TareComparison *comparison, TareVerdict verdict)
{
  guint count = verdict == TARE_VERDICT_REMOVED ? tare_comparison_count_missing (comparison)
                                                : comparison->counts[verdict];

  if (verdict == TARE_VERDICT_REGRESSION || verdict == TARE_VERDICT_IMPROVEMENT)
    count_changes (parts, comparison, verdict);
  else if (count > 0)
    g_ptr_array_add (parts, verdict == TARE_VERDICT_REMOVED ? describe_missing (count)
                                                            : tare_verdict_describe_count (verdict, count));
}

char *
tare_comparison_describe_counts (const TareComparison *comparison)
{
  g_autoptr (GPtrArray) parts = g_ptr_array_new_with_free_func (g_free);

  if (comparison->sets[TARE_SIDE_BASELINE] == NULL)
    return NULL;
  for (TareVerdict verdict = 0; verdict < TARE_VERDICT_NONE; verdict++)
    count_verdict (parts, comparison, verdict);
  if (comparison->n_skipped > 0)
    g_ptr_array_add (parts, tare_describe_skipped_count (comparison->n_skipped));
  if (comparison->n_worse_tails > 0)
    g_ptr_array_add (parts, tare_describe_worse_tail_count (comparison->n_worse_tails));
  if (comparison->n_budgets > 0)
    g_ptr_array_add (parts, describe_budgets (comparison));
  return tare_join_array (TARE_PART_SEPARATOR, (const char **) parts->pdata, parts->len);
}

char *
tare_comparison_describe_overall (const TareComparison *comparison)
{
  guint n = comparison->n_overall_rows;

  if (n < 2 || !isfinite (comparison->overall_change))
    return NULL;

  g_autofree char *share = tare_format_share (fabs (comparison->overall_change));

  if (comparison->overall_change > 0)
    return g_strdup_printf (ngettext ("Overall %s worse (geometric mean of %'u result).",
                                      "Overall %s worse (geometric mean of %'u results).", n),
                            share, n);
  if (comparison->overall_change < 0)
    return g_strdup_printf (ngettext ("Overall %s better (geometric mean of %'u result).",
                                      "Overall %s better (geometric mean of %'u results).", n),
                            share, n);
  return g_strdup_printf (ngettext ("Overall the same (geometric mean of %'u result).",
                                    "Overall the same (geometric mean of %'u results).", n),
                          n);
}

const char *
tare_comparison_get_side_title (const TareComparison *comparison, TareSide side)
{
  return comparison->sets[TARE_SIDE_BASELINE] != NULL ? tare_side_get_title (side) : _ ("Source");
}
