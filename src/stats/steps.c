/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "stats/steps.h"

#include <gsl/gsl_sf_gamma.h>
#include <math.h>
#include <string.h>

#include "stats/order.h"

#define MARGIN TARE_STEP_MARGIN
#define LEAST_SIDE 3
#define WIDEST 120
#define LEAST_EVIDENCE 9
#define FAR_LAG 5

/* A leap is a step so far beyond a quiet past that a few values prove it. */
#define LEAP_LEAST_PAST 6
#define LEAP_FUTURE 12
#define LEAP_DEVIATIONS 6
#define LEAP_DEVIATIONS_OF_SHORT_PAST 40

static const gsize widths[] = { 12, 40, WIDEST };

/* Sorted values that slide along the series. */
typedef struct
{
  double values[WIDEST + 1];
  gsize n;
} Window;

typedef struct
{
  const double *values;
  gsize n;
  double *smooth;
  double *ranks;
  double *evidence; /* for a step at each index, within its segment; negative for a fall */
  double near_jumps, far_jumps;
  double log_factorials[2 * WIDEST + 1];
  GArray *steps;
} Search;

double
tare_find_rank_value (const double *values, gsize n, double p)
{
  g_autofree double *copy = g_memdup2 (values, n * sizeof *values);

  return tare_select (copy, n, tare_nearest_rank (n, p));
}

double *
tare_remove_spikes (const double *values, gsize n)
{
  double *smooth = g_new (double, n);

  for (gsize i = 1; i + 1 < n; i++)
    smooth[i] = CLAMP (values[i], MIN (values[i - 1], values[i + 1]), MAX (values[i - 1], values[i + 1]));
  smooth[0] = smooth[1];
  smooth[n - 1] = smooth[n - 2];
  return smooth;
}

/* Without branches to mispredict, which is most of what a search would cost. */
static inline gsize
count_below (const Window *window, double value)
{
  gsize low = 0;

  for (gsize n = window->n; n > 1; n -= n / 2)
    low += window->values[low + n / 2 - 1] < value ? n / 2 : 0;
  return low + (window->n > 0 && window->values[low] < value);
}

static void
insert (Window *window, double value)
{
  gsize at = count_below (window, value);

  memmove (window->values + at + 1, window->values + at, (window->n++ - at) * sizeof value);
  window->values[at] = value;
}

static void
drop (Window *window, double value)
{
  gsize at = count_below (window, value);

  memmove (window->values + at, window->values + at + 1, (--window->n - at) * sizeof value);
}

/* The evidence that @high lies above @low. The first part is minus the logarithm of the chance that the
 * lowest values all fall on one side. The second is a rank test, which serves bell-shaped noise. */
static double
weigh (const Search *search, const Window *low, const Window *high)
{
  if (low->values[0] >= high->values[(high->n + 9) / 10 - 1] - MARGIN)
    return 0;

  const double *factorials = search->log_factorials;
  gsize a = low->n, b = high->n, m = count_below (low, high->values[0] - MARGIN);
  double by_floor = factorials[a + b] - factorials[a + b - m] - factorials[a] + factorials[a - m];
  double rise = high->values[(b + 9) / 10 - 1] - low->values[(a + 9) / 10 - 1];
  gsize n_ordered_pairs = 0;

  if (rise < 2 * MARGIN || rise < (high->values[(b - 1) / 2] - low->values[(a - 1) / 2]) / 2)
    return by_floor;
  for (gsize i = 0, below = 0; i < b; i++, n_ordered_pairs += below)
    while (below < a && low->values[below] < high->values[i] - MARGIN)
      below++;

  double z = (n_ordered_pairs - a * b / 2.) / sqrt (a * b * (a + b + 1) / 12.);

  return z > 0 ? MAX (by_floor, z * z / 2 + 2) : by_floor;
}

/* Weighs the steps from @first up to @last within the segment from @start up to @end. */
static void
weigh_range (Search *search, gsize start, gsize end, gsize first, gsize last)
{
  const double *values = search->values;

  memset (search->evidence + first, 0, (last - first) * sizeof (double));
  for (gsize w = 0; w < G_N_ELEMENTS (widths); w++)
    {
      gsize width = widths[w];
      Window before = { .n = 0 }, after = { .n = 0 };

      for (gsize i = first - MIN (width, first - start); i < MIN (end, first + width); i++)
        insert (i < first ? &before : &after, values[i]);
      for (gsize t = first; t < last; t++)
        {
          if (before.n >= LEAST_SIDE && after.n >= LEAST_SIDE)
            {
              double rise = weigh (search, &before, &after), fall = weigh (search, &after, &before);

              if (MAX (rise, fall) > fabs (search->evidence[t]))
                search->evidence[t] = rise >= fall ? rise : -fall;
            }
          insert (&before, values[t]);
          drop (&after, values[t]);
          if (before.n > width)
            drop (&before, values[t - width]);
          if (t + width < end)
            insert (&after, values[t + width]);
        }
    }
}

/* Sums the squared jumps in rank over @lag, of those that start from @first up to @end. */
static double
sum_jumps (const Search *search, gsize lag, gsize first, gsize end)
{
  double sum = 0;

  for (gsize i = first; i < end; i++)
    sum += (search->ranks[i + lag] - search->ranks[i]) * (search->ranks[i + lag] - search->ranks[i]);
  return sum;
}

static double
average_jumps_beside (const Search *search, gsize lag, double total, gsize t)
{
  gsize first = t - MIN (t, lag), end = MIN (t, search->n - lag);

  return (total - sum_jumps (search, lag, first, end)) / (search->n - lag - (end - first));
}

/* Above 1 where the machine keeps its speed for a while, so that neighbours are no independent witnesses. */
static double
find_stickiness (Search *search, gsize t)
{
  if (search->ranks == NULL)
    {
      gsize n = search->n;
      g_autofree double *sorted = tare_sorted_copy (search->values, n);

      search->ranks = g_new0 (double, n);
      for (gsize i = 0; i < n; i++)
        search->ranks[i] = (tare_sorted_count_below (sorted, n, search->values[i])
                            + tare_sorted_count_up_to (sorted, n, search->values[i]))
                           / 2.;
      search->near_jumps = sum_jumps (search, 1, 0, n - 1);
      search->far_jumps = sum_jumps (search, FAR_LAG, 0, n - FAR_LAG);
    }

  double near = average_jumps_beside (search, 1, search->near_jumps, t);
  double far = average_jumps_beside (search, FAR_LAG, search->far_jumps, t);

  return near > 0 ? CLAMP (far / near, 1, 2) : 1;
}

static gboolean
find_floor_step (Search *search, gsize start, gsize end, TareStep *step)
{
  gsize best = start;

  for (gsize t = start; t < end; t++)
    if (fabs (search->evidence[t]) > fabs (search->evidence[best]))
      best = t;

  double evidence = fabs (search->evidence[best]);

  *step = (TareStep){ best, search->evidence[best] > 0 };
  return evidence >= LEAST_EVIDENCE && evidence >= LEAST_EVIDENCE * find_stickiness (search, best);
}

/* By how many times the values from @t on clear the bar that the past sets. Every spell of another speed in
 * that past raises it, so only a quiet machine ever gives more than 1. */
static double
rate_leap (const Search *search, gsize start, gsize end, gsize t, double sign)
{
  const double *smooth = search->smooth;
  gsize first = t - MIN (t - start, WIDEST), n = t - first;
  double nearest = INFINITY, sum = 0, squares = 0;

  for (gsize i = t; i < MIN (end, t + LEAP_FUTURE); i++)
    nearest = MIN (nearest, sign * smooth[i]);
  for (gsize i = t; i-- > first;)
    {
      double gap = nearest - sign * smooth[i];

      if (gap < MARGIN)
        return 0;
      sum += gap;
      squares += gap * gap;
    }

  double gap = sum / n, deviation = sqrt (MAX (squares - sum * gap, 0) / (n - 1));
  double bar = (LEAP_DEVIATIONS + (double) LEAP_DEVIATIONS_OF_SHORT_PAST / n) * deviation;

  return gap / MAX (bar, 3 * MARGIN);
}

/* Ranks need many values however far apart they are, which would keep the newest step waiting. */
static gboolean
find_leap (const Search *search, gsize start, gsize end, TareStep *step)
{
  gsize least_future = end == search->n ? 2 : LEAST_SIDE;
  double best = 1;

  for (gsize t = start + LEAP_LEAST_PAST; t + least_future <= end; t++)
    {
      double jump = search->smooth[t] - search->smooth[t - 1];
      double rating = fabs (jump) >= MARGIN ? rate_leap (search, start, end, t, copysign (1, jump)) : 0;

      if (rating > best)
        {
          best = rating;
          *step = (TareStep){ t, jump > 0 };
        }
    }
  return best > 1;
}

/* A split changes the evidence only within the widest window of it, which keeps the search linear. */
static void
split (Search *search, gsize start, gsize end)
{
  TareStep step;

  while (find_floor_step (search, start, end, &step) || find_leap (search, start, end, &step))
    {
      gsize t = step.index;

      weigh_range (search, start, t, t - MIN (t - start, WIDEST), t);
      weigh_range (search, t, end, t, MIN (end, t + WIDEST));
      g_array_append_val (search->steps, step);

      /* Recursing into the shorter part alone bounds the depth. */
      if (t - start < end - t)
        {
          split (search, start, t);
          start = t;
        }
      else
        {
          split (search, t, end);
          end = t;
        }
    }
}

static int
compare_steps (gconstpointer first, gconstpointer second)
{
  const TareStep *a = first, *b = second;

  return (a->index > b->index) - (a->index < b->index);
}

GArray *
tare_find_steps (const double *values, gsize n)
{
  GArray *steps = g_array_new (FALSE, FALSE, sizeof (TareStep));

  if (n < TARE_LEAST_HISTORY)
    return steps;

  g_autofree double *smooth = tare_remove_spikes (values, n);
  g_autofree double *evidence = g_new (double, n);
  Search search = { values, n, smooth, .evidence = evidence, .steps = steps };

  for (guint i = 0; i < G_N_ELEMENTS (search.log_factorials); i++)
    search.log_factorials[i] = gsl_sf_lnfact (i);
  weigh_range (&search, 0, n, 0, n);
  split (&search, 0, n);
  g_free (search.ranks);
  g_array_sort (steps, compare_steps);
  return steps;
}
