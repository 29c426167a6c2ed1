/* SPDX-License-Identifier: GPL-3.0-or-later */

/* What the command line does not reach: packing, a verdict's times, and the flame graph as a window uses it.
 */

#include "base/error.h"
#include "plot/flame.h"
#include "profile/packing.h"
#include "profile/read.h"
#include "support/plots.h"
#include "wording/explanation.h"

#define BEFORE                                                                                               \
  "main;verify;checksum 100\nmain;index;checksum 100\nmain;load;parse 300\nmain;old 60\nmain;load;rare 1\n"
#define AFTER "main;verify;checksum 300\nmain;index;checksum 102\nmain;load;parse 300\nmain;load;rare 1\n"

static TareProfile *
read_profile (const char *text)
{
  g_autoptr (GError) error = NULL;
  TareProfile *profile = tare_profile_read_data (text, strlen (text), "profile", &error);

  g_assert_no_error (error);
  return profile;
}

static TareExplanation *
explain (const char *before, const char *after, TareExplainOptions options)
{
  g_autoptr (TareProfileRuns) runs = tare_profile_runs_new ();

  for (int i = 0; i < 8; i++)
    {
      g_ptr_array_add (runs->profiles[TARE_SIDE_BASELINE], read_profile (before));
      g_ptr_array_add (runs->profiles[TARE_SIDE_CANDIDATE], read_profile (after));
    }
  options.rate = 1000;
  return tare_explain (runs, &options, NULL);
}

static void
test_packing (void)
{
  g_autoptr (TareProfile) profile =
      read_profile ("b 1 2.5: 250 cpu-clock:\n\t1 memcpy+0x1 (/usr/lib/libc.so)\n"
                    "\t2 größe+0x2 (/home/ann/b)\n\n");
  g_autoptr (GBytes) packed = tare_profile_pack (profile);
  g_autoptr (TareProfile) copy = tare_profile_unpack (packed, "store", NULL);
  const TareStack *stack = &g_array_index (copy->stacks, TareStack, 0);
  const TareFunction *root =
      &g_array_index (copy->functions, TareFunction, tare_profile_get_frames (copy, stack)[0]);

  g_assert_true (copy->format == TARE_PROFILE_PERF && copy->worth == 250 && copy->start == 2.5e9);
  g_assert_true (copy->stacks->len == 1 && stack->depth == 2 && stack->count == 1 && copy->total == 1);
  g_assert_cmpstr (copy->unit, ==, "ns");
  g_assert_cmpstr (root->name, ==, "größe");
  g_assert_cmpstr (root->place, ==, "b");
  g_assert_cmpint (root->author, ==, TARE_AUTHOR_PROJECT);
  for (gsize size = 0; size < g_bytes_get_size (packed); size += 7)
    {
      g_autoptr (GBytes) start = g_bytes_new_from_bytes (packed, 0, size);
      g_autoptr (GError) error = NULL;

      g_assert_null (tare_profile_unpack (start, "store", &error));
      g_assert_error (error, TARE_ERROR, TARE_ERROR_DAMAGED);
    }
}

static void
assert_headline (const char *after, TareExplainOptions options, const char *expected)
{
  g_autoptr (TareExplanation) explanation = explain (BEFORE, after, options);
  g_autofree char *headline = tare_explanation_describe_headline (explanation);

  g_assert_cmpstr (headline, ==, expected);
}

static void
test_times_of_the_verdict (void)
{
  TareExplainOptions waits = { .wall = { 600e6, 900e6 }, .cpu = { 561e6, 571e6 } };

  assert_headline (BEFORE, (TareExplainOptions){ 0 }, "No function took longer beyond noise.");
  assert_headline (BEFORE, waits,
                   "The growth is waiting: each run took 290 ms longer without using the processor.");
  assert_headline (
      BEFORE, (TareExplainOptions){ .wall = { 1000, 1200 } },
      "The benchmark got slower but its profiles did not grow, so it probably runs for a fixed time.");
  assert_headline (AFTER, waits, "checksum took 202 ms longer, 100% of the growth, called from verify.");
}

static guint32
find_frame (TareCallTree *tree, const char *path)
{
  g_auto (GStrv) names = g_strsplit (path, ";", -1);
  guint32 frame = TARE_ROOT_FRAME;

  for (GStrv name = names; *name != NULL; name++)
    {
      guint32 end = tare_call_tree_list_children (tree, frame, &frame);

      for (end += frame; !g_str_equal (tare_call_tree_get_frame (tree, frame).function->name, *name); frame++)
        g_assert_cmpuint (frame + 1, <, end);
    }
  return frame;
}

static void
assert_frame (TareCallTree *tree, const char *path, double width, TareFunctionShift shift,
              TareFunctionShift leads_to)
{
  TareCallFrame frame = tare_call_tree_get_frame (tree, find_frame (tree, path));

  g_assert_cmpfloat_with_epsilon (frame.width, width * 1e6, 1);
  g_assert_cmpint (frame.shift, ==, shift);
  g_assert_cmpint (frame.leads_to, ==, leads_to);
}

static void
test_only_what_changed_is_marked (void)
{
  g_autoptr (TareExplanation) explanation = explain (BEFORE, AFTER, (TareExplainOptions){ 0 });
  g_autoptr (TareCallTree) tree = tare_call_tree_new (explanation);
  double total[TARE_N_SIDES];

  assert_frame (tree, "main", 763, TARE_FUNCTION_STEADY, TARE_FUNCTION_SLOWER);
  assert_frame (tree, "main;verify", 300, TARE_FUNCTION_STEADY, TARE_FUNCTION_SLOWER);
  assert_frame (tree, "main;verify;checksum", 300, TARE_FUNCTION_SLOWER, TARE_FUNCTION_STEADY);
  assert_frame (tree, "main;index", 102, TARE_FUNCTION_STEADY, TARE_FUNCTION_STEADY);
  assert_frame (tree, "main;index;checksum", 102, TARE_FUNCTION_STEADY, TARE_FUNCTION_STEADY);
  assert_frame (tree, "main;old", 60, TARE_FUNCTION_FASTER, TARE_FUNCTION_STEADY);
  g_assert_cmpuint (tare_call_tree_search (tree, "CHECK", total), ==,
                    find_frame (tree, "main;verify;checksum"));
  g_assert_true (total[0] == 200e6 && total[1] == 402e6);
  g_assert_cmpuint (tare_call_tree_search (tree, "absent", total), ==, TARE_NO_INDEX);
}

static void
test_pointing_and_zooming (TestPlots *plots, gconstpointer data)
{
  g_autoptr (TareExplanation) explanation = explain (BEFORE, AFTER, (TareExplainOptions){ 0 });
  g_autoptr (TareCallTree) tree = tare_call_tree_new (explanation);
  TareFlame flame = { tree };
  double height = tare_flame_measure_height (&flame, &plots->style, 763);
  g_autoptr (TareScene) whole = tare_flame_lay_out (&flame, &plots->style, 763, height);

  g_assert_cmpuint (tare_flame_count_rows (&flame, 763), ==, 4);
  g_assert_cmpuint (tare_flame_find_frame (whole, 450, height - 5), ==,
                    find_frame (tree, "main;verify;checksum"));
  g_assert_cmpuint (tare_flame_find_frame (whole, 750, height - 5), ==, TARE_NO_INDEX);
  test_assert_tooltip (whole, 450, height - 5,
                       "checksum\nBy itself: 100 ms → 300 ms (+200.0%)\nIt took longer");
  g_assert_nonnull (test_find_mark (whole, "60.0 ms → 0 ns (gone)"));
  g_assert_null (test_find_mark (whole, "rare"));

  flame.zoom = find_frame (tree, "main;load;rare");

  g_autoptr (TareScene) zoomed = tare_flame_lay_out (&flame, &plots->style, 763, height);

  g_assert_cmpuint (tare_flame_find_frame (zoomed, 750, height - 5), ==, flame.zoom);
  g_assert_cmpfloat (test_find_mark (zoomed, "load\n")->area.width, ==, 763);

  flame.first_row = 2;

  g_autoptr (TareScene) scrolled = tare_flame_lay_out (&flame, &plots->style, 763, height);

  g_assert_null (test_find_mark (scrolled, "main\n"));
  g_assert_cmpfloat (test_find_mark (scrolled, "load\n")->area.y, ==,
                     test_find_mark (whole, "Everything")->area.y);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/profile/packing", test_packing);
  g_test_add_func ("/profile/times-of-the-verdict", test_times_of_the_verdict);
  g_test_add_func ("/profile/only-what-changed-is-marked", test_only_what_changed_is_marked);
  test_plots_add ("/profile/pointing-and-zooming", test_pointing_and_zooming);
  return g_test_run ();
}
