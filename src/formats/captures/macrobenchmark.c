/* SPDX-License-Identifier: GPL-3.0-or-later */

#include <glib/gi18n.h>

#include "formats/describe.h"
#include "formats/format.h"

/* The end of a metric's name is all that states its unit. Android counts memory in units of 1024. */
static const struct
{
  const char *suffix;
  const char *unit;
} units[] = {
  { "Ms", "ms" }, { "Us", "us" }, { "Ns", "ns" }, { "Kb", "KiB" }, { "Mb", "MiB" }, { "Bytes", "B" },
};

static const TareFactSource facts[] = {
  { TARE_FACT_DEVICE, "build.brand build.model" },
  { TARE_FACT_OS, "build.version.sdk build.id", "Android API" },
  { TARE_FACT_CORES, "cpuCoreCount" },
  { "compilation-mode", "compilationMode" },
  { "fingerprint", "build.fingerprint" },
  { "art", "artMainlineVersion" },
  { "cpu-locked", "cpuLocked" },
  { NULL },
};

static gboolean
recognise (const TareInput *input)
{
  const TareJson *benchmarks = tare_json_get_array (input->json, "benchmarks");

  return benchmarks != NULL
         && (tare_json_get_object (tare_json_get (input->json, "context"), "build") != NULL
             || tare_json_has (tare_json_at (benchmarks, 0), "className"));
}

static TareMetric
describe_metric (const char *name)
{
  if (g_str_equal (name, "allocationCount"))
    return (TareMetric){ name, "allocs", TARE_BETTER_LOWER, TARE_SERIES_EXACT };
  for (guint i = 0; i < G_N_ELEMENTS (units); i++)
    if (g_str_has_suffix (name, units[i].suffix))
      return (TareMetric){ name, units[i].unit, TARE_BETTER_LOWER };
  return (TareMetric){ name, TARE_UNIT_NONE, TARE_BETTER_UNKNOWN, TARE_SERIES_EXTRA };
}

static void
read_metrics (TareResultSet *set, const char *name, const TareJson *metrics)
{
  static const TareSummaryKeys keys = { .median = "median", .min = "minimum", .max = "maximum" };

  /* Microbenchmark writes the same layout, but its iterations share one process. */
  gboolean is_one_process = tare_json_has (metrics, "timeNs");

  TARE_JSON_FOREACH (figures, metrics)
    {
      TareMetric metric = describe_metric (tare_json_get_key (figures));
      const TareJson *runs = tare_json_get_array (figures, "runs");

      if (tare_json_get_length (runs) == 0)
        tare_metric_add_summary (&metric, set, name, figures, &keys);
      else if (is_one_process)
        tare_metric_add_samples (&metric, set, name, runs);
      else
        for (guint i = 0; i < tare_json_get_length (runs); i++)
          tare_metric_add_value (&metric, set, name, tare_json_number_at (runs, i));
    }
}

static void
read_sampled_metrics (TareResultSet *set, const char *name, const TareJson *metrics)
{
  TARE_JSON_FOREACH (figures, metrics)
    {
      TareMetric metric = describe_metric (tare_json_get_key (figures));

      if (g_str_has_prefix (metric.name, "frame"))
        metric.flags |= TARE_SERIES_FRAMES;
      TARE_JSON_FOREACH (iteration, tare_json_get_array (figures, "runs"))
        if (tare_json_get_length (iteration) > 0)
          tare_metric_add_samples (&metric, set, name, iteration);
    }
}

static gboolean
read_results (TareInput *input, GError **error)
{
  TareResultSet *set = tare_input_get_set (input, NULL);

  TARE_JSON_FOREACH (benchmark, tare_json_get_array (input->json, "benchmarks"))
    {
      const char *class_name = tare_json_get_string (benchmark, "className");
      const char *method = tare_require_name (input, benchmark, "name", error);

      if (method == NULL)
        return FALSE;

      g_autofree char *name =
          class_name != NULL ? g_strjoin (".", class_name, method, NULL) : g_strdup (method);

      read_metrics (set, name, tare_json_get_object (benchmark, "metrics"));
      read_sampled_metrics (set, name, tare_json_get_object (benchmark, "sampledMetrics"));
      if (tare_json_get_number (benchmark, "thermalThrottleSleepSeconds") > 0)
        tare_result_set_add_caveat (set, N_ ("The device overheated during “%s” and had to cool down."),
                                    name);
    }

  tare_describe_harness (set, "AndroidX Benchmark", NULL, "iterations = 10");
  tare_describe_facts (set, tare_json_get (input->json, "context"), facts);
  return TRUE;
}

const TareFormat tare_format_macrobenchmark = {
  "macrobenchmark", N_ ("AndroidX Macrobenchmark JSON"), TARE_SYNTAX_JSON, recognise, read_results,
};
