/* SPDX-License-Identifier: GPL-3.0-or-later */

#include <glib/gi18n.h>

#include "formats/describe.h"
#include "formats/format.h"

static const TareKeyedMetric metrics[] = {
  { "second", { TARE_METRIC_TIME, "s", TARE_BETTER_LOWER } },
  { "byte", { "Memory", "B", TARE_BETTER_LOWER } },
  { "integer", { "Count", TARE_UNIT_NONE, TARE_BETTER_LOWER } },
  { NULL },
};

static const TareFactSource facts[] = {
  { TARE_FACT_CPU, "cpu_model_name" },
  { TARE_FACT_CORES, "cpu_count" },
  { TARE_FACT_OS, "platform" },
  { TARE_FACT_RUNTIME, "python_implementation python_version" },
  { TARE_FACT_COMMIT, "commit_id" },
  { TARE_FACT_BRANCH, "commit_branch" },
  { TARE_FACT_HOST, "hostname" },
  { "compiler", "python_compiler" },
  { "cpu-affinity", "cpu_affinity" },
  { "cpu-config", "cpu_config" },
  { "aslr", "aslr" },
  { "pyperformance", "performance_version" },
  { NULL },
};

static gboolean
recognise (const TareInput *input)
{
  const TareJson *first = tare_json_at (tare_json_get_array (input->json, "benchmarks"), 0);

  return tare_json_has (input->json, "version") && tare_json_get_array (first, "runs") != NULL;
}

/* Version 5 and earlier call it common_metadata. */
static const TareJson *
get_metadata (const TareJson *object)
{
  return tare_json_get (object, tare_json_has (object, "common_metadata") ? "common_metadata" : "metadata");
}

/* What runs have in common is moved up to their benchmark, and from there to the file. */
static const char *
inherit (const TareJson *root, const TareJson *benchmark, const TareJson *run, const char *key)
{
  const TareJson *const levels[] = { run, benchmark, root };

  for (guint i = 0; i < G_N_ELEMENTS (levels); i++)
    if (tare_json_get_text (get_metadata (levels[i]), key) != NULL)
      return tare_json_get_text (get_metadata (levels[i]), key);
  return NULL;
}

static gboolean
read_run (TareInput *input, const TareJson *benchmark, const TareJson *run, GError **error)
{
  TareResultSet *set = tare_input_get_set (input, NULL);
  const TareJson *values = tare_json_get_array (run, tare_json_has (run, "samples") ? "samples" : "values");
  const char *name = inherit (input->json, benchmark, run, "name");
  const char *unit = inherit (input->json, benchmark, run, "unit");
  const TareMetric *known = tare_metric_find (metrics, unit != NULL ? unit : "second");
  TareMetric other = { "Value", unit, TARE_BETTER_LOWER };

  /* A run without values only calibrated the number of loops. */
  if (tare_json_get_length (values) == 0)
    return TRUE;
  if (name == NULL)
    name = tare_require_name (input, benchmark, "name", error);
  if (name == NULL)
    return FALSE;

  tare_metric_add_samples (known != NULL ? known : &other, set, name, values);
  if (set->date == 0)
    set->date = tare_text_parse_date (inherit (input->json, benchmark, run, "date"));
  return TRUE;
}

static gboolean
read_results (TareInput *input, GError **error)
{
  TareResultSet *set = tare_input_get_set (input, NULL);
  const TareJson *benchmarks = tare_json_get_array (input->json, "benchmarks");
  const TareJson *first = tare_json_at (benchmarks, 0);

  TARE_JSON_FOREACH (benchmark, benchmarks)
    TARE_JSON_FOREACH (run, tare_json_get_array (benchmark, "runs"))
      if (!read_run (input, benchmark, run, error))
        return FALSE;

  tare_describe_harness (set, "pyperf", inherit (input->json, first, NULL, "perf_version"), "--processes 20");
  tare_describe_facts (set, get_metadata (input->json), facts);
  tare_describe_facts (set, get_metadata (first), facts);
  return TRUE;
}

const TareFormat tare_format_pyperf = { "pyperf", N_ ("pyperf JSON"), TARE_SYNTAX_JSON, recognise,
                                        read_results };
