/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "plot/views/strip.h"

#include <math.h>

#include "plot/views/gauges.h"
#include "wording/assessment.h"

#define MARGIN 6
#define LINEAR_REACH 0.05 /* the scale is about even for changes up to this */
#define GREATEST_RATIO 20.0

double
tare_strip_compress (double change)
{
  double logarithm = fmax (log1p (fmax (change, -1)), -log (GREATEST_RATIO));

  return isnan (change) ? NAN
                        : asinh (logarithm / LINEAR_REACH) / asinh (log (GREATEST_RATIO) / LINEAR_REACH);
}

static TareInterval
compress_interval (const TareAssessment *assessment)
{
  TareInterval raw = assessment->interval;
  double reach = tare_interval_get_reach (raw);

  if (!assessment->is_absolute)
    return (TareInterval){ tare_strip_compress (raw.change), tare_strip_compress (raw.low),
                           tare_strip_compress (raw.high) };

  /* A difference has no place among percentages, so it fills the strip. */
  return reach > 0 ? (TareInterval){ raw.change / reach, raw.low / reach, raw.high / reach } : raw;
}

static void
add_shade (TareScene *scene, TareBand band, const TareScale *scale, double opacity)
{
  double left = round (tare_scale_map_clamped (scale, tare_strip_compress (band.low)));
  double right = round (tare_scale_map_clamped (scale, tare_strip_compress (band.high)));

  if (right > left)
    tare_scene_add_box (scene, (TareRect){ left, 2, right - left, scene->height - 4 },
                        tare_color_fade (scene->style.palette->shade, opacity), 0);
}

static char *
describe (gconstpointer assessment, const TareMark *mark, double value)
{
  return tare_assessment_describe (assessment);
}

TareScene *
tare_strip_lay_out (const TareAssessment *assessment, const TarePlotStyle *style, double width, double height)
{
  TareScene *scene = tare_scene_new (style, width, height);
  TareScale scale = { { -1, 1 }, FALSE, MARGIN, width - MARGIN };
  TareAssessment compressed = *assessment;

  scene->subject = assessment;
  tare_scene_add_mark (
      scene, (TareMark){ TARE_MARK_BACKDROP, .area = { 0, 0, width, height }, .describe = describe });
  if (tare_assessment_is_empty (assessment))
    return scene;

  add_shade (scene, assessment->band, &scale, 0.7);
  /* The t-test finds no clear change within the plain threshold, which may reach beyond its own. */
  add_shade (scene,
             assessment->method == TARE_METHOD_WELCH && !assessment->is_absolute
                 ? tare_row_get_band (assessment->row, TARE_METHOD_NONE)
                 : assessment->band,
             &scale, 0.5);
  tare_scene_add_upright (scene, tare_scale_map (&scale, 0), 2, height - 2,
                          (TarePen){ tare_color_fade (style->palette->dim, 0.6), 1 });

  compressed.interval = compress_interval (assessment);
  tare_add_interval (scene, &compressed, &scale, height / 2);
  return scene;
}
