/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "plot/views/curves.h"

#include <glib/gi18n.h>

#include "plot/views/parts.h"
#include "stats/density.h"
#include "stats/order.h"
#include "wording/numbers.h"

#define FILL_OPACITY 0.25
#define PIXELS_PER_POINT 2
#define MOST_POINTS 500
#define LEAST_BIN_PIXELS 6
#define LEAST_BINS 12
#define MOST_BINS 120
#define EDGE_TOLERANCE 1e-14

/* @outline starts and ends on the floor. Those two points close the area, and are not stroked. */
static void
add_filled_outline (TareScene *scene, const TarePoint *outline, gsize n_points, TarePen pen)
{
  tare_scene_add_shape (scene, TARE_SHAPE_AREA, outline, n_points,
                        (TarePen){ tare_color_fade (pen.color, FILL_OPACITY) });
  tare_scene_add_shape (scene, TARE_SHAPE_LINE, outline + 1, n_points - 2, pen);
}

/* Leaves out the flat tails, which would hide each other on the floor. */
static void
add_density (TareScene *scene, const double *heights, gsize n, double peak, const TarePanel *panel,
             TarePen pen)
{
  double pixels_per_height = (panel->bottom - panel->top) / peak;
  double spacing = (panel->scale->end - panel->scale->start) / (n - 1);
  TarePoint outline[MOST_POINTS + 2];
  gsize n_points = 0;

  for (gsize i = 0; i < n; i++)
    {
      TarePoint point = { panel->scale->start + i * spacing, panel->bottom - heights[i] * pixels_per_height };
      gboolean is_raised =
          fmax (heights[i], fmax (heights[i - (i > 0)], heights[i + (i + 1 < n)])) * pixels_per_height > 0.1;

      if (is_raised && n_points == 0)
        outline[n_points++] = (TarePoint){ point.x, panel->bottom };
      if (is_raised)
        outline[n_points++] = point;
      if (n_points > 0 && (!is_raised || i + 1 == n))
        {
          outline[n_points] = (TarePoint){ outline[n_points - 1].x, panel->bottom };
          add_filled_outline (scene, outline, n_points + 1, pen);
          n_points = 0;
        }
    }
}

/* The baseline's is the shorter, so that both show where they coincide. */
static void
add_stem (TareScene *scene, double value, TareSide side, const TarePanel *panel)
{
  double height = panel->bottom - panel->top;
  double size = CLAMP (height / 5, 5, 9);
  double x = round (tare_scale_map (panel->scale, value));
  double top = panel->top + size / 2 + (side == TARE_SIDE_BASELINE ? size * 1.5 : 0);
  TarePen pen = tare_side_get_line_pen (scene, side);

  if (!tare_range_holds (panel->scale->range, value))
    return;
  pen.width = 2;
  tare_scene_add_upright (scene, x + (side == TARE_SIDE_BASELINE ? -1 : 1), top, panel->bottom, pen);
  tare_scene_add_dot (scene, x + (side == TARE_SIDE_BASELINE ? -1 : 1), top,
                      tare_side_get_dot_pen (scene, side, size));
}

static char *
describe_recorded (const TareRow *row, TareSide side)
{
  const TareSideSummary *summary = &row->summary[side];
  g_autofree char *sides = tare_summarize_sides (row);
  g_autofree char *mean = tare_format_value (summary->mean, row->unit);
  g_autofree char *deviation = tare_format_value (summary->deviation, row->unit);

  if (isnan (summary->deviation))
    return g_strdup_printf (_ ("%s: recorded summary\n%s"), tare_side_get_title (side), sides);
  return g_strdup_printf (
      _ ("%s: %s on average\nThe box reaches %s to each side, which is how far samples typically "
         "stray. A line through it joins the lowest and highest, where they are known."),
      tare_side_get_title (side), mean, deviation);
}

static void
add_summary_box (TareScene *scene, const TareRow *row, TareSide side, const TarePanel *panel)
{
  const TareSideSummary *summary = &row->summary[side];
  const TareScale *scale = panel->scale;
  double centre = isnan (summary->mean) ? summary->median : summary->mean;
  double reach = isnan (summary->deviation) ? 0 : summary->deviation;
  double height = fmin ((panel->bottom - panel->top) * 0.36, scene->line * 2.2);
  double y = round (panel->top + (panel->bottom - panel->top) * (side == TARE_SIDE_BASELINE ? 0.26 : 0.72));
  double left = tare_scale_map_clamped (scale, centre - reach);
  double right = tare_scale_map_clamped (scale, centre + reach);
  TareRect box = { left, y - height / 2, fmax (right - left, 1), height };
  TarePen pen = tare_side_get_line_pen (scene, side);

  if (summary->min < summary->max)
    tare_scene_add_level (scene, tare_scale_map_clamped (scale, summary->min),
                          tare_scale_map_clamped (scale, summary->max), y, pen);
  tare_scene_add_box (scene, box, tare_color_fade (pen.color, FILL_OPACITY * 1.3), 3);
  if (tare_range_holds (scale->range, centre))
    tare_scene_add_dot (scene, tare_scale_map (scale, centre), y,
                        tare_side_get_dot_pen (scene, side, CLAMP (height / 2, 5, 10)));
  if (scene->style.text != NULL)
    tare_scene_add_tip (scene, TARE_MARK_REGION, box, describe_recorded (row, side));
}

void
tare_add_densities (TareScene *scene, const TareSamples *samples, const TarePanel *panel)
{
  const TareScale *scale = panel->scale;
  gsize n = CLAMP ((scale->end - scale->start) / PIXELS_PER_POINT, 2, MOST_POINTS);
  TareRange range =
      scale->is_log ? (TareRange){ log (scale->range.low), log (scale->range.high) } : scale->range;
  double bandwidth = scale->is_log ? samples->log_bandwidth : samples->bandwidth;
  double heights[TARE_N_SIDES][MOST_POINTS] = { 0 };
  double peak = 0;

  for (TareSide side = 0; side < TARE_N_SIDES; side++)
    {
      const TareSideSamples *own = &samples->sides[side];

      if (tare_side_samples_vary (own))
        tare_density_estimate (scale->is_log ? own->logs : own->sorted, own->n, bandwidth, range.low,
                               range.high, heights[side], n);
      for (gsize i = 0; i < n; i++)
        peak = fmax (peak, heights[side][i]);
    }

  tare_add_floor (scene, panel->scale->start, panel->scale->end, panel->bottom);
  for (TareSide side = 0; side < TARE_N_SIDES; side++)
    {
      const TareSideSamples *own = &samples->sides[side];

      if (!panel->shows[side] || !own->is_shown)
        continue;
      if (own->n == 0)
        add_summary_box (scene, samples->row, side, panel);
      else if (!tare_side_samples_vary (own))
        add_stem (scene, own->sorted[0], side, panel);
      else if (peak > 1e-290)
        add_density (scene, heights[side], n, peak, panel, tare_side_get_line_pen (scene, side));
    }
}

static double
get_edge (const TareBins *bins, guint index)
{
  return g_array_index (bins->edges, double, index);
}

TareBins
tare_bins_choose (const TareScale *scale, double width, gboolean is_whole)
{
  double low = scale->is_log ? log (scale->range.low) : scale->range.low;
  double high = scale->is_log ? log (scale->range.high) : scale->range.high;
  double most_bins = CLAMP ((scale->end - scale->start) / LEAST_BIN_PIXELS, LEAST_BINS, MOST_BINS);
  double offset = 0;
  TareBins bins = { g_array_new (FALSE, FALSE, sizeof (double)) };

  width = CLAMP (width, (high - low) / most_bins, (high - low) / LEAST_BINS);
  if (!scale->is_log)
    width = tare_round_step (width);

  /* Each whole number gets a bar of its own, centred on it. */
  if (is_whole && !scale->is_log && width <= 1)
    {
      width = 1;
      offset = 0.5;
    }

  double first = floor (low / width - offset);

  bins.n_bins = (guint) (floor (high / width - offset) - first) + 1;
  for (guint i = 0; i <= bins.n_bins; i++)
    {
      double edge = (first + i + offset) * width;

      edge = scale->is_log ? exp (edge) : edge;
      g_array_append_val (bins.edges, edge);
    }
  return bins;
}

void
tare_bins_clear (TareBins *bins)
{
  g_clear_pointer (&bins->edges, g_array_unref);
}

gsize
tare_bins_count (const TareBins *bins, guint bin, const double *sorted, gsize n)
{
  double low = get_edge (bins, bin);
  double high = get_edge (bins, bin + 1);

  /* Timings are often as round as the edges, and must not fall to either side of them by rounding. */
  return tare_sorted_count_below (sorted, n, high - fabs (high) * EDGE_TOLERANCE)
         - tare_sorted_count_below (sorted, n, low - fabs (low) * EDGE_TOLERANCE);
}

double
tare_bins_find_peak (const TareBins *bins, const double *sorted, gsize n)
{
  double peak = 0;

  for (guint bin = 0; n > 0 && bin < bins->n_bins; bin++)
    peak = fmax (peak, (double) tare_bins_count (bins, bin, sorted, n) / n);
  return peak;
}

/* The full height of @panel above one bin. */
static TareRect
get_bin_column (const TareBins *bins, guint bin, const TarePanel *panel)
{
  double left = round (tare_scale_map_clamped (panel->scale, get_edge (bins, bin)));
  double right = round (tare_scale_map_clamped (panel->scale, get_edge (bins, bin + 1)));

  return (TareRect){ left, panel->top, right - left, panel->bottom - panel->top };
}

void
tare_add_bars (TareScene *scene, const TareBins *bins, const double *sorted, gsize n, double peak,
               const TarePanel *panel, TarePen pen)
{
  g_autofree TarePoint *outline = g_new (TarePoint, 2 * bins->n_bins + 2);
  gsize n_points = 0;

  for (guint bin = 0; bin < bins->n_bins; bin++)
    {
      gsize count = tare_bins_count (bins, bin, sorted, n);
      TareRect column = get_bin_column (bins, bin, panel);
      double right = column.x + column.width;

      if (count > 0)
        {
          double y = panel->bottom - fmax (1.5, column.height * count / n / peak);

          if (n_points == 0)
            outline[n_points++] = (TarePoint){ column.x, panel->bottom };
          outline[n_points++] = (TarePoint){ column.x, y };
          outline[n_points++] = (TarePoint){ right, y };
          tare_scene_add_box (scene, (TareRect){ column.x, y, fmax (column.width - 1, 0), panel->bottom - y },
                              tare_color_fade (pen.color, FILL_OPACITY), 0);
        }
      if (n_points > 0 && (count == 0 || bin + 1 == bins->n_bins))
        {
          outline[n_points] = (TarePoint){ outline[n_points - 1].x, panel->bottom };
          tare_scene_add_shape (scene, TARE_SHAPE_LINE, outline, n_points + 1, pen);
          n_points = 0;
        }
    }
}

static char *
describe_bin (const TareSamples *samples, const TareBins *bins, guint bin)
{
  double low = get_edge (bins, bin);
  double high = get_edge (bins, bin + 1);
  g_autofree char *from = tare_format_to_step (low, high - low, samples->row->unit);
  g_autofree char *to = tare_format_to_step (high, high - low, samples->row->unit);
  g_autofree char *only = tare_format_to_step (ceil (low), 1, samples->row->unit);
  GString *text = g_string_new (NULL);

  if (samples->measure.is_whole && high - low == 1)
    g_string_append (text, only);
  else
    g_string_append_printf (text, _ ("From %s up to %s"), from, to);
  for (TareSide side = 0; side < TARE_N_SIDES; side++)
    {
      const TareSideSamples *own = &samples->sides[side];

      if (own->n == 0)
        continue;

      gsize count = tare_bins_count (bins, bin, own->sorted, own->n);
      g_autofree char *share = tare_format_share ((double) count / own->n);

      g_string_append_c (text, '\n');
      g_string_append_printf (text, ngettext ("%s: %'zu sample (%s)", "%s: %'zu samples (%s)", count),
                              tare_side_get_title (side), count, share);
    }
  return g_string_free (text, FALSE);
}

void
tare_add_histograms (TareScene *scene, const TareSamples *samples, const TarePanel *panel)
{
  double bandwidth = panel->scale->is_log ? samples->log_bandwidth : samples->bandwidth;
  g_auto (TareBins) bins = tare_bins_choose (panel->scale, bandwidth, samples->measure.is_whole);
  double peak = 0;

  for (TareSide side = 0; side < TARE_N_SIDES; side++)
    peak = fmax (peak, tare_bins_find_peak (&bins, samples->sides[side].sorted, samples->sides[side].n));

  tare_add_floor (scene, panel->scale->start, panel->scale->end, panel->bottom);
  for (TareSide side = 0; side < TARE_N_SIDES; side++)
    {
      const TareSideSamples *own = &samples->sides[side];

      if (panel->shows[side] && own->n > 0)
        tare_add_bars (scene, &bins, own->sorted, own->n, peak, panel, tare_side_get_line_pen (scene, side));
      else if (panel->shows[side] && own->is_shown)
        add_summary_box (scene, samples->row, side, panel);
    }
  for (guint bin = 0; peak > 0 && bin < bins.n_bins; bin++)
    tare_scene_add_tip (scene, TARE_MARK_BACKDROP, get_bin_column (&bins, bin, panel),
                        describe_bin (samples, &bins, bin));
}
