/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "model/series.h"

#include <math.h>
#include <string.h>

#include "model/unit.h"

TareSeries *
tare_series_new (const char *name, const char *metric, const char *unit, TareBetter better)
{
  TareSeries *series = g_new0 (TareSeries, 1);

  series->name = g_strdup (name);
  series->metric = g_strdup (metric);
  series->unit = g_strdup (unit);
  series->better = better;
  series->runs = g_ptr_array_new_with_free_func ((GDestroyNotify) tare_run_free);
  series->budget = NAN;
  series->frame_budget = NAN;
  series->resolution = NAN;
  series->work = NAN;
  return series;
}

TareSeries *
tare_series_copy_description (const TareSeries *series)
{
  TareSeries *copy = tare_series_new (series->name, series->metric, series->unit, series->better);

  copy->identity = series->identity != NULL ? tare_identity_ref (series->identity) : NULL;
  copy->baseline_origin = tare_baseline_origin_ref (series->baseline_origin);
  copy->flags = series->flags;
  copy->failure = g_strdup (series->failure);
  copy->skip_reason = g_strdup (series->skip_reason);
  copy->version = g_strdup (series->version);
  copy->budget = series->budget;
  copy->frame_budget = series->frame_budget;
  copy->resolution = series->resolution;
  copy->work = series->work;
  copy->work_unit = g_strdup (series->work_unit);
  copy->exit_status = series->exit_status;
  if (series->calibration != NULL)
    *tare_series_add_calibration (copy) = *series->calibration;
  return copy;
}

TareSeries *
tare_series_copy (const TareSeries *series, const char *unit, double factor)
{
  TareSeries *copy = tare_series_copy_description (series);

  g_free (copy->unit);
  copy->unit = g_strdup (unit);
  copy->budget *= factor;
  copy->frame_budget *= factor;
  copy->resolution *= factor;
  for (guint i = 0; i < series->runs->len; i++)
    g_ptr_array_add (copy->runs, tare_run_copy (tare_series_get_run (series, i), factor));
  return copy;
}

const TareSeries *
tare_series_convert (const TareSeries *series, const char *unit, GPtrArray *owner)
{
  double factor;

  if (series == NULL || g_str_equal (series->unit, unit)
      || !tare_unit_find_factor (series->unit, unit, &factor))
    return series;

  TareSeries *converted = tare_series_copy (series, unit, factor);

  g_ptr_array_add (owner, converted);
  return converted;
}

void
tare_series_free (TareSeries *series)
{
  g_free (series->name);
  g_clear_pointer (&series->identity, tare_identity_unref);
  g_clear_pointer (&series->baseline_origin, tare_baseline_origin_unref);
  g_free (series->metric);
  g_free (series->unit);
  g_ptr_array_unref (series->runs);
  g_free (series->failure);
  g_free (series->skip_reason);
  g_free (series->version);
  g_free (series->work_unit);
  g_free (series->calibration);
  g_free (series);
}

void
tare_series_set_name (TareSeries *series, const char *name)
{
  g_autofree char *old_name = series->name;

  series->name = g_strdup (name);
}

TareRun *
tare_series_add_run (TareSeries *series)
{
  TareRun *run = tare_run_new ();

  g_ptr_array_add (series->runs, run);
  return run;
}

TareRun *
tare_series_ensure_run (TareSeries *series)
{
  if (series->runs->len == 0)
    return tare_series_add_run (series);
  return g_ptr_array_index (series->runs, series->runs->len - 1);
}

TareCalibration *
tare_series_add_calibration (TareSeries *series)
{
  if (series->calibration == NULL)
    series->calibration = g_new (TareCalibration, 1);
  *series->calibration = (TareCalibration){
    .iterations = 1,
    .logged_ratio = NAN,
    .logged_low = NAN,
    .logged_high = NAN,
    .logged_spread = NAN,
    .logged_median = NAN,
    .logged_p95 = NAN,
    .logged_mad = NAN,
  };
  return series->calibration;
}

static void
keep_first_message (char **kept, const char *message)
{
  if (*kept != NULL && **kept != '\0')
    return;
  g_free (*kept);
  *kept = g_strdup (message != NULL ? message : "");
}

void
tare_series_mark_failed (TareSeries *series, const char *message)
{
  keep_first_message (&series->failure, message);
}

void
tare_series_mark_skipped (TareSeries *series, const char *reason)
{
  keep_first_message (&series->skip_reason, reason);
}

gsize
tare_series_count_samples (const TareSeries *series)
{
  gsize count = 0;

  for (guint i = 0; i < series->runs->len; i++)
    count += tare_series_get_run (series, i)->n_samples;
  return count;
}

double *
tare_series_copy_samples (const TareSeries *series, gsize *n_samples)
{
  double *samples = g_new (double, tare_series_count_samples (series));

  *n_samples = 0;
  for (guint i = 0; i < series->runs->len; i++)
    {
      const TareRun *run = tare_series_get_run (series, i);

      if (run->n_samples > 0)
        memcpy (samples + *n_samples, run->samples, run->n_samples * sizeof (double));
      *n_samples += run->n_samples;
    }
  return samples;
}

gboolean
tare_series_has_values (const TareSeries *series)
{
  for (guint i = 0; i < series->runs->len; i++)
    if (tare_run_has_values (tare_series_get_run (series, i)))
      return TRUE;
  return FALSE;
}

gboolean
tare_series_has_same_values (const TareSeries *series, const TareSeries *other)
{
  if (series->runs->len != other->runs->len)
    return FALSE;
  for (guint i = 0; i < series->runs->len; i++)
    if (!tare_run_has_same_values (tare_series_get_run (series, i), tare_series_get_run (other, i)))
      return FALSE;
  return TRUE;
}
