/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "support/judging.h"

static void
add_steady_run (TareResultSet *set, const char *name, double level)
{
  const double samples[] = { level, level * 1.001, level * 0.999, level * 1.002, level * 0.998 };

  test_add_run (set, name, samples, G_N_ELEMENTS (samples));
}

static void
add_history (TareEarlierRuns *earlier, const char *name)
{
  tare_earlier_runs_add (earlier, name, "Time", "ns", 100);
  tare_earlier_runs_add (earlier, name, "Time", "us", 0.101);
  tare_earlier_runs_add (earlier, name, "Time", "ns", 99);
}

/* From NumPy: h = log([100, 101, 99, 100]); m = sqrt(mean(diff(h)**2)) * (4 + 26 * 4 / 3**1.5), and then
 * expm1([min(h) - m, max(h) + m] - h[-1]). */
static void
test_limits (void)
{
  g_autoptr (TareEarlierRuns) earlier = tare_earlier_runs_new ();
  g_auto (TestCase) test = test_case_new ();

  add_steady_run (test.baseline, "a", 100);
  add_steady_run (test.candidate, "a", 150);
  g_assert_cmpint (test_case_judge (&test)->doubt, ==, TARE_DOUBT_ALONE);

  add_history (earlier, "a");
  test.context.earlier_runs = earlier;

  const TareRow *row = test_case_judge (&test);

  g_assert_cmpuint (row->screen.n_earlier_runs, ==, 3);
  g_assert_cmpfloat_with_epsilon (row->screen.limits.low, -0.29508903, 1e-7);
  g_assert_cmpfloat_with_epsilon (row->screen.limits.high, 0.41847700, 1e-7);
  g_assert_cmpint (row->screen.passed, ==, TARE_SCREEN_TEST_HISTORY);
  g_assert_cmpint (row->certainty, ==, TARE_CERTAINTY_LIKELY);

  tare_earlier_runs_add (earlier, "a", "Time", "ns", 150);
  g_assert_cmpint (test_case_judge (&test)->doubt, ==, TARE_DOUBT_NOISE);
}

static void
test_whole_suite (void)
{
  g_autoptr (TareEarlierRuns) earlier = tare_earlier_runs_new ();
  g_auto (TestCase) test = test_case_new ();

  for (char name[] = "a"; name[0] < 'm'; name[0]++)
    {
      add_history (earlier, name);
      add_steady_run (test.baseline, name, 100);
      add_steady_run (test.candidate, name, 120);
    }
  test_case_judge (&test);
  g_assert_cmpuint (test.comparison->regressions[TARE_CERTAINTY_POSSIBLE], ==, 12);
  test.context.earlier_runs = earlier;
  test_case_judge (&test);
  g_assert_cmpuint (test.comparison->regressions[TARE_CERTAINTY_LIKELY], ==, 12);
}

static void
test_table (void)
{
  g_autoptr (TareEarlierRuns) earlier = tare_earlier_runs_new ();

  for (int i = 1; i <= 12; i++)
    tare_earlier_runs_add (earlier, "ab", "c", "ns", i);
  g_assert_null (tare_earlier_runs_find (earlier, "a", "bc"));
  g_assert_cmpuint (tare_earlier_runs_find (earlier, "ab", "c")->n, ==, 10);
  g_assert_cmpfloat (tare_earlier_runs_find (earlier, "ab", "c")->medians[0], ==, 3);
  tare_earlier_runs_add (earlier, "ab", "c", "B", 7);
  g_assert_cmpuint (tare_earlier_runs_find (earlier, "ab", "c")->n, ==, 1);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/earlier-runs/limits", test_limits);
  g_test_add_func ("/earlier-runs/whole-suite", test_whole_suite);
  g_test_add_func ("/earlier-runs/table", test_table);
  return g_test_run ();
}
