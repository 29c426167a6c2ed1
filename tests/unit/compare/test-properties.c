/* SPDX-License-Identifier: GPL-3.0-or-later */

#include <math.h>

#include "support/judging.h"
#include "support/noise.h"
#include "wording/reason.h"

#define N_TRIALS 150
#define MOST_SAMPLES 60

/* Random results: any noise, few or many runs and samples, paired, batched or neither. */
static TestCase
draw_case (guint32 seed, double factor)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (seed);
  TestCase test = test_case_new ();
  TestMachine machine = test_machine_new (g_rand_int_range (random, 0, TEST_N_NOISES), random);
  guint n_runs = seed % 3 == 0 ? 1 : g_rand_int_range (random, 2, 40);
  gsize n_samples = g_rand_int_range (random, 1, MOST_SAMPLES);
  TareSeries *baseline = NULL, *candidate = NULL;
  double samples[MOST_SAMPLES];

  for (guint i = 0; i < n_runs; i++)
    {
      test_machine_run (&machine, 1234.5, samples, n_samples);
      baseline = test_add_run (test.baseline, "a", samples, n_samples);
      test_machine_run (&machine, 1234.5 * factor, samples, n_samples);
      candidate = test_add_run (test.candidate, "a", samples, n_samples);
    }
  if (seed % 3 == 1)
    {
      test_name_pairs (baseline, seed % 2 * 4);
      test_name_pairs (candidate, seed % 2 * 4);
    }
  return test;
}

static void
assert_close (double a, double b)
{
  g_assert_true (isnan (a) == isnan (b));
  g_assert_false (fabs (a - b) > 1e-9);
}

static void
assert_same_interval (TareInterval a, TareInterval b)
{
  assert_close (a.change, b.change);
  assert_close (a.low, b.low);
  assert_close (a.high, b.high);
}

typedef TareSeries *(*Transform) (const TareSeries *series, TareSide side);

static void
assert_invariant (Transform transform)
{
  for (guint32 seed = 0; seed < N_TRIALS; seed++)
    {
      g_auto (TestCase) plain = draw_case (seed, 0.85 + 0.002 * seed);
      g_auto (TestCase) changed = test_case_new ();

      tare_result_set_take_series (
          changed.baseline, transform (tare_result_set_get_series (plain.baseline, 0), TARE_SIDE_BASELINE));
      tare_result_set_take_series (
          changed.candidate,
          transform (tare_result_set_get_series (plain.candidate, 0), TARE_SIDE_CANDIDATE));

      const TareRow *a = test_case_judge (&plain), *b = test_case_judge (&changed);

      g_assert_cmpint (a->verdict, ==, b->verdict);
      assert_same_interval (a->welch.relative, b->welch.relative);
      assert_same_interval (a->bootstrap.relative, b->bootstrap.relative);
    }
}

static TareSeries *
change_unit (const TareSeries *series, TareSide side)
{
  return side == TARE_SIDE_BASELINE ? tare_series_copy (series, "x/s", 1)
                                    : tare_series_copy (series, "x/ms", 1e-3);
}

/* Reverses the runs and their samples, and renames the pairs and batches so that they sort in reverse too. */
static TareSeries *
change_order (const TareSeries *series, TareSide side)
{
  TareSeries *reversed = tare_series_copy_description (series);

  for (guint i = series->runs->len; i-- > 0;)
    {
      const TareRun *run = tare_series_get_run (series, i);
      TareRun *copy = tare_series_add_run (reversed);

      for (gsize j = run->n_samples; j-- > 0;)
        tare_run_add_sample (copy, run->samples[j]);
      copy->pair = run->pair != NULL ? g_strdup_printf ("p%u", 100 - i) : NULL;
      copy->batch = run->batch != NULL ? g_strdup_printf ("b%u", 100 - i / 4) : NULL;
    }
  return reversed;
}

static void
test_unit_changes_nothing (void)
{
  assert_invariant (change_unit);
}

static void
test_order_changes_nothing (void)
{
  assert_invariant (change_order);
}

static void
test_set_against_itself (void)
{
  for (guint32 seed = 0; seed < N_TRIALS; seed++)
    {
      g_auto (TestCase) test = draw_case (seed, 1);

      tare_result_set_unref (test.candidate);
      test.candidate = tare_result_set_ref (test.baseline);
      test_case_configure (&test, NULL, "threshold", seed % 5 == 0 ? "0" : "5", NULL);

      TareVerdict verdict = test_case_judge (&test)->verdict;

      g_assert_true (verdict == TARE_VERDICT_NO_CHANGE || verdict == TARE_VERDICT_INCONCLUSIVE);
    }
}

static void
test_higher_is_better (void)
{
  guint n_judged = 0;

  for (guint32 seed = 0; seed < N_TRIALS; seed++)
    {
      gboolean rises = seed % 4 < 2;
      g_auto (TestCase) test = draw_case (seed, rises ? 3 : 1 / 3.0);

      test_case_configure (&test, NULL, "better", "higher", NULL);

      const TareRow *row = test_case_judge (&test);

      if (row->verdict == TARE_VERDICT_INCONCLUSIVE)
        continue;
      g_assert_cmpint (row->verdict, ==, rises ? TARE_VERDICT_IMPROVEMENT : TARE_VERDICT_REGRESSION);
      g_assert_true ((row->shown.change > 0) == rises);
      g_assert_true ((test.comparison->overall_change < 0) == rises);
      n_judged++;
    }
  g_assert_cmpuint (n_judged, >, N_TRIALS / 2);
}

static void
test_resampling_repeats (void)
{
  for (guint32 seed = 0; seed < N_TRIALS; seed++)
    {
      g_auto (TestCase) test = draw_case (seed, 1.05);
      const TareRow *row = test_case_judge (&test);
      gsize n;
      g_autofree double *estimates = tare_row_resample (row, &n);

      g_assert_true ((estimates == NULL) == (isnan (row->bootstrap.relative.low) != 0));
      if (estimates != NULL)
        assert_close (estimates[49] + 0.975 * (estimates[50] - estimates[49]), row->bootstrap.relative.low);
    }
}

/* Zeros, negatives and extremes under every method: each row still gets one whole sentence, with no "nan". */
static void
test_awkward_values_get_a_reason (void)
{
  static const double values[] = { 0, 0, 1, 1, 2, -1, 5e-324, 1e100, -1e100, 1e308, NAN };
  static const char *const methods[] = { "auto", "welch", "paired", "calibrated" };
  g_autoptr (GRand) random = g_rand_new_with_seed (3);

  for (guint trial = 0; trial < 20 * N_TRIALS; trial++)
    {
      g_auto (TestCase) test = test_case_new ();
      TareResultSet *sets[] = { test.baseline, test.candidate };
      int n_values = g_rand_int_range (random, 1, G_N_ELEMENTS (values) + 1);

      for (TareSide side = 0; side < TARE_N_SIDES; side++)
        for (int run = g_rand_int_range (random, 1, 10); run > 0; run--)
          {
            double samples[] = { values[g_rand_int_range (random, 0, n_values)],
                                 values[g_rand_int_range (random, 0, n_values)] };

            test_add_run (sets[side], "a", samples, g_rand_int_range (random, 0, 3));
          }
      test_case_configure (&test, NULL, "method", methods[trial % 4], "pair-by", trial % 3 ? "order" : "data",
                           "resamples", "100", "min-pairs", "2", "better", trial % 5 ? "lower" : "higher",
                           NULL);

      g_autofree char *reason = tare_row_describe_reason (test_case_judge (&test));

      g_assert_true (g_str_has_suffix (reason, "."));
      if (g_regex_match_simple ("\\b(nan|inf)\\b|null|–", reason, 0, 0))
        g_test_fail_printf ("%s", reason);
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/properties/unit-changes-nothing", test_unit_changes_nothing);
  g_test_add_func ("/properties/order-changes-nothing", test_order_changes_nothing);
  g_test_add_func ("/properties/set-against-itself", test_set_against_itself);
  g_test_add_func ("/properties/higher-is-better", test_higher_is_better);
  g_test_add_func ("/properties/resampling-repeats", test_resampling_repeats);
  g_test_add_func ("/properties/awkward-values", test_awkward_values_get_a_reason);
  return g_test_run ();
}
