/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "base/error.h"
#include "formats/export.h"
#include "store/baselines.h"
#include "store/history.h"
#include "support/stores.h"

static TarePromotion
promote_named (TareStore *store, const char *names, double level, const char *name)
{
  g_autoptr (TareResultSet) set = test_make_set (names, level);
  TarePromotion promotion;

  g_assert_true (tare_store_promote (store, set, name, &promotion, NULL));
  return promotion;
}

static gint64
find (TareStore *store, const char *reference)
{
  g_autoptr (TareEntry) entry = tare_store_find (store, reference, NULL);

  return entry != NULL ? entry->id : 0;
}

static void
test_suites (void)
{
  g_autoptr (TareStore) store = test_open_store ();
  gint64 physics = test_promote (store, "step raycast", 1);
  gint64 audio = test_promote (store, "mix decode resample", 1);
  gint64 newer_physics = test_promote (store, "step raycast mix", 2);
  g_autoptr (TareEntry) past = test_get_entry (store, physics);

  g_assert_true (past->was_baseline && !past->is_baseline);
  g_assert_cmpint (test_find_baseline (store, "step"), ==, newer_physics);
  g_assert_cmpint (test_find_baseline (store, "mix decode"), ==, audio);
  g_assert_cmpint (test_find_baseline (store, "mix"), ==, newer_physics);
  g_assert_cmpint (test_find_baseline (store, "other"), ==, 0);
  g_assert_cmpint (find (store, "@baseline"), ==, newer_physics);
}

static void
test_united_suites (void)
{
  g_autoptr (TareStore) store = test_open_store ();
  gint64 small = test_promote (store, "a", 1), large = test_promote (store, "b c", 1);
  TarePromotion united = promote_named (store, "a b c", 2, NULL);
  g_autoptr (TareEntry) entry = test_get_entry (store, small);

  g_assert_cmpint (united.previous_set_id, ==, large);
  g_assert_false (entry->is_baseline);

  g_assert_true (tare_store_undo_promotion (store, &united, NULL));
  g_assert_cmpint (test_find_baseline (store, "a"), ==, small);
  g_assert_cmpint (test_find_baseline (store, "b"), ==, large);
}

static void
test_incidental_names (void)
{
  g_autoptr (TareStore) store = test_open_store ();
  g_autoptr (TareResultSet) old = test_make_set ("./old", 1);
  g_autoptr (TareResultSet) new = test_make_set ("./new", 2);
  TarePromotion promotion;
  gint64 id;

  tare_result_set_find_series (old, "./old", "Time")->flags = TARE_SERIES_INCIDENTAL_NAME;
  tare_result_set_find_series (new, "./new", "Time")->flags = TARE_SERIES_INCIDENTAL_NAME;
  g_assert_true (tare_store_promote (store, old, NULL, &promotion, NULL));
  g_assert_true (tare_store_find_baseline (store, new, &id, NULL));
  g_assert_cmpint (id, ==, promotion.set_id);
  g_assert_cmpint (test_find_baseline (store, "./new"), ==, 0);
}

static void
test_undo (void)
{
  g_autoptr (TareStore) store = test_open_store ();
  TarePromotion first = promote_named (store, "a", 1, "main"), second = promote_named (store, "a", 2, "main");

  g_assert_cmpint (find (store, "@main"), ==, second.set_id);
  g_assert_true (tare_store_undo_promotion (store, &second, NULL));
  g_assert_cmpint (test_find_baseline (store, "a"), ==, first.set_id);
  g_assert_cmpint (find (store, "@main"), ==, first.set_id);

  g_assert_true (tare_store_undo_promotion (store, &first, NULL));
  g_assert_cmpint (test_find_baseline (store, "a"), ==, 0);
  g_assert_cmpuint (test_count_sets (store), ==, 0);
}

static void
test_late_undo (void)
{
  g_autoptr (TareStore) store = test_open_store ();
  gint64 first = test_promote (store, "a", 1);
  TarePromotion second = promote_named (store, "a", 2, NULL);
  gint64 third = test_promote (store, "a", 3);

  g_assert_true (tare_store_undo_promotion (store, &second, NULL));

  g_autoptr (TareEntry) entry = test_get_entry (store, first);

  g_assert_false (entry->is_baseline);
  g_assert_cmpint (test_find_baseline (store, "a"), ==, third);
}

static void
test_name_of_another_set (void)
{
  g_autoptr (TareStore) store = test_open_store ();
  g_autoptr (TareResultSet) set = test_make_set ("b", 2);
  g_autoptr (GError) error = NULL;
  gint64 baseline = test_promote (store, "b", 1);
  TarePromotion promotion = promote_named (store, "a", 1, "taken");

  g_assert_false (tare_store_promote (store, set, "taken", &promotion, &error));
  g_assert_error (error, TARE_ERROR, TARE_ERROR_CONFLICT);
  g_assert_cmpint (test_find_baseline (store, "b"), ==, baseline);
  g_assert_cmpuint (test_count_sets (store), ==, 2);
}

static void
test_promote_stored (void)
{
  g_autoptr (TareStore) store = test_open_store ();
  gint64 release = promote_named (store, "a", 1, "v1").set_id;
  TarePromotion promotion;

  test_promote (store, "a", 2);
  g_assert_true (tare_store_promote_stored (store, release, NULL, &promotion, NULL));
  g_assert_cmpint (test_find_baseline (store, "a"), ==, release);

  g_assert_true (tare_store_promote_stored (store, release, "main", &promotion, NULL));
  g_assert_cmpint (find (store, "@v1"), ==, release);
  g_assert_cmpint (find (store, "@main"), ==, test_find_baseline (store, "a"));
}

static void
test_same_results (void)
{
  g_autoptr (TareStore) store = test_open_store ();
  g_autoptr (TareResultSet) set = test_make_set ("a", 1);
  gint64 first = test_promote (store, "a", 1);
  TarePromotion promotion;

  g_assert_cmpint (test_promote (store, "a", 1), ==, first);
  tare_environment_set (set->environment, TARE_FACT_COMMIT, "abc");
  g_assert_true (tare_store_promote (store, set, NULL, &promotion, NULL));
  g_assert_cmpint (promotion.set_id, !=, first);
}

static void
test_deleted_baseline (void)
{
  g_autoptr (TareStore) store = test_open_store ();

  test_promote (store, "a", 1);

  gint64 id = test_promote (store, "a", 2);

  g_assert_true (tare_store_delete (store, id, NULL));
  g_assert_cmpint (test_find_baseline (store, "a"), ==, 0);
  g_assert_true (tare_store_restore (store, id, NULL));
  g_assert_cmpint (test_find_baseline (store, "a"), ==, id);

  g_assert_true (tare_store_delete (store, id, NULL));

  gint64 newer = test_promote (store, "a", 3);

  g_assert_true (tare_store_restore (store, id, NULL));
  g_assert_true (tare_store_erase (store, &newer, 1, NULL));
  g_assert_cmpint (test_find_baseline (store, "a"), ==, 0);
}

static void
test_extend (void)
{
  static const struct
  {
    double level;
    gboolean is_added;
    guint n_runs;
  } steps[] = { { 1, TRUE, 1 }, { 2, TRUE, 2 }, { 2, FALSE, 2 }, { 1, FALSE, 2 }, { 3, TRUE, 3 } };
  g_autoptr (TareStore) store = test_open_store ();

  for (gsize i = 0; i < G_N_ELEMENTS (steps); i++)
    {
      g_autoptr (TareResultSet) set = test_make_set ("a b", steps[i].level);
      TareAddition addition;
      gint64 id;

      g_assert_true (tare_store_extend_baseline (store, set, NULL, &id, &addition, NULL));

      g_autoptr (TareEntry) entry = test_get_entry (store, id);

      g_assert_cmpint (addition.n_added, ==, steps[i].is_added);
      g_assert_cmpuint (entry->n_runs, ==, steps[i].n_runs);
      g_assert_true (entry->is_baseline);
    }
  g_assert_cmpuint (test_count_sets (store), ==, 1);
}

static char *
export_set (TareStore *store, gint64 id)
{
  g_autoptr (TareResultSet) set = tare_store_load (store, id, NULL);

  return tare_export_set (set, TARE_EXPORT_PRIVATE);
}

static TarePromotion
add (TareStore *store, const char *names, double level, const char *commit)
{
  g_autoptr (TareResultSet) set = test_make_set (names, level);
  TarePromotion promotion;

  tare_environment_set (set->environment, TARE_FACT_COMMIT, commit);
  g_assert_true (tare_store_add_to_baseline (store, set, &promotion, NULL));
  return promotion;
}

static void
test_undo_addition (void)
{
  g_autoptr (TareStore) store = test_open_store ();
  gint64 id = add (store, "a b", 1, "abc").set_id;

  /* Once from a single recording, and once from several. */
  for (int level = 2; level <= 3; level++)
    {
      g_autofree char *before = export_set (store, id);
      TarePromotion addition = add (store, "a new", 10, "other code");

      g_assert_cmpuint (addition.addition.n_added, ==, 1);
      g_assert_true (tare_store_undo_promotion (store, &addition, NULL));

      g_autofree char *after = export_set (store, id);

      g_assert_cmpstr (after, ==, before);
      g_assert_cmpuint (test_count_sets (store), ==, 1);
      add (store, "a b", level, "abc");
    }
}

static void
test_late_undo_of_addition (void)
{
  g_autoptr (TareStore) store = test_open_store ();
  g_autoptr (GError) error = NULL;
  gint64 id = test_promote (store, "a", 1);
  TarePromotion addition = add (store, "a", 2, NULL);

  add (store, "a", 3, NULL);
  g_assert_false (tare_store_undo_promotion (store, &addition, &error));
  g_assert_error (error, TARE_ERROR, TARE_ERROR_CONFLICT);

  g_autoptr (TareEntry) entry = test_get_entry (store, id);

  g_assert_cmpuint (entry->n_runs, ==, 3);
}

static void
test_undo_keeps_what_was_stored_before (void)
{
  g_autoptr (TareStore) store = test_open_store ();
  gint64 whole = test_promote (store, "a b", 1), part = test_promote (store, "a", 2);
  TarePromotion again = promote_named (store, "a b", 1, "named");

  g_assert_cmpint (again.set_id, ==, whole);
  g_assert_cmpint (test_find_baseline (store, "a"), ==, whole);
  g_assert_true (tare_store_undo_promotion (store, &again, NULL));
  g_assert_cmpint (test_find_baseline (store, "a"), ==, part);
  g_assert_cmpint (test_find_baseline (store, "b"), ==, whole);
  g_assert_cmpint (find (store, "@named"), ==, 0);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
  g_test_add_func ("/store/baselines/suites", test_suites);
  g_test_add_func ("/store/baselines/united-suites", test_united_suites);
  g_test_add_func ("/store/baselines/incidental-names", test_incidental_names);
  g_test_add_func ("/store/baselines/undo", test_undo);
  g_test_add_func ("/store/baselines/late-undo", test_late_undo);
  g_test_add_func ("/store/baselines/name-of-another-set", test_name_of_another_set);
  g_test_add_func ("/store/baselines/promote-stored", test_promote_stored);
  g_test_add_func ("/store/baselines/same-results", test_same_results);
  g_test_add_func ("/store/baselines/deleted-baseline", test_deleted_baseline);
  g_test_add_func ("/store/baselines/extend", test_extend);
  g_test_add_func ("/store/baselines/undo-addition", test_undo_addition);
  g_test_add_func ("/store/baselines/late-undo-of-addition", test_late_undo_of_addition);
  g_test_add_func ("/store/baselines/undo-keeps-what-was-stored-before",
                   test_undo_keeps_what_was_stored_before);
  return g_test_run ();
}
