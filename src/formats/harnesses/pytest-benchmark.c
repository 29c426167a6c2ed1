/* SPDX-License-Identifier: GPL-3.0-or-later */

#include <glib/gi18n.h>
#include <string.h>

#include "formats/describe.h"
#include "formats/format.h"

static const TareFactSource facts[] = {
  { TARE_FACT_CPU, "machine_info.cpu.brand" },
  { TARE_FACT_CPU, "machine_info.cpu.brand_raw" },
  { TARE_FACT_CORES, "machine_info.cpu.count" },
  { TARE_FACT_OS, "machine_info.system machine_info.release" },
  { TARE_FACT_ARCHITECTURE, "machine_info.machine" },
  { TARE_FACT_RUNTIME, "machine_info.python_implementation machine_info.python_version" },
  { TARE_FACT_HOST, "machine_info.node" },
  { "compiler", "machine_info.python_compiler" },
  { NULL },
};

static const TareFactSource commit_facts[] = {
  { TARE_FACT_COMMIT, "id" },
  { TARE_FACT_BRANCH, "branch" },
  { "uncommitted-changes", "dirty" },
  { NULL },
};

static gboolean
recognise (const TareInput *input)
{
  const TareJson *benchmarks = tare_json_get_array (input->json, "benchmarks");

  return benchmarks != NULL
         && (tare_json_has (input->json, "machine_info")
             || tare_json_find (tare_json_at (benchmarks, 0), "stats.rounds") != NULL);
}

/* Returns whether the benchmark has its samples. */
static gboolean
read_benchmark (TareResultSet *set, const char *name, const TareJson *benchmark)
{
  static const TareSummaryKeys keys = { "rounds", "mean", "stddev", "median", "min", "max" };
  const TareJson *stats = tare_json_get (benchmark, "stats");
  const TareJson *data = tare_json_get_array (stats, "data");
  const char *timer = tare_json_to_string (tare_json_find (benchmark, "options.timer"));
  gboolean is_cpu_time = timer != NULL && (strstr (timer, "process_time") || strstr (timer, "thread_time"));
  TareMetric metric = { is_cpu_time ? "CPU time" : TARE_METRIC_TIME, "s", TARE_BETTER_LOWER };
  guint n_samples = tare_json_get_length (data);
  gboolean is_cut = n_samples < tare_json_get_number (stats, "rounds") && tare_json_has (stats, "mean");

  if (n_samples > 0 && !is_cut)
    {
      tare_metric_add_samples (&metric, set, name, data);
      return TRUE;
    }
  if (n_samples > 0)
    tare_result_set_add_caveat (
        set,
        N_ ("The file holds fewer samples than were measured, so its recorded summaries are used instead."),
        NULL);
  tare_metric_add_summary (&metric, set, name, stats, &keys);
  return FALSE;
}

static gboolean
read_results (TareInput *input, GError **error)
{
  TareResultSet *set = tare_input_get_set (input, NULL);
  const TareJson *commit = tare_json_get (input->json, "commit_info");
  gboolean has_samples = TRUE;

  TARE_JSON_FOREACH (benchmark, tare_json_get_array (input->json, "benchmarks"))
    {
      const char *key = tare_json_get_string (benchmark, "fullname") != NULL ? "fullname" : "name";
      const char *name = tare_require_name (input, benchmark, key, error);

      if (name == NULL)
        return FALSE;
      has_samples &= read_benchmark (set, name, benchmark);
    }

  tare_describe_harness (set, "pytest-benchmark", tare_json_get_string (input->json, "version"),
                         has_samples ? "--benchmark-min-rounds=20" : "--benchmark-save-data");
  tare_describe_facts (set, input->json, facts);
  if (g_strcmp0 (tare_json_get_string (commit, "id"), "unversioned") != 0)
    tare_describe_facts (set, commit, commit_facts);
  set->date = tare_text_parse_date (tare_json_get_string (input->json, "datetime"));
  return TRUE;
}

const TareFormat tare_format_pytest_benchmark = {
  "pytest-benchmark", N_ ("pytest-benchmark JSON"), TARE_SYNTAX_JSON, recognise, read_results,
};
