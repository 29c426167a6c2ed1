/* SPDX-License-Identifier: GPL-3.0-or-later */

#include <math.h>

#include "stats/shifts.h"
#include "support/sets.h"

#define N_NIGHTS 30
#define N_TRIALS 20

static void
draw (GRand *random, double *values, int n, double slope, int step_at, double step)
{
  for (int i = 0; i < n; i++)
    values[i] = test_draw_normal (random, slope * i + (i >= step_at ? step : 0), 0.01);
}

static TareShift
find_only_shift (const double *values, gsize n)
{
  g_autoptr (GArray) shifts = tare_find_shifts (values, n);

  g_assert_cmpuint (shifts->len, ==, 1);
  return g_array_index (shifts, TareShift, 0);
}

static void
assert_steady (const double *values, gsize n)
{
  g_autoptr (GArray) shifts = tare_find_shifts (values, n);

  g_assert_cmpuint (shifts->len, ==, 0);
}

static void
test_worked_example (void)
{
  double values[60];

  for (int i = 0; i < 60; i++)
    values[i] = log (100 + i % 3 + (i >= 30 ? 10 : 0));

  TareShift shift = find_only_shift (values, 60);

  g_assert_cmpuint (shift.index, ==, 30);
  g_assert_cmpfloat_with_epsilon (shift.after - shift.before, 0.09531, 1e-5);
  g_assert_false (shift.is_gradual);
}

static void
test_thirty_nights (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (1);
  double values[N_NIGHTS];

  for (int trial = 0; trial < N_TRIALS; trial++)
    {
      double sign = trial % 2 == 0 ? 1 : -1;

      draw (random, values, N_NIGHTS, sign * 0.01, 0, 0);

      TareShift creep = find_only_shift (values, N_NIGHTS);

      g_assert_true (creep.is_gradual);
      g_assert_cmpfloat_with_epsilon (creep.after - creep.before, sign * 0.29, 0.05);

      draw (random, values, N_NIGHTS, 0, 17, sign * log (1.12));

      TareShift step = find_only_shift (values, N_NIGHTS);

      g_assert_false (step.is_gradual);
      g_assert_cmpuint (step.index, ==, 17);
      g_assert_cmpfloat (tare_find_short_creep (values + 12, 12), ==, 0);
    }
}

static void
test_one_outlier_is_never_a_change (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (2);
  double values[N_NIGHTS];

  for (int i = 0; i < 2 * N_NIGHTS; i++)
    {
      draw (random, values, N_NIGHTS, 0, 0, 0);
      values[i / 2] += i % 2 == 0 ? 1 : -0.5;
      assert_steady (values, N_NIGHTS);
    }
}

static void
test_a_quiet_step_shows_after_two_values (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (3);
  double values[N_NIGHTS];

  draw (random, values, N_NIGHTS, 0, N_NIGHTS - 2, 0.1);
  assert_steady (values, N_NIGHTS - 1);
  g_assert_cmpuint (find_only_shift (values, N_NIGHTS).index, ==, N_NIGHTS - 2);
}

static void
test_a_step_and_a_creep_in_one_long_history (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (4);
  double values[1000];

  draw (random, values, 1000, 0, 200, -0.2);
  for (int i = 0; i < 1000; i++)
    values[i] += 0.3 * (CLAMP (i, 500, 800) - 500) / 300;

  g_autoptr (GArray) shifts = tare_find_shifts (values, 1000);
  const TareShift *found = (TareShift *) shifts->data;

  g_assert_cmpuint (shifts->len, ==, 2);
  g_assert_cmpuint (found[0].index, ==, 200);
  g_assert_true (found[1].is_gradual);
  g_assert_cmpfloat_with_epsilon (found[1].first, 500, 30);
  g_assert_cmpfloat_with_epsilon (found[1].last, 800, 30);
  g_assert_cmpfloat_with_epsilon (found[1].after - found[1].before, 0.3, 0.02);
}

/* Whatever the values, shifts lie within the series and after one another. */
static void
test_shifts_are_in_order (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (5);
  double values[200];

  for (gsize n = 0; n < G_N_ELEMENTS (values); n += 1 + n / 20)
    {
      for (gsize i = 0; i < n; i++)
        values[i] = (i > 0 ? values[i - 1] : 0)
                    + (g_rand_double (random) < 0.1 + n % 2 ? test_draw_normal (random, 0, 0.1) : 0);

      g_autoptr (GArray) shifts = tare_find_shifts (values, n);

      g_assert_true (n >= TARE_LEAST_HISTORY || shifts->len == 0);
      for (guint i = 0; i < shifts->len; i++)
        {
          const TareShift *shift = &g_array_index (shifts, TareShift, i);

          g_assert_true (0 < shift->first && shift->first <= shift->index);
          g_assert_true (shift->index <= shift->last && shift->last < n);
          g_assert_true (i == 0 || shift[-1].index < shift->index);
        }
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/stats/shifts/worked-example", test_worked_example);
  g_test_add_func ("/stats/shifts/thirty-nights", test_thirty_nights);
  g_test_add_func ("/stats/shifts/one-outlier", test_one_outlier_is_never_a_change);
  g_test_add_func ("/stats/shifts/quiet-step", test_a_quiet_step_shows_after_two_values);
  g_test_add_func ("/stats/shifts/long-history", test_a_step_and_a_creep_in_one_long_history);
  g_test_add_func ("/stats/shifts/order", test_shifts_are_in_order);
  return g_test_run ();
}
