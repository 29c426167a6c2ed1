/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "stats/density.h"

#include <math.h>

#include "stats/moments.h"
#include "stats/order.h"

/* The kernel is cut off this many bandwidths from its centre. */
#define KERNEL_REACH 4

/* The interquartile range of a normal distribution, in deviations. */
#define NORMAL_IQR 1.34

double
tare_density_bandwidth (const double *sorted, gsize n)
{
  if (n < 2)
    return 0;

  double deviation = tare_span_get_moments ((TareSpan){ sorted, n }).deviation;
  double range =
      (tare_sorted_quantile (sorted, n, 0.75) - tare_sorted_quantile (sorted, n, 0.25)) / NORMAL_IQR;

  return 0.9 * (range > 0 ? MIN (deviation, range) : deviation) * pow ((double) n, -0.2);
}

/* Gathers the samples into cells a fraction of a bandwidth wide, and adds one kernel for each cell. */
void
tare_density_estimate (const double *sorted, gsize n, double bandwidth, double low, double high,
                       double *heights, gsize n_points)
{
  double step = n_points > 1 ? (high - low) / (double) (n_points - 1) : 0;

  for (gsize i = 0; i < n_points; i++)
    heights[i] = 0;
  if (!(step > 0))
    return;

  bandwidth = MAX (bandwidth, step);

  double reach = KERNEL_REACH * bandwidth;
  gsize start = tare_sorted_count_below (sorted, n, low - reach);
  gsize end = tare_sorted_count_up_to (sorted, n, high + reach);

  while (start < end)
    {
      gsize count = tare_sorted_count_up_to (sorted + start, end - start, sorted[start] + bandwidth / 4);
      double center = tare_sorted_quantile (sorted + start, count, 0.5);
      double weight = (double) count / ((double) n * bandwidth * sqrt (2 * G_PI));
      double first = ceil ((center - reach - low) / step), last = floor ((center + reach - low) / step);

      for (gssize i = (gssize) MAX (first, 0); i <= (gssize) MIN (last, (double) n_points - 1); i++)
        {
          double distance = (low + (double) i * step - center) / bandwidth;

          heights[i] += weight * exp (-distance * distance / 2);
        }
      start += count;
    }
}
