/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "stats/order.h"

#include <gsl/gsl_statistics_double.h>
#include <math.h>
#include <string.h>

/* Sorting is most of the work of a comparison, and gsl_sort(), a heapsort, is about ten times slower than
 * this radix sort, which spreads values over buckets and finishes with one insertion pass. */
#define INSERTION_LIMIT 24
#define FEW_VALUES 32
#define MAX_BUCKET_BITS 11

/* An integer that orders as the double does. */
static inline guint64
to_key (double value)
{
  guint64 bits;

  memcpy (&bits, &value, sizeof bits);
  return bits ^ ((guint64) ((gint64) bits >> 63) | (G_GUINT64_CONSTANT (1) << 63));
}

static inline void
insert (double *sorted, gsize n, double value)
{
  for (; n > 0 && sorted[n - 1] > value; n--)
    sorted[n] = sorted[n - 1];
  sorted[n] = value;
}

/* Leaves the larger of the two in @held, and returns the other. GCC makes a branch of it if both compare
 * alike. */
static inline double
keep_larger (double *held, double value)
{
  double smaller = MIN (value, *held);

  *held = MAX (value, *held);
  return smaller;
}

/* The largest three so far are held back, so most values find their place without a branch to guess. */
static void
insertion_sort (const double *nearly_sorted, gsize n, double *sorted)
{
  double first = -INFINITY, second = -INFINITY, third = -INFINITY;

  for (gsize i = 0; i < n; i++)
    {
      double value = keep_larger (&third, keep_larger (&second, keep_larger (&first, nearly_sorted[i])));

      if (i >= 3)
        insert (sorted, i - 3, value);
    }
  sorted[n - 3] = third;
  sorted[n - 2] = second;
  sorted[n - 1] = first;
}

/* An insertion sort in which no step depends on the data, so the processor guesses none wrong. */
static void
sort_few (double *values, gsize n)
{
  for (gsize i = 1; i < n; i++)
    {
      double value = values[i];

      for (gsize j = 0; j < i; j++)
        values[j] = keep_larger (&value, values[j]);
      values[i] = value;
    }
}

/* Copies @values to @spread, each within INSERTION_LIMIT places of its own, and leaves @values in disorder.
 * Each level of recursion uses up key bits. */
static void
spread_over_buckets (double *values, double *spread, gsize n)
{
  guint64 lowest = G_MAXUINT64, highest = 0;

  for (gsize i = 0; i < n; i++)
    {
      lowest = MIN (lowest, to_key (values[i]));
      highest = MAX (highest, to_key (values[i]));
    }
  if (lowest == highest)
    {
      memcpy (spread, values, n * sizeof (double));
      return;
    }

  int bucket_bits = MIN ((int) g_bit_storage (n) + 1, MAX_BUCKET_BITS);
  int shift = MAX (64 - __builtin_clzll (highest - lowest) - bucket_bits, 0);
  gsize n_buckets = ((highest - lowest) >> shift) + 1;
  guint32 starts[(1 << MAX_BUCKET_BITS) + 1], total = 0, fullest = 0;

  memset (starts, 0, (n_buckets + 1) * sizeof starts[0]);
  for (gsize i = 0; i < n; i++)
    starts[(to_key (values[i]) - lowest) >> shift]++;
  for (gsize i = 0; i <= n_buckets; i++)
    {
      fullest = MAX (fullest, starts[i]);
      starts[i] = total += starts[i];
    }
  for (gsize i = 0; i < n; i++)
    spread[--starts[(to_key (values[i]) - lowest) >> shift]] = values[i];

  for (gsize i = 0; fullest > INSERTION_LIMIT && i < n_buckets; i++)
    if (starts[i + 1] - starts[i] > INSERTION_LIMIT)
      {
        gsize count = starts[i + 1] - starts[i];

        spread_over_buckets (memcpy (values, spread + starts[i], count * sizeof (double)), spread + starts[i],
                             count);
      }
}

void
tare_sort (double *values, gsize n)
{
  g_assert (n <= G_MAXUINT32);

  if (n <= FEW_VALUES)
    {
      sort_few (values, n);
      return;
    }

  g_autofree double *scratch = g_new (double, n);

  spread_over_buckets (values, scratch, n);
  insertion_sort (scratch, n, values);
}

double *
tare_sorted_copy (const double *values, gsize n)
{
  double *sorted = g_memdup2 (values, n * sizeof (double));

  tare_sort (sorted, n);
  return sorted;
}

gboolean
tare_is_monotonic (const double *values, gsize n)
{
  gboolean rises = FALSE, falls = FALSE;

  for (gsize i = 1; i < n && !(rises && falls); i++)
    {
      rises |= values[i] > values[i - 1];
      falls |= values[i] < values[i - 1];
    }
  return !(rises && falls);
}

/* Moves to the front the values below @pivot, or those up to it, and returns how many there are. It has no
 * branch on the data, which a processor would guess wrong half of the time. */
static inline gsize
partition (double *values, gsize n, double pivot, gboolean with_equal)
{
  gsize n_front = 0;

  for (gsize i = 0; i < n; i++)
    {
      double value = values[i];

      values[i] = values[n_front];
      values[n_front] = value;
      n_front += with_equal ? value <= pivot : value < pivot;
    }
  return n_front;
}

/* One of three values: the middle one, or the outer one on the side where @k lies in a tail. */
static double
choose_pivot (const double *values, gsize n, gsize k)
{
  double a = values[n / 4], b = values[n / 2], c = values[n - n / 4];

  if (k < n / 8)
    return MIN (MIN (a, b), c);
  if (k > n - n / 8)
    return MAX (MAX (a, b), c);
  return MAX (MIN (a, b), MIN (MAX (a, b), c));
}

double
tare_select (double *values, gsize n, gsize k)
{
  /* Sorting whatever is left bounds the cost on input that defeats the pivots. */
  for (guint rounds = 2 * g_bit_storage (n); rounds > 0 && n > INSERTION_LIMIT / 2; rounds--)
    {
      double pivot = choose_pivot (values, n, k);
      gsize n_front = partition (values, n, pivot, FALSE);

      if (k < n_front)
        {
          n = n_front;
          continue;
        }
      if (n_front == 0)
        {
          n_front = partition (values, n, pivot, TRUE);
          if (k < n_front)
            return pivot;
        }
      values += n_front;
      n -= n_front;
      k -= n_front;
    }
  tare_sort (values, n);
  return values[k];
}

double
tare_select_between (double *values, gsize n, gsize index, double weight)
{
  if (weight == 0)
    return tare_select (values, n, index);

  double above = tare_select (values, n, index + 1);
  double below = values[0];

  for (gsize i = 1; i <= index; i++)
    below = MAX (below, values[i]);
  return below + weight * (above - below);
}

double
tare_select_quantile (double *values, gsize n, double p)
{
  double position = p * (double) (n - 1);

  return tare_select_between (values, n, (gsize) position, position - floor (position));
}

double
tare_sorted_quantile (const double *sorted, gsize n, double p)
{
  gsize index = (gsize) (p * (double) (n - 1));

  /* Interpolating between equal values can round to a third. */
  if (index + 1 >= n || sorted[index] == sorted[index + 1])
    return sorted[index];
  return gsl_stats_quantile_from_sorted_data (sorted, 1, n, p);
}

gsize
tare_nearest_rank (gsize n, double p)
{
  /* The product can land a hair above a whole number. */
  gsize rank = (gsize) ceil (p * (double) n * (1 - 1e-12));

  return CLAMP (rank, 1, n) - 1;
}

gsize
tare_sorted_count_below (const double *sorted, gsize n, double value)
{
  gsize low = 0, high = n;

  while (low < high)
    {
      gsize middle = low + (high - low) / 2;

      if (sorted[middle] < value)
        low = middle + 1;
      else
        high = middle;
    }
  return low;
}

gsize
tare_sorted_count_up_to (const double *sorted, gsize n, double value)
{
  return tare_sorted_count_below (sorted, n, nextafter (value, INFINITY));
}

/* The @count values nearest to @center lie side by side, so a binary search finds the farthest of them. */
static double
find_radius (const double *sorted, gsize n, double center, gsize count)
{
  gsize low = 0, high = n - count;

  while (low < high)
    {
      gsize start = low + (high - low) / 2;

      if (center - sorted[start] > sorted[start + count] - center)
        low = start + 1;
      else
        high = start;
    }
  return MAX (center - sorted[low], sorted[low + count - 1] - center);
}

double
tare_sorted_mad (const double *sorted, gsize n)
{
  double median = tare_sorted_quantile (sorted, n, 0.5);

  return (find_radius (sorted, n, median, (n + 1) / 2) + find_radius (sorted, n, median, n / 2 + 1)) / 2;
}
