/* SPDX-License-Identifier: GPL-3.0-or-later */

#include <glib/gi18n.h>

#include "plot/views/parts.h"
#include "plot/views/views.h"
#include "stats/order.h"
#include "wording/numbers.h"

#define MOST_DOTS 4000
#define MOST_COLUMNS 800
#define DOTS_PER_COLUMN 6
#define LEAST_RUN_PIXELS 5

/* The part of the plot that one side fills. */
typedef struct
{
  const TareSamples *samples;
  TareSide side;
  const TareScale *x;
  TareScale y;
  gsize first;
  gsize end;
} Lane;

typedef enum
{
  DOT_KEPT,
  DOT_TRIMMED,
  DOT_ABOVE,
  DOT_BELOW,
  N_DOT_KINDS,
} DotKind;

static double
get_frame_budget (const TareSamples *samples)
{
  double budget = NAN;

  for (TareSide side = 0; side < TARE_N_SIDES; side++)
    if (samples->sides[side].n > 0 && samples->row->series[side]->frame_budget > 0)
      budget = samples->row->series[side]->frame_budget;
  return budget;
}

/* The budget is on the axis unless it would flatten the samples. */
static void
find_ranges (const TarePlot *plot, TareRange *whole, TareRange *bulk)
{
  double budget = get_frame_budget (plot->samples);

  tare_plot_find_sample_ranges (plot, whole, bulk);
  tare_range_include (whole, budget);
  if (fmax (budget - bulk->high, bulk->low - budget) <= 2 * (bulk->high - bulk->low))
    tare_range_include (bulk, budget);
}

static char *
describe_dot (gconstpointer subject, const TareMark *mark, double value)
{
  g_autofree char *text =
      tare_describe_sample (((const TarePlot *) subject)->samples, mark->side, mark->index);

  if (mark->click == TARE_CLICK_SHOWS_ALL)
    return g_strconcat (text, "\n", _ ("It lies beyond the axis. Click to show it."), NULL);
  return g_steal_pointer (&text);
}

static char *
describe_run (gconstpointer subject, const TareMark *mark, double value)
{
  const TareSamples *samples = ((const TarePlot *) subject)->samples;
  const TareSideSamples *own = &samples->sides[mark->side];
  guint run = tare_samples_find_run (samples, mark->side, (gsize) CLAMP (round (value), 1, own->n) - 1);
  gsize n = own->runs[run + 1].start - own->runs[run].start;
  g_autofree char *median = tare_samples_format (samples, own->runs[run].median);

  return g_strdup_printf (
      ngettext ("%s: run %u of %u\n%'zu sample, of %s.",
                "%s: run %u of %u\n%'zu samples, in the order measured. The level line is "
                "their median, %s.",
                n),
      tare_side_get_title (mark->side), run + 1, own->n_runs, n, median);
}

static void
add_envelope (TareScene *scene, const Lane *lane, gsize first, gsize end, TareRange range)
{
  double left = round (tare_scale_map_clamped (lane->x, first + 0.5));
  double top = round (tare_scale_map_clamped (&lane->y, range.high));
  TareRect box = { left, top, round (tare_scale_map_clamped (lane->x, end + 0.5)) - left,
                   round (tare_scale_map_clamped (&lane->y, range.low)) - top };

  tare_scene_add_box (scene, box, tare_color_fade (scene->style.palette->side[lane->side], 0.2), 0);
}

/* The indices of the samples to draw. A crowded column keeps its extremes, so that no spike goes missing, and
 * is shaded between them to stand for the rest. */
static GArray *
choose_dots (TareScene *scene, const Lane *lane)
{
  const double *values = lane->samples->sides[lane->side].ordered;
  GArray *indices = g_array_new (FALSE, FALSE, sizeof (gsize));
  gsize count = lane->end - lane->first;
  gsize n_columns = (gsize) CLAMP (tare_scale_map (lane->x, lane->end) - lane->x->start, 1, MOST_COLUMNS);

  if (count <= MAX (MOST_DOTS, n_columns * (DOTS_PER_COLUMN + 2)))
    {
      for (gsize i = lane->first; i < lane->end; i++)
        g_array_append_val (indices, i);
      return indices;
    }

  for (gsize column = 0; column < n_columns; column++)
    {
      gsize first = lane->first + column * count / n_columns;
      gsize end = lane->first + (column + 1) * count / n_columns;
      gsize chosen[DOTS_PER_COLUMN + 2] = { first, first };
      TareRange range = { values[first], values[first] };

      for (gsize i = first; i < end; i++)
        if (G_UNLIKELY (values[i] < range.low))
          range.low = values[chosen[0] = i];
        else if (G_UNLIKELY (values[i] > range.high))
          range.high = values[chosen[1] = i];
      for (gsize i = 0; i < DOTS_PER_COLUMN; i++)
        chosen[2 + i] = first + (gsize) ((i + tare_scatter (first + i)) * (end - first) / DOTS_PER_COLUMN);
      g_array_append_vals (indices, chosen, G_N_ELEMENTS (chosen));
      add_envelope (scene, lane, first, end, range);
    }
  return indices;
}

static DotKind
classify_dot (const Lane *lane, gsize index)
{
  double value = lane->samples->sides[lane->side].ordered[index];

  if (!tare_range_holds (lane->y.range, value))
    return value > lane->y.range.high ? DOT_ABOVE : DOT_BELOW;
  return tare_samples_is_trimmed (lane->samples, lane->side, index) ? DOT_TRIMMED : DOT_KEPT;
}

static void
add_dots (TareScene *scene, const Lane *lane)
{
  const double *values = lane->samples->sides[lane->side].ordered;
  g_autoptr (GArray) indices = choose_dots (scene, lane);
  g_autofree TarePoint *points = g_new (TarePoint, N_DOT_KINDS * indices->len + 1);
  gsize counts[N_DOT_KINDS] = { 0 };
  TarePen pens[N_DOT_KINDS] = {
    tare_side_get_sample_pen (scene, lane->side, indices->len, FALSE),
    tare_side_get_sample_pen (scene, lane->side, indices->len, TRUE),
    { scene->style.palette->side[lane->side], 7, .glyph = TARE_GLYPH_UP },
    { scene->style.palette->side[lane->side], 7, .glyph = TARE_GLYPH_DOWN },
  };

  for (guint i = 0; i < indices->len; i++)
    {
      gsize index = g_array_index (indices, gsize, i);
      DotKind kind = classify_dot (lane, index);
      TarePoint at = { tare_scale_map (lane->x, index + 1),
                       tare_scale_map_clamped (&lane->y, values[index]) };

      points[kind * indices->len + counts[kind]++] = at;
      tare_scene_add_mark (scene, (TareMark){ TARE_MARK_DOT,
                                              kind >= DOT_ABOVE ? TARE_CLICK_SHOWS_ALL : TARE_CLICK_NOTHING,
                                              tare_rect_around (at.x, at.y, pens[kind].width),
                                              .describe = describe_dot, .side = lane->side, .index = index });
    }
  for (DotKind kind = 0; kind < N_DOT_KINDS; kind++)
    tare_scene_add_shape (scene, TARE_SHAPE_DOTS, points + kind * indices->len, counts[kind], pens[kind]);
}

/* Shades every other run, or else draws each run's median. Runs too narrow to make out get neither. */
static void
add_runs (TareScene *scene, const Lane *lane, gboolean medians)
{
  const TarePalette *palette = scene->style.palette;
  const TareSideSamples *own = &lane->samples->sides[lane->side];
  const TareRunSpan *runs = own->runs;

  /* Each dot is a run of its own. */
  if (own->n == own->n_runs)
    return;
  for (guint i = tare_samples_find_run (lane->samples, lane->side, lane->first); runs[i].start < lane->end;
       i++)
    {
      double left = round (tare_scale_map_clamped (lane->x, runs[i].start + 0.5));
      double right = round (tare_scale_map_clamped (lane->x, runs[i + 1].start + 0.5));

      if (tare_scale_map (lane->x, runs[i + 1].start) - tare_scale_map (lane->x, runs[i].start)
          < LEAST_RUN_PIXELS)
        continue;
      if (!medians && i % 2 == 1)
        tare_scene_add_box (scene, (TareRect){ left, lane->y.end, right - left, lane->y.start - lane->y.end },
                            tare_color_fade (palette->shade, 0.7), 0);
      if (medians && runs[i + 1].start - runs[i].start > 1
          && tare_range_holds (lane->y.range, runs[i].median))
        tare_scene_add_level (scene, left, right, tare_scale_map (&lane->y, runs[i].median),
                              (TarePen){ tare_color_fade (palette->text, 0.75), 1 });
    }
}

static char *
describe_budget (const TareSamples *samples, double budget)
{
  g_autofree char *value = tare_format_value (budget, samples->row->unit);
  GString *text = g_string_new (NULL);

  g_string_append_printf (text, _ ("Frame budget: %s\nThe time that one frame may take."), value);
  for (TareSide side = 0; side < TARE_N_SIDES; side++)
    {
      const TareSideSamples *own = &samples->sides[side];

      if (own->n == 0)
        continue;

      gsize count = own->n - tare_sorted_count_up_to (own->sorted, own->n, budget);

      g_string_append_c (text, '\n');
      g_string_append_printf (
          text,
          ngettext ("%s: %'zu frame of %'zu takes longer.", "%s: %'zu frames of %'zu take longer.", count),
          tare_side_get_title (side), count, own->n);
    }
  return g_string_free (text, FALSE);
}

static void
add_lane (TareScene *scene, Lane *lane)
{
  const TareSideSamples *own = &lane->samples->sides[lane->side];
  double budget = get_frame_budget (lane->samples);
  TareRect area = { lane->x->start, lane->y.end,
                    tare_scale_map_clamped (lane->x, own->n + 0.5) - lane->x->start,
                    lane->y.start - lane->y.end };

  tare_plot_find_visible (lane->x, own->n, &lane->first, &lane->end);
  tare_add_floor (scene, lane->x->start, scene->width, lane->y.start);
  tare_scene_add_mark (
      scene, (TareMark){ TARE_MARK_BACKDROP, .area = area, .describe = describe_run, .side = lane->side });
  add_runs (scene, lane, FALSE);
  add_dots (scene, lane);
  add_runs (scene, lane, TRUE);
  if (tare_range_holds (lane->y.range, budget))
    {
      double y = tare_scale_map (&lane->y, budget);

      tare_scene_add_level (scene, lane->x->start, lane->x->end, y,
                            (TarePen){ scene->style.palette->worse, 1, TRUE });
      tare_scene_add_tip (scene, TARE_MARK_REGION,
                          (TareRect){ lane->x->start, y - 1, lane->x->end - lane->x->start, 2 },
                          describe_budget (lane->samples, budget));
    }
}

static double
add_legend (TareScene *scene, const TarePlot *plot)
{
  const TarePalette *palette = scene->style.palette;
  const TareSamples *samples = plot->samples;
  TareRange range = tare_plot_scale_values (plot, 1, 0).range;
  double budget = get_frame_budget (samples);
  TareLegend legend = { 0 };

  tare_legend_add_sides (&legend, scene, samples);
  tare_legend_add_trimmed (&legend, scene, samples);
  if (samples->whole.high > range.high || samples->whole.low < range.low)
    tare_legend_add (
        &legend, scene,
        (TarePen){ palette->dim, 7,
                   .glyph = samples->whole.high > range.high ? TARE_GLYPH_UP : TARE_GLYPH_DOWN },
        _ ("beyond the axis"),
        g_strdup (_ ("Beyond the axis\nThese samples lie so far out that they would flatten the rest. "
                     "Click one to show them all.")));
  if (!isnan (budget))
    {
      g_autofree char *value = tare_format_value (budget, samples->row->unit);
      g_autofree char *name = g_strdup_printf (
          tare_range_holds (range, budget) ? _ ("frame budget %s") : _ ("frame budget %s, off the axis"),
          value);

      tare_legend_add (&legend, scene, (TarePen){ palette->worse, 12, .glyph = TARE_GLYPH_DASH }, name,
                       describe_budget (samples, budget));
    }
  return legend.bottom;
}

static void
lay_out (TareScene *scene, const TarePlot *plot)
{
  const TareSamples *samples = plot->samples;
  gsize counts[TARE_N_SIDES] = { samples->sides[0].n, samples->sides[1].n };
  int n_lanes = (counts[0] > 0) + (counts[1] > 0);
  double top = add_legend (scene, plot) + 4;
  double gap = round (scene->line * 1.5);
  double pitch = fmax ((tare_get_axis_top (scene) - top + gap) / n_lanes, gap + 1);
  Lane lanes[TARE_N_SIDES];
  double left = 0;

  for (int i = 0; i < n_lanes; i++)
    {
      lanes[i] = (Lane){ samples, counts[i] > 0 ? i : TARE_SIDE_CANDIDATE };
      lanes[i].y =
          tare_plot_scale_values (plot, round (top + (i + 1) * pitch - gap), round (top + i * pitch));
      left = tare_add_vertical_axis (scene, &lanes[i].y, samples->measure);
    }

  const TareScale *x =
      tare_plot_add_count_scale (plot, scene, MAX (counts[0], counts[1]), left, scene->width - 4);

  tare_scene_add_tip (scene, TARE_MARK_REGION,
                      tare_scene_add_text (scene, _ ("sample"), 0, scene->height,
                                           (TareLettering){ scene->style.palette->dim, 0, 1 }),
                      g_strdup (_ ("Order measured\nSamples are numbered from the first of the first run.")));
  tare_add_horizontal_axis (scene, x, (TareMeasure){ TARE_UNIT_NONE, TRUE }, NAN);
  for (int i = 0; i < n_lanes; i++)
    {
      lanes[i].x = x;
      add_lane (scene, &lanes[i]);
    }
}

static char *
summarize (const TarePlot *plot)
{
  GString *text = g_string_new (_ ("The samples in the order measured."));

  for (TareSide side = 0; side < TARE_N_SIDES; side++)
    {
      const TareSideSamples *own = &plot->samples->sides[side];

      if (own->n == 0)
        continue;

      g_autofree char *first = tare_samples_format (plot->samples, own->ordered[0]);
      g_autofree char *last = tare_samples_format (plot->samples, own->ordered[own->n - 1]);
      g_autofree char *highest = tare_samples_format (plot->samples, own->sorted[own->n - 1]);

      g_string_append_c (text, ' ');
      g_string_append_printf (text,
                              ngettext ("%s: %u run, which starts at %s, ends at %s and peaks at %s.",
                                        "%s: %u runs, which start at %s, end at %s and peak at %s.",
                                        own->n_runs),
                              tare_side_get_title (side), own->n_runs, first, last, highest);
    }
  return g_string_free (text, FALSE);
}

static const char *
explain_absence (const TarePlot *plot)
{
  const char *absence = tare_plot_require_samples (plot);

  if (absence == NULL && tare_row_has_flag (plot->samples->row, TARE_SERIES_UNORDERED))
    return _ ("The harness does not record the order in which the samples were measured.");
  return absence;
}

const TareViewFuncs tare_run_order_view = { explain_absence, lay_out, summarize, find_ranges };
