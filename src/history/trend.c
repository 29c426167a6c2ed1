/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "history/trend.h"

static void
clear_point (gpointer data)
{
  g_free (((TareTrendPoint *) data)->label);
}

TareTrend *
tare_trend_new (const char *unit)
{
  TareTrend *trend = g_new (TareTrend, 1);

  trend->unit = g_strdup (unit);
  trend->points = g_array_new (FALSE, FALSE, sizeof (TareTrendPoint));
  g_array_set_clear_func (trend->points, clear_point);
  return trend;
}

void
tare_trend_free (TareTrend *trend)
{
  g_free (trend->unit);
  g_array_unref (trend->points);
  g_free (trend);
}

void
tare_trend_add (TareTrend *trend, TareTrendPoint point, const char *label)
{
  point.label = g_strdup (label != NULL ? label : "");
  g_array_append_val (trend->points, point);
}
