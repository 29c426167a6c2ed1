/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Whatever the data, options, size and zoom, a plot stays within its bounds and every mark has words. */

#include <string.h>

#include "history/findings.h"
#include "plot/plot.h"
#include "plot/scene/paint.h"
#include "plot/views/gauges.h"
#include "plot/views/trend-levels.h"
#include "store/point.h"
#include "support/plots.h"
#include "support/sets.h"

#define N_ROWS 150
#define MOST_MARKS_CHECKED 25

typedef enum
{
  SHAPE_NORMAL,
  SHAPE_CONSTANT,
  SHAPE_ZERO,
  SHAPE_NEGATIVE,
  SHAPE_SPIKY,
  SHAPE_TIGHT,
  SHAPE_WHOLE,
  SHAPE_VAST,
  SHAPE_TINY,
  SHAPE_SUMMARY,
  SHAPE_FAILED,
  SHAPE_ABSENT,
  N_SHAPES,
} Shape;

static double
draw (GRand *random, Shape shape)
{
  double normal = test_draw_normal (random, 100, 5);
  double values[N_SHAPES] = {
    [SHAPE_NORMAL] = normal,
    [SHAPE_CONSTANT] = 100,
    [SHAPE_NEGATIVE] = normal - 102,
    [SHAPE_SPIKY] = normal > 108 ? normal * 1e4 : normal,
    [SHAPE_TIGHT] = 1e9 + normal * 1e-7,
    [SHAPE_WHOLE] = round (normal / 10),
    [SHAPE_VAST] = pow (10, g_rand_double_range (random, -99, 99)),
    [SHAPE_TINY] = normal * 1e-310,
  };

  return values[shape];
}

static void
add_side (TareResultSet *set, const char *name, GRand *random, Shape shape, int trial)
{
  static const int sizes[] = { 1, 2, 7, 300 };
  int n_samples = sizes[g_rand_int_range (random, 0, G_N_ELEMENTS (sizes))];
  int n_runs = g_rand_boolean (random) ? 1 : g_rand_int_range (random, 2, 12);
  double factor;

  if (shape == SHAPE_ABSENT)
    return;

  TareSeries *series =
      tare_result_set_ensure_series (set, name, "Time", g_rand_int_range (random, 0, 30) == 0 ? "B" : "ns",
                                     trial % 5 == 0 ? TARE_BETTER_HIGHER : TARE_BETTER_LOWER, &factor);

  series->frame_budget = trial % 4 == 0 ? 110 : NAN;
  series->budget = trial % 7 == 0 ? 101 : NAN;
  if (shape == SHAPE_FAILED)
    tare_series_mark_failed (series, NULL);
  for (int i = 0; shape != SHAPE_FAILED && i < n_runs; i++)
    {
      TareRun *run = tare_series_add_run (series);

      if (shape == SHAPE_SUMMARY)
        *tare_run_add_summary (run) =
            (TareRecordedSummary){ n_samples, 100 + i, trial % 2 == 0 ? 150 : NAN, NAN, NAN, NAN };
      else
        for (int j = 0; j < (n_runs > 2 && i == 1 ? 0 : n_samples); j++)
          tare_run_add_sample (run, draw (random, shape));
    }
  if (trial % 3 == 0)
    test_name_pairs (series, 0);
}

static void
assert_readable (char *text)
{
  g_assert_true (g_utf8_validate (text, -1, NULL) && *text != '\0');
  if (g_regex_match_simple ("\\b(nan|inf|null)\\b", text, 0, 0))
    g_error ("Unreadable: %s", text);
  g_free (text);
}

static void
assert_sound (TareScene *scene)
{
  cairo_surface_t *surface =
      cairo_image_surface_create (CAIRO_FORMAT_A8, (int) scene->width, (int) scene->height);
  cairo_t *cr = cairo_create (surface);

  for (guint i = 0; i < scene->points->len; i++)
    {
      TarePoint point = g_array_index (scene->points, TarePoint, i);

      g_assert_cmpfloat_with_epsilon (point.x, scene->width / 2, scene->width / 2 + 1.5);
      g_assert_cmpfloat_with_epsilon (point.y, scene->height / 2, scene->height / 2 + 1.5);
    }
  for (guint i = 0; i < scene->marks->len; i += 1 + scene->marks->len / MOST_MARKS_CHECKED)
    {
      const TareMark *mark = &g_array_index (scene->marks, TareMark, i);

      assert_readable (tare_scene_describe_mark (scene, mark, mark->area.x));
    }
  tare_scene_paint (scene, cr);
  g_assert_cmpint (cairo_status (cr), ==, CAIRO_STATUS_SUCCESS);
  cairo_destroy (cr);
  cairo_surface_destroy (surface);
  tare_scene_free (scene);
}

static void
check_view (TestPlots *plots, TarePlot plot, GRand *random)
{
  double width = g_rand_int_range (random, 300, 900);
  double height = g_rand_int_range (random, 240, 400);

  plot.is_log = g_rand_boolean (random);
  plot.shows_all = g_rand_boolean (random);
  plot.is_histogram = g_rand_boolean (random);
  plot.is_side_by_side = g_rand_boolean (random);
  assert_readable (tare_plot_summarize (&plot));
  for (int step = 0; step < 3; step++)
    {
      TareScene *scene = tare_plot_lay_out (&plot, &plots->style, width, height);

      g_assert_cmpuint (scene->shapes->len, >, 0);
      plot.is_zoomed = scene->n_axes > 0;
      if (plot.is_zoomed)
        plot.zoom = tare_scale_zoom (scene->axes, g_rand_double_range (random, 0, width),
                                     step == 0 ? 3 : 1e20, scene->limits, scene->least_span);
      assert_sound (scene);
    }
}

static void
check_row (TestPlots *plots, const TareRow *row, GRand *random)
{
  g_autoptr (TareSamples) samples = tare_samples_new (row);
  g_autoptr (TareSamples) sketch = tare_samples_new_sketch (row);
  g_autoptr (TareTimeline) timeline = tare_timeline_new ();
  g_autoptr (TareTrend) trend = tare_trend_new (timeline, row->unit);
  TarePlotStyle plain = { plots->style.palette };
  TareAssessment shown = tare_assessment_get_shown (row);
  TareAssessment assessments[TARE_MAX_ASSESSMENTS];
  guint n = tare_assessments_list (row, assessments);

  for (guint i = 0; i < 30; i++)
    if (row->series[i >= 14] != NULL && tare_series_has_values (row->series[i >= 14]))
      {
        TareSeriesPoint point = tare_series_summarize (row->series[i >= 14]);
        guint moment = tare_timeline_take_moment (
            timeline, (TareMoment){ g_strdup ("set"), NULL, i, i * 100000, i % 8 });

        tare_trend_add (trend,
                        (TareTrendPoint){ moment, 0, point.n_runs, point.median, point.p25, point.p75 }, 0);
      }
  tare_samples_resample (samples);
  for (TareView view = 0; view < TARE_N_VIEWS; view++)
    check_view (plots, (TarePlot){ view, samples, trend }, random);
  if (trend->points->len > 0)
    {
      tare_trend_judge (trend, &(TareTrendRules){ NAN, NAN, NAN, NAN });
      check_view (plots, (TarePlot){ TARE_VIEW_TREND, NULL, trend }, random);
      assert_sound (tare_trend_thumbnail_lay_out (trend, &plain, 80, 26));
    }

  assert_sound (tare_thumbnail_lay_out (sketch, &plain, 80, 26));
  assert_sound (tare_assessment_lay_out (&shown, (TareRange){ -0.2, 0.2 }, &plain, 80, 26));
  assert_sound (
      tare_change_axis_lay_out (tare_assessments_find_range (assessments, n), &plots->style, 160, 22));
  for (guint i = 0; i < n; i++)
    assert_sound (tare_assessment_lay_out (&assessments[i], tare_assessments_find_range (assessments, n),
                                           &plots->style, 160, 44));
  if (!isnan (row->budget.limit))
    assert_sound (tare_budget_lay_out (row, &plots->style, 300, 18));
}

static void
test_awkward_rows (TestPlots *plots, gconstpointer data)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (1);

  for (int trial = 0; trial < N_ROWS; trial++)
    {
      g_autofree char *name = g_strdup_printf ("row %d", trial);
      Shape shape = trial % N_SHAPES;

      add_side (plots->sets[TARE_SIDE_BASELINE], name, random, shape, trial / 2);
      add_side (plots->sets[TARE_SIDE_CANDIDATE], name, random,
                g_rand_boolean (random) ? shape : (Shape) g_rand_int_range (random, 0, N_SHAPES), trial / 2);
    }
  test_plots_compare (plots, "");
  for (guint i = 0; i < plots->comparison->n_rows; i++)
    check_row (plots, &plots->comparison->rows[i], random);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  test_plots_add ("/plot/awkward/rows", test_awkward_rows);
  return g_test_run ();
}
