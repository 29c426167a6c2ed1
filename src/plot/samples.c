/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "plot/samples.h"

#include <string.h>

#include "compare/assessment.h"
#include "stats/density.h"
#include "stats/order.h"
#include "wording/numbers.h"

#define SKETCH_SIZE 512
#define STEPS_ACROSS_BULK 50

double
tare_scatter (gsize index)
{
  guint64 bits = (index + 1) * G_GUINT64_CONSTANT (0x9e3779b97f4a7c15);

  bits = (bits ^ (bits >> 31)) * G_GUINT64_CONSTANT (0xbf58476d1ce4e5b9);
  return (double) (bits >> 40) / (1 << 24);
}

static gboolean
is_worse (const TareRow *row, double value, double limit)
{
  return row->better == TARE_BETTER_HIGHER ? value < limit : value > limit;
}

static void
measure_runs (TareSideSamples *side, const TareRow *row, TareSide which)
{
  const TareSeries *series = row->series[which];
  g_autofree double *scratch = g_memdup2 (side->ordered, side->n * sizeof (double));
  gsize start = 0;

  side->n_runs = series->runs->len;
  side->runs = g_new0 (TareRunSpan, side->n_runs + 1);
  for (guint i = 0; i < side->n_runs; i++)
    {
      gsize n = tare_series_get_run (series, i)->n_samples;
      TareRunSpan *run = &side->runs[i];

      *run = (TareRunSpan){ start, row->summary[which].trim_limit, NAN };
      if (n > 0)
        run->median = tare_select_quantile (scratch + start, n, 0.5);

      /* A t-test over runs trims each run by itself. */
      if (n > 0 && row->welch.over_runs)
        {
          gsize n_trimmed = MIN (n - 1, (gsize) (row->settings->trim * n + 1e-9));

          run->trim_limit = tare_select (scratch + start, n,
                                         row->better == TARE_BETTER_HIGHER ? n_trimmed : n - 1 - n_trimmed);
        }
      start += n;
    }
  side->runs[side->n_runs].start = start;
}

/* Among equal samples, the trimmed ones come first. */
static void
mark_trimmed (TareSideSamples *side, const TareRow *row)
{
  g_autofree double *trimmed = g_new (double, side->n);

  for (guint run = 0; run < side->n_runs; run++)
    for (gsize i = side->runs[run].start; i < side->runs[run + 1].start; i++)
      if (is_worse (row, side->ordered[i], side->runs[run].trim_limit))
        trimmed[side->n_trimmed++] = side->ordered[i];
  tare_sort (trimmed, side->n_trimmed);

  side->is_trimmed = g_new0 (guint8, side->n);
  for (gsize i = 0, next = 0; i < side->n && next < side->n_trimmed; i++)
    if (side->sorted[i] == trimmed[next])
      {
        side->is_trimmed[i] = TRUE;
        next++;
      }
}

static void
take_all (TareSideSamples *side, const TareRow *row, TareSide which)
{
  side->ordered = tare_series_copy_samples (row->series[which], &side->n);
  side->sorted = tare_sorted_copy (side->ordered, side->n);
  measure_runs (side, row, which);
  mark_trimmed (side, row);
}

/* Takes one sample from each equal stretch, from a scattered place so that periodic spikes cannot dominate.
 */
static void
take_some (TareSideSamples *side, const TareRow *row, TareSide which)
{
  const TareSeries *series = row->series[which];
  gsize total = tare_series_count_samples (series);
  gsize start = 0;
  guint run = 0;

  side->n = MIN (total, SKETCH_SIZE);
  side->sorted = g_new (double, side->n);
  for (gsize i = 0; i < side->n; i++)
    {
      gsize index = (gsize) ((i + tare_scatter (i)) * total / side->n);

      while (index >= start + tare_series_get_run (series, run)->n_samples)
        start += tare_series_get_run (series, run++)->n_samples;
      side->sorted[i] = tare_series_get_run (series, run)->samples[index - start];
    }
  tare_sort (side->sorted, side->n);
}

static void
include_summary (TareRange *range, const TareSideSummary *summary)
{
  tare_range_include (range, summary->median);
  tare_range_include (range, summary->mean);
  tare_range_include (range, summary->mean - summary->deviation);
  tare_range_include (range, summary->mean + summary->deviation);
}

static void
find_ranges (TareSamples *samples)
{
  TareRange core = TARE_RANGE_EMPTY;

  for (TareSide which = 0; which < TARE_N_SIDES; which++)
    {
      const TareSideSamples *side = &samples->sides[which];

      if (side->n > 0)
        {
          TareRange own = tare_range_find_core (side->sorted, side->n);

          tare_range_include (&core, own.low);
          tare_range_include (&core, own.high);
        }
      else if (side->is_shown)
        include_summary (&core, &samples->row->summary[which]);
    }

  samples->whole = samples->bulk = core;
  for (TareSide which = 0; which < TARE_N_SIDES; which++)
    {
      const TareSideSamples *side = &samples->sides[which];
      const TareSideSummary *summary = &samples->row->summary[which];

      if (!side->is_shown)
        continue;
      tare_range_include (&samples->whole, summary->min);
      tare_range_include (&samples->whole, summary->max);
      if (side->n > 0)
        tare_range_include_near (&samples->bulk, core, side->sorted, side->n);
      else if (summary->min <= summary->max)
        tare_range_include_near (&samples->bulk, core, (double[]){ summary->min, summary->max }, 2);
    }
}

static gboolean
are_whole (const TareSideSamples *side)
{
  for (gsize i = 0; i < side->n; i++)
    if (side->sorted[i] != floor (side->sorted[i]))
      return FALSE;
  return side->n > 0 || !side->is_shown;
}

static double
find_bandwidth (const TareSamples *samples, gboolean of_logs)
{
  double sum = 0;
  int count = 0;

  for (TareSide which = 0; which < TARE_N_SIDES; which++)
    {
      const TareSideSamples *side = &samples->sides[which];

      if (tare_side_samples_vary (side))
        {
          sum += tare_density_bandwidth (of_logs ? side->logs : side->sorted, side->n);
          count++;
        }
    }
  if (count == 0)
    return 0;

  /* A narrower kernel would ripple between whole numbers. */
  return fmax (sum / count, samples->measure.is_whole && !of_logs ? 0.5 : 0);
}

static TareSamples *
prepare (const TareRow *row, void (*take) (TareSideSamples *, const TareRow *, TareSide))
{
  TareSamples *samples = g_new0 (TareSamples, 1);

  samples->row = row;
  samples->measure = (TareMeasure){ row->unit, TRUE };
  for (TareSide which = 0; which < TARE_N_SIDES; which++)
    {
      const TareSeries *series = row->series[which];
      TareSideSamples *side = &samples->sides[which];

      side->is_shown =
          series != NULL && tare_series_has_values (series) && strcmp (series->unit, row->unit) == 0;
      if (side->is_shown && tare_series_count_samples (series) > 0)
        take (side, row, which);
      else if (isnan (row->summary[which].typical))
        side->is_shown = FALSE;
      samples->measure.is_whole &= are_whole (side);
    }
  find_ranges (samples);
  samples->bandwidth = find_bandwidth (samples, FALSE);
  return samples;
}

TareSamples *
tare_samples_new (const TareRow *row)
{
  TareSamples *samples = prepare (row, take_all);

  if (!tare_range_allows_log (samples->whole))
    return samples;
  for (TareSide which = 0; which < TARE_N_SIDES; which++)
    {
      TareSideSamples *side = &samples->sides[which];

      side->logs = g_new (double, side->n);
      for (gsize i = 0; i < side->n; i++)
        side->logs[i] = log (side->sorted[i]);
    }
  samples->log_bandwidth = find_bandwidth (samples, TRUE);
  return samples;
}

TareSamples *
tare_samples_new_sketch (const TareRow *row)
{
  return prepare (row, take_some);
}

void
tare_samples_free (TareSamples *samples)
{
  for (TareSide which = 0; which < TARE_N_SIDES; which++)
    {
      TareSideSamples *side = &samples->sides[which];

      g_free (side->sorted);
      g_free (side->logs);
      g_free (side->ordered);
      g_free (side->is_trimmed);
      g_free (side->runs);
    }
  g_free (samples->estimates);
  g_free (samples->changes_in_order);
  g_free (samples);
}

void
tare_samples_resample (TareSamples *samples)
{
  const TareRow *row = samples->row;

  if (samples->estimates != NULL || samples->changes_in_order != NULL)
    return;
  if (tare_assessment_get_bootstrap (row).opinion == TARE_OPINION_IN_ORDER)
    {
      samples->estimates = tare_row_resample_in_order (row, &samples->n_estimates);
      samples->changes_in_order = tare_row_list_changes_in_order (row, &samples->n_changes_in_order);
    }
  else
    samples->estimates = tare_row_resample (row, &samples->n_estimates);
}

guint
tare_samples_find_run (const TareSamples *samples, TareSide side, gsize index)
{
  const TareRunSpan *runs = samples->sides[side].runs;
  guint low = 0;
  guint high = samples->sides[side].n_runs;

  while (high - low > 1)
    {
      guint middle = low + (high - low) / 2;

      if (runs[middle].start <= index)
        low = middle;
      else
        high = middle;
    }
  return low;
}

gboolean
tare_samples_is_trimmed (const TareSamples *samples, TareSide side, gsize index)
{
  const TareSideSamples *own = &samples->sides[side];

  return is_worse (samples->row, own->ordered[index],
                   own->runs[tare_samples_find_run (samples, side, index)].trim_limit);
}

gsize
tare_samples_locate (const TareSamples *samples, TareSide side, gsize rank)
{
  const TareSideSamples *own = &samples->sides[side];
  double value = own->sorted[rank];
  gboolean is_trimmed = own->is_trimmed[rank];
  gsize n_equals_before = 0;

  for (gsize i = tare_sorted_count_below (own->sorted, own->n, value); i < rank; i++)
    n_equals_before += own->is_trimmed[i] == is_trimmed;

  for (guint run = 0; run < own->n_runs; run++)
    if (is_worse (samples->row, value, own->runs[run].trim_limit) == is_trimmed)
      for (gsize i = own->runs[run].start; i < own->runs[run + 1].start; i++)
        if (own->ordered[i] == value && n_equals_before-- == 0)
          return i;
  g_return_val_if_reached (0);
}

char *
tare_samples_format (const TareSamples *samples, double value)
{
  double distance = fmax (samples->bulk.low - value, value - samples->bulk.high);
  double step = fmax (samples->bulk.high - samples->bulk.low, distance) / STEPS_ACROSS_BULK;

  /* Three digits are enough unless the samples lie close together. */
  if (step == 0 || step >= fabs (value) / 100)
    return tare_format_value (value, samples->row->unit);
  return tare_format_to_step (value, samples->measure.is_whole ? fmax (step, 1) : step, samples->row->unit);
}
