/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "plot/views/gauges.h"

#include <glib/gi18n.h>

#include "plot/views/curves.h"
#include "plot/views/parts.h"
#include "stats/order.h"
#include "wording/assessment.h"
#include "wording/numbers.h"

#define MARGIN 6
#define MOST_REACH 5      /* of an interval, in multiples of the changes and thresholds beside it */
#define SHARE_OF_ROWS 0.9 /* that the shared range tries to hold */
#define LEAST_THRESHOLDS 3
#define MOST_THRESHOLDS 8

double
tare_interval_get_reach (TareInterval interval)
{
  return fmax (fabs (interval.change), fmax (fabs (interval.low), fabs (interval.high)));
}

TareRange
tare_assessments_find_range (const TareAssessment *assessments, guint n_assessments)
{
  TareRange range = { 0, 0 };

  for (guint i = 0; i < n_assessments; i++)
    if (!assessments[i].is_absolute && !tare_assessment_is_empty (&assessments[i]))
      {
        tare_range_include (&range, assessments[i].interval.change);
        if (assessments[i].opinion == TARE_OPINION_SCREEN)
          continue;
        tare_range_include (&range, assessments[i].band.low);
        tare_range_include (&range, assessments[i].band.high);
      }

  double reach = fmax (-range.low, range.high) * MOST_REACH;
  TareRange room_for_noise = { -reach / 2, reach / 2 };

  for (guint i = 0; i < n_assessments; i++)
    if (assessments[i].opinion == TARE_OPINION_SCREEN
        && tare_range_holds (room_for_noise, assessments[i].band.low)
        && tare_range_holds (room_for_noise, assessments[i].band.high))
      {
        tare_range_include (&range, assessments[i].band.low);
        tare_range_include (&range, assessments[i].band.high);
      }
    else if (!assessments[i].is_absolute)
      {
        tare_range_include (&range, CLAMP (assessments[i].interval.low, -reach, reach));
        tare_range_include (&range, CLAMP (assessments[i].interval.high, -reach, reach));
      }
  return range;
}

TareRange
tare_comparison_find_change_range (const TareComparison *comparison)
{
  g_autofree double *reaches = g_new (double, comparison->n_rows + 1);
  double threshold = fmax (tare_policy_get_general (comparison->policy)->threshold, 0.01);
  gsize n = 0;

  for (guint i = 0; i < comparison->n_rows; i++)
    {
      double reach = tare_interval_get_reach (comparison->rows[i].shown);

      if (isfinite (reach))
        reaches[n++] = reach;
    }

  double reach = n > 0 ? tare_select (reaches, n, tare_nearest_rank (n, SHARE_OF_ROWS)) * 1.05 : 0;

  reach = CLAMP (reach, threshold * LEAST_THRESHOLDS, threshold * MOST_THRESHOLDS);
  return (TareRange){ -reach, reach };
}

TareColor
tare_assessment_get_color (const TareAssessment *assessment, const TarePalette *palette)
{
  return assessment->decides ? tare_palette_get_tone_color (palette, tare_row_get_tone (assessment->row))
                             : palette->dim;
}

/* The label stands outside the band, or at the edge where the band runs off the scale. */
static void
add_threshold (TareScene *scene, const TareAssessment *assessment, const TareScale *scale, double top,
               gboolean is_low)
{
  double threshold = is_low ? assessment->band.low : assessment->band.high;
  gboolean is_in_sight = tare_range_holds (scale->range, threshold);

  if (!is_in_sight && !(is_low ? threshold < scale->range.low : threshold > scale->range.high))
    return;

  g_autofree char *figure = tare_format_threshold (threshold);
  g_autofree char *label =
      is_in_sight ? g_strdup (figure) : g_strdup_printf (is_low ? "‹ %s" : "%s ›", figure);
  gboolean is_before = is_low == is_in_sight;
  TareRect place =
      tare_scene_add_text (scene, label, tare_scale_map_clamped (scale, threshold) + (is_before ? -3 : 3),
                           top, (TareLettering){ scene->style.palette->dim, is_before, 0, 0.9 });

  tare_scene_add_tip (scene, TARE_MARK_REGION, place, tare_assessment_describe_band (assessment));
}

void
tare_add_band (TareScene *scene, const TareAssessment *assessment, const TareScale *scale, double top,
               double bottom)
{
  const TarePalette *palette = scene->style.palette;
  double left = round (tare_scale_map_clamped (scale, assessment->band.low));
  double right = round (tare_scale_map_clamped (scale, assessment->band.high));

  if (right > left)
    tare_scene_add_box (scene, (TareRect){ left, top, right - left, bottom - top },
                        tare_color_fade (palette->shade, 1.15), 0);
  if (tare_range_holds (scale->range, 0))
    tare_scene_add_upright (scene, tare_scale_map (scale, 0), top, bottom,
                            (TarePen){ tare_color_fade (palette->dim, 0.6), 1 });
  if (scene->style.text == NULL)
    return;

  add_threshold (scene, assessment, scale, top, TRUE);
  add_threshold (scene, assessment, scale, top, FALSE);
  if (assessment->is_absolute)
    tare_scene_add_text (scene, "0", tare_scale_map (scale, 0) + 4, top,
                         (TareLettering){ palette->dim, .size = 0.9 });
}

TareRect
tare_add_interval (TareScene *scene, const TareAssessment *assessment, const TareScale *scale, double y)
{
  TareColor color = tare_assessment_get_color (assessment, scene->style.palette);
  TareInterval interval = assessment->interval;
  TareRange ends = TARE_RANGE_EMPTY;

  tare_range_include (&ends, interval.low);
  tare_range_include (&ends, interval.change);
  tare_range_include (&ends, interval.high);

  double left = tare_scale_map_clamped (scale, ends.low);
  double right = tare_scale_map_clamped (scale, ends.high);

  y = floor (y) + 0.5;
  tare_scene_add_box (scene, (TareRect){ left, y - 1.5, right - left, 3 }, color, 1.5);
  if (ends.low < scale->range.low)
    tare_scene_add_dot (scene, scale->start, y, (TarePen){ color, 10, .glyph = TARE_GLYPH_LEFT });
  if (ends.high > scale->range.high)
    tare_scene_add_dot (scene, scale->end, y, (TarePen){ color, 10, .glyph = TARE_GLYPH_RIGHT });
  if (tare_range_holds (scale->range, interval.change))
    tare_scene_add_dot (scene, tare_scale_map (scale, interval.change), y,
                        (TarePen){ color, scene->style.text != NULL ? 8.5 : 7 });
  return (TareRect){ left - 5, y - 5, right - left + 10, 10 };
}

/* Labelled bands need room beside them. */
static TareScale
scale_changes (const TareScene *scene, TareRange range)
{
  TareScale scale = { tare_range_pad (range, 0, FALSE), FALSE, MARGIN, scene->width - MARGIN };

  if (scene->style.text != NULL)
    scale.range = tare_range_pad (
        range, fmin (0.4, scene->line * 2.2 / fmax (scene->width - scene->line * 5, 1)), FALSE);
  return scale;
}

static char *
describe_assessment (gconstpointer subject, const TareMark *mark, double value)
{
  return tare_assessment_describe (subject);
}

TareScene *
tare_assessment_lay_out (const TareAssessment *assessment, TareRange range, const TarePlotStyle *style,
                         double width, double height)
{
  TareScene *scene = tare_scene_new (style, width, height);
  TareInterval interval = assessment->interval;

  scene->subject = assessment;
  tare_scene_add_mark (scene, (TareMark){ TARE_MARK_BACKDROP, .area = { 0, 0, width, height },
                                          .describe = describe_assessment });
  if (tare_assessment_is_empty (assessment))
    return scene;

  /* A difference has no place among percentages, so it gets a range of its own, centred on zero. */
  if (assessment->is_absolute)
    {
      double reach = tare_interval_get_reach (interval);

      range = (TareRange){ -reach, reach };
    }

  TareScale scale = scale_changes (scene, range);

  tare_add_band (scene, assessment, &scale, 2, height - 2);

  TareRect place = tare_add_interval (scene, assessment, &scale,
                                      style->text != NULL ? fmax (height / 2, scene->line + 7) : height / 2);

  tare_scene_add_mark (scene, (TareMark){ TARE_MARK_REGION, .area = place, .describe = describe_assessment });
  return scene;
}

TareScene *
tare_change_axis_lay_out (TareRange range, const TarePlotStyle *style, double width, double height)
{
  TareScene *scene = tare_scene_new (style, width, height);
  TareScale scale = scale_changes (scene, range);

  tare_add_horizontal_axis (scene, &scale, (TareMeasure){ NULL }, NAN);
  tare_scene_add_tip (scene, TARE_MARK_BACKDROP, (TareRect){ 0, 0, width, height },
                      g_strdup (_ ("The change from baseline to candidate")));
  return scene;
}

static char *
describe_thumbnail (gconstpointer subject, const TareMark *mark, double value)
{
  g_autofree char *sides = tare_summarize_sides (((const TareSamples *) subject)->row);

  return g_strdup_printf (
      _ ("Where the samples lie\nThe higher a curve, the more samples have that value. The "
         "baseline is dashed and blue, the candidate solid and orange.\n%s"),
      sides);
}

TareScene *
tare_thumbnail_lay_out (const TareSamples *samples, const TarePlotStyle *style, double width, double height)
{
  TareScene *scene = tare_scene_new (style, width, height);

  scene->subject = samples;
  tare_scene_add_mark (scene, (TareMark){ TARE_MARK_BACKDROP, .area = { 0, 0, width, height },
                                          .describe = describe_thumbnail });
  if (tare_range_is_empty (samples->bulk))
    return scene;

  TareRange range = { samples->bulk.low - 1.5 * samples->bandwidth,
                      samples->bulk.high + 1.5 * samples->bandwidth };
  TareScale scale = { tare_range_pad (range, samples->bandwidth > 0 ? 0.03 : 0.2, FALSE), FALSE, 1,
                      width - 1 };

  tare_add_densities (scene, samples, &(TarePanel){ &scale, 2, floor (height) - 2.5, { TRUE, TRUE } });
  return scene;
}

TareScene *
tare_budget_lay_out (const TareRow *row, const TarePlotStyle *style, double width, double height)
{
  const TarePalette *palette = style->palette;
  TareScene *scene = tare_scene_new (style, width, height);
  double used = row->budget.used >= 0 ? row->budget.used : !row->budget.passes;
  TareScale scale = { { 0, CLAMP (used, 1, MOST_REACH) }, FALSE, 0, width - 1 };
  double limit = tare_scale_map (&scale, 1);
  double y = round (height / 2 - 4);

  tare_scene_add_box (scene, (TareRect){ 0, y, limit, 8 }, tare_color_fade (palette->shade, 1.5), 4);
  tare_scene_add_box (scene, (TareRect){ 0, y, tare_scale_map_clamped (&scale, used), 8 },
                      row->budget.passes ? palette->better : palette->worse, 4);
  tare_scene_add_upright (scene, limit, y - 4, y + 12, (TarePen){ palette->text, 2 });
  tare_scene_add_tip (scene, TARE_MARK_BACKDROP, (TareRect){ 0, 0, width, height },
                      tare_budget_describe (row));
  return scene;
}

char *
tare_budget_describe (const TareRow *row)
{
  g_autofree char *limit = tare_format_value (row->budget.limit, row->unit);
  g_autofree char *value = tare_format_value (row->budget.value, row->unit);
  g_autofree char *used = tare_format_share (row->budget.used);

  return g_strdup_printf (
      row->budget.passes
          ? _ ("Within the budget of %s\nA typical run of the candidate gives %s, which uses %s of "
               "it. The budget is a fixed limit, apart from the verdict.")
          : _ ("Outside the budget of %s\nA typical run of the candidate gives %s, which uses %s of "
               "it. The budget is a fixed limit, apart from the verdict."),
      limit, value, used);
}
