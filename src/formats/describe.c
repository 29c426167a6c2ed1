/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "formats/describe.h"

#include <glib/gi18n.h>
#include <math.h>

const TareMetric *
tare_metric_find (const TareKeyedMetric *table, const char *key)
{
  for (; table->key != NULL; table++)
    if (*table->key == *key && g_str_equal (table->key, key))
      return &table->metric;
  return NULL;
}

TareSeries *
tare_metric_ensure_series (const TareMetric *metric, TareResultSet *set, const char *name, double *factor)
{
  TareSeries *series =
      tare_result_set_ensure_series (set, name, metric->name, metric->unit, metric->better, factor);

  series->flags |= metric->flags;
  return series;
}

TareSeries *
tare_metric_add_value (const TareMetric *metric, TareResultSet *set, const char *name, double value)
{
  double factor;
  TareSeries *series = tare_metric_ensure_series (metric, set, name, &factor);

  tare_run_add_sample (tare_series_add_run (series), value * factor);
  return series;
}

TareSeries *
tare_metric_add_samples (const TareMetric *metric, TareResultSet *set, const char *name,
                         const TareJson *array)
{
  double factor;
  TareSeries *series = tare_metric_ensure_series (metric, set, name, &factor);

  tare_json_add_samples (array, tare_series_add_run (series), factor);
  return series;
}

static double
get_figure (const TareJson *object, const char *key, double factor)
{
  double value = key != NULL ? tare_json_to_number (tare_json_find (object, key)) * factor : NAN;

  return tare_sample_is_usable (value) ? value : NAN;
}

TareSeries *
tare_metric_add_summary (const TareMetric *metric, TareResultSet *set, const char *name,
                         const TareJson *object, const TareSummaryKeys *keys)
{
  double factor;
  TareSeries *series = tare_metric_ensure_series (metric, set, name, &factor);

  *tare_run_add_summary (tare_series_add_run (series)) = (TareRecordedSummary){
    .count = tare_number_to_count (get_figure (object, keys->count, 1)),
    .mean = get_figure (object, keys->mean, factor),
    .deviation = get_figure (object, keys->deviation, factor),
    .median = get_figure (object, keys->median, factor),
    .min = get_figure (object, keys->min, factor),
    .max = get_figure (object, keys->max, factor),
  };
  return series;
}

void
tare_metric_add_failure (const TareMetric *metric, TareResultSet *set, const char *name, const char *message)
{
  double factor;

  tare_series_mark_failed (tare_metric_ensure_series (metric, set, name, &factor), message);
}

void
tare_metric_add_skip (const TareMetric *metric, TareResultSet *set, const char *name, const char *reason)
{
  double factor;

  tare_series_mark_skipped (tare_metric_ensure_series (metric, set, name, &factor), reason);
}

void
tare_describe_facts (TareResultSet *set, const TareJson *object, const TareFactSource *sources)
{
  for (; sources->key != NULL; sources++)
    {
      g_auto (GStrv) paths = g_strsplit (sources->paths, " ", -1);
      g_autoptr (GString) value = g_string_new (NULL);

      for (guint i = 0; paths[i] != NULL; i++)
        {
          const char *part = tare_json_to_text (tare_json_find (object, paths[i]));

          if (part != NULL)
            g_string_append_printf (value, " %s", part);
        }
      if (sources->prefix != NULL && value->len > 0 && !g_str_equal (value->str, " unknown"))
        g_string_prepend (value, sources->prefix);
      tare_environment_set (set->environment, sources->key, value->str);
    }
}

void
tare_describe_harness (TareResultSet *set, const char *name, const char *version, const char *samples_flag)
{
  g_autofree char *harness = g_strjoin (" ", name, version, NULL);

  tare_environment_set (set->environment, TARE_FACT_HARNESS, harness);
  g_free (set->samples_flag);
  set->samples_flag = g_strdup (samples_flag);
}

gboolean
tare_refuse_missing_key (const TareInput *input, guint line, const char *key, GError **error)
{
  return tare_input_damaged (input, error, line,
                             _ ("This result has no “%s”. Use the file as the harness wrote it."), key);
}

gboolean
tare_refuse_summary (const TareInput *input, const char *harness, const char *command, GError **error)
{
  return tare_input_fail (
      input, error, TARE_ERROR_NO_RESULTS, 0,
      /* Translators: a tool's name, then a command or option. */
      _ ("This is a summary that %s printed, not its measurements. Open the file that “%s” writes."), harness,
      command);
}

const char *
tare_require_name (TareInput *input, const TareJson *object, const char *key, GError **error)
{
  const char *name = tare_json_get_text (object, key);

  if (name == NULL)
    tare_refuse_missing_key (input, tare_json_get_line (object), key, error);
  else if (!tare_input_check (input, tare_input_get_set (input, NULL), error))
    return NULL;
  return name;
}

TareTable *
tare_require_table (const TareInput *input, const char *const *columns, GError **error)
{
  TareTable *table = tare_input_open_table (input, columns);

  if (table == NULL)
    {
      g_autofree char *list = g_strjoinv (", ", (GStrv) columns);

      tare_input_damaged (
          input, error, 0,
          _ ("No header has the columns of this format (%s). Use the file as the tool wrote it."), list);
    }
  return table;
}
