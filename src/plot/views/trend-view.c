/* SPDX-License-Identifier: GPL-3.0-or-later */

#include <glib/gi18n.h>

#include "plot/views/parts.h"
#include "plot/views/views.h"
#include "stats/order.h"
#include "wording/numbers.h"
#include "wording/set.h"

#define LEAST_LINES_PER_LABEL 5.5

static const TareTrendFlags roles[TARE_N_SIDES] = { TARE_TREND_IS_BASELINE, TARE_TREND_IS_CANDIDATE };

static const TareTrendPoint *
get_point (const TarePlot *plot, gsize index)
{
  return &g_array_index (plot->trend->points, TareTrendPoint, index);
}

static const char *
explain_absence (const TarePlot *plot)
{
  if (plot->trend == NULL)
    return _ ("Reading the history…");
  if (plot->trend->points->len == 0)
    return _ (
        "No stored results hold this benchmark yet. Each baseline that you store, and each result that Tare "
        "sees while watching, adds a point here.");
  return NULL;
}

static TareTrendFlags
gather_flags (const TarePlot *plot)
{
  TareTrendFlags flags = 0;

  for (guint i = 0; i < plot->trend->points->len; i++)
    flags |= get_point (plot, i)->flags;
  return flags;
}

/* The median of a side that has no point because it is not stored, or else NAN. */
static double
find_unstored (const TarePlot *plot, TareSide side)
{
  const TareSideSummary *summary = &plot->samples->row->summary[side];

  if (!plot->samples->sides[side].is_shown || gather_flags (plot) & roles[side])
    return NAN;
  return summary->typical;
}

static void
find_ranges (const TarePlot *plot, TareRange *whole, TareRange *bulk)
{
  gsize n = plot->trend->points->len;
  g_autofree double *values = g_new (double, 3 * n);
  gsize n_values = 0;

  for (gsize i = 0; i < n; i++)
    {
      const TareTrendPoint *point = get_point (plot, i);

      values[n_values++] = point->median;
      if (!isnan (point->low))
        {
          values[n_values++] = point->low;
          values[n_values++] = point->high;
        }
    }
  tare_sort (values, n_values);
  *whole = (TareRange){ values[0], values[n_values - 1] };
  *bulk = tare_range_find_core (values, n_values);
  tare_range_include_near (bulk, *bulk, values, n_values);
  for (TareSide side = 0; side < TARE_N_SIDES; side++)
    {
      tare_range_include (whole, find_unstored (plot, side));
      tare_range_include (bulk, find_unstored (plot, side));
    }
}

static char *
format_date (gint64 date, const char *format)
{
  char *text = tare_format_local_time (date, format);

  return text != NULL ? text : g_strdup (_ ("No date"));
}

static const char *
describe_role (TareTrendFlags flags)
{
  if (flags & TARE_TREND_IS_BASELINE)
    return _ ("It is the baseline of this comparison.");
  if (flags & TARE_TREND_IS_CANDIDATE)
    return _ ("It is the candidate of this comparison.");
  if (flags & TARE_TREND_WAS_BASELINE)
    return _ ("It was stored as a baseline. Click to compare with it.");
  return _ ("Click to compare with it.");
}

static char *
describe_point (gconstpointer subject, const TareMark *mark, double value)
{
  const TarePlot *plot = subject;
  const TareTrendPoint *point = get_point (plot, mark->index);
  g_autofree char *label = g_strdelimit (g_strdup (point->label), "\n", ' ');
  g_autofree char *date = format_date (point->date, NULL);
  g_autofree char *median = tare_format_value (point->median, plot->trend->unit);
  g_autofree char *low = tare_format_value (point->low, plot->trend->unit);
  g_autofree char *high = tare_format_value (point->high, plot->trend->unit);
  GString *text = g_string_new (NULL);

  g_string_append_printf (text, ngettext ("%s: %s\n%s, %u run.", "%s: %s\n%s, %u runs.", point->n_runs),
                          label, median, date, point->n_runs);
  if (point->low < point->high)
    {
      g_string_append_c (text, ' ');
      g_string_append_printf (text, _ ("The middle half of the samples lies between %s and %s."), low, high);
    }
  g_string_append_printf (text, "\n%s", describe_role (point->flags));
  return g_string_free (text, FALSE);
}

static TarePen
choose_pen (const TareScene *scene, TareTrendFlags flags)
{
  if (flags & TARE_TREND_IS_BASELINE)
    return tare_side_get_dot_pen (scene, TARE_SIDE_BASELINE, 11);
  if (flags & TARE_TREND_IS_CANDIDATE)
    return tare_side_get_dot_pen (scene, TARE_SIDE_CANDIDATE, 10);
  return (TarePen){ scene->style.palette->dim, 6 };
}

static void
add_point (TareScene *scene, const TarePlot *plot, gsize index, TarePoint at, const TareScale *y)
{
  const TareTrendPoint *point = get_point (plot, index);
  TarePen pen = choose_pen (scene, point->flags);
  gboolean is_compared = (point->flags & (TARE_TREND_IS_BASELINE | TARE_TREND_IS_CANDIDATE)) != 0;

  if (point->flags & TARE_TREND_WAS_BASELINE)
    {
      TareColor blue = scene->style.palette->side[TARE_SIDE_BASELINE];

      tare_scene_add_upright (scene, at.x, y->end, y->start,
                              (TarePen){ tare_color_fade (blue, 0.5), 1, TRUE });
      tare_scene_add_dot (scene, at.x, at.y, (TarePen){ blue, pen.width + 6, .is_hollow = TRUE });
    }
  if (point->low < point->high)
    {
      double top = tare_scale_map_clamped (y, point->high);

      tare_scene_add_box (scene, (TareRect){ at.x - 2, top, 4, tare_scale_map_clamped (y, point->low) - top },
                          tare_color_fade (pen.color, 0.35), 2);
    }
  if (!tare_range_holds (y->range, point->median))
    {
      pen.glyph = point->median > y->range.high ? TARE_GLYPH_UP : TARE_GLYPH_DOWN;
      pen.width = fmax (pen.width, 9);
    }
  tare_scene_add_dot (scene, at.x, at.y, pen);
  tare_scene_add_mark (scene,
                       (TareMark){ TARE_MARK_DOT, is_compared ? TARE_CLICK_NOTHING : TARE_CLICK_CHOOSES_SET,
                                   tare_rect_around (at.x, at.y, fmax (pen.width, 10)),
                                   .describe = describe_point, .index = index });
}

static char *
describe_unstored (const TarePlot *plot, TareSide side)
{
  g_autofree char *median = tare_format_value (find_unstored (plot, side), plot->trend->unit);

  return g_strdup_printf (_ ("%s: %s\nIt is not in the history, so it is drawn as a line across it."),
                          tare_side_get_title (side), median);
}

static void
add_unstored (TareScene *scene, const TarePlot *plot, TareSide side, const TareScale *x, const TareScale *y)
{
  double level = tare_scale_map (y, find_unstored (plot, side));

  tare_scene_add_level (scene, x->start, x->end, level, tare_side_get_line_pen (scene, side));
  tare_scene_add_tip (scene, TARE_MARK_BACKDROP, (TareRect){ x->start, level - 5, x->end - x->start, 10 },
                      describe_unstored (plot, side));
}

/* Labels are counted back from the newest set. Sets of one day are told apart by their time. */
static void
add_dates (TareScene *scene, const TarePlot *plot, const TareScale *x, gsize first, gsize end)
{
  const TarePalette *palette = scene->style.palette;
  double pitch = tare_scale_map (x, 2) - tare_scale_map (x, 1);
  gsize stride = (gsize) ceil (scene->line * LEAST_LINES_PER_LABEL / pitch);
  gint64 span = ABS (get_point (plot, end - 1)->date - get_point (plot, first)->date);
  /* Translators: dates on an axis, in the codes of g_date_time_format(). */
  const char *format = span > 300 * 86400 ? _ ("%b %Y") : span > 20 * 3600 ? _ ("%-e %b") : _ ("%H:%M");

  for (gsize i = first; i < end; i++)
    if ((plot->trend->points->len - 1 - i) % stride == 0)
      {
        g_autofree char *label = format_date (get_point (plot, i)->date, format);
        double position = tare_scale_map (x, i + 1);
        double top = tare_get_axis_top (scene);

        tare_scene_add_upright (scene, position, top - 1, top + 3, (TarePen){ palette->dim, 1 });
        tare_scene_add_text (scene, label, position, scene->height, (TareLettering){ palette->dim, 0.5, 1 });
      }
}

static double
add_legend (TareScene *scene, const TarePlot *plot)
{
  const TarePalette *palette = scene->style.palette;
  TareTrendFlags flags = gather_flags (plot);
  TareLegend legend = { 0 };

  tare_legend_add (
      &legend, scene, (TarePen){ palette->dim, 6 }, _ ("median of a stored set"),
      g_strdup (_ ("Stored results\nEach dot is the typical value in one stored set, oldest first. Its bar "
                   "covers the middle half of the samples.")));
  for (TareSide side = 0; side < TARE_N_SIDES; side++)
    if (flags & roles[side])
      tare_legend_add (&legend, scene, tare_side_get_dot_pen (scene, side, scene->line / 2),
                       tare_side_get_title (side), g_strdup (describe_role (roles[side])));
    else if (!isnan (find_unstored (plot, side)))
      tare_legend_add (&legend, scene, (TarePen){ palette->side[side], 12, .glyph = TARE_GLYPH_DASH },
                       tare_side_get_title (side), describe_unstored (plot, side));
  if (flags & TARE_TREND_WAS_BASELINE)
    tare_legend_add (&legend, scene, (TarePen){ palette->side[TARE_SIDE_BASELINE], 9, .is_hollow = TRUE },
                     _ ("stored as baseline"),
                     g_strdup (_ ("These sets are, or once were, the project’s baseline.")));
  if (plot->trend->points->len == 1)
    tare_legend_add (
        &legend, scene, (TarePen){ 0 }, _ ("only one set so far"),
        g_strdup (_ ("Each baseline that you store, and each result that Tare sees while watching, "
                     "adds a point here.")));
  return legend.bottom;
}

static void
lay_out (TareScene *scene, const TarePlot *plot)
{
  gsize n = plot->trend->points->len;
  double top = add_legend (scene, plot) + 6;
  TareScale y = tare_plot_scale_values (plot, tare_get_axis_top (scene), top);
  double left = tare_add_vertical_axis (scene, &y, (TareMeasure){ plot->trend->unit });
  const TareScale *x = tare_plot_add_count_scale (plot, scene, n, left, scene->width - 8);
  g_autofree TarePoint *line = g_new (TarePoint, n);
  gsize first, end;

  tare_plot_find_visible (x, n, &first, &end);
  if (first == end)
    return;
  for (gsize i = first; i < end; i++)
    line[i] = (TarePoint){ floor (tare_scale_map (x, i + 1)) + 0.5,
                           tare_scale_map_clamped (&y, get_point (plot, i)->median) };
  tare_scene_add_level (scene, left, scene->width, y.start,
                        (TarePen){ tare_color_fade (scene->style.palette->dim, 0.45), 1 });
  add_dates (scene, plot, x, first, end);
  for (TareSide side = 0; side < TARE_N_SIDES; side++)
    if (!isnan (find_unstored (plot, side)))
      add_unstored (scene, plot, side, x, &y);
  tare_scene_add_shape (scene, TARE_SHAPE_LINE, line + first, end - first,
                        (TarePen){ tare_color_fade (scene->style.palette->dim, 0.7), 1.5 });
  for (gsize i = first; i < end; i++)
    add_point (scene, plot, i, line[i], &y);
}

static char *
summarize (const TarePlot *plot)
{
  guint n = plot->trend->points->len;
  g_autofree char *oldest = tare_format_value (get_point (plot, 0)->median, plot->trend->unit);
  g_autofree char *newest = tare_format_value (get_point (plot, n - 1)->median, plot->trend->unit);

  if (n == 1)
    return g_strdup_printf (_ ("The median in the only stored set is %s."), newest);
  return g_strdup_printf (
      ngettext ("The median in %u stored set, from %s in the oldest to %s in the newest.",
                "The median in %u stored sets, from %s in the oldest to %s in the newest.", n),
      n, oldest, newest);
}

const TareViewFuncs tare_trend_view = { explain_absence, lay_out, summarize, find_ranges };
