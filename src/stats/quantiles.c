/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "stats/quantiles.h"

#include <math.h>

#include "stats/order.h"

/* The values are counted into buckets, and only those of the buckets that hold a wanted rank are sorted. */
#define N_BUCKETS 256
#define N_PROBES 15
#define LEAST_VALUES_TO_COUNT 64

typedef struct
{
  gsize below[N_BUCKETS + 1]; /* how many values the earlier buckets hold */
  guint8 is_wanted[N_BUCKETS];
} Buckets;

/* The range is that of a few values without the furthest, so that outliers cannot crowd the rest together. */
static void
count_values (const double *values, gsize n, guint8 *places, Buckets *buckets)
{
  double probes[N_PROBES];

  for (gsize i = 0; i < N_PROBES; i++)
    probes[i] = values[i * (n / N_PROBES)];
  tare_sort (probes, N_PROBES);

  double width = 2 * (probes[N_PROBES - 3] - probes[1]), start = probes[1] - width / 4;
  double scale = isfinite (N_BUCKETS / width) ? N_BUCKETS / width : 0;

  for (gsize i = 0; i < n; i++)
    {
      double place = (values[i] - start) * scale;

      place = place > 0 ? place : 0;
      places[i] = (guint8) (place < N_BUCKETS - 1 ? place : N_BUCKETS - 1);
      buckets->below[places[i] + 1]++;
    }
  for (int i = 0; i < N_BUCKETS; i++)
    buckets->below[i + 1] += buckets->below[i];
}

static guint
find_bucket (const Buckets *buckets, gsize rank)
{
  guint bucket = 0;

  for (guint step = N_BUCKETS / 2; step > 0; step /= 2)
    bucket += buckets->below[bucket + step] <= rank ? step : 0;
  return bucket;
}

/* The place of a wanted @rank among the values that were kept. */
static gsize
find_kept_rank (const Buckets *buckets, gsize rank)
{
  gsize kept_rank = rank;

  for (guint i = find_bucket (buckets, rank); i-- > 0;)
    kept_rank -= buckets->is_wanted[i] ? 0 : buckets->below[i + 1] - buckets->below[i];
  return kept_rank;
}

static void
find_by_counting (const double *values, gsize n, const double *ps, double *quantiles, guint n_quantiles)
{
  g_autofree guint8 *places = g_new (guint8, n);
  g_autofree double *kept = g_new (double, n);
  Buckets buckets = { 0 };
  gsize n_kept = 0;

  count_values (values, n, places, &buckets);
  for (guint q = 0; q < n_quantiles; q++)
    {
      buckets.is_wanted[find_bucket (&buckets, (gsize) floor (ps[q] * (double) (n - 1)))] = TRUE;
      buckets.is_wanted[find_bucket (&buckets, (gsize) ceil (ps[q] * (double) (n - 1)))] = TRUE;
    }
  for (gsize i = 0; i < n; i++)
    {
      kept[n_kept] = values[i];
      n_kept += buckets.is_wanted[places[i]];
    }
  tare_sort (kept, n_kept);

  for (guint q = 0; q < n_quantiles; q++)
    {
      double position = ps[q] * (double) (n - 1), weight = position - floor (position);
      const double *below = kept + find_kept_rank (&buckets, (gsize) position);

      quantiles[q] = weight > 0 ? below[0] + weight * (below[1] - below[0]) : below[0];
    }
}

void
tare_find_quantiles (const double *values, gsize n, const double *ps, double *quantiles, guint n_quantiles)
{
  if (n >= LEAST_VALUES_TO_COUNT)
    {
      find_by_counting (values, n, ps, quantiles, n_quantiles);
      return;
    }

  g_autofree double *sorted = tare_sorted_copy (values, n);

  for (guint q = 0; q < n_quantiles; q++)
    quantiles[q] = tare_sorted_quantile (sorted, n, ps[q]);
}
