/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "model/run.h"

#include <math.h>
#include <string.h>

/* Up to here, reallocating costs more than the spare room. */
#define FEW_SAMPLES 64

TareRun *
tare_run_new (void)
{
  TareRun *run = g_new0 (TareRun, 1);

  run->duration = NAN;
  return run;
}

TareRun *
tare_run_copy (const TareRun *run, double factor)
{
  TareRun *copy = tare_run_new ();

  copy->n_dropped = run->n_dropped;
  tare_run_add_samples (copy, run->samples, run->n_samples, factor);
  if (run->summary != NULL)
    *tare_run_add_summary (copy) = (TareRecordedSummary){
      .count = run->summary->count,
      .mean = run->summary->mean * factor,
      .deviation = run->summary->deviation * factor,
      .median = run->summary->median * factor,
      .min = run->summary->min * factor,
      .max = run->summary->max * factor,
    };
  copy->n_captured = run->n_captured;
  copy->n_expected = run->n_expected;
  copy->pair = g_strdup (run->pair);
  copy->batch = g_strdup (run->batch);
  copy->order = run->order;
  copy->duration = run->duration;
  copy->event_id = g_strdup (run->event_id);
  copy->event_digest = g_strdup (run->event_digest);
  return copy;
}

void
tare_run_free (TareRun *run)
{
  if (run == NULL)
    return;
  g_free (run->samples);
  g_free (run->summary);
  g_free (run->pair);
  g_free (run->batch);
  g_free (run->event_id);
  g_free (run->event_digest);
  g_free (run);
}

void
tare_run_add_sample (TareRun *run, double value)
{
  if (run->n_samples < run->capacity && tare_sample_is_usable (value))
    run->samples[run->n_samples++] = value;
  else
    tare_run_add_samples (run, &value, 1, 1);
}

void
tare_run_add_samples (TareRun *run, const double *values, gsize n_values, double factor)
{
  if (run->n_samples + n_values > run->capacity)
    {
      run->capacity = MAX (run->n_samples + n_values,
                           run->capacity < FEW_SAMPLES ? 4 * run->capacity : 2 * run->capacity);
      run->samples = g_renew (double, run->samples, run->capacity);
    }

  gsize n = run->n_samples;

  for (gsize i = 0; i < n_values; i++)
    if (tare_sample_is_usable (values[i] * factor))
      run->samples[n++] = values[i] * factor;
  run->n_dropped += run->n_samples + n_values - n;
  run->n_samples = n;
}

TareRecordedSummary *
tare_run_add_summary (TareRun *run)
{
  if (run->summary == NULL)
    run->summary = g_new (TareRecordedSummary, 1);
  *run->summary =
      (TareRecordedSummary){ .mean = NAN, .deviation = NAN, .median = NAN, .min = NAN, .max = NAN };
  return run->summary;
}

gboolean
tare_run_has_values (const TareRun *run)
{
  return run->n_samples > 0
         || (run->summary != NULL
             && (tare_sample_is_usable (run->summary->mean) || tare_sample_is_usable (run->summary->median)));
}

static gboolean
is_same_figure (double a, double b)
{
  return a == b || (isnan (a) && isnan (b));
}

gboolean
tare_run_has_same_values (const TareRun *run, const TareRun *other)
{
  const TareRecordedSummary *a = run->summary, *b = other->summary;

  if (run->n_samples != other->n_samples)
    return FALSE;
  if (run->n_samples > 0)
    return memcmp (run->samples, other->samples, run->n_samples * sizeof (double)) == 0;
  if (a == NULL || b == NULL)
    return a == b;
  return a->count == b->count && is_same_figure (a->mean, b->mean) && is_same_figure (a->median, b->median)
         && is_same_figure (a->deviation, b->deviation);
}

double
tare_run_get_coverage (const TareRun *run)
{
  if (run->n_expected == 0)
    return 1;
  return (double) (run->n_captured > 0 ? run->n_captured : run->n_samples) / (double) run->n_expected;
}
