/* SPDX-License-Identifier: GPL-3.0-or-later */

#include <glib/gi18n.h>

#include "plot/views/parts.h"
#include "plot/views/trend-levels.h"
#include "plot/views/views.h"
#include "stats/order.h"
#include "wording/history.h"
#include "wording/numbers.h"
#include "wording/set.h"

#define LEAST_LINES_PER_LABEL 5.5
#define DAY (G_TIME_SPAN_DAY / G_TIME_SPAN_SECOND)

/* With less room for each point, in pixels, or more that were baselines, their marks would hide the rest. */
#define LEAST_PITCH_FOR_BARS 7
#define MOST_FORMER_BASELINES 8

#define MOST_LINES_IN_LEGEND 4

static const TareMomentFlags roles[TARE_N_SIDES] = { TARE_MOMENT_IS_BASELINE, TARE_MOMENT_IS_CANDIDATE };

static const TareTrendPoint *
get_point (const TarePlot *plot, gsize index)
{
  return tare_trend_get_point (plot->trend, index);
}

static const TareMoment *
get_moment (const TarePlot *plot, gsize index)
{
  return tare_trend_get_moment (plot->trend, index);
}

/* Beside a comparison the points are the medians of all stored sets. A history has its own. */
static gboolean
is_of_history (const TarePlot *plot)
{
  return plot->samples == NULL;
}

static gboolean
marks_baselines (const TarePlot *plot)
{
  guint n = 0;

  for (guint i = 0; i < plot->trend->points->len; i++)
    n += (get_moment (plot, i)->flags & TARE_MOMENT_WAS_BASELINE) != 0;
  return n > 0 && n <= MOST_FORMER_BASELINES;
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

static TareMomentFlags
gather_flags (const TarePlot *plot)
{
  TareMomentFlags flags = 0;

  for (guint i = 0; i < plot->trend->points->len; i++)
    flags |= get_moment (plot, i)->flags;
  return flags;
}

/* The median of a side that has no point because it is not stored, or else NAN. */
static double
find_unstored (const TarePlot *plot, TareSide side)
{
  if (is_of_history (plot) || !plot->samples->sides[side].is_shown || gather_flags (plot) & roles[side])
    return NAN;
  return plot->samples->row->summary[side].typical;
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

      values[n_values++] = point->value;
      if (!isnan (point->low) && !is_of_history (plot))
        {
          values[n_values++] = point->low;
          values[n_values++] = point->high;
        }
    }
  tare_sort (values, n_values);
  *whole = (TareRange){ values[0], values[n_values - 1] };
  *bulk = tare_range_find_core (values, n_values);
  tare_range_include_near (bulk, *bulk, values, n_values);
  for (guint i = 0; i < plot->trend->levels->len; i++)
    {
      const TareTrendLevel *level = &g_array_index (plot->trend->levels, TareTrendLevel, i);

      tare_range_include (bulk, CLAMP (level->start + level->above, whole->low, whole->high));
      tare_range_include (bulk, CLAMP (level->end + level->below, whole->low, whole->high));
    }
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
describe_role (TareMomentFlags flags)
{
  if (flags & TARE_MOMENT_IS_BASELINE)
    return _ ("It is the baseline of this comparison.");
  if (flags & TARE_MOMENT_IS_CANDIDATE)
    return _ ("It is the candidate of this comparison.");
  if (flags & TARE_MOMENT_WAS_BASELINE)
    return _ ("It was stored as a baseline. Click to compare with it.");
  return _ ("Click to compare with it.");
}

/* The window compares a point of a history with the newest of its line. */
static gboolean
can_be_chosen (const TarePlot *plot, gsize index)
{
  const TareMoment *moment = get_moment (plot, index);

  if (is_of_history (plot) && tare_trend_get_line (plot->trend, get_point (plot, index)->line)->last == index)
    return FALSE;
  return moment->set_id != 0 && !(moment->flags & (TARE_MOMENT_IS_BASELINE | TARE_MOMENT_IS_CANDIDATE));
}

static char *
describe_point (gconstpointer subject, const TareMark *mark, double value)
{
  const TarePlot *plot = subject;
  const TareTrendPoint *point = get_point (plot, mark->index);
  const TareMoment *moment = get_moment (plot, mark->index);
  g_autofree char *label = g_strdelimit (tare_trend_name_point (plot->trend, mark->index), "\n", ' ');
  g_autofree char *date = format_date (moment->date, NULL);
  g_autofree char *median = tare_format_value (point->value, plot->trend->unit);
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
  if (plot->trend->lines->len > 1)
    {
      g_autofree char *machine =
          tare_machine_format_title (tare_timeline_get_machine (plot->trend->timeline, moment->machine));

      g_string_append_printf (g_string_append_c (text, '\n'), _ ("Measured on %s."), machine);
    }
  if (is_of_history (plot) && can_be_chosen (plot, mark->index))
    g_string_append_printf (text, "\n%s", _ ("Click to compare it with the newest."));
  else if (!is_of_history (plot) && moment->set_id != 0)
    g_string_append_printf (text, "\n%s", describe_role (moment->flags));
  return g_string_free (text, FALSE);
}

/* The newest line is the plain one. */
static TarePen
get_line_pen (const TareScene *scene, const TareTrend *trend, guint line, double width)
{
  const TarePalette *palette = scene->style.palette;
  const TarePen pens[] = {
    { palette->dim, width },
    { palette->side[TARE_SIDE_CANDIDATE], width, .glyph = TARE_GLYPH_DIAMOND },
    { palette->side[TARE_SIDE_BASELINE], width, .glyph = TARE_GLYPH_CROSS },
    { palette->text, width, .is_hollow = TRUE },
  };

  return pens[(trend->lines->len - 1 - line) % G_N_ELEMENTS (pens)];
}

/* The points on show, and how to draw them. */
typedef struct
{
  const TareScale *x;
  const TareScale *y;
  gsize first;
  gsize end;
  double pitch;
  gboolean marks_baselines;
} Frame;

static TarePoint
place_point (const TarePlot *plot, const Frame *frame, gsize index)
{
  return (TarePoint){ floor (tare_scale_map (frame->x, index + 1)) + 0.5,
                      tare_scale_map_clamped (frame->y, get_point (plot, index)->value) };
}

/* Adds the mark of a point and whatever sets it apart. Returns FALSE if it is a plain dot of @pen, yet to be
 * drawn. */
static gboolean
add_point (TareScene *scene, const TarePlot *plot, const Frame *frame, gsize index, TarePen pen)
{
  const TareTrendPoint *point = get_point (plot, index);
  const TareMoment *moment = get_moment (plot, index);
  const TareScale *y = frame->y;
  TarePoint at = place_point (plot, frame, index);
  gboolean is_compared = (moment->flags & (TARE_MOMENT_IS_BASELINE | TARE_MOMENT_IS_CANDIDATE)) != 0;
  gboolean is_beyond = !tare_range_holds (y->range, point->value);

  if (is_compared)
    pen = moment->flags & TARE_MOMENT_IS_BASELINE ? tare_side_get_dot_pen (scene, TARE_SIDE_BASELINE, 11)
                                                  : tare_side_get_dot_pen (scene, TARE_SIDE_CANDIDATE, 10);
  if (frame->marks_baselines && (moment->flags & TARE_MOMENT_WAS_BASELINE))
    {
      TareColor blue = scene->style.palette->side[TARE_SIDE_BASELINE];

      tare_scene_add_upright (scene, at.x, y->end, y->start,
                              (TarePen){ tare_color_fade (blue, 0.5), 1, TRUE });
      tare_scene_add_dot (scene, at.x, at.y, (TarePen){ blue, pen.width + 6, .is_hollow = TRUE });
    }
  if (point->low < point->high && !is_of_history (plot) && frame->pitch >= LEAST_PITCH_FOR_BARS)
    {
      double top = tare_scale_map_clamped (y, point->high);

      tare_scene_add_box (scene, (TareRect){ at.x - 2, top, 4, tare_scale_map_clamped (y, point->low) - top },
                          tare_color_fade (pen.color, 0.35), 2);
    }
  if (is_beyond)
    {
      pen.glyph = point->value > y->range.high ? TARE_GLYPH_UP : TARE_GLYPH_DOWN;
      pen.width = fmax (pen.width, 9);
    }
  if (is_beyond || is_compared)
    tare_scene_add_dot (scene, at.x, at.y, pen);
  tare_scene_add_mark (scene,
                       (TareMark){ TARE_MARK_DOT,
                                   can_be_chosen (plot, index) ? TARE_CLICK_CHOOSES_SET : TARE_CLICK_NOTHING,
                                   tare_rect_around (at.x, at.y, fmax (pen.width, 10)),
                                   .describe = describe_point, .index = index });
  return is_beyond || is_compared;
}

/* Points are joined only where no level shows their course. */
static void
add_line (TareScene *scene, const TarePlot *plot, const Frame *frame, guint number)
{
  const TareTrendLine *line = tare_trend_get_line (plot->trend, number);
  gsize first = MAX (frame->first, line->first), end = MIN (frame->end, line->last + 1), n = 0;
  TarePen pen = get_line_pen (scene, plot->trend, number, CLAMP (2.5 + frame->pitch / 4, 3, 6));
  g_autofree TarePoint *dots = g_new (TarePoint, MAX (first, end) - first);

  if (frame->pitch >= 2
      && (!is_of_history (plot) || (line->n_points < TARE_LEAST_HISTORY && !plot->trend->is_exact)))
    {
      for (gsize i = first; i < end; i++)
        if (get_point (plot, i)->line == number)
          dots[n++] = place_point (plot, frame, i);
      tare_scene_add_shape (scene, TARE_SHAPE_LINE, dots, n,
                            (TarePen){ tare_color_fade (pen.color, 0.7), 1.5 });
    }
  n = 0;
  for (gsize i = first; i < end; i++)
    if (get_point (plot, i)->line == number && !add_point (scene, plot, frame, i, pen))
      dots[n++] = place_point (plot, frame, i);
  pen.color = tare_color_fade (pen.color, frame->pitch < 2 ? 0.6 : 1);
  tare_scene_add_shape (scene, TARE_SHAPE_DOTS, dots, n, pen);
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

/* Labels are counted back from the newest point. Those of one day are told apart by their time. */
static void
add_labels (TareScene *scene, const TarePlot *plot, const Frame *frame)
{
  const TarePalette *palette = scene->style.palette;
  gboolean has_dates = !plot->names_points && (!is_of_history (plot) || tare_trend_suits_dates (plot->trend));
  double room = scene->line * LEAST_LINES_PER_LABEL * (has_dates ? 1 : 1.4);
  gsize stride = (gsize) ceil (room / frame->pitch);
  gint64 span = ABS (get_moment (plot, frame->end - 1)->date - get_moment (plot, frame->first)->date);
  /* Translators: dates on an axis, in the codes of g_date_time_format(). */
  const char *format = span > 300 * DAY ? _ ("%b %Y") : span > DAY * 5 / 6 ? _ ("%-e %b") : _ ("%H:%M");
  g_autofree char *last_label = NULL;

  for (gsize i = frame->first; i < frame->end; i++)
    if ((plot->trend->points->len - 1 - i) % stride == 0)
      {
        g_autofree char *label = has_dates ? format_date (get_moment (plot, i)->date, format)
                                           : tare_trend_name_point (plot->trend, i);
        double position = tare_scale_map (frame->x, i + 1);
        double top = tare_get_axis_top (scene);

        if (g_strcmp0 (label, last_label) == 0)
          continue;
        tare_scene_add_upright (scene, position, top - 1, top + 3, (TarePen){ palette->dim, 1 });
        tare_scene_add_text (scene, label, position, scene->height,
                             (TareLettering){ palette->dim, 0.5, 1, .max_width = stride * frame->pitch - 6 });
        g_free (last_label);
        last_label = g_steal_pointer (&label);
      }
}

static void
add_history_entries (TareLegend *legend, TareScene *scene, const TareTrend *trend)
{
  const char *point = trend->better == TARE_BETTER_HIGHER
                          ? _ ("Points\nEach dot is the upper quartile of the samples of one commit or file, "
                               "oldest first. Noise only slows a run down, so that end is the steadier one.")
                          : _ ("Points\nEach dot is the lower quartile of the samples of one commit or file, "
                               "oldest first. Noise only slows a run down, so that end is the steadier one.");

  if (trend->lines->len == 1)
    tare_legend_add (legend, scene, get_line_pen (scene, trend, 0, 6),
                     trend->timeline->is_of_files ? _ ("one file") : _ ("one commit"), g_strdup (point));
  for (guint i = trend->lines->len - MIN (trend->lines->len, MOST_LINES_IN_LEGEND);
       i < trend->lines->len && trend->lines->len > 1; i++)
    {
      g_autofree char *machine = tare_machine_format_title (
          tare_timeline_get_machine (trend->timeline, tare_trend_get_line (trend, i)->machine));

      tare_legend_add (legend, scene, get_line_pen (scene, trend, i, 6), machine,
                       g_strdup_printf (_ ("%s\nEach machine, and each version of a benchmark, is a line of "
                                           "its own. A move from one to another is never a change."),
                                        machine));
    }
  if (trend->levels->len > 0)
    tare_legend_add (legend, scene, (TarePen){ scene->style.palette->text, 12, .glyph = TARE_GLYPH_DASH },
                     trend->is_exact ? _ ("level") : _ ("level, with the usual noise"),
                     g_strdup (_ ("Level\nThe line is what the benchmark reaches when little disturbs it. "
                                  "The band holds eight points in ten.")));
}

static double
add_legend (TareScene *scene, const TarePlot *plot)
{
  const TarePalette *palette = scene->style.palette;
  TareMomentFlags flags = gather_flags (plot);
  TareLegend legend = { 0 };

  if (is_of_history (plot))
    add_history_entries (&legend, scene, plot->trend);
  else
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
  if (marks_baselines (plot))
    tare_legend_add (&legend, scene, (TarePen){ palette->side[TARE_SIDE_BASELINE], 9, .is_hollow = TRUE },
                     _ ("stored as baseline"),
                     g_strdup (_ ("These sets are, or once were, the project’s baseline.")));
  if (plot->trend->points->len == 1 && !is_of_history (plot))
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
  double top = add_legend (scene, plot) + 6 + (plot->trend->findings->len > 0 ? scene->line : 0);
  TareScale y = tare_plot_scale_values (plot, tare_get_axis_top (scene), top);
  double left = tare_add_vertical_axis (scene, &y, (TareMeasure){ plot->trend->unit });
  const TareScale *x = tare_plot_add_count_scale (plot, scene, n, left, scene->width - 8);
  Frame frame = { x, &y, .pitch = tare_scale_map (x, 2) - tare_scale_map (x, 1),
                  .marks_baselines = marks_baselines (plot) };

  tare_plot_find_visible (x, n, &frame.first, &frame.end);
  if (frame.first == frame.end)
    return;
  tare_add_floor (scene, left, scene->width, y.start);
  add_labels (scene, plot, &frame);
  for (TareSide side = 0; side < TARE_N_SIDES; side++)
    if (!isnan (find_unstored (plot, side)))
      add_unstored (scene, plot, side, x, &y);
  tare_add_trend_findings (scene, plot->trend, x, &y);
  tare_add_trend_levels (scene, plot->trend, x, &y);
  for (guint i = 0; i < plot->trend->lines->len; i++)
    add_line (scene, plot, &frame, i);
}

static char *
summarize (const TarePlot *plot)
{
  guint n = plot->trend->points->len;
  g_autofree char *oldest = tare_format_value (get_point (plot, 0)->value, plot->trend->unit);
  g_autofree char *newest = tare_format_value (get_point (plot, n - 1)->value, plot->trend->unit);

  if (is_of_history (plot))
    return tare_trend_describe (plot->trend);
  if (n == 1)
    return g_strdup_printf (_ ("The median in the only stored set is %s."), newest);
  return g_strdup_printf (
      ngettext ("The median in %u stored set, from %s in the oldest to %s in the newest.",
                "The median in %u stored sets, from %s in the oldest to %s in the newest.", n),
      n, oldest, newest);
}

const TareViewFuncs tare_trend_view = { explain_absence, lay_out, summarize, find_ranges };
