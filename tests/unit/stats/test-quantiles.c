/* SPDX-License-Identifier: GPL-3.0-or-later */

#include <gsl/gsl_sort.h>
#include <gsl/gsl_statistics_double.h>
#include <math.h>

#include "stats/quantiles.h"

static double
draw (GRand *random, int shape, gsize index)
{
  double uniform = g_rand_double (random);
  const double shapes[] = {
    uniform,          floor (3 * uniform),         7,
    (double) index,   1 / pow (uniform + 1e-9, 8), uniform < 0.4 ? -1e100 : 1e100,
    uniform * 1e-320, uniform < 0.8 ? 5 : uniform,
  };

  return shapes[shape % G_N_ELEMENTS (shapes)];
}

static void
test_agrees_with_gsl (void)
{
  static const double ps[] = { 0.5, 0.1, 0.25, 0.75, 0, 1 };
  g_autoptr (GRand) random = g_rand_new_with_seed (1);

  for (int round = 0; round < 800; round++)
    {
      gsize n = g_rand_int_range (random, 1, round % 3 == 0 ? 1500 : 130);
      g_autofree double *values = g_new (double, n);
      double found[G_N_ELEMENTS (ps)];

      for (gsize i = 0; i < n; i++)
        values[i] = draw (random, round, i);
      tare_find_quantiles (values, n, ps, found, G_N_ELEMENTS (ps));
      gsl_sort (values, 1, n);
      for (gsize q = 0; q < G_N_ELEMENTS (ps); q++)
        {
          double expected = gsl_stats_quantile_from_sorted_data (values, 1, n, ps[q]);
          double size = fabs (values[(gsize) ceil (ps[q] * (double) (n - 1))]);

          g_assert_cmpfloat_with_epsilon (found[q], expected, size * 1e-12 + 1e-322);
        }
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/stats/quantiles/agrees-with-gsl", test_agrees_with_gsl);
  return g_test_run ();
}
