/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "stats/sequential.h"

#include <math.h>

#include "stats/order.h"

#define STAKE 0.8
#define WITHIN_LIMIT 20
#define INTERVAL_LIMIT 40

/* An end of the interval is looked for in even steps, and then in growing ones. */
#define STEPS_PER_TARGET 16
#define N_EVEN_STEPS 128
#define N_GROWING_STEPS 119
#define STEP_GROWTH 1.05

void
tare_score_init (TareScore *score, double target)
{
  *score = (TareScore){ target, { 1, 1, 1 } };
}

/* It peaks at 1 where @x is @scale, so a pair that straddles two speeds of the machine counts for little. */
static double
fade (double x, double scale)
{
  return 2 * scale * x / (scale * scale + x * x);
}

void
tare_score_feed (TareScore *score, double x)
{
  double wide = 4 * score->target;

  score->products[0] *= 1 + STAKE * fade (x, score->target);
  score->products[1] *= 1 + STAKE * fade (x, wide);
  score->products[2] *= 1 + STAKE * CLAMP (x / wide, -1, 1);
}

double
tare_score_get (const TareScore *score)
{
  return (4 * score->products[0] + score->products[1] + score->products[2]) / 6;
}

void
tare_sequential_init (TareSequential *rule, double target, double limit)
{
  *rule = (TareSequential){ .limit = limit };
  tare_score_init (&rule->up, target);
  rule->down = rule->below = rule->above = rule->up;
}

/* A bound that has been shown once stays shown, so its score is fed no more. */
static gboolean
show_bound (TareScore *score, double x)
{
  if (tare_score_get (score) < WITHIN_LIMIT)
    tare_score_feed (score, x);
  return tare_score_get (score) >= WITHIN_LIMIT;
}

TareSequentialState
tare_sequential_feed (TareSequential *rule, double difference)
{
  if (rule->state != TARE_SEQUENTIAL_OPEN)
    return rule->state;

  gboolean is_below = show_bound (&rule->below, rule->up.target - difference);
  gboolean is_above = show_bound (&rule->above, rule->up.target + difference);

  rule->n_pairs++;
  tare_score_feed (&rule->up, difference);
  tare_score_feed (&rule->down, -difference);
  if (tare_score_get (&rule->up) >= rule->limit)
    rule->state = TARE_SEQUENTIAL_WORSE;
  else if (tare_score_get (&rule->down) >= rule->limit)
    rule->state = TARE_SEQUENTIAL_BETTER;
  else if (is_below && is_above)
    rule->state = TARE_SEQUENTIAL_WITHIN;
  return rule->state;
}

/* The nearest value on the side of @median that @sign gives which the differences rule out. */
static double
find_end (const double *differences, gsize n, double target, double median, int sign)
{
  double distance = 0;

  for (int step = 1; step <= N_EVEN_STEPS + N_GROWING_STEPS; step++)
    {
      TareScore score;

      distance = step <= N_EVEN_STEPS ? step * target / STEPS_PER_TARGET : distance * STEP_GROWTH;
      tare_score_init (&score, target);
      for (gsize i = 0; i < n; i++)
        tare_score_feed (&score, distance + sign * (median - differences[i]));
      if (tare_score_get (&score) >= INTERVAL_LIMIT)
        return median + sign * distance;
    }
  return copysign (INFINITY, sign);
}

TareSequentialEstimate
tare_sequential_estimate (const double *differences, gsize n, double target)
{
  g_autofree double *sorted = tare_sorted_copy (differences, n);
  double median = tare_sorted_quantile (sorted, n, 0.5);

  return (TareSequentialEstimate){ median, find_end (differences, n, target, median, -1),
                                   find_end (differences, n, target, median, 1) };
}
