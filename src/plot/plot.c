/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "plot/plot.h"

#include <glib/gi18n.h>

#include "plot/views/parts.h"
#include "plot/views/views.h"

#define PADDING 0.08
#define MOST_PADDING 0.3
#define BANDWIDTHS_OF_TAIL 2.2
#define LEAST_ITEMS_SHOWN 4

static const TareViewFuncs *const views[TARE_N_VIEWS] = {
  &tare_distribution_view, &tare_percentiles_view, &tare_run_order_view,
  &tare_pairs_view,        &tare_scaling_view,     &tare_trend_view,
};

const char *
tare_plot_explain_absence (const TarePlot *plot)
{
  return views[plot->view]->explain_absence (plot);
}

TareScene *
tare_plot_lay_out (const TarePlot *plot, const TarePlotStyle *style, double width, double height)
{
  TareScene *scene = tare_scene_new (style, width, height);
  const char *absence = tare_plot_explain_absence (plot);

  scene->subject = plot;
  if (absence != NULL)
    tare_add_message (scene, (TareRect){ 0, 0, width, height }, absence);
  else
    views[plot->view]->lay_out (scene, plot);
  return scene;
}

char *
tare_plot_summarize (const TarePlot *plot)
{
  const char *absence = tare_plot_explain_absence (plot);

  return absence != NULL ? g_strdup (absence) : views[plot->view]->summarize (plot);
}

static void
find_ranges (const TarePlot *plot, TareRange *whole, TareRange *bulk)
{
  *whole = *bulk = TARE_RANGE_EMPTY;
  if (tare_plot_explain_absence (plot) == NULL)
    views[plot->view]->find_ranges (plot, whole, bulk);
}

gboolean
tare_plot_allows_log (const TarePlot *plot)
{
  TareRange whole, bulk;

  find_ranges (plot, &whole, &bulk);
  return tare_range_allows_log (whole);
}

gboolean
tare_plot_has_outliers (const TarePlot *plot)
{
  TareRange whole, bulk;

  find_ranges (plot, &whole, &bulk);
  return whole.low < bulk.low || whole.high > bulk.high;
}

const char *
tare_plot_require_values (const TarePlot *plot)
{
  if (!tare_range_is_empty (plot->samples->whole))
    return NULL;
  if (plot->samples->row->verdict == TARE_VERDICT_FAILED)
    return _ ("The benchmark failed, so there are no values to show.");
  if (tare_row_is_skipped (plot->samples->row))
    return _ ("The benchmark was skipped, so there are no values to show.");
  return _ ("The results hold no values for this benchmark.");
}

const char *
tare_plot_require_samples (const TarePlot *plot)
{
  const TareSideSamples *sides = plot->samples->sides;
  const char *absence = tare_plot_require_values (plot);

  if (absence == NULL && sides[TARE_SIDE_BASELINE].n + sides[TARE_SIDE_CANDIDATE].n == 0)
    return _ ("This view needs single samples, and the results hold only a summary of them.");
  return absence;
}

void
tare_plot_find_sample_ranges (const TarePlot *plot, TareRange *whole, TareRange *bulk)
{
  *whole = plot->samples->whole;
  *bulk = plot->samples->bulk;
}

char *
tare_plot_describe_position (gconstpointer plot, const TareMark *mark, double value)
{
  return tare_describe_position (((const TarePlot *) plot)->samples, value);
}

/* A density reaches beyond its outermost samples, and the fewer they are, the farther. */
static double
choose_padding (const TarePlot *plot, TareRange range, gboolean is_log)
{
  double span = is_log ? log (range.high) - log (range.low) : range.high - range.low;

  if (plot->view != TARE_VIEW_DISTRIBUTION || span == 0)
    return PADDING;

  double bandwidth = is_log ? plot->samples->log_bandwidth : plot->samples->bandwidth;

  return CLAMP (BANDWIDTHS_OF_TAIL * bandwidth / span, PADDING, MOST_PADDING);
}

/* Values that are never negative get no room below zero beyond what their dots need. */
static TareRange
pad (const TarePlot *plot, TareRange range, gboolean is_log)
{
  TareRange padded = tare_range_pad (range, choose_padding (plot, range, is_log), is_log);

  if (range.low >= 0 && range.high > 0)
    padded.low = fmax (padded.low, -range.high * PADDING / 4);
  return padded;
}

TareScale
tare_plot_scale_values (const TarePlot *plot, double start, double end)
{
  TareRange whole, bulk;

  find_ranges (plot, &whole, &bulk);

  gboolean is_log = plot->is_log && tare_range_allows_log (whole);

  return (TareScale){ pad (plot, is_log || plot->shows_all ? whole : bulk, is_log), is_log, start, end };
}

static const TareScale *
add_scale (const TarePlot *plot, TareScene *scene, TareScale scale, TareRange limits)
{
  TareRange zoom = { fmax (plot->zoom.low, limits.low), fmin (plot->zoom.high, limits.high) };

  /* New results may have left the zoomed range behind. */
  if (plot->is_zoomed && zoom.high - zoom.low > (plot->zoom.high - plot->zoom.low) / 4)
    scale.range = zoom;
  scene->limits = limits;
  scene->axes[scene->n_axes] = scale;
  return &scene->axes[scene->n_axes++];
}

const TareScale *
tare_plot_add_value_scale (const TarePlot *plot, TareScene *scene, double left, double right)
{
  TareScale scale = tare_plot_scale_values (plot, left, right);
  TareRange whole, bulk;

  find_ranges (plot, &whole, &bulk);

  TareRange limits = pad (plot, whole, scale.is_log);

  tare_range_include (&limits, scale.range.low);
  tare_range_include (&limits, scale.range.high);
  return add_scale (plot, scene, scale, limits);
}

const TareScale *
tare_plot_add_count_scale (const TarePlot *plot, TareScene *scene, gsize n, double left, double right)
{
  TareRange limits = { 0.5, n + 0.5 };

  scene->least_span = LEAST_ITEMS_SHOWN;
  return add_scale (plot, scene, (TareScale){ limits, FALSE, left, right }, limits);
}

void
tare_plot_find_visible (const TareScale *scale, gsize n, gsize *first, gsize *end)
{
  *end = MIN (n, (gsize) floor (scale->range.high));
  *first = MIN (*end, (gsize) ceil (scale->range.low) - 1);
}
