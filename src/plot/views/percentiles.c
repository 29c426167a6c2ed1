/* SPDX-License-Identifier: GPL-3.0-or-later */

#include <glib/gi18n.h>

#include "plot/views/parts.h"
#include "plot/views/views.h"
#include "stats/order.h"
#include "wording/numbers.h"
#include "wording/row.h"

#define N_LEVELS 3

/* The vertical axis. It is stretched towards the bad end, where p95 and p99 would otherwise touch. */
typedef struct
{
  double top;
  double bottom;
  gboolean is_mirrored;
} ShareAxis;

static double
map_share (const ShareAxis *axis, double share)
{
  double height = axis->is_mirrored ? sqrt (share) : 1 - sqrt (1 - share);

  return axis->bottom - height * (axis->bottom - axis->top);
}

/* One of the percentiles that are singled out. */
typedef struct
{
  int percent;
  double values[TARE_N_SIDES]; /* NAN for a side without samples */
} Level;

static Level
find_level (const TareSamples *samples, int index)
{
  static const int percents[N_LEVELS] = { 50, 95, 99 };
  Level level = { samples->row->better == TARE_BETTER_HIGHER ? 100 - percents[index] : percents[index] };

  for (TareSide side = 0; side < TARE_N_SIDES; side++)
    {
      const TareSideSamples *own = &samples->sides[side];
      gsize rank = own->n > 0 ? tare_nearest_rank (own->n, percents[index] / 100.) : 0;

      /* As in the statistics and in the run values: the median is interpolated, and the others are samples.
       */
      if (own->n == 0)
        level.values[side] = NAN;
      else if (index == 0)
        level.values[side] = tare_sorted_quantile (own->sorted, own->n, 0.5);
      else
        level.values[side] = own->sorted[level.percent < 50 ? own->n - 1 - rank : rank];
    }
  return level;
}

/* The change between the sides, or the value of the only one. */
static char *
format_gap (const Level *level, const TareRow *row)
{
  double before = level->values[TARE_SIDE_BASELINE];
  double after = level->values[TARE_SIDE_CANDIDATE];

  if (isnan (before) || isnan (after))
    return tare_format_value (fmax (before, after), row->unit);
  return tare_format_figure_change (row, before, after);
}

static char *
describe_level (const TareSamples *samples, const Level *level)
{
  g_autofree char *gap = format_gap (level, samples->row);
  g_autofree char *share = tare_format_share (level->percent / 100.);
  GString *text = g_string_new (NULL);

  g_string_append_printf (text, "p%d: %s", level->percent, gap);
  for (TareSide side = 0; side < TARE_N_SIDES; side++)
    if (!isnan (level->values[side]))
      {
        g_autofree char *value = tare_samples_format (samples, level->values[side]);

        g_string_append_c (text, '\n');
        g_string_append_printf (text, _ ("%s: about %s of the samples are at or below %s."),
                                tare_side_get_title (side), share, value);
      }
  return g_string_free (text, FALSE);
}

/* Steps at each sample, but no more than once in a pixel. */
static void
add_curve (TareScene *scene, const TareSideSamples *own, TareSide side, const TareScale *scale,
           const ShareAxis *axis)
{
  g_autoptr (GArray) points = g_array_new (FALSE, FALSE, sizeof (TarePoint));
  gsize count = tare_sorted_count_below (own->sorted, own->n, scale->range.low);
  TarePoint at = { scale->start, map_share (axis, (double) count / own->n) };
  TarePen pen = tare_side_get_line_pen (scene, side);
  double pixel = fmax (1, (scale->end - scale->start) / 600);

  g_array_append_val (points, at);
  while (count < own->n && own->sorted[count] <= scale->range.high)
    {
      double x = tare_scale_map (scale, own->sorted[count]);
      gboolean is_step = x - at.x > 2 * pixel;

      at.x = x;
      if (is_step || points->len == 1)
        g_array_append_val (points, at);
      count = tare_sorted_count_up_to (
          own->sorted, own->n,
          fmax (own->sorted[count], tare_scale_unmap (scale, fmin (x + pixel, scale->end))));
      at.y = map_share (axis, (double) count / own->n);
      g_array_append_val (points, at);
    }
  at.x = scale->end;
  g_array_append_val (points, at);
  pen.width += 0.5;
  tare_scene_add_shape (scene, TARE_SHAPE_LINE, (TarePoint *) (gpointer) points->data, points->len, pen);
}

static void
add_level (TareScene *scene, const TareSamples *samples, const Level *level, const TareScale *scale, double y)
{
  const TarePalette *palette = scene->style.palette;
  g_autofree char *name = g_strdup_printf ("p%d", level->percent);
  g_autofree char *gap = format_gap (level, samples->row);
  g_autofree char *tooltip = describe_level (samples, level);
  TareRange span = TARE_RANGE_EMPTY;

  for (TareSide side = 0; side < TARE_N_SIDES; side++)
    tare_range_include (&span, tare_scale_map_clamped (scale, level->values[side]));
  tare_scene_add_level (scene, scale->start, scale->end, y, (TarePen){ palette->grid, 1 });
  tare_scene_add_level (scene, span.low, span.high, y, (TarePen){ tare_color_fade (palette->text, 0.7), 2 });

  for (TareSide side = 0; side < TARE_N_SIDES; side++)
    {
      double value = level->values[side];
      TarePen pen = tare_side_get_dot_pen (scene, side, side == TARE_SIDE_BASELINE ? 9 : 7.5);

      if (!tare_range_holds (scale->range, value))
        pen.glyph = value < scale->range.low ? TARE_GLYPH_LEFT : TARE_GLYPH_RIGHT;
      if (!isnan (value))
        tare_scene_add_dot (scene, tare_scale_map_clamped (scale, value), round (y), pen);
    }

  TareRect places[] = {
    { span.low - 4, y - 3, span.high - span.low + 8, 6 },
    tare_scene_add_text (scene, name, scale->start - 8, y, (TareLettering){ palette->text, 1, 0.5 }),
    tare_scene_add_text (scene, gap, scene->width, y, (TareLettering){ palette->text, 1, 0.5 }),
  };

  for (gsize i = 0; i < G_N_ELEMENTS (places); i++)
    tare_scene_add_tip (scene, TARE_MARK_REGION, places[i], g_strdup (tooltip));
}

static void
add_share_ticks (TareScene *scene, const TareScale *scale, const ShareAxis *axis)
{
  static const double shares[] = { 0, 1, 0.25, 0.75, 0.9 };
  const TarePalette *palette = scene->style.palette;

  for (gsize i = 0; i < G_N_ELEMENTS (shares); i++)
    {
      double share = axis->is_mirrored ? 1 - shares[i] : shares[i];
      double y = map_share (axis, share);
      g_autofree char *label = tare_format_share (share);

      if (tare_scene_add_text (scene, label, scale->start - 8, y, (TareLettering){ palette->dim, 1, 0.5 })
              .width
          > 0)
        tare_scene_add_level (scene, scale->start, scale->end, y,
                              (TarePen){ tare_color_fade (palette->grid, 0.6), 1 });
    }
}

static void
lay_out (TareScene *scene, const TarePlot *plot)
{
  const TareSamples *samples = plot->samples;
  g_autofree char *widest_share = tare_format_share (1);
  TareLegend legend = { 0 };
  Level levels[N_LEVELS];
  double gutter = 0;

  tare_legend_add_sides (&legend, scene, samples);
  for (int i = 0; i < N_LEVELS; i++)
    {
      levels[i] = find_level (samples, i);

      g_autofree char *gap = format_gap (&levels[i], samples->row);

      gutter = fmax (gutter, fmin (tare_scene_measure_text (scene, gap) + 10, scene->width / 3));
    }

  ShareAxis axis = { legend.bottom + scene->line / 2, tare_get_axis_top (scene) - scene->line / 2,
                     samples->row->better == TARE_BETTER_HIGHER };
  const TareScale *scale = tare_plot_add_value_scale (
      plot, scene, tare_scene_measure_text (scene, widest_share) + 9, scene->width - gutter);
  TareRect area = { scale->start, axis.top, scale->end - scale->start, axis.bottom - axis.top };

  tare_add_horizontal_axis (scene, scale, samples->measure, axis.top);
  tare_scene_add_mark (
      scene, (TareMark){ TARE_MARK_BACKDROP, .area = area, .describe = tare_plot_describe_position });
  for (TareSide side = 0; side < TARE_N_SIDES; side++)
    if (samples->sides[side].n > 0)
      {
        add_curve (scene, &samples->sides[side], side, scale, &axis);
        tare_add_overflow (scene, samples, side, scale, axis.bottom - scene->line * (1.8 - side));
      }
  for (int i = 0; i < N_LEVELS; i++)
    add_level (scene, samples, &levels[i], scale, map_share (&axis, levels[i].percent / 100.));
  add_share_ticks (scene, scale, &axis);
}

static char *
summarize (const TarePlot *plot)
{
  GString *text = g_string_new (NULL);

  for (int i = 0; i < N_LEVELS; i++)
    {
      Level level = find_level (plot->samples, i);
      g_autofree char *description = describe_level (plot->samples, &level);

      g_string_append_printf (text, "%s%s", i > 0 ? "\n" : "", description);
    }
  return g_string_free (text, FALSE);
}

const TareViewFuncs tare_percentiles_view = { tare_plot_require_samples, lay_out, summarize,
                                              tare_plot_find_sample_ranges };
