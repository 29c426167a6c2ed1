/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "history/trend.h"

TareTrend *
tare_trend_new (const TareTimeline *timeline, const char *unit)
{
  TareTrend *trend = g_new0 (TareTrend, 1);

  trend->unit = g_strdup (unit);
  trend->timeline = tare_timeline_ref (timeline);
  trend->points = g_array_new (FALSE, FALSE, sizeof (TareTrendPoint));
  trend->lines = g_array_new (FALSE, FALSE, sizeof (TareTrendLine));
  trend->findings = g_array_new (FALSE, FALSE, sizeof (TareTrendFinding));
  trend->levels = g_array_new (FALSE, FALSE, sizeof (TareTrendLevel));
  return trend;
}

void
tare_trend_free (TareTrend *trend)
{
  g_free (trend->name);
  g_free (trend->metric);
  g_free (trend->unit);
  g_free (trend->accept_reason);
  tare_timeline_unref (trend->timeline);
  g_array_unref (trend->points);
  g_array_unref (trend->lines);
  g_array_unref (trend->findings);
  g_array_unref (trend->levels);
  g_free (trend);
}

static guint
ensure_line (TareTrend *trend, guint machine, guint64 workload)
{
  TareTrendLine line = { machine, workload, .first = trend->points->len };

  for (guint i = trend->lines->len; i-- > 0;)
    if (tare_trend_get_line (trend, i)->machine == machine
        && tare_trend_get_line (trend, i)->workload == workload)
      return i;
  return g_array_append_val (trend->lines, line)->len - 1;
}

void
tare_trend_add (TareTrend *trend, TareTrendPoint point, guint64 workload)
{
  point.line =
      ensure_line (trend, tare_timeline_get_moment (trend->timeline, point.moment)->machine, workload);

  TareTrendLine *line = &g_array_index (trend->lines, TareTrendLine, point.line);

  line->n_points++;
  line->last = trend->points->len;
  g_array_append_val (trend->points, point);
}

gboolean
tare_trend_is_of_same_benchmark (const TareTrend *trend, const TareTrend *other)
{
  return g_str_equal (trend->name, other->name) && g_str_equal (trend->metric, other->metric);
}

gboolean
tare_trend_suits_dates (const TareTrend *trend)
{
  const gint64 leeway = 2 * G_TIME_SPAN_DAY / G_TIME_SPAN_SECOND;
  gint64 first = tare_trend_get_moment (trend, 0)->date, last = first;

  for (guint i = 1; i < trend->points->len; i++)
    {
      if (tare_trend_get_moment (trend, i)->date < last - leeway)
        return FALSE;
      last = tare_trend_get_moment (trend, i)->date;
    }
  return first != 0 && last - first > leeway;
}
