/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "plot/ranking/contest-plot.h"

#include <glib/gi18n.h>

#include "plot/samples.h"
#include "plot/views/curves.h"
#include "plot/views/parts.h"
#include "plot/views/sweep.h"
#include "stats/order.h"
#include "wording/numbers.h"
#include "wording/ranking.h"
#include "wording/winners.h"

#define MOST_DOTS 200
#define LEAST_SAMPLES_FOR_BARS 30
#define BAR_WIDTH 5
#define TALLEST_LANE 120
#define LEAST_RATIO_FOR_LOG 8

TarePen
tare_variant_get_pen (const TarePalette *palette, guint variant)
{
  static const TareGlyph glyphs[] = { TARE_GLYPH_CIRCLE, TARE_GLYPH_DIAMOND, TARE_GLYPH_UP,
                                      TARE_GLYPH_SQUARE, TARE_GLYPH_DOWN,    TARE_GLYPH_RIGHT,
                                      TARE_GLYPH_LEFT };
  guint n_colors = G_N_ELEMENTS (palette->variant);

  return (TarePen){ palette->variant[variant % n_colors], palette->line_width, variant / n_colors % 2 == 1,
                    glyphs[variant % G_N_ELEMENTS (glyphs)] };
}

static TarePen
get_dot_pen (const TareScene *scene, guint variant, double width)
{
  TarePen pen = tare_variant_get_pen (scene->style.palette, variant);

  return (TarePen){ pen.color, width, .glyph = pen.glyph };
}

static char *
describe_cell (gconstpointer subject, const TareMark *mark, double value)
{
  const TareContest *contest = subject;

  return tare_contender_describe (contest, &contest->cases[mark->index / contest->n_variants],
                                  mark->index % contest->n_variants);
}

static double
add_legend (TareScene *scene, const TareContest *contest)
{
  TareLegend legend = { 0 };

  for (guint i = 0; i < contest->n_variants && legend.bottom < scene->height / 3; i++)
    tare_legend_add (
        &legend, scene, get_dot_pen (scene, i, 8), contest->variants[i],
        g_strdup_printf (_ ("%s\nEach upright line is the interval of a value. A cross at the foot "
                            "marks a gap."),
                         contest->variants[i]));
  return legend.bottom;
}

/* A ribbon over the plot names who is first, and is cut where that changes. */
static void
add_leads (TareScene *scene, const TareContest *contest, const TareScale *x, double top)
{
  const TarePalette *palette = scene->style.palette;
  g_autoptr (GArray) leads = tare_contest_find_leads (contest);
  double left = x->start;

  for (guint i = 0; i < leads->len; i++)
    {
      const TareLead *lead = &g_array_index (leads, TareLead, i);
      double right =
          i + 1 < leads->len
              ? (tare_scale_map (x, lead->last->size) + tare_scale_map (x, lead[1].first->size)) / 2
              : x->end;
      TareRect band = { left + 1, top, fmax (right - left - 2, 1), scene->line + 2 };
      g_autofree char *names = tare_case_list_first (contest, lead->first);
      g_autofree char *label = g_strconcat (TARE_FIRST_PLACE_SYMBOL " ", names, NULL);
      TareColor color = tare_variant_get_pen (palette, lead->first->leader).color;

      tare_scene_add_box (scene, band,
                          lead->first->n_first > 1 ? palette->shade : tare_color_fade (color, 0.22), 4);
      if (lead->first->n_first > 1 && tare_scene_measure_text (scene, label) > band.width - 6)
        {
          g_free (label);
          label = g_strconcat (TARE_FIRST_PLACE_SYMBOL " ", C_ ("first place", "tie"), NULL);
        }
      if (band.width > scene->line * 3)
        tare_scene_add_text (scene, label, band.x + band.width / 2, band.y + 1,
                             (TareLettering){ palette->text, 0.5, .max_width = band.width - 6 });
      tare_scene_add_tip (scene, TARE_MARK_REGION, band,
                          g_strdup_printf (_ ("%s\nIn first place from %s to %s."), names, lead->first->label,
                                           lead->last->label));
      left = right;
    }
}

TareScene *
tare_contest_lay_out (const TareContest *contest, const TareContestFocus *focus, const TarePlotStyle *style,
                      double width, double height)
{
  TareScene *scene = tare_scene_new (style, width, height);
  g_autofree const char **labels = g_new (const char *, contest->n_cases);
  g_autofree double *sizes = g_new (double, contest->n_cases);
  g_autofree TarePen *pens = g_new (TarePen, contest->n_variants);
  g_autofree TareSweepPoint *points = g_new (TareSweepPoint, (gsize) contest->n_cases * contest->n_variants);
  TareSweepPoint *point = points;

  scene->subject = contest;
  for (guint i = 0; i < contest->n_variants; i++)
    pens[i] = tare_variant_get_pen (style->palette, i);
  for (guint i = 0; i < contest->n_cases; i++)
    {
      const TareContender *contenders = contest->cases[i].contenders;

      labels[i] = contest->cases[i].label;
      sizes[i] = contest->cases[i].size;
      for (guint k = 0; k < contest->n_variants; k++)
        *point++ = (TareSweepPoint){ contenders[k].value, contenders[k].value_low, contenders[k].value_high };
    }
  if (focus != NULL && focus->cell < point - points)
    points[focus->cell].is_ringed = TRUE;

  double top = focus == NULL ? add_legend (scene, contest) : 0;
  TareScale x = tare_add_sweep (scene,
                                &(TareSweep){ tare_contest_get_case_heading (contest), contest->unit, labels,
                                              contest->is_sweep ? sizes : NULL, contest->n_cases, pens,
                                              contest->n_variants, points, describe_cell,
                                              TARE_CLICK_CHOOSES_CELL, focus != NULL ? &focus->line : NULL },
                                top + (contest->is_sweep ? scene->line * 1.6 : 4));

  if (contest->is_sweep)
    add_leads (scene, contest, &x, top);
  return scene;
}

typedef struct
{
  guint variant;
  double *sorted;
  gsize n;
} Lane;

struct TareCaseSamples
{
  const TareContest *contest;
  const TareCase *subject;
  Lane *lanes;     /* best first */
  TareRange range; /* without far outliers */
};

TareCaseSamples *
tare_case_samples_new (const TareContest *contest, const TareCase *subject)
{
  TareCaseSamples *samples = g_new (TareCaseSamples, 1);
  guint order[TARE_MAX_VARIANTS];

  *samples = (TareCaseSamples){ contest, subject, g_new0 (Lane, contest->n_variants), TARE_RANGE_EMPTY };
  tare_case_order_variants (contest, subject, order);
  for (guint i = 0; i < contest->n_variants; i++)
    {
      const TareContender *contender = &subject->contenders[order[i]];
      Lane *lane = &samples->lanes[i];

      lane->variant = order[i];
      if (tare_contender_is_ranked (contender))
        lane->sorted = tare_series_copy_samples (contender->series, &lane->n);
      tare_range_include (&samples->range, contender->value);
      if (lane->n == 0)
        continue;
      tare_sort (lane->sorted, lane->n);
      tare_range_include_near (&samples->range, tare_range_find_core (lane->sorted, lane->n), lane->sorted,
                               lane->n);
    }
  return samples;
}

void
tare_case_samples_free (TareCaseSamples *samples)
{
  for (guint i = 0; i < samples->contest->n_variants; i++)
    g_free (samples->lanes[i].sorted);
  g_free (samples->lanes);
  g_free (samples);
}

static char *
describe_lane (const TareCaseSamples *samples, const Lane *lane)
{
  g_autofree char *placing = tare_contender_describe (samples->contest, samples->subject, lane->variant);

  if (lane->n == 0)
    return g_steal_pointer (&placing);

  g_autofree char *low = tare_format_value (lane->sorted[0], samples->contest->unit);
  g_autofree char *high = tare_format_value (lane->sorted[lane->n - 1], samples->contest->unit);
  g_autofree char *span = g_strdup_printf (
      ngettext ("%'zu sample, from %s to %s.", "%'zu samples, from %s to %s.", lane->n), lane->n, low, high);

  return g_strconcat (placing, "\n", span, NULL);
}

/* Samples beyond the axis stand on its ends. */
static void
add_samples (TareScene *scene, const Lane *lane, const TareScale *x, double top, double bottom)
{
  TarePen pen = get_dot_pen (scene, lane->variant, lane->n > 20 ? 4.5 : 7);
  gsize n_dots = MIN (lane->n, MOST_DOTS);
  g_autofree TarePoint *dots = g_new (TarePoint, n_dots);

  if (lane->n >= LEAST_SAMPLES_FOR_BARS)
    {
      double share = BAR_WIDTH / fmax (x->end - x->start, BAR_WIDTH);
      g_auto (TareBins) bins = tare_bins_choose (
          x, share * (x->is_log ? log (x->range.high / x->range.low) : x->range.high - x->range.low), FALSE);
      double peak = tare_bins_find_peak (&bins, lane->sorted, lane->n), floor = bottom - (bottom - top) / 3;

      if (peak > 0)
        tare_add_bars (scene, &bins, lane->sorted, lane->n, peak, &(TarePanel){ x, top, floor },
                       (TarePen){ pen.color, 1 });
      top = floor + 3;
    }
  for (gsize i = 0; i < n_dots; i++)
    dots[i] = (TarePoint){ tare_scale_map_clamped (x, lane->sorted[i * (lane->n - 1) / MAX (n_dots - 1, 1)]),
                           top + (bottom - top) * (0.15 + 0.7 * tare_scatter (i)) };
  pen.color = tare_color_fade (pen.color, lane->n > 20 ? 0.55 : 0.85);
  tare_scene_add_shape (scene, TARE_SHAPE_DOTS, dots, n_dots, pen);
}

static void
add_lane (TareScene *scene, const TareCaseSamples *samples, const Lane *lane, const TareScale *x,
          TareRect area)
{
  const TarePalette *palette = scene->style.palette;
  const TareContest *contest = samples->contest;
  const TareContender *contender = &samples->subject->contenders[lane->variant];
  gboolean is_first = contender->placing == TARE_PLACING_FIRST;
  g_autofree char *figure = tare_contender_format_starred (contest, contender);
  double middle = area.y + area.height / 2, top = area.y + 3, bottom = area.y + area.height - 3;

  tare_scene_add_level (scene, 0, scene->width, area.y + area.height, (TarePen){ palette->grid, 1 });
  tare_scene_add_dot (scene, 6, middle, get_dot_pen (scene, lane->variant, 8));
  tare_scene_add_text (
      scene, contest->variants[lane->variant], 16, middle,
      (TareLettering){ palette->text, 0, 0.5, .max_width = fmax (x->start - 20, 1), .is_bold = is_first });
  tare_scene_add_text (scene, figure, scene->width, middle,
                       (TareLettering){ is_first ? palette->text : palette->dim, 1, 0.5 });
  if (contender->value_low < contender->value_high)
    {
      double left = tare_scale_map_clamped (x, contender->value_low);

      tare_scene_add_box (
          scene,
          (TareRect){ left, top, tare_scale_map_clamped (x, contender->value_high) - left, bottom - top },
          tare_color_fade (get_dot_pen (scene, lane->variant, 0).color, 0.14), 3);
    }
  add_samples (scene, lane, x, top, bottom);
  if (!isnan (contender->value))
    tare_scene_add_upright (scene, tare_scale_map (x, contender->value), top, bottom,
                            (TarePen){ palette->text, 1 });
  tare_scene_add_mark (
      scene,
      (TareMark){ TARE_MARK_REGION, TARE_CLICK_CHOOSES_CELL, area, describe_lane (samples, lane),
                  .index = (samples->subject - contest->cases) * contest->n_variants + lane->variant });
}

TareScene *
tare_case_lay_out (const TareCaseSamples *samples, const TarePlotStyle *style, double width, double height)
{
  const TareContest *contest = samples->contest;
  TareScene *scene = tare_scene_new (style, width, height);
  TareRange range = samples->range;
  double widest = 0, widest_figure = 0;

  if (tare_range_is_empty (range))
    {
      tare_add_message (scene, (TareRect){ 0, 0, width, height }, _ ("No variant has values here."));
      return scene;
    }
  for (guint i = 0; i < contest->n_variants; i++)
    {
      g_autofree char *figure = tare_contender_format_starred (contest, &samples->subject->contenders[i]);

      widest = fmax (widest, tare_scene_measure_text (scene, contest->variants[i]));
      widest_figure = fmax (widest_figure, tare_scene_measure_text (scene, figure));
    }

  gboolean is_log = tare_range_allows_log (range) && range.high / range.low >= LEAST_RATIO_FOR_LOG;
  TareScale x = { tare_range_pad (range, 0.05, is_log), is_log, fmin (widest * 1.15 + 28, width / 3),
                  fmax (width - widest_figure - scene->line, width / 2) };
  double pitch = fmin (tare_get_axis_top (scene) / contest->n_variants, TALLEST_LANE);

  /* The axis follows the last lane. */
  scene->height = pitch * contest->n_variants + height - tare_get_axis_top (scene);
  tare_add_horizontal_axis (scene, &x, (TareMeasure){ contest->unit }, 0);
  for (guint i = 0; i < contest->n_variants; i++)
    add_lane (scene, samples, &samples->lanes[i], &x, (TareRect){ 0, i * pitch, width, pitch });
  scene->height = height;
  return scene;
}
