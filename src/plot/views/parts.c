/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "plot/views/parts.h"

#include <glib/gi18n.h>

#include "stats/order.h"
#include "wording/numbers.h"

TarePen
tare_side_get_line_pen (const TareScene *scene, TareSide side)
{
  const TarePalette *palette = scene->style.palette;

  return (TarePen){ palette->side[side], palette->line_width, .is_dashed = side == TARE_SIDE_BASELINE };
}

TarePen
tare_side_get_dot_pen (const TareScene *scene, TareSide side, double width)
{
  return (TarePen){ scene->style.palette->side[side], width,
                    .glyph = side == TARE_SIDE_BASELINE ? TARE_GLYPH_CIRCLE : TARE_GLYPH_DIAMOND };
}

TarePen
tare_side_get_sample_pen (const TareScene *scene, TareSide side, gsize n, gboolean is_trimmed)
{
  double crowding = CLAMP (log10 (MAX (n, 1)) - 1, 0, 2.5);
  TarePen pen = tare_side_get_dot_pen (scene, side, 6.5 - 1.3 * crowding);

  pen.color = tare_color_fade (pen.color, 0.9 - 0.15 * crowding);
  pen.is_hollow = is_trimmed;
  return pen;
}

static void
add_entry (TareLegend *legend, TareScene *scene, TarePen pen, const char *name, TareLettering lettering,
           char *tooltip)
{
  double indent = pen.width > 0 ? pen.width + 7 : 0;

  if (legend->x > 0 && legend->x + indent + tare_scene_measure_text (scene, name) * 1.1 > scene->width)
    *legend = (TareLegend){ 0, legend->y + scene->line + 2 };
  if (pen.width > 0)
    tare_scene_add_dot (scene, legend->x + pen.width / 2 + 2, legend->y + scene->line / 2, pen);
  lettering.max_width = scene->width - indent;

  TareRect place = tare_scene_add_text (scene, name, legend->x + indent, legend->y, lettering);

  tare_scene_add_tip (scene, TARE_MARK_REGION,
                      (TareRect){ legend->x, legend->y, indent + place.width, scene->line }, tooltip);
  legend->x += indent + place.width + scene->line;
  legend->bottom = legend->y + scene->line * 1.5;
}

void
tare_legend_add (TareLegend *legend, TareScene *scene, TarePen pen, const char *name, char *tooltip)
{
  add_entry (legend, scene, pen, name, (TareLettering){ scene->style.palette->dim }, tooltip);
}

static char *
describe_side (const TareSamples *samples, TareSide side)
{
  const TareSideSamples *own = &samples->sides[side];
  const char *title = tare_side_get_title (side);

  if (!own->is_shown && tare_series_has_values (samples->row->series[side]))
    return g_strdup_printf (_ ("%s\nIts values are in another unit, so they cannot share this axis."), title);
  if (!own->is_shown)
    return g_strdup_printf (_ ("%s\nIt has no values for this benchmark."), title);
  if (own->n == 0)
    return g_strdup_printf (_ ("%s\nThe results hold only a summary, not the single samples."), title);

  g_autofree char *count = tare_format_samples (own->n);

  /* Translators: "Baseline", then a count such as "100 samples". */
  return g_strdup_printf (ngettext ("%s\n%s from %u run.", "%s\n%s from %u runs.", own->n_runs), title, count,
                          own->n_runs);
}

void
tare_legend_add_sides (TareLegend *legend, TareScene *scene, const TareSamples *samples)
{
  for (TareSide side = 0; side < TARE_N_SIDES; side++)
    {
      TareLettering lettering = { scene->style.palette->side_text[side], .is_bold = TRUE };

      if (samples->sides[side].is_shown)
        add_entry (legend, scene, tare_side_get_dot_pen (scene, side, scene->line / 2),
                   tare_side_get_title (side), lettering, describe_side (samples, side));
      else if (samples->row->series[side] != NULL)
        tare_legend_add (legend, scene, (TarePen){ 0 },
                         side == TARE_SIDE_BASELINE ? _ ("Baseline not shown") : _ ("Candidate not shown"),
                         describe_side (samples, side));
    }
}

void
tare_legend_add_trimmed (TareLegend *legend, TareScene *scene, const TareSamples *samples)
{
  if (samples->sides[TARE_SIDE_BASELINE].n_trimmed + samples->sides[TARE_SIDE_CANDIDATE].n_trimmed == 0)
    return;

  g_autofree char *share = tare_format_share (samples->row->settings->trim);
  g_autofree char *name = g_strdup_printf (_ ("trimmed (worst %s)"), share);

  tare_legend_add (
      legend, scene, (TarePen){ scene->style.palette->dim, scene->line / 2.5, .is_hollow = TRUE }, name,
      g_strdup_printf (_ ("Trimmed samples\nThe t-test leaves out the worst %s of the samples, so that "
                          "a stray spike cannot decide the verdict. They are drawn hollow."),
                       share));
}

double
tare_get_axis_top (const TareScene *scene)
{
  return scene->height - scene->line - 3;
}

static double
measure_labels (const TareScene *scene, const TareTicks *ticks, TareMeasure measure)
{
  g_autofree char *longest = g_strdup ("");

  for (guint i = 0; i < ticks->n_values; i++)
    {
      char *label = tare_ticks_format (ticks, i, measure);

      if (g_utf8_strlen (label, -1) >= g_utf8_strlen (longest, -1))
        {
          g_free (longest);
          longest = g_steal_pointer (&label);
        }
      g_free (label);
    }
  return tare_scene_measure_text (scene, longest);
}

static TareTicks
fit_horizontal_ticks (const TareScene *scene, const TareScale *scale, TareMeasure measure)
{
  TareTicks ticks =
      tare_ticks_find (scale, measure, (guint) ((scale->end - scale->start) / (scene->line * 3.6)));

  while (ticks.n_values > 2
         && tare_scale_map (scale, ticks.values[ticks.n_values - 1])
                    - tare_scale_map (scale, ticks.values[ticks.n_values - 2])
                < measure_labels (scene, &ticks, measure) + scene->line * 0.7)
    ticks = tare_ticks_find (scale, measure, ticks.n_values - 1);
  return ticks;
}

void
tare_add_horizontal_axis (TareScene *scene, const TareScale *scale, TareMeasure measure, double top)
{
  const TarePalette *palette = scene->style.palette;
  TareTicks ticks = fit_horizontal_ticks (scene, scale, measure);
  double bottom = tare_get_axis_top (scene);

  for (guint i = 0; i < ticks.n_values; i++)
    {
      g_autofree char *label = tare_ticks_format (&ticks, i, measure);
      double x = tare_scale_map_clamped (scale, ticks.values[i]);

      tare_scene_add_upright (scene, x, isnan (top) ? bottom - 1 : top, bottom + 3,
                              (TarePen){ isnan (top) ? palette->dim : palette->grid, 1 });
      tare_scene_add_text (scene, label, x, scene->height, (TareLettering){ palette->dim, 0.5, 1 });
    }
}

double
tare_add_vertical_axis (TareScene *scene, const TareScale *scale, TareMeasure measure)
{
  const TarePalette *palette = scene->style.palette;
  TareTicks ticks = tare_ticks_find (scale, measure,
                                     (guint) CLAMP ((scale->start - scale->end) / (scene->line * 1.7), 4, 8));
  double left = fmin (measure_labels (scene, &ticks, measure) + 8, scene->width / 2);

  for (guint i = 0; i < ticks.n_values; i++)
    {
      g_autofree char *label = tare_ticks_format (&ticks, i, measure);
      double y = tare_scale_map_clamped (scale, ticks.values[i]);

      tare_scene_add_level (scene, left, scene->width, y, (TarePen){ palette->grid, 1 });
      tare_scene_add_text (scene, label, left - 6, y, (TareLettering){ palette->dim, 1, 0.5 });
    }
  return left;
}

void
tare_add_floor (TareScene *scene, double left, double right, double y)
{
  tare_scene_add_level (scene, left, right, y,
                        (TarePen){ tare_color_fade (scene->style.palette->dim, 0.45), 1 });
}

void
tare_add_message (TareScene *scene, TareRect area, const char *message)
{
  const TarePalette *palette = scene->style.palette;
  TareLettering lettering = {
    palette->dim, 0.5, 0.5, .size = 1.1, .max_width = fmin (area.width - 16, scene->line * 26), .wraps = TRUE,
  };

  tare_scene_add_box (scene, area, tare_color_fade (palette->shade, 0.45), 8);
  tare_scene_add_text (scene, message, area.x + area.width / 2, area.y + area.height / 2, lettering);
  tare_scene_add_tip (scene, TARE_MARK_BACKDROP, area, g_strdup (message));
}

static void
add_overflow_end (TareScene *scene, const TareSamples *samples, TareSide side, gsize count, TarePoint at,
                  gboolean is_high)
{
  const TareSideSamples *own = &samples->sides[side];
  g_autofree char *farthest = tare_format_value (own->sorted[is_high ? own->n - 1 : 0], samples->row->unit);
  g_autofree char *label = g_strdup_printf (ngettext ("%'zu more", "%'zu more", count), count);
  TarePen arrow = { scene->style.palette->side[side], 7,
                    .glyph = is_high ? TARE_GLYPH_RIGHT : TARE_GLYPH_LEFT };
  double inward = is_high ? -1 : 1;
  double width =
      11
      + tare_scene_add_text (scene, label, at.x + inward * 11, at.y,
                             (TareLettering){ scene->style.palette->side_text[side], is_high, 0.5 })
            .width;

  tare_scene_add_dot (scene, at.x + inward * 4, at.y, arrow);
  tare_scene_add_mark (
      scene, (TareMark){ TARE_MARK_REGION,
                         TARE_CLICK_SHOWS_ALL,
                         { is_high ? at.x - width : at.x, at.y - scene->line / 2, width, scene->line },
                         g_strdup_printf (
                             ngettext ("%s: %'zu sample beyond the axis\nIt lies at %s. Click to show it.",
                                       "%s: %'zu samples beyond the axis\nThe farthest lies at %s. Click to "
                                       "show them all.",
                                       count),
                             tare_side_get_title (side), count, farthest) });
}

void
tare_add_overflow (TareScene *scene, const TareSamples *samples, TareSide side, const TareScale *scale,
                   double y)
{
  const TareSideSamples *own = &samples->sides[side];
  gsize n_below = tare_sorted_count_below (own->sorted, own->n, scale->range.low);
  gsize n_above = own->n - tare_sorted_count_up_to (own->sorted, own->n, scale->range.high);

  if (n_below > 0)
    add_overflow_end (scene, samples, side, n_below, (TarePoint){ scale->start, y }, FALSE);
  if (n_above > 0)
    add_overflow_end (scene, samples, side, n_above, (TarePoint){ scale->end, y }, TRUE);
}

char *
tare_describe_sample (const TareSamples *samples, TareSide side, gsize index)
{
  const TareSideSamples *own = &samples->sides[side];
  guint run = tare_samples_find_run (samples, side, index);
  g_autofree char *value = tare_samples_format (samples, own->ordered[index]);
  g_autofree char *share = tare_format_share (samples->row->settings->trim);
  g_autofree char *trimming =
      tare_samples_is_trimmed (samples, side, index)
          ? g_strdup_printf (_ ("Trimmed: it is among the worst %s, which the t-test leaves out."), share)
          : g_strdup (_ ("Not trimmed."));

  return g_strdup_printf (_ ("%s: %s\nSample %'zu of %'zu in run %u of %u.\n%s"), tare_side_get_title (side),
                          value, index - own->runs[run].start + 1,
                          own->runs[run + 1].start - own->runs[run].start, run + 1, own->n_runs, trimming);
}

char *
tare_describe_position (const TareSamples *samples, double value)
{
  g_autofree char *heading = tare_samples_format (samples, value);
  GString *text = g_string_new (heading);

  for (TareSide side = 0; side < TARE_N_SIDES; side++)
    {
      const TareSideSamples *own = &samples->sides[side];

      if (own->n == 0)
        continue;

      gsize count = tare_sorted_count_up_to (own->sorted, own->n, value);
      g_autofree char *share = tare_format_share ((double) count / own->n);

      g_string_append_c (text, '\n');
      g_string_append_printf (text, _ ("%s: %s of the samples (%'zu of %'zu) are at or below this."),
                              tare_side_get_title (side), share, count, own->n);
    }
  return g_string_free (text, FALSE);
}

char *
tare_summarize_sides (const TareRow *row)
{
  GString *text = g_string_new (NULL);

  for (TareSide side = 0; side < TARE_N_SIDES; side++)
    {
      const TareSideSummary *summary = &row->summary[side];
      const char *title = tare_side_get_title (side);

      if (row->series[side] == NULL)
        continue;

      const char *unit = row->series[side]->unit;
      g_autofree char *centre = tare_format_value (summary->typical, unit);
      g_autofree char *low = tare_format_value (summary->min, unit);
      g_autofree char *high = tare_format_value (summary->max, unit);

      if (text->len > 0)
        g_string_append_c (text, ' ');
      if (isnan (summary->typical))
        g_string_append_printf (text, _ ("%s: no values."), title);
      else if (summary->min < summary->max)
        g_string_append_printf (text, _ ("%s: typically %s, from %s to %s."), title, centre, low, high);
      else
        g_string_append_printf (text, _ ("%s: %s."), title, centre);
    }
  return g_string_free (text, FALSE);
}
