/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "stats/screen.h"

#include <gsl/gsl_statistics_double.h>
#include <math.h>

#include "stats/distributions.h"
#include "stats/order.h"

/* These were chosen with tests/bench/trust, to keep false alarms under 5% in suites of any size. */
#define LEAST_CRITICAL_VALUE 3
#define LEAST_NOISE 0.005
#define ONE_CHANGED_IN 5
#define CALM_FACTOR 4
#define LEAST_MARGIN 0.02
#define LONG_HISTORY_FACTOR 4
#define SHORT_HISTORY_FACTOR 26
#define SMALL_SUITE_FACTOR 3
#define SCATTER_FACTOR 3
#define MOST_WIDENING 3

struct TareScreen
{
  double *squares; /* of the changes that may be luck, sorted */
  double *sums;    /* sums[i] is that of the first i squares */
  guint n;
  double critical[2]; /* for n - 1 and for n other results */
  double scatter;     /* the deviation of those changes */

  double mean_step; /* the mean over the members with earlier runs of get_mean_square_step() */
  guint n_with_history;
};

static gboolean
may_be_luck (const TareMovement *movement)
{
  return fabs (movement->change) <= log (TARE_SCREEN_FOLD);
}

static double
get_mean_square_step (const TareMovement *movement)
{
  double sum = 0;

  for (guint i = 1; i < movement->n_levels; i++)
    sum += pow (movement->levels[i] - movement->levels[i - 1], 2);
  return sum / (movement->n_levels - 1);
}

static double
find_critical_value (guint n_others)
{
  return MAX (LEAST_CRITICAL_VALUE, tare_student_critical_value (0.05, MAX (n_others, 1)));
}

TareScreen *
tare_screen_new (const TareMovement *const *members, guint n_members)
{
  TareScreen *screen = g_new0 (TareScreen, 1);
  double *values = screen->squares = g_new (double, n_members + 1);

  for (guint i = 0; i < n_members; i++)
    {
      if (may_be_luck (members[i]))
        values[screen->n++] = members[i]->change;
      if (members[i]->n_levels > 1)
        screen->mean_step +=
            (get_mean_square_step (members[i]) - screen->mean_step) / ++screen->n_with_history;
    }
  if (screen->n > 1)
    screen->scatter = gsl_stats_sd (values, 1, screen->n);

  for (guint i = 0; i < screen->n; i++)
    values[i] *= values[i];
  tare_sort (values, screen->n);
  screen->sums = g_new0 (double, screen->n + 1);
  for (guint i = 0; i < screen->n; i++)
    screen->sums[i + 1] = screen->sums[i] + values[i];

  screen->critical[0] = find_critical_value (MAX (screen->n, 1) - 1);
  screen->critical[1] = find_critical_value (screen->n);
  return screen;
}

void
tare_screen_free (TareScreen *screen)
{
  g_free (screen->squares);
  g_free (screen->sums);
  g_free (screen);
}

/* The mean of the @count smallest squares, apart from one that equals @left_out, which may be infinite. */
static double
average_smallest (const TareScreen *screen, guint count, double left_out)
{
  if (count < screen->n && left_out < screen->squares[count])
    return (screen->sums[count + 1] - left_out) / count;
  return screen->sums[count] / count;
}

double
tare_screen_get_suite_limit (const TareScreen *screen, const TareMovement *movement, const TareMovement *own)
{
  gboolean is_counted = own != NULL && may_be_luck (own);
  double left_out = is_counted ? own->change * own->change : INFINITY;
  guint n_others = screen->n - is_counted;

  if (n_others == 0)
    return INFINITY;

  /* Results that really changed would hide one another, so the calmer ones put a cap on the noise. */
  double calm = average_smallest (screen, n_others - (n_others + 1) / ONE_CHANGED_IN, left_out);
  double others = MIN (average_smallest (screen, n_others, left_out), CALM_FACTOR * CALM_FACTOR * calm);
  double within = (pow (movement->width[0], 2) + pow (movement->width[1], 2)) / 4;

  return screen->critical[!is_counted] * sqrt (others + within + LEAST_NOISE * LEAST_NOISE);
}

static double
find_margin (const TareScreen *screen, const TareMovement *movement)
{
  double own_step = get_mean_square_step (movement);
  double step = sqrt (screen->n_with_history > 0 ? (own_step + screen->mean_step) / 2 : own_step);
  double for_few_results = 1 + SMALL_SUITE_FACTOR / pow (MAX (screen->n_with_history, 1), 1.5);
  double margin =
      step
      * (LONG_HISTORY_FACTOR + SHORT_HISTORY_FACTOR * for_few_results / pow (movement->n_levels - 1, 1.5));

  /* Runs made back to back may all have met a calm spell. A suite that scatters shows that it is over. */
  return MAX (CLAMP (SCATTER_FACTOR * screen->scatter, margin, MOST_WIDENING * margin), LEAST_MARGIN);
}

void
tare_screen_get_history_limits (const TareScreen *screen, const TareMovement *movement, double *low,
                                double *high)
{
  *low = -INFINITY;
  *high = INFINITY;
  if (movement->n_levels < 2)
    return;

  double margin = find_margin (screen, movement);

  gsl_stats_minmax (low, high, movement->levels, 1, movement->n_levels);
  *low -= margin;
  *high += margin;
}
