/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "plot/views/trend-levels.h"

#include "history/findings.h"
#include "plot/plot.h"
#include "wording/history.h"

#define LEAST_BAND_WIDTH 5
#define LINES_PER_LABEL 3.6

/* A thumbnail spans at least this share of its values, so that a steady line looks it. */
#define LEAST_THUMBNAIL_SPAN 0.15

static double
get_level_at (const TareTrendLevel *level, double number)
{
  double share = (number - 1 - level->first) / MAX (level->last - level->first, 1);

  return level->start + (level->end - level->start) * CLAMP (share, 0, 1);
}

/* A band may reach below zero, where a log scale has no place. */
static double
map_value (const TareScale *y, double value)
{
  return tare_scale_map_clamped (y, MAX (value, y->range.low));
}

void
tare_add_trend_levels (TareScene *scene, const TareTrend *trend, const TareScale *x, const TareScale *y)
{
  const TarePalette *palette = scene->style.palette;

  for (guint i = 0; i < trend->levels->len; i++)
    {
      const TareTrendLevel *level = &g_array_index (trend->levels, TareTrendLevel, i);
      double from = MAX (level->first + 0.6, x->range.low), to = MIN (level->last + 1.4, x->range.high);
      double left = tare_scale_map (x, from), right = tare_scale_map (x, to);
      double start = get_level_at (level, from), end = get_level_at (level, to);

      if (right - left < 1)
        continue;

      TarePoint band[] = {
        { left, map_value (y, start + level->below) },
        { right, map_value (y, end + level->below) },
        { right, map_value (y, end + level->above) },
        { left, map_value (y, start + level->above) },
      };
      TarePoint line[] = { { left, map_value (y, start) }, { right, map_value (y, end) } };

      tare_scene_add_shape (scene, TARE_SHAPE_AREA, band, G_N_ELEMENTS (band), (TarePen){ palette->shade });
      tare_scene_add_shape (scene, TARE_SHAPE_LINE, line, 2,
                            (TarePen){ tare_color_fade (palette->text, 0.75), palette->line_width });
    }
}

static TareColor
choose_color (const TarePalette *palette, const TareTrendFinding *finding)
{
  return tare_palette_get_tone_color (palette, tare_finding_get_tone (finding));
}

static char *
describe_finding (gconstpointer subject, const TareMark *mark, double value)
{
  const TareTrend *trend = ((const TarePlot *) subject)->trend;
  const TareTrendFinding *finding = tare_trend_get_finding (trend, mark->index);
  g_autofree char *sentence = tare_finding_describe (trend, finding);

  return g_strconcat (tare_finding_get_title (finding), "\n", sentence, NULL);
}

void
tare_add_trend_findings (TareScene *scene, const TareTrend *trend, const TareScale *x, const TareScale *y)
{
  const TareTrendFinding *chosen = ((const TarePlot *) scene->subject)->chosen_finding;
  double free_from = 0;

  for (guint i = 0; i < trend->findings->len; i++)
    {
      const TareTrendFinding *finding = tare_trend_get_finding (trend, i);
      double from = MAX (finding->good + 1, x->range.low), to = MIN (finding->bad + 1, x->range.high);

      if (from >= to)
        continue;

      TareColor color = choose_color (scene->style.palette, finding);
      double middle = tare_scale_map (x, (from + to) / 2);
      double width = MAX (tare_scale_map (x, to) - tare_scale_map (x, from), LEAST_BAND_WIDTH);
      TareRect band = { middle - width / 2, y->end, width, y->start - y->end };
      TareMark mark = { TARE_MARK_BACKDROP, TARE_CLICK_CHOOSES_FINDING, band, .describe = describe_finding,
                        .index = i };
      double strength = (finding->is_gradual ? 0.06 : 0.18)
                        * (chosen == NULL      ? 1
                           : finding == chosen ? 1.6
                                               : 0.6);

      tare_scene_add_box (scene, band, tare_color_fade (color, strength), 0);
      tare_scene_add_box (scene, (TareRect){ band.x, band.y, width, finding == chosen ? 5 : 2 }, color, 0);
      tare_scene_add_mark (scene, mark);
      if (middle < free_from)
        continue;

      g_autofree char *change = tare_finding_format_change (trend, finding);

      mark.kind = TARE_MARK_REGION;
      mark.area = tare_scene_add_text (scene, change, middle, band.y - 2,
                                       (TareLettering){ color, 0.5, 1, .is_bold = TRUE });
      tare_scene_add_mark (scene, mark);
      free_from = middle + scene->line * LINES_PER_LABEL;
    }
}

TareScene *
tare_trend_thumbnail_lay_out (const TareTrend *trend, const TarePlotStyle *style, double width, double height)
{
  TareScene *scene = tare_scene_new (style, width, height);
  const TareTrendFinding *finding = tare_trend_get_main_finding (trend);
  g_autoptr (GArray) outline = tare_trend_outline (trend, (guint) MAX (width / 2, 2));
  g_autofree TarePoint *line = g_new (TarePoint, outline->len);
  TareScale y = { TARE_RANGE_EMPTY, FALSE, height - 1, 1 };

  for (guint i = 0; i < outline->len; i++)
    tare_range_include (&y.range, g_array_index (outline, double, i));

  double room = MAX (fabs (y.range.high) * LEAST_THUMBNAIL_SPAN - (y.range.high - y.range.low), 0) / 2;

  y.range = tare_range_pad ((TareRange){ y.range.low - room, y.range.high + room }, 0.02, FALSE);
  for (guint i = 0; i < outline->len; i++)
    line[i] = (TarePoint){ width * (i + 0.5) / outline->len,
                           tare_scale_map (&y, g_array_index (outline, double, i)) };
  tare_scene_add_shape (
      scene, outline->len > 1 ? TARE_SHAPE_LINE : TARE_SHAPE_DOTS, line, outline->len,
      (TarePen){ finding != NULL ? choose_color (style->palette, finding) : style->palette->dim,
                 outline->len > 1 ? 1.25 : 4 });
  return scene;
}
