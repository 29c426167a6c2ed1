/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "stats/shifts.h"

#include <gsl/gsl_fit.h>
#include <math.h>

#include "stats/order.h"

#define MARGIN TARE_STEP_MARGIN
#define LEAST_SIZE (2 * MARGIN) /* unless a step is clean */
#define FLOOR 0.1
#define CEILING 0.9
#define REACH 40 /* the values on either side that give a step its size */
#define SUSPECTS 5

/* The trend test counts the pairs that are out of order among the floors of a dozen blocks. */
#define N_BLOCKS 12
#define BLOCK_FLOOR 0.25
#define TREND_CHANCE 3e-5
#define SHORT_TREND_CHANCE 2e-4

#define MOST_RAMP_BLOCKS 32
#define LEAST_CREEP_LENGTH 6
#define COST_OF_A_BEND 1.25 /* as a factor of the squared misfit */

#define LEAST_NOISE 0.003
#define LEAST_SPELL 0.08

/* These are in units of minus the logarithm of a chance. */
#define COST_OF_MOVING 0.05 /* a step by one value */
#define COST_OF_A_STEP 4
#define COST_OF_A_CREEP 1 /* a step can be bisected, so it gets the benefit of the doubt */
#define PLAINLY_SHARP 6
#define MOST_SURPRISE_BELOW 5
#define MOST_SURPRISE_ABOVE 3

/* A stretch that is thought to hold a creep. */
typedef struct
{
  gsize start;
  gsize end;
  gboolean is_rise;
} Slope;

static double
find_floor (const double *values, gsize start, gsize end)
{
  return tare_find_rank_value (values + start, end - start, FLOOR);
}

/* The most pairs out of order that @n values, at most N_BLOCKS, show by no more than @chance; or -1. */
static int
find_most_inversions (gsize n, double chance)
{
  double chances[N_BLOCKS * (N_BLOCKS - 1) / 2 + 1] = { 1 };
  int most = -1;

  /* The value that makes them k is equally likely to add any number of them below k. */
  for (gsize k = 2; k <= n; k++)
    for (gsize total = G_N_ELEMENTS (chances); total-- > 0;)
      {
        for (gsize added = 1; added < k && added <= total; added++)
          chances[total] += chances[total - added];
        chances[total] /= k;
      }
  while ((chance -= chances[most + 1]) >= 0)
    most++;
  return most;
}

/* Kendall's test, in which a tie counts against the trend. */
static gboolean
is_trend (const double *values, gsize n, double sign, int most_inversions)
{
  int n_inversions = 0;

  for (gsize i = 1; i < n && n_inversions <= most_inversions; i++)
    for (gsize j = 0; j < i; j++)
      n_inversions += sign * values[i] <= sign * values[j];
  return n_inversions <= most_inversions;
}

double
tare_find_short_creep (const double *values, gsize n)
{
  g_return_val_if_fail (n <= N_BLOCKS, 0);

  if (n < 3 || values[n - 1] - values[0] < 2 * MARGIN
      || !is_trend (values, n, 1, find_most_inversions (n, SHORT_TREND_CHANCE)))
    return 0;
  for (gsize i = 1; i < n; i++)
    if (values[i] - values[i - 1] > (values[n - 1] - values[0]) / 2)
      return 0;
  return values[n - 1] - values[0];
}

/* Blocks are counted back from @end, so that the newest values always take part. */
static void
add_trends (const double *values, gsize start, gsize end, GArray *slopes)
{
  int most_inversions = find_most_inversions (N_BLOCKS, TREND_CHANCE);
  g_autofree double *floors = g_new (double, end - start);
  g_autofree double *block = g_new (double, end - start);

  for (gsize width = 1; width * N_BLOCKS <= end - start; width += (width + 1) / 2)
    {
      gsize n = (end - start) / width, origin = end - n * width;
      gsize rank = tare_nearest_rank (width, BLOCK_FLOOR);

      for (gsize i = 0; i < n; i++)
        {
          for (gsize j = 0; j < width; j++)
            block[j] = values[origin + i * width + j];
          floors[i] = tare_select (block, width, rank);
        }
      for (gsize i = 0; i + N_BLOCKS <= n; i++)
        {
          double rise = floors[i + N_BLOCKS - 1] - floors[i];
          Slope slope = { origin + i * width, origin + (i + N_BLOCKS) * width, rise > 0 };

          if (fabs (rise) >= 2 * MARGIN
              && is_trend (floors + i, N_BLOCKS, copysign (1, rise), most_inversions))
            g_array_append_val (slopes, slope);
        }
    }
}

/* The spread of the values near the floor, from the smaller differences between neighbours. For
 * normal noise their lower quartile is 0.45 deviations. */
static double
find_noise (const double *values, gsize n)
{
  g_autofree double *jumps = g_new (double, n - 1);

  for (gsize i = 1; i < n; i++)
    jumps[i - 1] = fabs (values[i] - values[i - 1]);
  return MAX (tare_select_quantile (jumps, n - 1, 0.25) / 0.45, LEAST_NOISE);
}

/* How surprising a value is, as minus the logarithm of its chance. Far above the level it hardly is, since
 * machines have slow spells. */
static double
weigh_misfit (double value, double level, double noise)
{
  double z = (value - level) / noise - 0.4;

  return z < 0 ? MIN (z * z / 2, MOST_SURPRISE_BELOW) : MIN (z * z / 2, MOST_SURPRISE_ABOVE);
}

static double
sum_misfit (const double *values, gsize start, gsize end, double noise)
{
  double level = tare_find_rank_value (values + start, end - start, BLOCK_FLOOR), sum = 0;

  for (gsize i = start; i < end; i++)
    sum += weigh_misfit (values[i], level, noise);
  return sum;
}

/* The stretch that gives @n consecutive steps their size. */
static Slope
surround (const TareStep *steps, guint n)
{
  return (Slope){ steps[0].index - MIN (steps[0].index - steps[-1].index, REACH),
                  MIN (steps[n].index, steps[n - 1].index + REACH), steps[0].is_rise };
}

static double
weigh_likeness (double difference, double noise)
{
  double z = difference / noise;

  return 1 / ((1 + z * z) * (1 + z * z));
}

/* Of the differences between the two sides' quantiles, the one that best lays one side over the other. */
static double
find_offset (const double *values, gsize n, gsize t, gboolean is_rise, double noise)
{
  static const double ps[] = { FLOOR, 0.25, 0.5, 0.75 };
  double best = 0, most = 0;

  for (gsize k = 0; k < G_N_ELEMENTS (ps); k++)
    {
      double offset =
          tare_find_rank_value (values + t, n - t, ps[k]) - tare_find_rank_value (values, t, ps[k]);
      double likeness = 0;

      for (gsize i = 0; i < t && (is_rise ? offset : -offset) >= LEAST_SIZE; i++)
        for (gsize j = t; j < n; j++)
          likeness += weigh_likeness (values[j] - offset - values[i], noise);
      if (likeness > most)
        {
          most = likeness;
          best = offset;
        }
    }
  return best;
}

/* Moves a step to where each value is most like the others, once the step is taken out of them. The floor
 * alone would leave it open for as long as the machine is slow. */
static gsize
locate (const double *values, const TareStep *step)
{
  Slope around = surround (step, 1);
  gsize n = around.end - around.start, t = step->index - around.start, best = t;
  const double *near = values + around.start;
  double noise = find_noise (near, n), offset = find_offset (near, n, t, step->is_rise, noise);
  double misfit = 0, least = INFINITY;

  for (gsize i = MIN (t, 3); i <= MAX (t, n - 3); i++)
    {
      double total = misfit + COST_OF_MOVING * fabs ((double) i - t), as_before = 0.05, as_after = as_before;

      if (total < least)
        {
          least = total;
          best = i;
        }
      for (gsize j = 0; j < n; j++)
        if (j != i)
          {
            double difference = near[i] - (j < t ? near[j] : near[j] - offset);

            as_before += weigh_likeness (difference, noise);
            as_after += weigh_likeness (difference - offset, noise);
          }
      misfit += log (as_after / as_before);
    }
  return around.start + best;
}

/* The misfit of a straight line, which is drawn through the floors before and from @t on. */
static double
fit_line (const double *values, gsize start, gsize end, gsize t, double noise)
{
  gsize n = end - start, n_before = t - start;
  g_autofree double *rest = g_memdup2 (values + start, n * sizeof *values);

  for (int pass = 0; pass < 3; pass++)
    {
      double rise = tare_find_rank_value (rest + n_before, n - n_before, BLOCK_FLOOR)
                    - tare_find_rank_value (rest, n_before, BLOCK_FLOOR);

      for (gsize i = 0; i < n; i++)
        rest[i] -= rise * i / (n / 2.);
    }
  return sum_misfit (rest, 0, n, noise);
}

/* Whether every value near a step is plainly on its own side, so that there is no doubt where it lies. */
static gboolean
is_clean (const double *values, gsize start, gsize end, const TareShift *shift)
{
  double size = fabs (shift->after - shift->before);
  gsize n_strays = 0;

  for (gsize i = start; i < end; i++)
    if (fabs (values[i] - (i < shift->index ? shift->before : shift->after)) > 0.4 * size)
      n_strays += i + 2 >= shift->index && i < shift->index + 2 ? end : 1;
  return n_strays <= (end - start) / 20;
}

/* Describes a step at @t, whose neighbours are at @start and @end. */
static TareShift
describe_step (const double *values, gsize start, gsize end, gsize t)
{
  gsize from = t - MIN (t - start, REACH), to = MIN (end, t + REACH);
  TareShift shift = { t, t, t, find_floor (values, from, t), find_floor (values, t, to) };

  if (!is_clean (values, from, to, &shift))
    {
      shift.first = t - MIN (t - start - 1, SUSPECTS);
      shift.last = MIN (end - 1, t + SUSPECTS);
    }
  return shift;
}

/* Fits a level, a straight ramp and another level to the floors of blocks, by least squares. */
static TareShift
fit_ramp (const double *values, gsize start, gsize end)
{
  gsize length = end - start, n = MIN (length, MOST_RAMP_BLOCKS);
  double floors[MOST_RAMP_BLOCKS] = { 0 }, shares[MOST_RAMP_BLOCKS], least = INFINITY;
  TareShift ramp = { .is_gradual = TRUE };

  for (gsize i = 0; i < n; i++)
    floors[i] = tare_find_rank_value (values + start + i * length / n, (i + 1) * length / n - i * length / n,
                                      BLOCK_FLOOR);

  g_autofree double *smooth = tare_remove_spikes (floors, n);

  /* Smoothing flattens the ends, which therefore keep their own values unless those are far off. */
  for (gsize i = 0; i < n; i += n - 1)
    if (fabs (floors[i] - smooth[i]) < fabs (smooth[n - 1] - smooth[0]) / 4)
      smooth[i] = floors[i];

  for (gsize foot = 0; foot + 1 < n; foot++)
    for (gsize top = foot + 1; top < n; top++)
      {
        double base, rise, unused, misfit;

        for (gsize i = 0; i < n; i++)
          shares[i] = (double) (CLAMP (i, foot, top) - foot) / (top - foot);
        gsl_fit_linear (shares, 1, smooth, 1, n, &base, &rise, &unused, &unused, &unused, &misfit);
        misfit *= (foot > 0 ? COST_OF_A_BEND : 1) * (top + 1 < n ? COST_OF_A_BEND : 1);
        if (misfit >= least)
          continue;
        least = misfit;
        ramp.index = ramp.first = start + (foot > 0 ? (2 * foot + 1) * length / (2 * n) : 0) + 1;
        ramp.last = top + 1 < n ? start + (2 * top + 1) * length / (2 * n) : end - 1;
        ramp.before = base;
        ramp.after = base + rise;
      }
  return ramp;
}

static int
compare_slopes (gconstpointer first, gconstpointer second)
{
  const Slope *a = first, *b = second;

  return (a->start > b->start) - (a->start < b->start);
}

/* Unites the slopes that touch and go the same way, and parts those that do not. */
static void
unite_slopes (GArray *slopes)
{
  Slope *all = (Slope *) slopes->data;
  guint n = 0;

  g_array_sort (slopes, compare_slopes);
  for (guint i = 0; i < slopes->len; i++)
    if (n > 0 && all[i].start <= all[n - 1].end && all[i].is_rise == all[n - 1].is_rise)
      all[n - 1].end = MAX (all[n - 1].end, all[i].end);
    else if (n == 0 || all[i].end > all[n - 1].end)
      all[n++] = all[i];
  g_array_set_size (slopes, n);
}

/* Adds the creeps between two steps, and empties @slopes, which holds those known so far. */
static void
add_creeps (const double *values, gsize start, gsize end, GArray *slopes, GArray *shifts)
{
  add_trends (values, start, end, slopes);
  unite_slopes (slopes);
  for (guint i = 0; i < slopes->len; i++)
    {
      const Slope *slope = &g_array_index (slopes, Slope, i);
      gsize room = (slope->end - slope->start) / 2;
      gsize limit = i + 1 < slopes->len ? (slope->end + slope[1].start) / 2 : end;
      gsize from = MAX (start, slope->start - MIN (slope->start, room)), to = MIN (limit, slope->end + room);

      if (to < from + LEAST_CREEP_LENGTH)
        continue;

      TareShift shift = fit_ramp (values, from, to);

      if (shift.last + 1 - shift.first < LEAST_CREEP_LENGTH)
        shift = describe_step (values, from, to, (shift.first + shift.last) / 2);
      if ((slope->is_rise ? 1 : -1) * (shift.after - shift.before) < 2 * MARGIN)
        continue;
      g_array_append_val (shifts, shift);
      start = shift.last;
    }
  g_array_set_size (slopes, 0);
}

/* Whether the upper side is merely the slower of two speeds that the lower side shows too. A change in the
 * code would move both speeds. */
static gboolean
is_slow_spell (const double *values, const TareStep *step, const TareShift *shift)
{
  gsize t = step->index;
  double earlier = tare_find_rank_value (values + step[-1].index, t - step[-1].index, CEILING);
  double later = tare_find_rank_value (values + t, step[1].index - t, CEILING);
  double size = fabs (shift->after - shift->before);
  double gap = step->is_rise ? earlier - shift->before : later - shift->after;

  return size > LEAST_SPELL && size > gap / 2
         && (step->is_rise ? later - earlier : earlier - later) < size / 4;
}

/* The steps of a series, between one at either end of it. */
static GArray *
list_bounds (const double *values, gsize n)
{
  GArray *steps = tare_find_steps (values, n);

  g_array_prepend_vals (steps, &(TareStep){ 0 }, 1);
  g_array_append_vals (steps, &(TareStep){ n }, 1);
  for (guint i = 1; i + 1 < steps->len; i++)
    {
      TareStep *step = &g_array_index (steps, TareStep, i);

      for (int pass = 0; pass < 2; pass++)
        step->index = locate (values, step);
    }
  for (guint i = steps->len - 2; i > 0; i--)
    {
      const TareStep *step = &g_array_index (steps, TareStep, i);
      TareShift shift = describe_step (values, step[-1].index, step[1].index, step->index);

      if ((step->is_rise ? 1 : -1) * (shift.after - shift.before)
              < (shift.first == shift.last ? MARGIN : LEAST_SIZE)
          || is_slow_spell (values, step, &shift))
        g_array_remove_index (steps, i);
    }
  return steps;
}

/* By how much @n consecutive steps fit their surroundings better than a slope does. */
static double
weigh_steps (const double *values, const TareStep *steps, guint n)
{
  Slope slope = surround (steps, n);
  gsize length = slope.end - slope.start;
  double noise = find_noise (values + slope.start, length);
  double misfit =
      fit_line (values, slope.start, slope.end, n == 1 ? steps->index : slope.start + length / 2, noise);

  if (n > 1)
    {
      TareShift ramp = fit_ramp (values, slope.start, slope.end);
      g_autofree double *rest = g_memdup2 (values + slope.start, length * sizeof *values);

      for (gsize i = slope.start; i < slope.end; i++)
        rest[i - slope.start] -= (ramp.after - ramp.before)
                                 * (CLAMP (i + 1, ramp.first, ramp.last + 1) - ramp.first)
                                 / (ramp.last + 1 - ramp.first);
      misfit = fmin (misfit, sum_misfit (rest, 0, length, noise));
    }
  for (int i = 0; i <= (int) n; i++)
    misfit -=
        sum_misfit (values, MAX (steps[i - 1].index, slope.start), MIN (steps[i].index, slope.end), noise);
  return misfit;
}

GArray *
tare_find_shifts (const double *values, gsize n)
{
  GArray *shifts = g_array_new (FALSE, FALSE, sizeof (TareShift));
  g_autoptr (GArray) bounds = list_bounds (values, n);
  g_autoptr (GArray) slopes = g_array_new (FALSE, FALSE, sizeof (Slope));
  const TareStep *end = &g_array_index (bounds, TareStep, bounds->len - 1);
  gsize since = 0;

  for (const TareStep *step = &g_array_index (bounds, TareStep, 1); step < end;)
    {
      guint n_blurred = 0;

      while (step + n_blurred < end && step[n_blurred].is_rise == step->is_rise
             && weigh_steps (values, step + n_blurred, 1) < PLAINLY_SHARP)
        n_blurred++;
      if (n_blurred > 0
          && weigh_steps (values, step, n_blurred) < COST_OF_A_STEP * (n_blurred - 1.) - COST_OF_A_CREEP)
        {
          Slope slope = surround (step, n_blurred);

          g_array_append_val (slopes, slope);
          step += n_blurred;
          continue;
        }
      for (guint i = 0; i < MAX (n_blurred, 1); i++, step++)
        {
          TareShift shift = describe_step (values, step[-1].index, step[1].index, step->index);

          add_creeps (values, since, step->index, slopes, shifts);
          g_array_append_val (shifts, shift);
          since = step->index;
        }
    }
  add_creeps (values, since, n, slopes, shifts);
  return shifts;
}
