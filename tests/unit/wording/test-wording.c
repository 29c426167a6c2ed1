/* SPDX-License-Identifier: GPL-3.0-or-later */

#include <math.h>

#include "base/join.h"
#include "base/terminal.h"
#include "model/commit.h"
#include "wording/names.h"
#include "wording/numbers.h"
#include "wording/privacy.h"
#include "wording/set.h"

static void
assert_text (char *actual, const char *expected)
{
  g_assert_cmpstr (actual, ==, expected);
  g_free (actual);
}

static void
test_values (void)
{
  assert_text (tare_format_value (2.564e6, "ns"), "2.56 ms");
  assert_text (tare_format_value (0.000143, "ops/ms"), "0.143 ops/s");
  assert_text (tare_format_value (0.045, "ops/ms"), "45.0 ops/s");
  assert_text (tare_format_value (999.7, "ns"), "1.00 µs");
  assert_text (tare_format_value (9.996, "ns"), "10.0 ns");
  assert_text (tare_format_value (0.25, "ns"), "0.250 ns");
  assert_text (tare_format_value (48, "B"), "48 B");
  assert_text (tare_format_value (-1.2e6, "B"), "−1.20 MB");
  assert_text (tare_format_value (3, ""), "3");
  assert_text (tare_format_value (1e20, "ops/s"), "1.00e+20 ops/s");
  assert_text (tare_format_value (NAN, "ns"), "–");
  assert_text (tare_format_difference (4.6e5, "ns"), "+460 µs");
}

static void
test_percentages (void)
{
  assert_text (tare_format_change (0.22), "+22.0%");
  assert_text (tare_format_change (-0.0001), "0.0%");
  assert_text (tare_format_share (0.05), "5%");
  assert_text (tare_format_share (12.395), "1239.5%");
  assert_text (tare_format_interval (-0.011, 0.25), "−1.1% to +25.0%");
  assert_text (tare_format_p (1e-9), "p < 0.001");
}

static void
test_escaping (void)
{
  assert_text (tare_terminal_escape ("a\033[1m\n\u202eé"), "a\\x1b[1m\\n\\u202eé");
  assert_text (tare_terminal_escape ("bad\xff"), "bad\ufffd");
}

static void
test_shortening (void)
{
  assert_text (tare_terminal_shorten ("Suite.Case", 10), "Suite.Case");
  assert_text (tare_terminal_shorten ("Company.Suite.Case", 10), "Com…e.Case");
  for (guint width = 1; width < 12; width++)
    {
      g_autofree char *shortened = tare_terminal_shorten ("並べe\u0301替え並べ替え", width);

      g_assert_cmpuint (tare_terminal_measure (shortened), <=, width);
    }
}

static void
test_wrapping (void)
{
  GString *out = g_string_new (NULL);

  tare_terminal_append_wrapped (out, "• ", "one two three unbreakable", 9);
  assert_text (g_string_free (out, FALSE), "• one two\n  three\n  unbreak\n  able\n");
}

static void
test_home_paths (void)
{
  assert_text (tare_privacy_filter ("cat /home/ann/a --in=/Users/bo", FALSE), "cat ~/a --in=~");
  assert_text (tare_privacy_filter ("in “/home/ann”.", FALSE), "in “~”.");
  assert_text (tare_privacy_filter ("C:\\Users\\Ann Lee\\b.exe", FALSE), "~\\b.exe");
  assert_text (tare_privacy_filter ("site/home/index ./home/a", FALSE), "site/home/index ./home/a");
  assert_text (tare_privacy_filter ("/home/ann/a", TRUE), "/home/ann/a");
}

static void
test_side_description (void)
{
  g_autoptr (TareResultSet) set = tare_result_set_new ();

  tare_result_set_set_label (set, "main");
  assert_text (tare_result_set_describe_after (set, NULL), "main");

  set->date = 1710408360;
  tare_environment_set (set->environment, TARE_FACT_OS, "Linux");
  tare_environment_set (set->environment, TARE_FACT_HOST, "secret-box");
  tare_environment_set (set->environment, TARE_FACT_CPU, "M2");
  tare_environment_set (set->environment, TARE_FACT_COMMIT, "0123456789abcdef0123");
  assert_text (tare_result_set_describe_after (set, NULL),
               "main · 0123456789 · 2024-03-14 09:26 UTC · M2, Linux");
}

static void
test_commits (void)
{
  assert_text (tare_format_commit ("0123456789abcdef0123"), "0123456789");
  assert_text (tare_format_commit ("release-candidate-2"), "release-candidate-2");
}

static void
test_joining (void)
{
  assert_text (tare_join (", ", NULL, "a", "", "b", NULL), "a, b");
  assert_text (tare_join (", ", "", NULL), NULL);
}

static void
test_namespaces (void)
{
  g_assert_cmpstr (tare_name_skip_namespace ("App.Suite.Sort"), ==, "Suite.Sort");
  g_assert_cmpstr (tare_name_skip_namespace ("app::sort_large"), ==, "sort_large");
  g_assert_cmpstr (tare_name_skip_namespace ("app/sort.BenchmarkSort"), ==, "BenchmarkSort");
  g_assert_cmpstr (tare_name_skip_namespace ("tests/test_a.py::test_sort[1.5]"), ==, "test_sort[1.5]");
  g_assert_null (tare_name_skip_namespace ("Decode/data/large.geojson"));
  g_assert_null (tare_name_skip_namespace ("Scale1.500000"));
  g_assert_null (tare_name_skip_namespace ("twitter.json"));
  g_assert_cmpuint (tare_name_measure_shared ("App.Sort/size=10", "App.Sort/size=20", G_MAXSIZE), ==, 9);
  g_assert_cmpstr (
      tare_row_get_telling_metric (&(TareRow){ "App.Sort", "Sort:Time", "ns", .has_siblings = TRUE }), ==,
      "Time");
  g_assert_null (tare_row_get_telling_metric (&(TareRow){ "App.Sort", "Time", "ns" }));
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/wording/values", test_values);
  g_test_add_func ("/wording/percentages", test_percentages);
  g_test_add_func ("/wording/escaping", test_escaping);
  g_test_add_func ("/wording/shortening", test_shortening);
  g_test_add_func ("/wording/wrapping", test_wrapping);
  g_test_add_func ("/wording/home-paths", test_home_paths);
  g_test_add_func ("/wording/side-description", test_side_description);
  g_test_add_func ("/wording/commits", test_commits);
  g_test_add_func ("/wording/joining", test_joining);
  g_test_add_func ("/wording/namespaces", test_namespaces);
  return g_test_run ();
}
