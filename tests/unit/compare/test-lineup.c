/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "plot/views/strip.h"
#include "support/judging.h"
#include "wording/headings.h"

/* A value of 0 leaves that side out. */
static void
add (TestCase *test, const char *name, const char *metric, double before, double after)
{
  const char *unit = g_str_equal (metric, "Time") ? "ns" : "B";

  for (TareSide side = 0; side < TARE_N_SIDES; side++)
    {
      double value = side == TARE_SIDE_BASELINE ? before : after;
      double step = *unit == 'B' ? 0 : value / 1000, factor;

      for (int run = -1; run <= 1 && value > 0; run++)
        {
          TareSeries *series =
              tare_result_set_ensure_series (side == TARE_SIDE_BASELINE ? test->baseline : test->candidate,
                                             name, metric, unit, TARE_BETTER_LOWER, &factor);

          tare_run_add_samples (tare_series_add_run (series),
                                (double[]){ value + run * step, value + 2 * run * step }, 2, factor);
        }
    }
}

static TareLineup *
line_up (TestCase *test)
{
  TareLineup *lineup = tare_lineup_new ();

  test_case_judge (test);
  tare_lineup_set_comparison (lineup, test->comparison);
  return lineup;
}

/* A section is [count], a head name:metric, and a head's fold +count. */
static void
assert_lines (const TareLineup *lineup, const char *expected)
{
  g_autoptr (GString) text = g_string_new (NULL);
  const TareLine *line;

  for (guint i = 0; (line = tare_lineup_get_line (lineup, i)) != NULL; i++)
    {
      if (line->kind == TARE_LINE_SECTION)
        g_string_append_printf (text, " [%u]", line->n_folded);
      else
        g_string_append_printf (text, " %s:%s", line->kind == TARE_LINE_HEAD ? line->row->name : "",
                                line->row->metric);
      if (line->kind == TARE_LINE_HEAD && line->n_folded > 0)
        g_string_append_printf (text, "+%u", line->n_folded);
    }
  g_assert_cmpstr (g_strchug (text->str), ==, expected);
}

static void
test_folds (void)
{
  g_auto (TestCase) test = test_case_new ();

  add (&test, "leak", "Allocated", 10, 30);
  add (&test, "leak", "Time", 100, 100);
  add (&test, "leak", "Size", 5, 5);
  add (&test, "slow", "Allocated", 10, 20);
  add (&test, "slow", "Time", 100, 150);
  add (&test, "same", "Allocated", 10, 10);
  add (&test, "same", "Time", 100, 100);
  add (&test, "gone", "Time", 100, 0);

  g_autoptr (TareLineup) lineup = line_up (&test);

  assert_lines (lineup, "leak:Allocated+1 :Time slow:Time :Allocated [1] [1]");
  tare_lineup_set_search (lineup, "SIZE");
  assert_lines (lineup, "leak:Size");
  tare_lineup_set_search (lineup, " ");
  tare_lineup_set_filter (lineup, TARE_VERDICT_REMOVED);
  assert_lines (lineup, "gone:Time");
  tare_lineup_set_filter (lineup, TARE_ROW_FILTER_ALL);

  tare_lineup_set_open (lineup, 0, TRUE);
  tare_lineup_reveal (lineup, tare_comparison_find_row (test.comparison, "same", "Allocated"));
  test_case_judge (&test);
  tare_lineup_set_comparison (lineup, test.comparison);
  assert_lines (lineup, "leak:Allocated+1 :Time :Size slow:Time :Allocated [1] same:Time+1 :Allocated [1]");
}

static void
test_regressions_never_fold (void)
{
  g_auto (TestCase) test = test_case_new ();
  const char *const metrics[] = { "A", "B", "C", "D" };

  for (guint i = 0; i < G_N_ELEMENTS (metrics); i++)
    {
      add (&test, "worse", metrics[i], 10, 50 - i);
      add (&test, "better", metrics[i], 10, 1 + i);
    }

  g_autoptr (TareLineup) lineup = line_up (&test);

  assert_lines (lineup, "worse:A :B :C :D better:A+1 :B :C");
}

static void
test_without_news (void)
{
  g_auto (TestCase) test = test_case_new ();

  add (&test, "a", "Allocated", 10, 10);
  add (&test, "a", "Time", 100, 100);

  g_autoptr (TareLineup) lineup = line_up (&test);
  g_autoptr (TareComparison) alone = tare_comparison_new (NULL, test.candidate, test.policy, NULL, NULL);

  assert_lines (lineup, "a:Time+1");
  tare_lineup_set_comparison (lineup, alone);
  assert_lines (lineup, "a:Time+1");
}

static void
test_orders (void)
{
  g_auto (TestCase) test = test_case_new ();

  test_case_configure (&test, "steady", "match", "control", "control", "true", NULL);
  add (&test, "small", "Time", 10, 30);
  add (&test, "large", "Time", 1000, 1500);
  add (&test, "bytes", "Allocated", 10000, 20000);
  add (&test, "control", "Time", 100, 80);

  g_autoptr (TareLineup) lineup = line_up (&test);

  g_assert_cmpstr (tare_lineup_get_line (lineup, 0)->row->name, ==, "control");
  tare_lineup_set_order (lineup, TARE_ROW_ORDER_CHANGE);
  assert_lines (lineup, "small:Time bytes:Allocated large:Time control:Time");
  tare_lineup_set_order (lineup, TARE_ROW_ORDER_DIFFERENCE);
  assert_lines (lineup, "large:Time small:Time control:Time bytes:Allocated");
}

static void
test_titles_stay_apart (void)
{
  g_auto (TestCase) test = test_case_new ();
  static const char *const names[][3] = {
    { "App.Lists.Append", "Lists.Append", NULL },
    { "App.Texts.Append", "Texts.Append", NULL },
    { "App.Texts.Größe_TypedMutator_Boxed_OneSlice_NoRegistry",
      "Größe_TypedMutator_Boxed_OneSlice_NoRegistry", "Texts" },
    { "App.Texts.Größe_TypedMutator_Plain_OneSlice_NoRegistry",
      "Größe_TypedMutator_Plain_OneSlice_NoRegistry", "Texts" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (names); i++)
    add (&test, names[i][0], "Allocated", 10, 10);
  test_case_judge (&test);

  g_autoptr (TareGroups) groups = tare_groups_new (test.comparison);
  g_autoptr (TareHeadings) headings = tare_headings_new (groups);
  g_autoptr (GHashTable) abridged = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);

  for (guint i = 0; i < G_N_ELEMENTS (names); i++)
    {
      const TareGroup *group = &groups->groups[i];
      g_autofree char *suite = tare_headings_format_suite (headings, group);
      char *title = tare_headings_abridge (headings, group, 20);

      g_assert_cmpstr (tare_headings_get_title (headings, group), ==, names[i][1]);
      g_assert_cmpstr (suite, ==, names[i][2]);
      g_assert_cmpint (g_utf8_strlen (title, -1), <=, 20);
      g_assert_true (g_hash_table_add (abridged, title));
    }
}

static void
test_compressed_scale (void)
{
  g_assert_cmpfloat (tare_strip_compress (0), ==, 0);
  g_assert_cmpfloat_with_epsilon (tare_strip_compress (-0.5), -tare_strip_compress (1), 1e-12);
  g_assert_cmpfloat (tare_strip_compress (-1), >=, -1);
  g_assert_cmpfloat (tare_strip_compress (-0.85), >, tare_strip_compress (-1));
  g_assert_cmpfloat (tare_strip_compress (1.1), <, 1);
  g_assert_cmpfloat (tare_strip_compress (0.05), >, 0.15);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/lineup/folds", test_folds);
  g_test_add_func ("/lineup/regressions-never-fold", test_regressions_never_fold);
  g_test_add_func ("/lineup/without-news", test_without_news);
  g_test_add_func ("/lineup/orders", test_orders);
  g_test_add_func ("/lineup/titles-stay-apart", test_titles_stay_apart);
  g_test_add_func ("/lineup/compressed-scale", test_compressed_scale);
  return g_test_run ();
}
