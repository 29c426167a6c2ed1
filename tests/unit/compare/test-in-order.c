/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "stats/order.h"
#include "support/judging.h"

/* The interval is found without most of the resamples, and must be the one that they give. */
static void
test_shortcut (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (1);

  for (gsize n = 2; n < 300; n += 1 + n / 8)
    {
      g_auto (TestCase) test = test_case_new ();
      gsize n_estimates;

      test_case_configure (&test, NULL, "confidence",
                           n % 3 == 0   ? "50%"
                           : n % 3 == 1 ? "95%"
                                        : "99.99%",
                           NULL);
      test_add_normal_run (test.baseline, "a", random, 100, 5, n);
      test_add_normal_run (test.candidate, "a", random, 110, 5, n);

      const TareRow *row = test_case_judge (&test);
      g_autofree double *estimates = tare_row_resample_in_order (row, &n_estimates);

      g_assert_cmpfloat_with_epsilon (
          row->in_order.relative.low,
          tare_sorted_quantile (estimates, n_estimates, (1 - row->settings->confidence) / 2), 1e-9);
    }
}

static void
test_order_needs_enough_runs (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (1);
  g_auto (TestCase) test = test_case_new ();

  test_case_configure (&test, NULL, "pair-by", "order", NULL);
  test.context.order_needs_enough_runs = TRUE;
  for (guint n_runs = 1; n_runs <= 8; n_runs++)
    {
      test_add_normal_run (test.baseline, "a", random, 100, 1, 20);
      test_add_normal_run (test.candidate, "a", random, 150, 1, 20);

      const TareRow *row = test_case_judge (&test);

      g_assert_cmpint (row->verdict, ==, TARE_VERDICT_REGRESSION);
      g_assert_cmpint (row->decided_by, ==, n_runs < 8 ? TARE_METHOD_WELCH : TARE_METHOD_PAIRED);
      g_assert_cmpint (tare_comparison_can_pair_by_order (test.comparison), ==, n_runs == 8);
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/in-order/shortcut", test_shortcut);
  g_test_add_func ("/in-order/order-needs-enough-runs", test_order_needs_enough_runs);
  return g_test_run ();
}
