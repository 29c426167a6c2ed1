/* SPDX-License-Identifier: GPL-3.0-or-later */

#include <glib/gi18n.h>
#include <math.h>

#include "formats/describe.h"
#include "formats/format.h"

static const TareMetric time_metric = { TARE_METRIC_TIME, "ms", TARE_BETTER_LOWER };

typedef struct
{
  TareInput *input;
  TareResultSet *set;
  GHashTable *names;
} Reader;

static gboolean
recognise (const TareInput *input)
{
  return tare_json_get_array (tare_json_at (tare_json_get_array (input->json, "files"), 0), "groups") != NULL
         || tare_json_has (tare_json_at (tare_json_get_array (input->json, "testResults"), 0),
                           "assertionResults");
}

/* @group is a group or a test; @figures holds the task's samples or summary. */
static gboolean
read_task (Reader *reader, const TareJson *group, const TareJson *task, const TareJson *figures,
           const TareSummaryKeys *keys, GError **error)
{
  const char *group_name = tare_json_get_string (group, "fullName");
  const char *task_name = tare_require_name (reader->input, task, "name", error);

  if (task_name == NULL)
    return FALSE;

  g_autofree char *path =
      group_name != NULL ? g_strjoin (" > ", group_name, task_name, NULL) : g_strdup (task_name);
  g_autofree char *name = tare_tally_number (reader->names, path);
  const TareJson *samples = tare_json_get_array (figures, "samples");

  if (tare_json_get_length (samples) > 0)
    tare_metric_add_samples (&time_metric, reader->set, name, samples);
  else if (!isnan (tare_json_get_number (figures, "mean")))
    tare_metric_add_summary (&time_metric, reader->set, name, figures, keys);
  else
    tare_metric_add_failure (
        &time_metric, reader->set, name,
        tare_json_to_string (tare_json_at (tare_json_get (group, "failureMessages"), 0)));
  return TRUE;
}

/* The layout of "vitest bench --outputJson", up to release 4. */
static gboolean
read_files (Reader *reader, const TareJson *files, GError **error)
{
  static const TareSummaryKeys keys = { "sampleCount", "mean", "sd", "median", "min", "max" };

  TARE_JSON_FOREACH (file, files)
    TARE_JSON_FOREACH (group, tare_json_get_array (file, "groups"))
      TARE_JSON_FOREACH (task, tare_json_get_array (group, "benchmarks"))
        if (!read_task (reader, group, task, task, &keys, error))
          return FALSE;
  return TRUE;
}

/* The layout of the JSON reporter, in later releases. */
static gboolean
read_test_results (Reader *reader, const TareJson *files, GError **error)
{
  static const TareSummaryKeys keys = { "samplesCount", "mean", "sd", "p50", "min", "max" };

  TARE_JSON_FOREACH (file, files)
    TARE_JSON_FOREACH (test, tare_json_get_array (file, "assertionResults"))
      TARE_JSON_FOREACH (benchmark, tare_json_get_array (test, "benchmarks"))
        TARE_JSON_FOREACH (task, tare_json_get_array (benchmark, "tasks"))
          if (!read_task (reader, test, task, tare_json_get (task, "latency"), &keys, error))
            return FALSE;
  return TRUE;
}

static gboolean
read_results (TareInput *input, GError **error)
{
  g_autoptr (GHashTable) names = tare_tally_new ();
  Reader reader = { input, tare_input_get_set (input, NULL), names };
  const TareJson *files = tare_json_get_array (input->json, "files");

  if (!read_files (&reader, files, error)
      || !read_test_results (&reader, tare_json_get_array (input->json, "testResults"), error))
    return FALSE;
  if (reader.set->series->len == 0)
    return tare_input_fail (input, error, TARE_ERROR_NO_RESULTS, 0,
                            _ ("This is a report of JavaScript tests without benchmarks. Open the JSON that "
                               "“vitest bench” writes."));

  tare_describe_harness (reader.set, "Vitest", NULL, files != NULL ? NULL : "benchmark.retainSamples");
  reader.set->date = (gint64) tare_number_to_count (tare_json_get_number (input->json, "startTime") / 1000);
  return TRUE;
}

const TareFormat tare_format_vitest = { "vitest", N_ ("Vitest JSON"), TARE_SYNTAX_JSON, recognise,
                                        read_results };
