/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "base/error.h"
#include "model/merge.h"
#include "support/sets.h"

static TareResultSet *
make_set (const char *name, const char *unit, double value, const char *event, const char *digest)
{
  TareResultSet *set = tare_result_set_new ();
  double factor;
  TareRun *run =
      tare_series_add_run (tare_result_set_ensure_series (set, name, "m", unit, TARE_BETTER_HIGHER, &factor));

  tare_run_add_sample (run, value * factor);
  run->event_id = g_strdup (event);
  run->event_digest = g_strdup (digest);
  return set;
}

static void
test_appends_in_one_unit (void)
{
  g_autoptr (TareResultSet) first = make_set ("a", "ops/s", 2000, NULL, NULL);
  g_autoptr (TareResultSet) second = make_set ("a", "ops/ms", 3, NULL, NULL);
  g_autoptr (TareResultSet) merged = tare_merge_two (first, second, NULL);
  const TareSeries *series = tare_result_set_get_series (merged, 0);

  g_assert_cmpuint (series->runs->len, ==, 2);
  g_assert_cmpfloat_with_epsilon (tare_series_get_run (series, 1)->samples[0], 3000, 1e-9);
}

static void
test_refuses_other_kinds (void)
{
  g_autoptr (TareResultSet) first = make_set ("a", "ms", 1, NULL, NULL);
  g_autoptr (TareResultSet) second = make_set ("a", "kB", 1, NULL, NULL);
  g_autoptr (GError) error = NULL;

  g_assert_null (tare_merge_two (first, second, &error));
  g_assert_error (error, TARE_ERROR, TARE_ERROR_CONFLICT);
}

static void
test_events_count_once (void)
{
  g_autoptr (TareResultSet) first = make_set ("a", "ms", 1, "e1", "same");
  g_autoptr (TareResultSet) other = make_set ("b", "ms", 2, "e1", "different");
  g_autoptr (TareResultSet) retried = tare_merge_two (first, first, NULL);
  g_autoptr (GError) error = NULL;

  g_assert_cmpuint (tare_result_set_count_runs (retried), ==, 1);
  g_assert_null (tare_merge_two (first, other, &error));
  g_assert_error (error, TARE_ERROR, TARE_ERROR_CONFLICT);
}

static void
test_incidental_names_are_one_benchmark (void)
{
  g_autoptr (TareResultSet) first = make_set ("run1", "ms", 1, NULL, NULL);
  g_autoptr (TareResultSet) second = make_set ("run2", "ms", 2, NULL, NULL);

  tare_result_set_find_series (first, "run1", "m")->flags = TARE_SERIES_INCIDENTAL_NAME;
  tare_result_set_find_series (second, "run2", "m")->flags = TARE_SERIES_INCIDENTAL_NAME;

  g_autoptr (TareResultSet) merged = tare_merge_two (first, second, NULL);

  g_assert_cmpuint (merged->series->len, ==, 1);
  g_assert_cmpuint (tare_result_set_count_runs (merged), ==, 2);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/merge/appends-in-one-unit", test_appends_in_one_unit);
  g_test_add_func ("/merge/refuses-other-kinds", test_refuses_other_kinds);
  g_test_add_func ("/merge/events-count-once", test_events_count_once);
  g_test_add_func ("/merge/incidental-names", test_incidental_names_are_one_benchmark);
  return g_test_run ();
}
