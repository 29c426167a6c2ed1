/* SPDX-License-Identifier: GPL-3.0-or-later */

#include <glib/gi18n.h>
#include <string.h>

#include "formats/decode/limits.h"
#include "formats/describe.h"
#include "formats/format.h"
#include "model/recording.h"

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
  { NULL },
};

static void
describe_commit (TareResultSet *set, const TareJson *commit)
{
  tare_describe_facts (set, commit, commit_facts);
  if (tare_json_has (commit, "dirty"))
    tare_environment_set (set->environment, TARE_FACT_UNCOMMITTED,
                          tare_json_get_boolean (commit, "dirty") ? "yes" : "no");
}

static gboolean
recognise (const TareInput *input)
{
  const TareJson *benchmarks = tare_json_get_array (input->json, "benchmarks");

  return benchmarks != NULL
         && (tare_json_has (input->json, "machine_info")
             || tare_json_find (tare_json_at (benchmarks, 0), "stats.rounds") != NULL);
}

/* A name is "file.py::test[id]". The id joins a part for each parameter with dashes, unless the test gives
 * its own. A value that is neither plain nor spelled there may hold an address that differs on every run, so
 * the id stands for it. */
static TareIdentity *
identify (const char *name, const TareJson *benchmark)
{
  const char *test = strstr (name, "::");
  const char *bracket = g_str_has_suffix (name, "]") ? strchr (test != NULL ? test : name, '[') : NULL;

  if (bracket == NULL)
    return tare_identify (name, strlen (name));

  TareIdentity *identity = tare_identify (name, bracket - name);
  const TareJson *parameters = tare_json_get_object (benchmark, "params");
  guint n_parameters = tare_json_get_length (parameters);
  g_autofree char *id = g_strndup (bracket + 1, MIN (strlen (bracket) - 2, TARE_MAX_NAME_LENGTH));
  g_auto (GStrv) parts = g_strsplit (id, "-", -1);
  gboolean has_all_parts = g_strv_length (parts) == n_parameters;

  if (n_parameters == 0)
    tare_identity_set_argument (identity, 1, id);
  for (guint i = 0; i < n_parameters; i++)
    {
      const TareJson *parameter = tare_json_at (parameters, i);
      const char *value = tare_json_to_text (parameter);

      if (value == NULL || (tare_json_get_type (parameter) == TARE_JSON_STRING && strstr (id, value) == NULL))
        value = has_all_parts ? parts[i] : id;
      tare_add_parameter (identity, tare_json_get_key (parameter), value);
    }
  return identity;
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
  const TareJson *benchmarks = tare_json_get_array (input->json, "benchmarks");
  g_autoptr (GPtrArray) roster = tare_roster_new ();
  gboolean has_samples = TRUE;

  TARE_JSON_FOREACH (benchmark, benchmarks)
    {
      const char *key = tare_json_get_string (benchmark, "fullname") != NULL ? "fullname" : "name";
      const char *name = tare_require_name (input, benchmark, key, error);

      if (name == NULL || !tare_roster_add (roster, identify (name, benchmark), input, error))
        return FALSE;
    }

  g_autoptr (GPtrArray) names = tare_roster_name (roster, set);

  for (guint i = 0; i < names->len; i++)
    has_samples &= read_benchmark (set, g_ptr_array_index (names, i), tare_json_at (benchmarks, i));

  tare_describe_harness (set, "pytest-benchmark", tare_json_get_string (input->json, "version"),
                         has_samples ? "--benchmark-min-rounds=20" : "--benchmark-save-data");
  tare_describe_facts (set, input->json, facts);
  if (!tare_json_has_string (commit, "id", "unversioned"))
    describe_commit (set, commit);
  set->date = tare_text_parse_date (tare_json_get_string (input->json, "datetime"));
  return TRUE;
}

const TareFormat tare_format_pytest_benchmark = {
  "pytest-benchmark", N_ ("pytest-benchmark JSON"), TARE_SYNTAX_JSON, recognise, read_results,
};
