/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "store/point.h"

#include <math.h>

#include "base/hash.h"
#include "stats/order.h"
#include "stats/quantiles.h"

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
  return n > 0 ? tare_select_quantile (centres, n, 0.5) : NAN;
}

guint64
tare_series_digest_workload (const TareSeries *series)
{
  guint64 digest = series->version != NULL ? tare_hash_text (1, series->version) : 0;

  if (isnan (series->work))
    return digest;
  return tare_hash_bytes (tare_hash_text (digest + 1, series->work_unit), &series->work, sizeof series->work);
}

TareSeriesPoint
tare_series_summarize (const TareSeries *series)
{
  static const double ps[] = { 0.5, 0.1, 0.25, 0.75 };
  double found[G_N_ELEMENTS (ps)] = { NAN, NAN, NAN, NAN };
  const TareRun *only_run = series->runs->len == 1 ? tare_series_get_run (series, 0) : NULL;
  gsize n = only_run != NULL ? only_run->n_samples : 0;
  g_autofree double *pooled = only_run == NULL ? tare_series_copy_samples (series, &n) : NULL;

  if (n > 0)
    tare_find_quantiles (only_run != NULL ? only_run->samples : pooled, n, ps, found, G_N_ELEMENTS (ps));
  else
    found[0] = find_recorded_median (series);
  return (TareSeriesPoint){ series->failure != NULL,
                            series->runs->len,
                            n,
                            found[0],
                            found[1],
                            found[2],
                            found[3],
                            tare_series_digest_workload (series) };
}

/* The quantile at @p of one figure of the points, among those that have it. */
static double
pool_figure (const TareSeriesPoint *points, guint n_points, gsize offset, double p)
{
  g_autofree double *figures = g_new (double, n_points);
  gsize n = 0;

  for (guint i = 0; i < n_points; i++)
    if (isfinite (G_STRUCT_MEMBER (double, &points[i], offset)))
      figures[n++] = G_STRUCT_MEMBER (double, &points[i], offset);
  return n > 0 ? tare_select_quantile (figures, n, p) : NAN;
}

TareSeriesPoint
tare_points_pool (const TareSeriesPoint *points, guint n_points)
{
#define POOL(figure, p) pool_figure (points, n_points, offsetof (TareSeriesPoint, figure), p)
  TareSeriesPoint pooled = { .median = POOL (median, 0.5), .p10 = NAN, .p25 = NAN, .p75 = NAN };

  for (guint i = 0; i < n_points; i++)
    {
      pooled.is_failed |= points[i].is_failed;
      pooled.n_runs += points[i].n_runs;
      pooled.n_samples += points[i].n_samples;
    }
  if (pooled.n_samples > 0)
    {
      pooled.p10 = fmin (POOL (p10, 0.5), POOL (median, 0.1));
      pooled.p25 = fmin (POOL (p25, 0.5), POOL (median, 0.25));
      pooled.p75 = fmax (POOL (p75, 0.5), POOL (median, 0.75));
    }
  return pooled;
#undef POOL
}

void
tare_point_scale (TareSeriesPoint *point, double factor)
{
  point->median *= factor;
  point->p10 *= factor;
  point->p25 *= factor;
  point->p75 *= factor;
}
