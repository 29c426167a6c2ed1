/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "stats/moments.h"

#include <math.h>

TareSpan
tare_span_trim (TareSpan span, double share, gboolean high_end)
{
  /* The product can land a hair below a whole number. */
  gsize n_dropped = (gsize) (share * (double) span.n * (1 + 1e-12));

  return (TareSpan){ high_end ? span.values : span.values + n_dropped, span.n - n_dropped };
}

/* By hand because gsl_stats_variance() divides in long double at every step, and takes several times as long.
 */
TareMoments
tare_span_get_moments (TareSpan span)
{
  TareMoments moments = { .n = span.n, .origin = span.values[span.n / 2], .deviation = NAN };
  /* The squares of tiny differences would underflow to zero. */
  double scale = span.values[span.n - 1] - span.values[0] < 1e-100 ? 0x1p600 : 1;
  double sum = 0, squares = 0;

  for (gsize i = 0; i < span.n; i++)
    {
      double distance = (span.values[i] - moments.origin) * scale;

      sum += distance;
      squares += distance * distance;
    }

  /* A median is never more than one deviation from the mean, so this subtraction loses at most one bit. */
  squares -= sum * sum / (double) span.n;
  moments.offset = sum / (double) span.n / scale;
  if (span.n > 1)
    moments.deviation = sqrt (MAX (squares, 0) / (double) (span.n - 1)) / scale;
  return moments;
}

static double
sum_squares (TareMoments moments)
{
  return moments.n > 1 ? moments.deviation * moments.deviation * (double) (moments.n - 1) : 0;
}

TareMoments
tare_moments_pool (TareMoments first, TareMoments second)
{
  if (first.n == 0)
    return second;

  double n = (double) first.n + (double) second.n;
  double shift = tare_moments_get_difference (first, second);
  double between = shift * shift * (double) first.n * (double) second.n / n;

  return (TareMoments){
    .n = first.n + second.n,
    .origin = first.origin,
    .offset = first.offset + shift * (double) second.n / n,
    .deviation = sqrt ((sum_squares (first) + sum_squares (second) + between) / (n - 1)),
  };
}
