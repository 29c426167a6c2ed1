/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "formats/harnesses/criterion/benchmark.h"

#include <glib/gi18n.h>
#include <math.h>

TareCriterionBenchmark
tare_criterion_describe (const TareJson *root)
{
  const TareJson *throughput = tare_json_at (tare_json_get_object (root, "throughput"), 0);

  /* ElementsAndBytes holds both. */
  if (tare_json_has (throughput, "bytes"))
    throughput = tare_json_get (throughput, "bytes");

  return (TareCriterionBenchmark){
    .full_id = tare_json_get_string (root, "full_id"),
    .group = tare_json_get_string (root, "group_id"),
    .function = tare_json_get_string (root, "function_id"),
    .value = tare_json_get_string (root, "value_str"),
    .work_kind = tare_json_get_key (throughput),
    .work = tare_json_to_number (throughput),
  };
}

static const char *
if_any (const char *text)
{
  return text != NULL && *text != '\0' ? text : NULL;
}

TareIdentity *
tare_criterion_identify (const TareCriterionBenchmark *benchmark)
{
  TareIdentity *identity = tare_identity_new (benchmark->full_id);

  tare_identity_set (identity, TARE_PARAMETER_NAME, if_any (benchmark->group));
  tare_identity_set (identity, "function", if_any (benchmark->function));
  tare_identity_set (identity, "value", if_any (benchmark->value));
  return identity;
}

/* Returns the unit of @work, or NULL if none is declared. Bytes and BytesDecimal differ only in print. */
static const char *
get_work (const TareCriterionBenchmark *benchmark, double *work)
{
  static const char *const bytes[] = { "bytes", "BytesDecimal", NULL };

  *work = benchmark->work;
  if (if_any (benchmark->work_kind) == NULL || !(*work > 0 && *work <= TARE_LARGEST_SAMPLE))
    return NULL;
  if (tare_text_is_same_word (benchmark->work_kind, "bits"))
    *work /= 8;
  else if (!tare_text_is_one_of (benchmark->work_kind, bytes))
    return "elements";
  return TARE_UNIT_SIZE;
}

TareSeries *
tare_criterion_ensure_series (const TareCriterionBenchmark *benchmark, const TareMetric *metric,
                              TareResultSet *set, const char *path, double *factor, GError **error)
{
  g_autoptr (TareIdentity) identity = tare_criterion_identify (benchmark);
  const char *name = tare_result_set_name_benchmark (set, identity, NULL, NULL);
  TareSeries *series = tare_metric_ensure_series (metric, set, name, factor);
  double work;
  const char *work_unit = get_work (benchmark, &work);

  if (work_unit != NULL && isnan (series->work))
    {
      series->work = work;
      series->work_unit = g_strdup (work_unit);
    }
  else if (work_unit != NULL && (series->work != work || !g_str_equal (series->work_unit, work_unit)))
    {
      tare_fail_at (error, TARE_ERROR_CONFLICT, path, 0,
                    _ ("The runs of “%s” declare different amounts of work. Keep such results apart."),
                    benchmark->full_id);
      return NULL;
    }
  return series;
}
