/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "history/trend.h"

#include <math.h>

#include "stats/order.h"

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

static double
find_recorded_median (const TareSeries *series)
{
  g_autofree double *centres = g_new (double, series->runs->len);
  gsize n = 0;

  for (guint i = 0; i < series->runs->len; i++)
    {
      const TareRun *run = tare_series_get_run (series, i);

      if (tare_run_has_values (run))
        centres[n++] = isnan (run->summary->median) ? run->summary->mean : run->summary->median;
    }
  return tare_select_quantile (centres, n, 0.5);
}

void
tare_trend_add (TareTrend *trend, gint64 set_id, const char *label, gint64 date, TareTrendFlags flags,
                const TareSeries *series)
{
  double factor;
  gsize n;

  if (series->failure != NULL || !tare_series_has_values (series)
      || !tare_unit_find_factor (series->unit, trend->unit, &factor))
    return;

  g_autofree double *samples = tare_series_copy_samples (series, &n);
  TareTrendPoint point = {
    .set_id = set_id,
    .label = g_strdup (label != NULL ? label : ""),
    .date = date,
    .flags = flags,
    .median =
        factor * (samples != NULL ? tare_select_quantile (samples, n, 0.5) : find_recorded_median (series)),
    .low = samples != NULL ? factor * tare_select_quantile (samples, n, 0.25) : NAN,
    .high = samples != NULL ? factor * tare_select_quantile (samples, n, 0.75) : NAN,
    .n_runs = series->runs->len,
  };

  g_array_append_val (trend->points, point);
}
