/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "base/error.h"
#include "store/collection.h"
#include "support/sets.h"
#include "support/stores.h"

/* Takes @set, and returns the runs and samples of each merged series: "a:2:6 b:1:3". */
static char *
collect (TareStore *store, TareResultSet *set)
{
  g_autoptr (TareResultSet) owned = set;
  g_autoptr (TareResultSet) merged = NULL;
  GString *text = g_string_new (NULL);

  g_assert_true (set != NULL ? tare_store_collect (store, set, &merged, NULL, NULL)
                             : tare_store_load_collected (store, &merged, NULL, NULL));
  for (guint i = 0; merged != NULL && i < merged->series->len; i++)
    {
      const TareSeries *series = tare_result_set_get_series (merged, i);

      g_string_append_printf (text, "%s%s:%u:%zu", i > 0 ? " " : "", series->name, series->runs->len,
                              tare_series_count_samples (series));
    }
  return g_string_free (text, FALSE);
}

static void
assert_collects (TareStore *store, TareResultSet *set, const char *expected)
{
  g_autofree char *text = collect (store, set);

  g_assert_cmpstr (text, ==, expected);
}

static void
test_runs_survive_a_restart (void)
{
  g_autoptr (TareStore) store = test_open_store ();
  g_autoptr (TareStore) restarted = test_open_store ();

  assert_collects (store, test_make_set ("a", 1), "a:1:3");
  assert_collects (store, test_make_set ("a", 2), "a:2:6");
  assert_collects (restarted, NULL, "a:2:6");
  g_assert_cmpuint (test_count_sets (store), ==, 0);
  g_assert_true (tare_store_clear_collected (store, NULL));
  assert_collects (restarted, NULL, "");
}

static void
test_touched_and_growing_files (void)
{
  g_autoptr (TareStore) store = test_open_store ();
  TareResultSet *longer = test_make_set ("a b", 2), *more_runs = test_make_set ("c", 1);

  assert_collects (store, test_make_set ("a b", 1), "a:1:3 b:1:3");
  assert_collects (store, test_make_set ("a", 2), "a:2:6 b:1:3");
  assert_collects (store, test_make_set ("a b", 2), "a:2:6 b:2:6");
  assert_collects (store, test_make_set ("a b", 2), "a:2:6 b:2:6");
  assert_collects (store, test_make_set ("a", 1), "a:2:6 b:2:6");
  tare_run_add_sample (tare_series_ensure_run (tare_result_set_find_series (longer, "b", "Time")), 9);
  assert_collects (store, longer, "a:2:6 b:2:7");

  assert_collects (store, test_make_set ("c", 1), "c:1:3");
  test_add_run (more_runs, "c", (double[]){ 7 }, 1);
  assert_collects (store, more_runs, "c:2:4");
}

static void
test_constant_series_is_no_repeat (void)
{
  g_autoptr (TareStore) store = test_open_store ();

  for (int i = 1; i <= 2; i++)
    {
      TareResultSet *set = test_make_set ("time", i);

      test_add_run (set, "count", (double[]){ 4 }, 1);
      assert_collects (store, set, i == 1 ? "time:1:3 count:1:1" : "time:2:6 count:2:2");
    }
}

static void
test_baseline_is_not_collected (void)
{
  g_autoptr (TareStore) store = test_open_store ();

  test_promote (store, "a", 1);
  assert_collects (store, test_make_set ("a", 1), "");
  assert_collects (store, test_make_set ("a b", 1), "");
  assert_collects (store, test_make_set ("a", 2), "a:1:3");
}

static void
test_conflict_changes_nothing (void)
{
  g_autoptr (TareStore) store = test_open_store ();
  g_autoptr (TareResultSet) set = test_make_set ("a", 2);
  g_autoptr (GError) error = NULL;
  TareResultSet *merged = NULL;

  assert_collects (store, test_make_set ("a", 1), "a:1:3");
  tare_result_set_find_series (set, "a", "Time")->better = TARE_BETTER_HIGHER;
  g_assert_false (tare_store_collect (store, set, &merged, NULL, &error));
  g_assert_error (error, TARE_ERROR, TARE_ERROR_CONFLICT);
  assert_collects (store, NULL, "a:1:3");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
  g_test_add_func ("/store/collection/runs-survive-a-restart", test_runs_survive_a_restart);
  g_test_add_func ("/store/collection/touched-and-growing-files", test_touched_and_growing_files);
  g_test_add_func ("/store/collection/constant-series-is-no-repeat", test_constant_series_is_no_repeat);
  g_test_add_func ("/store/collection/baseline-is-not-collected", test_baseline_is_not_collected);
  g_test_add_func ("/store/collection/conflict-changes-nothing", test_conflict_changes_nothing);
  return g_test_run ();
}
