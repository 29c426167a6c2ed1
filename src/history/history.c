/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "history/history.h"

#include "base/natural-order.h"

TareHistory *
tare_history_new (void)
{
  TareHistory *history = g_new0 (TareHistory, 1);

  history->timeline = tare_timeline_new ();
  history->trends = g_ptr_array_new_with_free_func ((GDestroyNotify) tare_trend_free);
  history->paths = g_ptr_array_new_with_free_func (g_free);
  history->skipped = g_ptr_array_new_with_free_func (g_free);
  return history;
}

void
tare_history_free (TareHistory *history)
{
  tare_timeline_unref (history->timeline);
  g_ptr_array_unref (history->trends);
  g_ptr_array_unref (history->paths);
  g_ptr_array_unref (history->skipped);
  g_free (history->branch);
  g_strfreev (history->branches);
  g_free (history);
}

static int
compare_trends (gconstpointer first, gconstpointer second)
{
  const TareTrend *a = *(TareTrend *const *) first, *b = *(TareTrend *const *) second;
  int order = tare_trend_findings_compare (tare_trend_get_main_finding (a), tare_trend_get_main_finding (b));

  if (order == 0 && a->findings->len == 0)
    order = tare_trend_is_short (a) - tare_trend_is_short (b);
  if (order == 0)
    order = tare_compare_naturally (a->name, b->name);
  return order != 0 ? order : tare_compare_naturally (a->metric, b->metric);
}

void
tare_history_sort (TareHistory *history)
{
  g_ptr_array_sort (history->trends, compare_trends);
}

static void
count_findings (const TareTrend *trend, TareHistoryCounts *counts)
{
  guint n_regressions = counts->n_steps + counts->n_creeps;

  for (guint i = 0; i < trend->findings->len; i++)
    {
      const TareTrendFinding *finding = tare_trend_get_finding (trend, i);

      if (!finding->is_regression)
        counts->n_improvements++;
      else if (finding->is_accepted)
        counts->n_accepted++;
      else if (finding->is_gradual)
        counts->n_creeps++;
      else
        counts->n_steps++;
    }
  counts->n_regressed += counts->n_steps + counts->n_creeps > n_regressions;
  if (trend->findings->len > 0)
    counts->n_changed++;
  else if (tare_trend_is_short (trend))
    counts->n_short++;
  else
    counts->n_steady++;
}

TareHistoryCounts
tare_history_count (const TareHistory *history)
{
  const TareTimeline *timeline = history->timeline;
  g_autofree guint8 *has_moment = g_new0 (guint8, timeline->moments->len);
  g_autofree guint8 *has_machine = g_new0 (guint8, timeline->machines->len);
  TareHistoryCounts counts = { 0 };

  for (guint i = 0; i < history->trends->len; i++)
    {
      const TareTrend *trend = tare_history_get_trend (history, i);

      count_findings (trend, &counts);
      for (guint p = 0; p < trend->points->len; p++)
        has_moment[tare_trend_get_point (trend, p)->moment] = TRUE;
    }
  for (guint i = 0; i < timeline->moments->len; i++)
    if (has_moment[i])
      {
        counts.machine = tare_timeline_get_moment (timeline, i)->machine;
        counts.n_moments++;
        counts.n_machines += !has_machine[counts.machine];
        has_machine[counts.machine] = TRUE;
      }
  return counts;
}
