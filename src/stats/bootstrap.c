/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "stats/bootstrap.h"

#include <stdlib.h>
#include <string.h>

#include "stats/order.h"

#define SEED 20

static int
compare_values (const void *first, const void *second)
{
  const TareGroupedValue *a = first, *b = second;

  return (a->value > b->value) - (a->value < b->value);
}

typedef struct
{
  double lowest;
  double sum;
  guint size;
  guint number;
} GroupKey;

static int
compare_groups (const void *first, const void *second)
{
  const GroupKey *a = first, *b = second;

  if (a->lowest != b->lowest)
    return a->lowest < b->lowest ? -1 : 1;
  if (a->sum != b->sum)
    return a->sum < b->sum ? -1 : 1;
  return (a->size > b->size) - (a->size < b->size);
}

/* Sorts the values and numbers the groups by their content, so that names and row order cannot matter. */
static void
put_in_canonical_order (TareGroupedValue *values, gsize n, guint n_groups)
{
  g_autofree GroupKey *keys = g_new0 (GroupKey, n_groups);
  g_autofree guint *new_numbers = g_new0 (guint, n_groups);

  qsort (values, n, sizeof *values, compare_values);
  for (gsize i = 0; i < n; i++)
    {
      GroupKey *key = &keys[values[i].group];

      if (key->size++ == 0)
        key->lowest = values[i].value;
      key->sum += values[i].value;
      key->number = values[i].group;
    }

  qsort (keys, n_groups, sizeof *keys, compare_groups);
  for (guint i = 0; i < n_groups; i++)
    new_numbers[keys[i].number] = i;
  for (gsize i = 0; i < n; i++)
    values[i].group = new_numbers[values[i].group];
}

/* A resample is a count for each group. The values being sorted, its midmean needs no sort of its own. */
static double
estimate_with_counts (const TareGroupedValue *values, gsize n, const guint *counts, gboolean midmean)
{
  gsize total = 0, passed = 0;
  double sum = 0;

  for (gsize i = 0; i < n; i++)
    total += counts[values[i].group];

  gsize first = midmean ? total / 4 : 0, end = total - first;

  for (gsize i = 0; i < n; i++)
    {
      gsize start = CLAMP (passed, first, end);

      passed += counts[values[i].group];
      sum += values[i].value * (double) (CLAMP (passed, first, end) - start);
    }
  /* Rounding must not carry the mean of equal values across a threshold. */
  return CLAMP (sum / (double) (end - first), values[0].value, values[n - 1].value);
}

double
tare_bootstrap_groups (TareGroupedValue *values, gsize n, guint n_groups, gboolean midmean, double *estimates,
                       gsize n_resamples)
{
  g_autoptr (gsl_rng) random = gsl_rng_alloc (gsl_rng_taus2);
  g_autofree guint *counts = g_new (guint, n_groups);

  gsl_rng_set (random, SEED);
  put_in_canonical_order (values, n, n_groups);

  for (gsize i = 0; i < n_resamples; i++)
    {
      memset (counts, 0, n_groups * sizeof *counts);
      for (guint draw = 0; draw < n_groups; draw++)
        counts[(gsize) (gsl_rng_uniform (random) * n_groups)]++;
      estimates[i] = estimate_with_counts (values, n, counts, midmean);
    }

  for (guint i = 0; i < n_groups; i++)
    counts[i] = 1;
  return estimate_with_counts (values, n, counts, midmean);
}

void
tare_bootstrap_batches_xorshift (const double *values, gsize n, gsize batch_size, guint32 seed,
                                 double *estimates, gsize n_resamples)
{
  gsize n_batches = n / batch_size;
  guint32 state = seed | 1;

  for (gsize i = 0; i < n_resamples; i++)
    {
      double sum = 0;

      for (gsize draw = 0; draw < n_batches; draw++)
        {
          state ^= state << 13;
          state ^= state >> 17;
          state ^= state << 5;
          for (gsize j = 0; j < batch_size; j++)
            sum += values[state % n_batches * batch_size + j];
        }
      estimates[i] = sum / (double) n;
    }
}

void
tare_percentile_interval (double *estimates, gsize n, double confidence, double *low, double *high)
{
  double tail = (1 - confidence) / 2;

  *low = tare_select_quantile (estimates, n, tail);
  *high = tare_select_quantile (estimates, n, 1 - tail);
}
