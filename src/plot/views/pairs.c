/* SPDX-License-Identifier: GPL-3.0-or-later */

#include <glib/gi18n.h>

#include "base/join.h"
#include "base/terminal.h"
#include "plot/views/curves.h"
#include "plot/views/gauges.h"
#include "plot/views/parts.h"
#include "plot/views/views.h"
#include "stats/density.h"
#include "stats/order.h"
#include "wording/assessment.h"
#include "wording/numbers.h"

#define MARGIN 6
#define MOST_DOTS_IN_ORDER 1000
#define LEAST_PITCH_FOR_STEMS 2.5

/* The named pairs, or else those in order, of which only the change is known. */
static gsize
count_slots (const TareSamples *samples)
{
  const GArray *named = samples->row->bootstrap.slots;

  return named != NULL ? named->len : samples->n_changes_in_order;
}

static TareSlot
get_slot (const TareSamples *samples, gsize index)
{
  const GArray *named = samples->row->bootstrap.slots;

  if (named != NULL)
    return g_array_index (named, TareSlot, index);
  return (TareSlot){ TARE_SLOT_USED, .change = samples->changes_in_order[index], .coverage = NAN };
}

/* Samples paired in order may be millions, so only every so many are drawn. */
static gsize
get_stride (const TareSamples *samples)
{
  return MAX (1, (samples->n_changes_in_order + MOST_DOTS_IN_ORDER - 1) / MOST_DOTS_IN_ORDER);
}

static const char *
explain_absence (const TarePlot *plot)
{
  const TareRow *row = plot->samples->row;

  if (row->series[TARE_SIDE_BASELINE] == NULL || row->series[TARE_SIDE_CANDIDATE] == NULL)
    return _ ("Pairs need runs of both a baseline and a candidate.");
  if (count_slots (plot->samples) == 0 && plot->samples->n_estimates == 0)
    return _ (
        "There are no pairs. A pair is one baseline run and one candidate run made together, so that noise "
        "common to both cancels out.");
  return NULL;
}

static void
find_ranges (const TarePlot *plot, TareRange *whole, TareRange *bulk)
{
  const TareSamples *samples = plot->samples;
  TareAssessment assessment = tare_assessment_get_bootstrap (samples->row);
  g_autofree double *changes = g_new (double, count_slots (samples) / get_stride (samples) + 1);
  TareRange core = { assessment.band.low, assessment.band.high };
  gsize n = 0;

  for (gsize i = 0; i < count_slots (samples); i += get_stride (samples))
    if (get_slot (samples, i).status == TARE_SLOT_USED && isfinite (get_slot (samples, i).change))
      changes[n++] = get_slot (samples, i).change;
  tare_sort (changes, n);
  tare_range_include (&core, assessment.interval.low);
  tare_range_include (&core, assessment.interval.high);
  if (n > 0)
    {
      tare_range_include (&core, tare_range_find_core (changes, n).low);
      tare_range_include (&core, tare_range_find_core (changes, n).high);
    }

  *bulk = core;
  tare_range_include_near (bulk, core, changes, n);
  tare_range_include_near (bulk, core, samples->estimates, samples->n_estimates);
  *whole = *bulk;
  if (n > 0)
    {
      tare_range_include (whole, changes[0]);
      tare_range_include (whole, changes[n - 1]);
    }
}

static const char *
explain_exclusion (TareSlotStatus status)
{
  switch (status)
    {
    case TARE_SLOT_NO_BASELINE:
      return _ ("It has no baseline run.");
    case TARE_SLOT_NO_CANDIDATE:
      return _ ("It has no candidate run.");
    case TARE_SLOT_DUPLICATE:
      return _ ("It has more than one run of a side, and Tare will not guess which belongs.");
    case TARE_SLOT_NO_RATIO:
    case TARE_SLOT_USED:
    default:
      return _ ("Its baseline is not above zero, so it has no percentage.");
    }
}

static char *
describe_slot (gconstpointer subject, const TareMark *mark, double value)
{
  const TareRow *row = ((const TarePlot *) subject)->samples->row;
  const TareSlot *slot = &g_array_index (row->bootstrap.slots, TareSlot, mark->index);
  g_autofree char *name = slot->pair != NULL
                              ? g_utf8_substring (slot->pair, 0, MIN (g_utf8_strlen (slot->pair, -1), 80))
                              : g_strdup_printf ("%zu", mark->index + 1);

  g_strdelimit (name, "\n\x1f", ' ');
  if (slot->status != TARE_SLOT_USED)
    return g_strdup_printf (_ ("Pair %s: left out\n%s"), name, explain_exclusion (slot->status));

  g_autofree char *change = tare_format_change (slot->change);
  g_autofree char *before = tare_format_value (slot->value[TARE_SIDE_BASELINE], row->unit);
  g_autofree char *after = tare_format_value (slot->value[TARE_SIDE_CANDIDATE], row->unit);
  g_autofree char *coverage = tare_format_share (slot->coverage);
  GString *text = g_string_new (NULL);

  /* Translators: the last is the title of the figure taken from each run, such as "Median". */
  g_string_append_printf (
      text, _ ("Pair %s: %s\nBaseline run %d gave %s and candidate run %d gave %s.\nRun value: %s"), name,
      change, slot->run[TARE_SIDE_BASELINE] + 1, before, slot->run[TARE_SIDE_CANDIDATE] + 1, after,
      _ (tare_keywords_find (tare_run_value_choices, row->bootstrap.run_value)->title));
  if (slot->coverage < 1)
    {
      g_string_append_c (text, '\n');
      g_string_append_printf (text, _ ("One of its runs holds only %s of the samples expected."), coverage);
    }
  return g_string_free (text, FALSE);
}

static char *
describe_pair_in_order (gconstpointer subject, const TareMark *mark, double value)
{
  const TareSamples *samples = ((const TarePlot *) subject)->samples;
  g_autofree char *change = tare_format_change (samples->changes_in_order[mark->index]);

  return g_strdup_printf (
      samples->row->in_order.over_runs
          ? _ ("Pair %'zu: %s\nThe change between two runs that have the same place in the order measured.")
          : _ ("Pair %'zu: %s\nThe change between two samples that have the same place in the order "
               "measured."),
      mark->index + 1, change);
}

static gboolean
lacks_coverage (const TareRow *row, TareSlot slot)
{
  return slot.status == TARE_SLOT_USED && slot.coverage < row->settings->min_coverage;
}

/* One line for each pair, from the first at the top. */
static void
add_slots (TareScene *scene, const TareSamples *samples, const TareScale *scale, double top, double bottom)
{
  const TarePalette *palette = scene->style.palette;
  double pitch = fmin ((bottom - top) / count_slots (samples), scene->line * 1.5);
  TareDescribeFunc describe = samples->row->bootstrap.slots != NULL ? describe_slot : describe_pair_in_order;
  double zero = tare_scale_map_clamped (scale, 0);

  for (gsize i = 0; i < count_slots (samples); i += get_stride (samples))
    {
      TareSlot slot = get_slot (samples, i);
      TarePoint at = { scale->start, floor (top + (i + 0.5) * pitch) + 0.5 };
      TarePen pen = { palette->worse, 7, .glyph = TARE_GLYPH_CROSS };
      TareClick click = TARE_CLICK_NOTHING;

      if (slot.status == TARE_SLOT_USED)
        {
          at.x = tare_scale_map_clamped (scale, slot.change);
          pen = (TarePen){ tare_color_fade (palette->text, 0.8), CLAMP (pitch, 4, 7),
                           .is_hollow = lacks_coverage (samples->row, slot) };
          if (!tare_range_holds (scale->range, slot.change))
            {
              pen.glyph = slot.change < scale->range.low ? TARE_GLYPH_LEFT : TARE_GLYPH_RIGHT;
              pen.width = 8;
              click = TARE_CLICK_SHOWS_ALL;
            }
          if (pitch >= LEAST_PITCH_FOR_STEMS && fabs (at.x - zero) > pen.width / 2)
            tare_scene_add_level (scene, zero, at.x - copysign (pen.width / 2, at.x - zero), at.y,
                                  (TarePen){ tare_color_fade (palette->dim, 0.35), 1 });
        }
      tare_scene_add_dot (scene, at.x, at.y, pen);
      tare_scene_add_mark (scene, (TareMark){ TARE_MARK_DOT, click, tare_rect_around (at.x, at.y, pen.width),
                                              .describe = describe, .index = i });
    }
}

static char *
describe_estimates (gconstpointer subject, const TareMark *mark, double value)
{
  const TareSamples *samples = ((const TarePlot *) subject)->samples;
  gsize n_above =
      samples->n_estimates - tare_sorted_count_up_to (samples->estimates, samples->n_estimates, value);
  g_autofree char *change = tare_format_change (value);
  g_autofree char *share = tare_format_share ((double) n_above / samples->n_estimates);

  return g_strdup_printf (
      _ ("%s of the resamples lie above %s\nTare worked the change out again %'zu times, each from "
         "a random draw of the data. The bars show how often each result came up."),
      share, change, samples->n_estimates);
}

static void
add_estimates (TareScene *scene, const TareSamples *samples, const TareAssessment *assessment,
               const TarePanel *panel)
{
  gsize n = samples->n_estimates;
  TareRect area = { panel->scale->start, panel->top, panel->scale->end - panel->scale->start,
                    panel->bottom - panel->top };

  if (n > 0)
    {
      g_auto (TareBins) bins =
          tare_bins_choose (panel->scale, tare_density_bandwidth (samples->estimates, n), FALSE);
      TarePen pen = { tare_assessment_get_color (assessment, scene->style.palette), 1 };

      tare_add_bars (scene, &bins, samples->estimates, n, tare_bins_find_peak (&bins, samples->estimates, n),
                     panel, pen);
      tare_scene_add_mark (scene,
                           (TareMark){ TARE_MARK_BACKDROP, .area = area, .describe = describe_estimates });
    }
  tare_add_floor (scene, panel->scale->start, panel->scale->end, panel->bottom);
  if (!tare_assessment_is_empty (assessment))
    tare_scene_add_tip (scene, TARE_MARK_REGION,
                        tare_add_interval (scene, assessment, panel->scale, panel->bottom + 9),
                        tare_assessment_describe (assessment));
}

static void
add_legend_in_order (TareLegend *legend, TareScene *scene, const TareSamples *samples,
                     const TareAssessment *assessment)
{
  gsize stride = get_stride (samples);
  g_autofree char *basis = tare_assessment_format_basis (assessment);
  g_autofree char *thinning =
      g_strdup_printf (ngettext ("1 in %'zu drawn", "1 in %'zu drawn", stride), stride);
  g_autofree char *name = tare_join (TARE_PART_SEPARATOR, basis, stride > 1 ? thinning : NULL);

  tare_legend_add (
      legend, scene, (TarePen){ tare_color_fade (scene->style.palette->text, 0.8), 6 }, name,
      g_strdup (_ ("Pairs in order\nEach dot is the change within one pair, from the first at the "
                   "top to the last. They inform and never decide.")));
}

static double
add_legend (TareScene *scene, const TareSamples *samples, const TareAssessment *assessment)
{
  const TarePalette *palette = scene->style.palette;
  const TareRow *row = samples->row;
  guint n_pairs = row->bootstrap.n_pairs;
  guint n_excluded = row->bootstrap.n_excluded;
  g_autofree char *pairs = g_strdup_printf (ngettext ("%u pair", "%u pairs", n_pairs), n_pairs);
  g_autofree char *excluded =
      g_strdup_printf (ngettext ("%u left out", "%u left out", n_excluded), n_excluded);
  gboolean any_lacks_coverage = FALSE;
  TareLegend legend = { 0 };

  if (samples->n_estimates > 0)
    tare_legend_add (
        &legend, scene,
        (TarePen){ tare_assessment_get_color (assessment, palette), 12, .glyph = TARE_GLYPH_DASH },
        assessment->opinion == TARE_OPINION_UNPAIRED ? _ ("no pairs: unpaired resamples of the median")
                                                     : _ ("resamples and interval"),
        g_strconcat (tare_assessment_get_title (assessment), "\n",
                     tare_assessment_get_explanation (assessment), NULL));
  if (row->bootstrap.is_paired)
    tare_legend_add (
        &legend, scene, (TarePen){ tare_color_fade (palette->text, 0.8), 6 }, pairs,
        g_strdup (_ ("Pairs\nEach dot is the change from one baseline run to its candidate run, from the "
                     "first pair at the top to the last.")));
  if (samples->n_changes_in_order > 0)
    add_legend_in_order (&legend, scene, samples, assessment);
  for (gsize i = 0; i < count_slots (samples); i += get_stride (samples))
    any_lacks_coverage |= lacks_coverage (row, get_slot (samples, i));
  if (any_lacks_coverage)
    tare_legend_add (
        &legend, scene, (TarePen){ palette->text, 6, .is_hollow = TRUE }, _ ("samples missing"),
        g_strdup (_ ("Samples missing\nA run of this pair holds too few of its expected samples to be "
                     "trusted.")));
  if (n_excluded > 0)
    tare_legend_add (
        &legend, scene, (TarePen){ palette->worse, 7, .glyph = TARE_GLYPH_CROSS }, excluded,
        g_strdup (_ ("Left out\nA pair needs exactly one run of each side. Point at a cross to see what is "
                     "wrong with it.")));
  return legend.bottom;
}

static void
lay_out (TareScene *scene, const TarePlot *plot)
{
  const TareRow *row = plot->samples->row;
  TareAssessment assessment = tare_assessment_get_bootstrap (row);
  const TareScale *scale = tare_plot_add_value_scale (plot, scene, MARGIN, scene->width - MARGIN);
  double top = add_legend (scene, plot->samples, &assessment);
  double bottom = tare_get_axis_top (scene);
  double floor_y =
      count_slots (plot->samples) > 0 ? round (top + scene->line + (bottom - top) * 0.25) : bottom - 18;
  double left = tare_scale_map_clamped (scale, assessment.band.low);

  tare_add_horizontal_axis (scene, scale, (TareMeasure){ NULL }, top);
  tare_add_band (scene, &assessment, scale, top, bottom);
  tare_scene_add_tip (
      scene, TARE_MARK_BACKDROP,
      (TareRect){ left, top, tare_scale_map_clamped (scale, assessment.band.high) - left, bottom - top },
      tare_assessment_describe_band (&assessment));
  add_estimates (scene, plot->samples, &assessment, &(TarePanel){ scale, top + scene->line, floor_y });
  if (count_slots (plot->samples) > 0)
    add_slots (scene, plot->samples, scale, floor_y + 20, bottom - 2);
}

static char *
summarize (const TarePlot *plot)
{
  const TareRow *row = plot->samples->row;
  TareAssessment assessment = tare_assessment_get_bootstrap (row);
  g_autofree char *description = tare_assessment_describe (&assessment);
  guint n_pairs = row->bootstrap.is_paired ? row->bootstrap.n_pairs : plot->samples->n_changes_in_order;
  guint n_higher = 0;

  if (count_slots (plot->samples) == 0)
    return g_strconcat (_ ("There are no pairs."), " ", description, NULL);
  for (gsize i = 0; i < count_slots (plot->samples); i++)
    n_higher +=
        get_slot (plot->samples, i).status == TARE_SLOT_USED && get_slot (plot->samples, i).change > 0;
  return g_strdup_printf (ngettext ("The candidate is higher in %u of %u pair. %s",
                                    "The candidate is higher in %u of %u pairs. %s", n_pairs),
                          n_higher, n_pairs, description);
}

const TareViewFuncs tare_pairs_view = { explain_absence, lay_out, summarize, find_ranges };
