/* SPDX-License-Identifier: GPL-3.0-or-later */

#include <gsl/gsl_sort.h>
#include <gsl/gsl_statistics_double.h>
#include <math.h>

#include "stats/order.h"

enum
{
  SHAPE_UNIFORM,
  SHAPE_TIES,
  SHAPE_ALL_MAGNITUDES,
  SHAPE_CLUSTER_WITH_OUTLIERS,
  SHAPE_DESCENDING,
  SHAPE_ORGAN_PIPE,
  N_SHAPES,
};

static const gsize sizes[] = { 1, 2, 3, 12, 13, 24, 25, 32, 33, 100, 1001, 20000 };

static double
draw (GRand *random, int shape, gsize i, gsize n)
{
  switch (shape)
    {
    case SHAPE_UNIFORM:
      return g_rand_double_range (random, -5, 5);
    case SHAPE_TIES:
      return g_rand_int_range (random, -1, 3);
    case SHAPE_ALL_MAGNITUDES:
      return ldexp (g_rand_double_range (random, -1, 1), g_rand_int_range (random, -1070, 300));
    case SHAPE_CLUSTER_WITH_OUTLIERS:
      return i % 97 == 0 ? 1e30 : 1e9 + g_rand_double (random);
    case SHAPE_DESCENDING:
      return (double) (n - i);
    default:
      return (double) MIN (i, n - i);
    }
}

static void
check_against_gsl (double *values, gsize n)
{
  g_autofree double *expected = g_memdup2 (values, n * sizeof (double));
  g_autofree double *work = g_new (double, n);
  g_autofree double *sorted = tare_sorted_copy (values, n);

  gsl_sort (expected, 1, n);
  for (gsize i = 0; i < n; i++)
    g_assert_cmpfloat (sorted[i], ==, expected[i]);

  double mad = gsl_stats_mad0 (values, 1, n, work);

  g_assert_cmpfloat (fabs (tare_sorted_mad (sorted, n) - mad), <=,
                     1e-12 * mad + 1e-6 * (sorted[n / 2] > 1e8));
  for (int step = 0; step <= 40; step += 13)
    {
      double quantile = gsl_stats_quantile_from_sorted_data (expected, 1, n, step / 40.0);

      g_assert_cmpfloat (fabs (tare_select_quantile (values, n, step / 40.0) - quantile), <=,
                         1e-12 * (fabs (quantile) + 1));
      g_assert_cmpfloat (tare_select (values, n, (n - 1) * step / 40), ==, expected[(n - 1) * step / 40]);
    }
}

static void
test_agrees_with_gsl (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (1);

  for (int shape = 0; shape < N_SHAPES; shape++)
    for (gsize size = 0; size < G_N_ELEMENTS (sizes); size++)
      {
        g_autofree double *values = g_new (double, sizes[size]);

        for (gsize i = 0; i < sizes[size]; i++)
          values[i] = draw (random, shape, i, sizes[size]);
        check_against_gsl (values, sizes[size]);
      }
}

static void
test_nearest_rank (void)
{
  for (gsize n = 1; n < 5000; n++)
    g_assert_cmpuint (tare_nearest_rank (n, 0.95) + 1, ==, (95 * n + 99) / 100);
}

static void
test_counts (void)
{
  const double sorted[] = { 1, 2, 2, 2, 5 };

  g_assert_cmpuint (tare_sorted_count_below (sorted, 5, 2), ==, 1);
  g_assert_cmpuint (tare_sorted_count_up_to (sorted, 5, 2), ==, 4);
  g_assert_cmpuint (tare_sorted_count_up_to (sorted, 5, 9), ==, 5);
  g_assert_cmpuint (tare_sorted_count_below (sorted, 0, 9), ==, 0);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/order/agrees-with-gsl", test_agrees_with_gsl);
  g_test_add_func ("/order/nearest-rank", test_nearest_rank);
  g_test_add_func ("/order/counts", test_counts);
  return g_test_run ();
}
