/* SPDX-License-Identifier: GPL-3.0-or-later */

#include <gsl/gsl_statistics_double.h>
#include <math.h>

#include "stats/welch.h"

static void
test_trim_count (void)
{
  static double values[3000];

  for (gsize n = 1; n <= G_N_ELEMENTS (values); n++)
    {
      TareSpan low = tare_span_trim ((TareSpan){ values, n }, 0.05, FALSE);

      g_assert_cmpuint (tare_span_trim ((TareSpan){ values, n }, 0.05, TRUE).n, ==, n - n / 20);
      g_assert_true (low.values == values + n / 20 && low.n == n - n / 20);
    }
}

static void
test_pooling (void)
{
  const double values[] = { 1, 2, 4, 8, 16, 32, 64 };

  for (gsize split = 1; split < 7; split++)
    {
      TareMoments pooled =
          tare_moments_pool (tare_span_get_moments ((TareSpan){ values, split }),
                             tare_span_get_moments ((TareSpan){ values + split, 7 - split }));

      g_assert_cmpfloat_with_epsilon (tare_moments_get_mean (pooled), gsl_stats_mean (values, 1, 7), 1e-12);
      g_assert_cmpfloat_with_epsilon (pooled.deviation, gsl_stats_sd (values, 1, 7), 1e-12);
    }
}

/* Variances of 1 and 4 in groups of three give 50/17 degrees of freedom. */
static void
test_any_magnitude (void)
{
  static const double scales[] = { 1, 1e-310, 1e-170, 1e99 };
  double first_p = NAN;

  for (gsize i = 0; i < G_N_ELEMENTS (scales); i++)
    {
      double s = scales[i];
      const double a[] = { s, 2 * s, 3 * s }, b[] = { 4 * s, 6 * s, 8 * s };
      TareTTest test;

      g_assert_true (tare_welch_test (tare_span_get_moments ((TareSpan){ a, 3 }),
                                      tare_span_get_moments ((TareSpan){ b, 3 }), 0.95, &test));
      first_p = i == 0 ? test.p : first_p;
      g_assert_cmpfloat_with_epsilon (test.df, 50.0 / 17, 1e-9);
      g_assert_cmpfloat_with_epsilon (test.p, first_p, 1e-9);
    }
}

static void
test_constants_have_no_test (void)
{
  const double a[] = { 0.1, 0.1, 0.1 }, b[] = { 0.3, 0.3 };
  TareTTest test;

  g_assert_false (tare_welch_test (tare_span_get_moments ((TareSpan){ a, 3 }),
                                   tare_span_get_moments ((TareSpan){ b, 2 }), 0.95, &test));
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/moments/trim-count", test_trim_count);
  g_test_add_func ("/moments/pooling", test_pooling);
  g_test_add_func ("/moments/any-magnitude", test_any_magnitude);
  g_test_add_func ("/moments/constants-have-no-test", test_constants_have_no_test);
  return g_test_run ();
}
