/* SPDX-License-Identifier: GPL-3.0-or-later */

#include <glib/gi18n.h>
#include <string.h>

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

typedef struct
{
  const char *name;
  const char *unit;
  const char *date;
  const char *version;
} Metadata;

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

static const char *
get_text_or (const TareJson *metadata, const char *key, const char *fallback)
{
  const char *text = tare_json_get_text (metadata, key);

  return text != NULL ? text : fallback;
}

/* What runs have in common is moved up to their benchmark, and from there to the file. */
static Metadata
inherit (const TareJson *object, const Metadata *outer)
{
  const TareJson *own = get_metadata (object);

  return (Metadata){
    get_text_or (own, "name", outer->name),
    get_text_or (own, "unit", outer->unit),
    get_text_or (own, "date", outer->date),
    get_text_or (own, "perf_version", outer->version),
  };
}

/* Returns whether the run has values. One that has none only calibrated the number of loops. */
static gboolean
read_run (TareResultSet *set, const char *name, const TareJson *run, const Metadata *outer)
{
  const TareJson *values = tare_json_get_array (run, tare_json_has (run, "samples") ? "samples" : "values");
  Metadata metadata = inherit (run, outer);
  const TareMetric *known = tare_metric_find (metrics, metadata.unit);
  TareMetric other = { "Value", metadata.unit, TARE_BETTER_LOWER };

  if (tare_json_get_length (values) == 0)
    return FALSE;
  if (set->series->len == 0)
    {
      set->date = tare_text_parse_date (metadata.date);
      tare_describe_harness (set, "pyperf", metadata.version, "--processes 20");
    }
  tare_metric_add_samples (known != NULL ? known : &other, set, name, values);
  return TRUE;
}

static gboolean
enlist (TareInput *input, GPtrArray *roster, const TareJson *benchmark, const Metadata *of_file,
        GError **error)
{
  Metadata of_benchmark = inherit (benchmark, of_file);
  const char *name = inherit (tare_json_at (tare_json_get_array (benchmark, "runs"), 0), &of_benchmark).name;

  if (name == NULL)
    return tare_refuse_missing_key (input, tare_json_get_line (benchmark), "name", error);
  return tare_roster_add (roster, tare_identify (name, strlen (name)), input, error);
}

static gboolean
read_results (TareInput *input, GError **error)
{
  TareResultSet *set = tare_input_get_set (input, NULL);
  const TareJson *benchmarks = tare_json_get_array (input->json, "benchmarks");
  Metadata of_file = inherit (input->json, &(Metadata){ .unit = "second" });
  g_autoptr (GPtrArray) roster = tare_roster_new ();

  TARE_JSON_FOREACH (benchmark, benchmarks)
    if (!enlist (input, roster, benchmark, &of_file, error))
      return FALSE;

  g_autoptr (GPtrArray) names = tare_roster_name (roster, set);

  for (guint i = 0; i < names->len; i++)
    {
      const TareJson *benchmark = tare_json_at (benchmarks, i);
      Metadata of_benchmark = inherit (benchmark, &of_file);
      gboolean has_values = FALSE;

      TARE_JSON_FOREACH (run, tare_json_get_array (benchmark, "runs"))
        {
          has_values |= read_run (set, g_ptr_array_index (names, i), run, &of_benchmark);
          if (!tare_input_check (input, set, error))
            return FALSE;
        }
      if (!has_values)
        tare_result_set_add_caveat (set, N_ ("“%s” was calibrated but never measured, and is left out."),
                                    g_ptr_array_index (names, i));
    }

  tare_describe_facts (set, get_metadata (input->json), facts);
  tare_describe_facts (set, get_metadata (tare_json_at (benchmarks, 0)), facts);
  return TRUE;
}

const TareFormat tare_format_pyperf = { "pyperf", N_ ("pyperf JSON"), TARE_SYNTAX_JSON, recognise,
                                        read_results };
