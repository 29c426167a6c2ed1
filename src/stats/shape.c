/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "stats/shape.h"

#include <math.h>

#include "stats/order.h"

#define LEAST_MODE_SHARE 0.15
#define MAX_SPLIT_POINTS 100
#define MAX_TREND_POINTS 30

static double
get_quantile (TareSpan sorted, double p)
{
  return tare_sorted_quantile (sorted.values, sorted.n, p);
}

/* Otsu's method on evenly spaced quantiles. The outer 10% are pulled in, so that spikes cannot place the
 * split. */
static gboolean
find_boundary (TareSpan sorted, double *boundary)
{
  double points[MAX_SPLIT_POINTS];
  gsize n = MIN (sorted.n, MAX_SPLIT_POINTS);
  double floor = get_quantile (sorted, 0.1), ceiling = get_quantile (sorted, 0.9);
  double total = 0, lower_sum = 0, best = 0;

  for (gsize i = 0; i < n; i++)
    {
      double value =
          sorted.values[n == sorted.n ? i : (2 * i + 1) * sorted.n / (2 * (gsize) MAX_SPLIT_POINTS)];

      points[i] = CLAMP (value, floor, ceiling);
      total += points[i];
    }

  for (gsize i = 1; i < n; i++)
    {
      double n_lower = (double) i, n_upper = (double) (n - i);

      lower_sum += points[i - 1];

      double distance = (total - lower_sum) / n_upper - lower_sum / n_lower;
      double score = distance * sqrt (n_lower * n_upper);

      if (score > best && points[i] > points[i - 1])
        {
          best = score;
          *boundary = (points[i - 1] + points[i]) / 2;
        }
    }
  return best > 0;
}

gboolean
tare_find_modes (TareSpan sorted, TareModes *modes)
{
  if (!find_boundary (sorted, &modes->boundary))
    return FALSE;

  TareSpan lower = { sorted.values, tare_sorted_count_below (sorted.values, sorted.n, modes->boundary) };
  TareSpan upper = { sorted.values + lower.n, sorted.n - lower.n };

  modes->smaller_share = (double) MIN (lower.n, upper.n) / (double) sorted.n;
  if (modes->smaller_share < LEAST_MODE_SHARE)
    return FALSE;

  double gap = get_quantile (upper, 0.1) - get_quantile (lower, 0.9);
  double widths = get_quantile (upper, 0.9) - get_quantile (lower, 0.1) - gap;

  modes->lower = get_quantile (lower, 0.5);
  modes->upper = get_quantile (upper, 0.5);
  modes->separation = widths > 0 ? 2 * gap / widths : INFINITY;
  return TRUE;
}

gboolean
tare_find_drift (const double *values, gsize n, double least_z, TareDrift *drift)
{
  double early[MAX_TREND_POINTS], late[MAX_TREND_POINTS];
  gsize third = n / 3, count = MIN (third, MAX_TREND_POINTS);
  double size = (double) count;
  int balance = 0;

  for (gsize i = 0; i < count; i++)
    {
      gsize offset = count == third ? i : i * third / MAX_TREND_POINTS;

      early[i] = values[offset];
      late[i] = values[n - 1 - offset];
    }
  for (gsize i = 0; i < count; i++)
    for (gsize j = 0; j < count; j++)
      balance += (late[j] > early[i]) - (late[j] < early[i]);
  if (!(fabs (balance / (size * sqrt ((2 * size + 1) / 3))) >= least_z))
    return FALSE;

  *drift = (TareDrift){ tare_select_quantile (early, count, 0.5), tare_select_quantile (late, count, 0.5) };
  return TRUE;
}
