/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "store/point.h"

#include <math.h>

#include "stats/order.h"

/* With fewer, the ranks of two quantiles can meet. */
#define LEAST_VALUES_TO_SPLIT 16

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

/* The quantile at @p of @n values, whose ranks lie from @start to before @end. Nothing outside that stretch
 * belongs in it. */
static double
select_within (double *values, gsize n, double p, gsize start, gsize end)
{
  double position = p * (double) (n - 1);
  gsize rank = (gsize) ceil (position);
  double above = tare_select (values + start, end - start, rank - start), below = values[start];

  if ((double) rank == position)
    return above;
  for (gsize i = start + 1; i < rank; i++)
    below = MAX (below, values[i]);
  return below + (position - floor (position)) * (above - below);
}

/* Each selection leaves less for the next to search. */
static void
find_quantiles (double *values, gsize n, TareSeriesPoint *point)
{
  gboolean splits = n >= LEAST_VALUES_TO_SPLIT;

  point->median = select_within (values, n, 0.5, 0, n);
  point->p75 = select_within (values, n, 0.75, splits ? n / 2 : 0, n);
  point->p25 = select_within (values, n, 0.25, 0, splits ? n / 2 : n);
  point->p10 = select_within (values, n, 0.1, 0, splits ? (n + 2) / 4 : n);
}

TareSeriesPoint
tare_series_summarize (const TareSeries *series)
{
  gsize n;
  g_autofree double *samples = tare_series_copy_samples (series, &n);
  TareSeriesPoint point = { series->failure != NULL, series->runs->len, n, NAN, NAN, NAN, NAN };

  if (n > 0)
    find_quantiles (samples, n, &point);
  else
    point.median = find_recorded_median (series);
  return point;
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
