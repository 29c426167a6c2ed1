/* SPDX-License-Identifier: GPL-3.0-or-later */

#include <gsl/gsl_sort.h>
#include <math.h>

#include "stats/median-bootstrap.h"

#define MOST_VALUES 200
#define MOST_RESAMPLES 2001

typedef struct
{
  guint n_first;
  guint n_second;
  guint n_resamples;
  double confidence;
} Setting;

static TareSpan
draw_sorted (GRand *random, double *values, guint n, gboolean has_ties)
{
  double level = g_rand_double_range (random, 10, 20), spread = g_rand_double_range (random, 0, 15);

  for (guint i = 0; i < n; i++)
    {
      values[i] = level + spread * pow (g_rand_double (random), 3);
      values[i] = has_ties ? round (values[i]) : values[i];
    }
  gsl_sort (values, 1, n);
  return (TareSpan){ values, n };
}

static double
interpolate (const double *sorted, double position)
{
  const double *below = sorted + (gsize) position;

  return position == floor (position) ? *below
                                      : below[0] + (position - floor (position)) * (below[1] - below[0]);
}

/* The shortcut starts with the 50th row or so, and no result may show when. */
static void
test_tails_give_the_interval_of_all_resamples (void)
{
  static const Setting settings[] = {
    { 30, 30, 2000, 0.95 }, { 2, 3, 2000, 0.95 }, { 7, 200, 2001, 0.99 },
    { 51, 10, 101, 0.5 },   { 9, 9, 100, 0.999 },
  };
  g_autoptr (GRand) random = g_rand_new_with_seed (1);
  g_autoptr (TareMedianBootstrap) bootstrap = tare_median_bootstrap_new ();

  for (guint row = 0; row < 150 * G_N_ELEMENTS (settings); row++)
    {
      const Setting *setting = &settings[row % G_N_ELEMENTS (settings)];
      double values[2][MOST_VALUES], changes[MOST_RESAMPLES], low, high;
      TareSpan first = draw_sorted (random, values[0], setting->n_first, row % 3 == 0);
      TareSpan second = draw_sorted (random, values[1], setting->n_second, row % 3 == 0);
      double tail = (1 - setting->confidence) / 2;

      g_assert_true (tare_median_bootstrap_find_change (bootstrap, first, second, setting->n_resamples,
                                                        setting->confidence, &low, &high));
      g_assert_true (
          tare_median_bootstrap_resample (bootstrap, first, second, changes, setting->n_resamples));
      gsl_sort (changes, 1, setting->n_resamples);
      g_assert_cmpfloat (low, ==, interpolate (changes, tail * (setting->n_resamples - 1)));
      g_assert_cmpfloat (high, ==, interpolate (changes, (1 - tail) * (setting->n_resamples - 1)));
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/stats/median-bootstrap/tails", test_tails_give_the_interval_of_all_resamples);
  return g_test_run ();
}
