/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "model/counterparts.h"
#include "model/merge.h"
#include "model/naming.h"

/* @benchmarks are "PLAIN KEY=VALUE...", or "!NAME" for one without an identity, separated by semicolons. */
static TareResultSet *
make_set (const char *benchmarks)
{
  TareResultSet *set = tare_result_set_new ();
  g_auto (GStrv) list = g_strsplit (benchmarks, "; ", -1);
  double factor;

  for (char **benchmark = list; *benchmark != NULL; benchmark++)
    {
      g_auto (GStrv) words = g_strsplit_set (*benchmark, " =", -1);
      g_autoptr (TareIdentity) identity = tare_identity_new (words[0]);

      for (char **word = words + 1; **benchmark != '!' && *word != NULL; word += 2)
        tare_identity_set (identity, word[0], word[1]);

      const char *name =
          **benchmark == '!' ? *benchmark + 1 : tare_result_set_name_benchmark (set, identity, NULL, NULL);
      TareSeries *series =
          tare_result_set_ensure_series (set, name, "Time", "ns", TARE_BETTER_LOWER, &factor);

      tare_run_add_sample (tare_series_add_run (series), 1);
    }
  tare_result_set_settle_names (set);
  return set;
}

static void
assert_names (const TareResultSet *set, const char *expected)
{
  g_autoptr (GString) names = g_string_new (NULL);

  for (guint i = 0; i < set->series->len; i++)
    {
      const TareSeries *series = tare_result_set_get_series (set, i);

      g_assert_true (tare_result_set_find_series (set, series->name, "Time") == series);
      g_string_append_printf (names, "%s%s:%u", i > 0 ? "; " : "", series->name, series->runs->len);
    }
  g_assert_cmpstr (names->str, ==, expected);
}

static void
test_names_are_as_short_as_can_be (void)
{
  g_autoptr (TareResultSet) set = make_set ("A job=1 os=x; B job=1 os=x; A os=x job=2; A job=1 os=x; A os=x");

  assert_names (set, "A [job=1]:2; B:1; A [job=2]:1; A:1");
}

static void
test_merging_keeps_namesakes_apart (void)
{
  g_autoptr (TareResultSet) first = make_set ("A job=1; B job=1");
  g_autoptr (TareResultSet) second = make_set ("A job=2; B job=1");
  g_autoptr (TareResultSet) third = make_set ("A job=2; A job=1");
  g_autoptr (TareResultSet) two = tare_merge_two (first, second, NULL);
  g_autoptr (TareResultSet) three = tare_merge_two (two, third, NULL);

  assert_names (two, "A [job=1]:1; B:2; A [job=2]:1");
  assert_names (three, "A [job=1]:2; B:2; A [job=2]:2");
}

static void
assert_counterparts (const char *benchmarks, const char *others, const char *expected)
{
  g_autoptr (TareResultSet) set = make_set (benchmarks);
  g_autoptr (TareResultSet) other = make_set (others);
  g_autoptr (GHashTable) forward = tare_result_set_find_counterparts (set, other);
  g_autoptr (GHashTable) backward = tare_result_set_find_counterparts (other, set);
  g_autoptr (GString) found = g_string_new (NULL);

  for (guint i = 0; i < set->series->len; i++)
    {
      const TareSeries *series = tare_result_set_get_series (set, i);
      const TareSeries *counterpart = g_hash_table_lookup (forward, series->name);

      g_string_append_printf (found, "%s%s", i > 0 ? "; " : "",
                              counterpart != NULL ? counterpart->name : "-");
      g_assert_true (counterpart == NULL || g_hash_table_lookup (backward, counterpart->name) == series);
    }
  g_assert_cmpstr (found->str, ==, expected);
  g_assert_cmpuint (g_hash_table_size (forward), ==, g_hash_table_size (backward));
}

static void
test_like_is_matched_with_like (void)
{
  assert_counterparts ("A cpus=1; A cpus=4", "A cpus=4", "-; A");
  assert_counterparts ("A cpus=1; A cpus=2", "A cpus=4", "-; -");
  assert_counterparts ("A cpus=8", "A cpus=4", "A");
  assert_counterparts ("A cpus=8 in=x; A cpus=8 in=y", "A cpus=4 in=y; A cpus=4 in=x", "A [in=x]; A [in=y]");
  assert_counterparts ("A; A job=2", "A", "A; -");
}

static void
test_what_has_no_identity_goes_by_name (void)
{
  assert_counterparts ("A cpus=4; B", "!A; !B", "A; B");
  assert_counterparts ("A; A cpus=4", "!A; !A [cpus=4]", "A; A [cpus=4]");
  assert_counterparts ("A; A cpus=4", "!A", "-; -");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/identity/short-names", test_names_are_as_short_as_can_be);
  g_test_add_func ("/identity/merging", test_merging_keeps_namesakes_apart);
  g_test_add_func ("/identity/like-with-like", test_like_is_matched_with_like);
  g_test_add_func ("/identity/by-name", test_what_has_no_identity_goes_by_name);
  return g_test_run ();
}
