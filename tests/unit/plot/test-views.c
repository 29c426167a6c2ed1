/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "history/findings.h"
#include "plot/plot.h"
#include "plot/views/curves.h"
#include "plot/views/gauges.h"
#include "support/plots.h"
#include "support/sets.h"

#define BASELINE (plots->sets[TARE_SIDE_BASELINE])
#define CANDIDATE (plots->sets[TARE_SIDE_CANDIDATE])

static TareScene *
lay_out (TestPlots *plots, const TarePlot *plot)
{
  return tare_plot_lay_out (plot, &plots->style, 600, 300);
}

static double
get_centre (const TareMark *mark)
{
  g_assert_nonnull (mark);
  return mark->area.x + mark->area.width / 2;
}

/* A run of 100 samples from @start upwards in steps of 1, with the eighth replaced by @eighth. */
static TareSeries *
add_ramp (TareResultSet *set, double start, double eighth)
{
  double values[100];

  for (int i = 0; i < 100; i++)
    values[i] = i == 7 ? eighth : start + i;
  return test_add_run (set, "a", values, 100);
}

static void
test_dots_name_their_sample (TestPlots *plots, gconstpointer data)
{
  add_ramp (BASELINE, 100, 107);
  add_ramp (CANDIDATE, 100, 107);
  add_ramp (CANDIDATE, 100, 260);

  g_autoptr (TareSamples) samples = tare_samples_new (test_plots_compare (plots, "a"));
  TarePlot plot = { TARE_VIEW_DISTRIBUTION, samples };
  g_autoptr (TareScene) scene = lay_out (plots, &plot);
  const TareMark *spike =
      test_find_mark (scene, "Candidate: 260 ns\nSample 8 of 100 in run 2 of 2.\nTrimmed");

  g_assert_cmpfloat_with_epsilon (get_centre (spike), tare_scale_map (scene->axes, 260), 1e-6);
  test_assert_tooltip (scene, get_centre (spike) + 4, spike->area.y, "260 ns");
  test_assert_tooltip (scene, tare_scale_map (scene->axes, 124.5), 60,
                       "Baseline: 25% of the samples (25 of 100)");

  /* Equal samples are told apart. */
  g_assert_nonnull (
      test_find_mark (scene, "Candidate: 150 ns\nSample 51 of 100 in run 1 of 2.\nNot trimmed"));
  g_assert_nonnull (
      test_find_mark (scene, "Candidate: 150 ns\nSample 51 of 100 in run 2 of 2.\nNot trimmed"));
  g_assert_cmpuint (samples->sides[TARE_SIDE_BASELINE].n_trimmed, ==, 5);
}

static void
test_repeated_runs_are_trimmed_apart (TestPlots *plots, gconstpointer data)
{
  for (int run = 0; run < 3; run++)
    {
      add_ramp (BASELINE, 100 + run * 50, 107 + run * 50);
      add_ramp (CANDIDATE, 100, 107);
    }

  g_autoptr (TareSamples) samples = tare_samples_new (test_plots_compare (plots, "a"));
  const TareSideSamples *side = &samples->sides[TARE_SIDE_BASELINE];
  gboolean is_found[300] = { 0 };

  for (gsize rank = 0; rank < side->n; rank++)
    {
      gsize index = tare_samples_locate (samples, TARE_SIDE_BASELINE, rank);

      g_assert_false (is_found[index]);
      g_assert_cmpfloat (side->ordered[index], ==, side->sorted[rank]);
      g_assert_cmpint (side->is_trimmed[rank], ==, index % 100 >= 95);
      is_found[index] = TRUE;
    }
}

static void
test_spike_is_clipped_and_marked (TestPlots *plots, gconstpointer data)
{
  add_ramp (BASELINE, 100, 107);
  add_ramp (CANDIDATE, 100, 5e6);

  g_autoptr (TareSamples) samples = tare_samples_new (test_plots_compare (plots, "a"));
  TarePlot plot = { TARE_VIEW_DISTRIBUTION, samples };
  TarePlot whole = { TARE_VIEW_DISTRIBUTION, samples, .shows_all = TRUE };
  TarePlot logarithmic = { TARE_VIEW_DISTRIBUTION, samples, .is_log = TRUE };
  g_autoptr (TareScene) scene = lay_out (plots, &plot);
  g_autoptr (TareScene) whole_scene = lay_out (plots, &whole);
  g_autoptr (TareScene) log_scene = lay_out (plots, &logarithmic);

  g_assert_true (tare_plot_has_outliers (&plot));
  g_assert_cmpfloat (scene->axes[0].range.high, <, 250);
  g_assert_cmpint (test_find_mark (scene, "1 sample beyond the axis\nIt lies at 5.00 ms")->click, ==,
                   TARE_CLICK_SHOWS_ALL);
  g_assert_null (test_find_mark (whole_scene, "beyond the axis"));
  g_assert_true (log_scene->axes[0].is_log);
  g_assert_nonnull (test_find_mark (log_scene, "Candidate: 5.00 ms"));
}

static void
test_percentile_gaps (TestPlots *plots, gconstpointer data)
{
  add_ramp (BASELINE, 106, 113);
  add_ramp (CANDIDATE, 156, 163);

  g_autoptr (TareSamples) samples = tare_samples_new (test_plots_compare (plots, "a"));
  TarePlot plot = { TARE_VIEW_PERCENTILES, samples };
  g_autoptr (TareScene) scene = lay_out (plots, &plot);

  /* The 95th of the samples are 200 and 250. */
  g_assert_cmpfloat_with_epsilon (get_centre (test_find_mark (scene, "p95: +25.0%")),
                                  tare_scale_map (scene->axes, 225), 1e-6);
}

static void
test_run_order_keeps_spikes (TestPlots *plots, gconstpointer data)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (1);
  TareSeries *series = test_add_normal_run (CANDIDATE, "a", random, 1000, 10, 200000);

  tare_series_get_run (series, 0)->samples[123456] = 9000;
  series->frame_budget = 1100;
  add_ramp (BASELINE, 950, 957);

  g_autoptr (TareSamples) samples = tare_samples_new (test_plots_compare (plots, "a"));
  TarePlot plot = { TARE_VIEW_RUN_ORDER, samples };
  g_autoptr (TareScene) scene = lay_out (plots, &plot);

  g_assert_cmpuint (scene->marks->len, <, 6000);
  g_assert_nonnull (test_find_mark (scene, "Candidate: 9.00 µs\nSample 123457 of 200000"));
  g_assert_nonnull (test_find_mark (scene, "Candidate: 1 frame of 200000 takes longer"));
}

static void
test_pairs (TestPlots *plots, gconstpointer data)
{
  for (int i = 0; i < 10; i++)
    test_name_pairs (test_add_run (BASELINE, "a", (double[]){ 100 }, 1), 0);
  for (int i = 0; i < 9; i++)
    test_name_pairs (test_add_run (CANDIDATE, "a", (double[]){ 120 + i }, 1), 0);

  g_autoptr (TareSamples) samples = tare_samples_new (test_plots_compare (plots, "a"));
  TarePlot plot = { TARE_VIEW_PAIRS, samples };

  tare_samples_resample (samples);

  g_autoptr (TareScene) scene = lay_out (plots, &plot);

  g_assert_cmpfloat_with_epsilon (get_centre (test_find_mark (scene, "+23.0%\nBaseline run 4 gave 100 ns")),
                                  tare_scale_map (scene->axes, 0.23), 1e-6);
  g_assert_nonnull (test_find_mark (scene, "left out\nIt has no candidate run."));
  g_assert_nonnull (test_find_mark (scene, "The whole interval lies above the +5% threshold."));
}

static void
test_trend (TestPlots *plots, gconstpointer data)
{
  g_autoptr (TareTimeline) timeline = tare_timeline_new ();
  g_autoptr (TareTrend) trend = tare_trend_new (timeline, TARE_UNIT_TIME);

  add_ramp (BASELINE, 100.5, 107.5);
  add_ramp (CANDIDATE, 200.5, 207.5);
  tare_timeline_take_moment (timeline,
                             (TareMoment){ g_strdup ("main"), NULL, 7, 0, TARE_MOMENT_WAS_BASELINE });
  tare_timeline_take_moment (timeline,
                             (TareMoment){ g_strdup ("branch"), NULL, 9, 0, TARE_MOMENT_IS_CANDIDATE });
  tare_trend_add (trend, (TareTrendPoint){ 0, 0, 1, 150, 125, 175 }, 0);
  tare_trend_add (trend, (TareTrendPoint){ 1, 0, 1, 250, 225, 275 }, 0);

  g_autoptr (TareSamples) samples = tare_samples_new (test_plots_compare (plots, "a"));
  TarePlot plot = { TARE_VIEW_TREND, samples, trend };
  g_autoptr (TareScene) scene = lay_out (plots, &plot);

  g_assert_cmpuint (trend->points->len, ==, 2);
  g_assert_cmpint (test_find_mark (scene, "main: 150 ns")->click, ==, TARE_CLICK_CHOOSES_SET);
  g_assert_cmpint (test_find_mark (scene, "branch: 250 ns")->click, ==, TARE_CLICK_NOTHING);
  g_assert_nonnull (test_find_mark (scene, "Baseline: 150 ns\nIt is not in the history"));
  g_assert_null (test_find_mark (scene, "Candidate: 250 ns"));
}

static void
test_history (TestPlots *plots, gconstpointer data)
{
  g_autoptr (TareTimeline) timeline = tare_timeline_new ();
  g_autoptr (TareTrend) trend = tare_trend_new (timeline, TARE_UNIT_TIME);
  TarePlot plot = { TARE_VIEW_TREND, NULL, trend };

  tare_timeline_ensure_machine (timeline, "old", BASELINE);
  tare_timeline_ensure_machine (timeline, "new", BASELINE);
  for (guint i = 0; i < 60; i++)
    {
      tare_timeline_take_moment (
          timeline, (TareMoment){ g_strdup_printf ("night-%u", i), .set_id = i + 1, .machine = i >= 20 });
      tare_trend_add (trend, (TareTrendPoint){ i, 0, 1, i < 20 ? 300 : i < 40 ? 100 : 120, NAN, NAN }, 0);
    }
  tare_trend_judge (trend, &(TareTrendRules){ NAN, NAN, NAN, NAN });

  g_autoptr (TareScene) whole = lay_out (plots, &plot);
  const TareMark *step =
      test_find_mark (whole, "Stepped by +20.0% at night-40: 100 ns → 120 ns. Measured on new.");
  const TareMark *point = test_find_mark (whole, "night-7: 300 ns");

  g_assert_cmpuint (trend->findings->len, ==, 1);
  g_assert_cmpint (step->click, ==, TARE_CLICK_CHOOSES_FINDING);
  g_assert_true (tare_scene_find_mark (whole, point->area.x + 5, point->area.y + 5) == point);

  plot.is_zoomed = TRUE;
  plot.zoom = (TareRange){ 45, 55 };

  g_autoptr (TareScene) zoomed = lay_out (plots, &plot);

  g_assert_nonnull (test_find_mark (zoomed, "night-50: 120 ns"));
  g_assert_null (test_find_mark (zoomed, "Stepped"));
}

static void
test_densities_end_on_the_floor (TestPlots *plots, gconstpointer data)
{
  test_add_run (BASELINE, "a", (double[]){ 100, 101, 103, 104, 106, 109 }, 6);
  test_add_run (CANDIDATE, "a", (double[]){ 108, 111, 113, 114, 116, 117 }, 6);

  g_autoptr (TareSamples) samples = tare_samples_new (test_plots_compare (plots, "a"));
  TarePlot plot = { TARE_VIEW_DISTRIBUTION, samples };
  g_autoptr (TareScene) scene = lay_out (plots, &plot);

  g_assert_cmpfloat (scene->axes[0].range.low, <, 100 - 2 * samples->bandwidth);
  g_assert_cmpfloat (scene->axes[0].range.high, >, 117 + 2 * samples->bandwidth);
}

static void
test_values_on_bin_edges (void)
{
  static const double sorted[] = { 9.5, 9.6, 9.7, 9.8, 9.9, 10.0, 10.1, 10.2, 10.3, 10.4, 10.5, 10.6 };
  g_auto (TareBins) bins = tare_bins_choose (&(TareScale){ { 9.51, 10.69 }, FALSE, 0, 600 }, 0.1, FALSE);

  g_assert_cmpuint (bins.n_bins, ==, 12);
  for (guint bin = 0; bin < bins.n_bins; bin++)
    g_assert_cmpuint (tare_bins_count (&bins, bin, sorted, G_N_ELEMENTS (sorted)), ==, 1);
}

static void
test_one_huge_change_leaves_the_scale (TestPlots *plots, gconstpointer data)
{
  for (int i = 0; i < 20; i++)
    {
      char name[] = { (char) ('a' + i), '\0' };

      test_add_run (BASELINE, name, (double[]){ 100 }, 1);
      test_add_run (CANDIDATE, name, (double[]){ i == 0 ? 1e6 : 120 }, 1);
    }
  test_plots_compare (plots, "a");

  TareRange range = tare_comparison_find_change_range (plots->comparison);

  g_assert_cmpfloat (range.high, >=, 0.2);
  g_assert_cmpfloat (range.high, <, 0.25);
}

static void
test_sorted_samples_are_not_paired (TestPlots *plots, gconstpointer data)
{
  TareAssessment assessments[TARE_MAX_ASSESSMENTS];

  add_ramp (BASELINE, 100, 107);
  add_ramp (CANDIDATE, 200, 207);
  g_assert_cmpuint (tare_assessments_list (test_plots_compare (plots, "a"), assessments), ==, 3);
  g_assert_true (assessments[0].method == TARE_METHOD_WELCH && assessments[0].decides);
  g_assert_true (assessments[1].opinion == TARE_OPINION_UNPAIRED && !assessments[1].decides);
  g_assert_true (assessments[2].opinion == TARE_OPINION_SCREEN && !assessments[2].decides);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  test_plots_add ("/plot/views/dots-name-their-sample", test_dots_name_their_sample);
  test_plots_add ("/plot/views/repeated-runs-are-trimmed-apart", test_repeated_runs_are_trimmed_apart);
  test_plots_add ("/plot/views/spike-is-clipped-and-marked", test_spike_is_clipped_and_marked);
  test_plots_add ("/plot/views/percentile-gaps", test_percentile_gaps);
  test_plots_add ("/plot/views/run-order-keeps-spikes", test_run_order_keeps_spikes);
  test_plots_add ("/plot/views/pairs", test_pairs);
  test_plots_add ("/plot/views/trend", test_trend);
  test_plots_add ("/plot/views/history", test_history);
  test_plots_add ("/plot/views/densities-end-on-the-floor", test_densities_end_on_the_floor);
  g_test_add_func ("/plot/views/values-on-bin-edges", test_values_on_bin_edges);
  test_plots_add ("/plot/views/one-huge-change-leaves-the-scale", test_one_huge_change_leaves_the_scale);
  test_plots_add ("/plot/views/sorted-samples-are-not-paired", test_sorted_samples_are_not_paired);
  return g_test_run ();
}
