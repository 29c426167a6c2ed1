/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "compare/methods/observations.h"

#include <math.h>
#include <string.h>

#include "stats/order.h"

TareSpan
tare_row_trim (const TareRow *row, TareSpan sorted)
{
  return tare_span_trim (sorted, row->settings->trim, row->better != TARE_BETTER_HIGHER);
}

gboolean
tare_row_has_repeated_runs (const TareRow *row)
{
  return MIN (row->summary[TARE_SIDE_BASELINE].n_runs, row->summary[TARE_SIDE_CANDIDATE].n_runs)
         >= row->settings->min_runs;
}

/* Where higher is better, percentiles and "min" are mirrored, so that they still mean the bad tail and the
 * best. */
static double
reduce_samples (const TareRow *row, TareSpan sorted)
{
  gboolean mirrored = row->better == TARE_BETTER_HIGHER;
  TareRunValue kind = row->bootstrap.run_value;
  gsize rank = tare_nearest_rank (sorted.n, kind == TARE_RUN_VALUE_P25   ? 0.25
                                            : kind == TARE_RUN_VALUE_P99 ? 0.99
                                                                         : 0.95);

  switch (kind)
    {
    case TARE_RUN_VALUE_P25:
    case TARE_RUN_VALUE_P95:
    case TARE_RUN_VALUE_P99:
      return sorted.values[mirrored ? sorted.n - 1 - rank : rank];
    case TARE_RUN_VALUE_MIN:
      return sorted.values[mirrored ? sorted.n - 1 : 0];
    case TARE_RUN_VALUE_MEAN:
      return tare_moments_get_mean (tare_span_get_moments (sorted));
    default:
      return tare_sorted_quantile (sorted.values, sorted.n, 0.5);
    }
}

static double
first_known (double preferred, double fallback)
{
  return tare_sample_is_usable (preferred) ? preferred : fallback;
}

static double
reduce_summary (const TareRow *row, const TareRecordedSummary *summary)
{
  double middle = first_known (summary->median, summary->mean);

  if (row->bootstrap.run_value == TARE_RUN_VALUE_MEAN)
    return first_known (summary->mean, middle);
  if (row->bootstrap.run_value == TARE_RUN_VALUE_MIN)
    return first_known (row->better == TARE_BETTER_HIGHER ? summary->max : summary->min, middle);
  return middle;
}

/* Sorts each run into its stretch of @samples, and reduces it. Returns the number of runs with values. */
static guint
reduce_runs (TareObservations *observations, const TareRow *row, double *samples, double *means,
             double *values)
{
  guint n_runs = 0;

  for (guint i = 0; i < observations->series->runs->len; i++)
    {
      const TareRun *run = tare_series_get_run (observations->series, i);
      TareSpan sorted = { samples, run->n_samples };

      observations->value_of_run[i] = NAN;
      if (!tare_run_has_values (run))
        continue;

      if (run->n_samples > 0)
        {
          memcpy (samples, run->samples, run->n_samples * sizeof (double));
          tare_sort (samples, run->n_samples);
          samples += run->n_samples;
          observations->trimmed_moments = tare_span_get_moments (tare_row_trim (row, sorted));
          means[n_runs] = tare_moments_get_mean (observations->trimmed_moments);
          values[n_runs] = reduce_samples (row, sorted);
        }
      else
        {
          means[n_runs] = first_known (run->summary->mean, run->summary->median);
          values[n_runs] = reduce_summary (row, run->summary);
        }
      observations->value_of_run[i] = values[n_runs++];
    }
  return n_runs;
}

/* A run summary has one sample for a whole run, and the time by which frames overrun can be negative. */
static double
find_one_percent_low (const TareRow *row, const TareObservations *observations)
{
  TareSpan all = observations->samples;
  gsize n_slowest = (all.n + 99) / 100;

  if (!tare_row_has_flag (row, TARE_SERIES_FRAMES) || !tare_unit_is_time (observations->series->unit)
      || all.n == observations->run_values.n || all.values[0] < 0)
    return NAN;

  TareSpan slowest = { all.values + all.n - n_slowest, n_slowest };

  return tare_share_of (1e9, tare_moments_get_mean (tare_span_get_moments (slowest)));
}

static void
summarize_samples (TareObservations *observations, const TareRow *row, TareSideSummary *summary)
{
  const double *sorted = observations->samples.values;
  gsize n = observations->samples.n;
  TareSpan trimmed = tare_row_trim (row, observations->samples);

  observations->trimmed = trimmed;
  observations->moments = tare_span_get_moments (observations->samples);

  /* Those of an only run are known already. */
  if (summary->n_runs > 1)
    observations->trimmed_moments = tare_span_get_moments (trimmed);

  summary->n_samples = n;
  summary->min = sorted[0];
  summary->median = tare_sorted_quantile (sorted, n, 0.5);
  summary->p95 = sorted[tare_nearest_rank (n, 0.95)];
  summary->p99 = sorted[tare_nearest_rank (n, 0.99)];
  summary->max = sorted[n - 1];
  summary->mad = tare_sorted_mad (sorted, n);
  summary->mean = tare_moments_get_mean (observations->moments);
  summary->trimmed_mean = tare_moments_get_mean (observations->trimmed_moments);
  summary->trim_limit = trimmed.values[row->better == TARE_BETTER_HIGHER ? 0 : trimmed.n - 1];
  summary->one_percent_low = find_one_percent_low (row, observations);
}

/* Timings always vary, so a harness that records no deviation at all for them has not worked it out. */
static double
get_recorded_deviation (const TareRow *row, const TareRecordedSummary *recorded)
{
  if (recorded->count < 2 || recorded->deviation < 0
      || (recorded->deviation == 0 && row->nature == TARE_NATURE_TIMING))
    return NAN;
  return first_known (recorded->deviation, NAN);
}

static void
summarize_recorded (TareObservations *observations, const TareRow *row, TareSideSummary *summary)
{
  g_autofree double *medians = g_new (double, summary->n_runs);
  gsize n_medians = 0;
  gboolean has_means = TRUE;

  for (guint i = 0; i < observations->series->runs->len; i++)
    {
      if (isnan (observations->value_of_run[i]))
        continue;

      const TareRecordedSummary *recorded = tare_series_get_run (observations->series, i)->summary;
      TareMoments moments = {
        .n = MAX (recorded->count, 1),
        .origin = first_known (recorded->mean, recorded->median),
        .deviation = get_recorded_deviation (row, recorded),
      };

      observations->moments = tare_moments_pool (observations->moments, moments);
      summary->n_samples += recorded->count;
      summary->min = fmin (summary->min, first_known (recorded->min, NAN));
      summary->max = fmax (summary->max, first_known (recorded->max, NAN));
      has_means &= !isnan (first_known (recorded->mean, NAN));
      if (!isnan (first_known (recorded->median, NAN)))
        medians[n_medians++] = recorded->median;
    }

  observations->trimmed_moments = observations->moments;
  summary->is_summary_only = TRUE;
  summary->mean = has_means ? tare_moments_get_mean (observations->moments) : NAN;
  summary->median = n_medians > 0 ? tare_select_quantile (medians, n_medians, 0.5) : NAN;
}

void
tare_observations_init (TareObservations *observations, TareRow *row, TareSide side)
{
  const TareSeries *series = row->series[side];
  TareSideSummary *summary = &row->summary[side];

  *observations = (TareObservations){ .series = series };
  if (series == NULL || !tare_series_has_values (series))
    return;

  gsize n_samples = tare_series_count_samples (series), n_runs = series->runs->len;
  double *samples = observations->storage = g_new (double, n_samples + 3 * n_runs);
  double *means = samples + n_samples, *values = means + n_runs;

  observations->value_of_run = values + n_runs;
  summary->n_runs = reduce_runs (observations, row, samples, means, values);
  if (summary->n_runs > 1)
    {
      tare_sort (samples, n_samples);
      tare_sort (means, summary->n_runs);
      tare_sort (values, summary->n_runs);
    }
  observations->samples = (TareSpan){ samples, n_samples };
  observations->run_means = (TareSpan){ means, summary->n_runs };
  observations->run_values = (TareSpan){ values, summary->n_runs };

  if (n_samples > 0)
    summarize_samples (observations, row, summary);
  else
    summarize_recorded (observations, row, summary);
  summary->typical = isnan (summary->median) ? summary->mean : summary->median;
  summary->deviation = observations->moments.deviation;
}

void
tare_observations_clear (TareObservations *observations)
{
  g_clear_pointer (&observations->storage, g_free);
}
