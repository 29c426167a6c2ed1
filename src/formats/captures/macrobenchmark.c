/* SPDX-License-Identifier: GPL-3.0-or-later */

#include <glib/gi18n.h>
#include <string.h>

#include "formats/describe.h"
#include "formats/format.h"

/* A metric's name is all that states its unit and direction. The first pattern that fits decides. Android
 * counts memory in units of 1024. */
static const TareMetric patterns[] = {
  { "*Ms", "ms", TARE_BETTER_LOWER },
  { "*Us", "us", TARE_BETTER_LOWER },
  { "*Ns", "ns", TARE_BETTER_LOWER },
  { "*Kb", "KiB", TARE_BETTER_LOWER },
  { "*Mb", "MiB", TARE_BETTER_LOWER },
  { "*Bytes", "B", TARE_BETTER_LOWER },
  { "*Uw", "\u00b5W", TARE_BETTER_LOWER },
  { "*Uws", "\u00b5J", TARE_BETTER_LOWER },
  { "batteryDiffMah", "mAh", TARE_BETTER_LOWER },
  { "*Mah", "mAh", TARE_BETTER_UNKNOWN, TARE_SERIES_EXTRA },
  { "allocationCount", "allocs", TARE_BETTER_LOWER, TARE_SERIES_EXACT },
  { "gfxFrameJankPercent", "%", TARE_BETTER_LOWER },
  { "*PageFaults", TARE_UNIT_NONE, TARE_BETTER_LOWER, TARE_SERIES_EXTRA },
  { "pageFaults*", TARE_UNIT_NONE, TARE_BETTER_LOWER, TARE_SERIES_EXTRA },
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
  for (guint i = 0; i < G_N_ELEMENTS (patterns); i++)
    if (g_pattern_match_simple (patterns[i].name, name))
      return (TareMetric){ name, patterns[i].unit, patterns[i].better, patterns[i].flags };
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

/* JUnit appends a case's arguments to its method: "scroll[mode=COLD,3]". */
static void
add_arguments (TareIdentity *identity, const char *list)
{
  g_autofree char *inside = g_strndup (list + 1, strlen (list) - 2);
  g_auto (GStrv) arguments = g_strsplit (inside, ",", -1);

  for (guint i = 0, position = 1; arguments[i] != NULL; i++)
    {
      char *value = strchr (arguments[i], '=');

      if (value != NULL)
        *value++ = '\0';

      g_autofree char *key =
          value != NULL ? g_strdup (g_strstrip (arguments[i])) : g_strdup_printf ("arg%u", position++);

      tare_add_parameter (identity, key, g_strstrip (value != NULL ? value : arguments[i]));
    }
}

static TareIdentity *
identify_benchmark (const TareJson *benchmark, const char *method)
{
  const char *class_name = tare_json_get_string (benchmark, "className");
  const TareJson *parameters = tare_json_get_object (benchmark, "params");
  const char *list = g_str_has_suffix (method, "]") ? strchr (method, '[') : NULL;
  g_autofree char *name = class_name != NULL ? g_strjoin (".", class_name, method, NULL) : g_strdup (method);
  TareIdentity *identity = tare_identify (name, strlen (name) - (list != NULL ? strlen (list) : 0));

  if (tare_json_get_length (parameters) > 0)
    tare_add_parameters (identity, parameters);
  else if (list != NULL)
    add_arguments (identity, list);
  return identity;
}

static gboolean
read_results (TareInput *input, GError **error)
{
  TareResultSet *set = tare_input_get_set (input, NULL);
  const TareJson *benchmarks = tare_json_get_array (input->json, "benchmarks");
  g_autoptr (GPtrArray) roster = tare_roster_new ();

  TARE_JSON_FOREACH (benchmark, benchmarks)
    {
      const char *method = tare_require_name (input, benchmark, "name", error);

      if (method == NULL || !tare_roster_add (roster, identify_benchmark (benchmark, method), input, error))
        return FALSE;
    }

  g_autoptr (GPtrArray) names = tare_roster_name (roster, set);
  guint index = 0;

  TARE_JSON_FOREACH (benchmark, benchmarks)
    {
      const char *name = g_ptr_array_index (names, index++);

      if (!tare_input_check (input, set, error))
        return FALSE;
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
