/* SPDX-License-Identifier: GPL-3.0-or-later */

#include <glib/gi18n.h>

#include "plot/views/curves.h"
#include "plot/views/parts.h"
#include "plot/views/views.h"
#include "stats/order.h"

#define MARGIN 4
#define MOST_DOTS 3000 /* of a side, before those that others would hide are left out */
#define MOST_DOTS_PER_PIXEL 10
#define LEAST_LINES_FOR_COLUMNS 28

static char *
describe_dot (gconstpointer subject, const TareMark *mark, double value)
{
  const TareSamples *samples = ((const TarePlot *) subject)->samples;

  return tare_describe_sample (samples, mark->side, tare_samples_locate (samples, mark->side, mark->index));
}

/* The ranks of the samples to draw. Where a column of pixels is solid with dots, more would add nothing. */
static GArray *
choose_dots (const TareSideSamples *own, const TareScale *scale)
{
  GArray *ranks = g_array_new (FALSE, FALSE, sizeof (gsize));
  gsize first = tare_sorted_count_below (own->sorted, own->n, scale->range.low);
  gsize end = tare_sorted_count_up_to (own->sorted, own->n, scale->range.high);
  gsize most = end - first > MOST_DOTS ? MOST_DOTS_PER_PIXEL : MOST_DOTS;
  double step = fmax (1, (scale->end - scale->start) / 800);

  for (int column = 1; first < end; column++)
    {
      double edge = tare_scale_unmap (scale, scale->start + column * step);
      gsize count = tare_sorted_count_up_to (own->sorted + first, end - first, edge);
      gsize n_drawn = MIN (count, most);

      for (gsize i = 0; i < n_drawn; i++)
        {
          gsize rank = first + (n_drawn > 1 ? i * (count - 1) / (n_drawn - 1) : 0);

          g_array_append_val (ranks, rank);
        }
      first += count;
    }
  return ranks;
}

static void
add_dots (TareScene *scene, const TareSideSamples *own, TareSide side, const TareScale *scale, TareRect strip)
{
  g_autoptr (GArray) ranks = choose_dots (own, scale);
  g_autofree TarePoint *points = g_new (TarePoint, ranks->len);
  double spread = (strip.height - 8) * fmin (1, (own->n - 1) / 12.);

  for (gboolean is_trimmed = FALSE; is_trimmed <= TRUE; is_trimmed++)
    {
      TarePen pen = tare_side_get_sample_pen (scene, side, ranks->len, is_trimmed);
      gsize n_points = 0;

      for (guint i = 0; i < ranks->len; i++)
        {
          gsize rank = g_array_index (ranks, gsize, i);

          if (own->is_trimmed[rank] != is_trimmed)
            continue;

          TarePoint at = { tare_scale_map (scale, own->sorted[rank]),
                           strip.y + strip.height / 2 + (tare_scatter (rank) - 0.5) * spread };

          points[n_points++] = at;
          tare_scene_add_mark (scene,
                               (TareMark){ TARE_MARK_DOT, .area = tare_rect_around (at.x, at.y, pen.width),
                                           .describe = describe_dot, .side = side, .index = rank });
        }
      tare_scene_add_shape (scene, TARE_SHAPE_DOTS, points, n_points, pen);
    }
}

static void
add_median (TareScene *scene, const TareSamples *samples, TareSide side, const TareScale *scale,
            TareRect strip)
{
  const TarePalette *palette = scene->style.palette;
  const TareSideSamples *own = &samples->sides[side];
  double median = tare_sorted_quantile (own->sorted, own->n, 0.5);

  if (!tare_range_holds (scale->range, median))
    return;

  double x = tare_scale_map (scale, median);
  g_autofree char *value = tare_samples_format (samples, median);
  g_autofree char *label = own->n > 1 ? g_strdup_printf (_ ("median %s"), value) : g_strdup (value);
  g_autofree char *tooltip =
      g_strdup_printf (_ ("%s median: %s\nThe typical sample: half of them lie below it, and half above."),
                       tare_side_get_title (side), value);
  double half = tare_scene_measure_text (scene, label) / 2;

  /* The label slides along until it clears the counts of samples beyond the axis. */
  for (int attempt = 0; attempt < 5; attempt++)
    {
      double centre = x + (attempt % 2 == 1 ? 1 : -1) * half * ceil (attempt / 2.) * 0.6;
      TareRect place =
          tare_scene_add_text (scene, label, CLAMP (centre, scale->start + half, scale->end - half), strip.y,
                               (TareLettering){ palette->side_text[side], 0.5, 1 });

      tare_scene_add_tip (scene, TARE_MARK_REGION, place, g_strdup (tooltip));
      if (place.width > 0)
        break;
    }
  if (own->n > 1)
    {
      tare_scene_add_upright (scene, x, strip.y + 1, strip.y + strip.height - 1,
                              (TarePen){ palette->text, 2 });
      tare_scene_add_tip (scene, TARE_MARK_REGION, (TareRect){ x - 1.5, strip.y, 3, strip.height },
                          g_steal_pointer (&tooltip));
    }
}

/* Curves above, and below them a strip of dots for each side that has samples. */
static void
add_panel (TareScene *scene, const TarePlot *plot, TarePanel panel)
{
  const TareSamples *samples = plot->samples;
  TareRect area = { panel.scale->start, panel.top, panel.scale->end - panel.scale->start,
                    panel.bottom - panel.top };
  double strip_height = round (CLAMP (area.height / 9, 18, 64));
  double y = panel.bottom;

  for (TareSide side = 0; side < TARE_N_SIDES; side++)
    if (panel.shows[side] && samples->sides[side].n > 0)
      y -= strip_height + scene->line + 3;
  if (y < panel.bottom)
    tare_scene_add_mark (
        scene, (TareMark){ TARE_MARK_BACKDROP, .area = area, .describe = tare_plot_describe_position });

  panel.bottom = fmax (y, panel.top + 1);
  if (plot->is_histogram)
    tare_add_histograms (scene, samples, &panel);
  else
    tare_add_densities (scene, samples, &panel);

  for (TareSide side = 0; side < TARE_N_SIDES; side++)
    if (panel.shows[side] && samples->sides[side].n > 0)
      {
        TareRect strip = { area.x, y + scene->line + 3, area.width, strip_height };

        tare_add_overflow (scene, samples, side, panel.scale, strip.y - scene->line / 2);
        add_dots (scene, &samples->sides[side], side, panel.scale, strip);
        add_median (scene, samples, side, panel.scale, strip);
        y = strip.y + strip.height;
      }
}

static const TareScale *
add_axis (TareScene *scene, const TarePlot *plot, double left, double right, double top)
{
  const TareScale *scale = tare_plot_add_value_scale (plot, scene, left + MARGIN, right - MARGIN);

  tare_add_horizontal_axis (scene, scale, plot->samples->measure, top);
  return scale;
}

static double
add_legend (TareScene *scene, const TareSamples *samples)
{
  TareLegend legend = { 0 };
  gboolean has_summary = FALSE;

  tare_legend_add_sides (&legend, scene, samples);
  tare_legend_add_trimmed (&legend, scene, samples);
  for (TareSide side = 0; side < TARE_N_SIDES; side++)
    has_summary |= samples->sides[side].is_shown && samples->sides[side].n == 0;
  if (has_summary)
    tare_legend_add (&legend, scene, (TarePen){ 0 }, _ ("summary only: mean ± deviation"),
                     g_strdup (_ ("Summary only\nThe results hold no single samples, so the shape of the "
                                  "distribution is unknown.")));
  return legend.bottom;
}

static void
lay_out (TareScene *scene, const TarePlot *plot)
{
  const TareSideSamples *sides = plot->samples->sides;
  double top = add_legend (scene, plot->samples);
  double bottom = tare_get_axis_top (scene);
  gboolean is_split =
      plot->is_side_by_side && sides[TARE_SIDE_BASELINE].n > 0 && sides[TARE_SIDE_CANDIDATE].n > 0;

  if (is_split && scene->width >= scene->line * LEAST_LINES_FOR_COLUMNS)
    {
      double width = scene->width / 2 - scene->line;
      const TareScale *left = add_axis (scene, plot, 0, width, top);
      const TareScale *right = add_axis (scene, plot, scene->width - width, scene->width, top);

      add_panel (scene, plot, (TarePanel){ left, top, bottom, { TRUE, FALSE } });
      add_panel (scene, plot, (TarePanel){ right, top, bottom, { FALSE, TRUE } });
      return;
    }

  const TareScale *scale = add_axis (scene, plot, 0, scene->width, top);
  double middle = round ((top + bottom) / 2);

  if (is_split)
    {
      add_panel (scene, plot, (TarePanel){ scale, top, middle - 3, { TRUE, FALSE } });
      add_panel (scene, plot, (TarePanel){ scale, middle + 3, bottom, { FALSE, TRUE } });
    }
  else
    add_panel (scene, plot, (TarePanel){ scale, top, bottom, { TRUE, TRUE } });
}

static char *
summarize (const TarePlot *plot)
{
  return tare_summarize_sides (plot->samples->row);
}

const TareViewFuncs tare_distribution_view = { tare_plot_require_values, lay_out, summarize,
                                               tare_plot_find_sample_ranges };
