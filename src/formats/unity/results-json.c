/* SPDX-License-Identifier: GPL-3.0-or-later */

/* PerformanceTestResults.json, of the package com.unity.test-framework.performance. Releases 0.x and 1.x
 * write the old shape, which keeps a sample group's name, unit and direction in a Definition object. */

#include "formats/unity/results-json.h"

#include <glib/gi18n.h>
#include <math.h>
#include <string.h>

#include "formats/describe.h"
#include "formats/format.h"

#define PACKAGE_PREFIX "com.unity.test-framework.performance@"
#define GC_SUFFIX ".GC()"

/* A later date than this is in milliseconds: release 2.0 wrote seconds. */
#define LATEST_SECOND 1e11

/* By their number in the package. */
static const struct
{
  const char *base;
  double factor;
} units[] = {
  { TARE_UNIT_TIME, 1 }, { TARE_UNIT_TIME, 1e3 }, { TARE_UNIT_TIME, 1e6 }, { TARE_UNIT_TIME, 1e9 },
  { TARE_UNIT_SIZE, 1 }, { TARE_UNIT_SIZE, 1e3 }, { TARE_UNIT_SIZE, 1e6 }, { TARE_UNIT_SIZE, 1e9 },
};

static const struct
{
  const char *fact;
  const char *path;
  const char *old_path;
} facts[] = {
  { TARE_FACT_CPU, "Hardware.ProcessorType", "PlayerSystemInfo.ProcessorType" },
  { TARE_FACT_CORES, "Hardware.ProcessorCount", "PlayerSystemInfo.ProcessorCount" },
  { TARE_FACT_GPU, "Hardware.GraphicsDeviceName", "PlayerSystemInfo.GraphicsDeviceName" },
  { TARE_FACT_DEVICE, "Hardware.DeviceModel", "PlayerSystemInfo.DeviceModel" },
  { TARE_FACT_OS, "Hardware.OperatingSystem", "PlayerSystemInfo.OperatingSystem" },
  { TARE_FACT_HOST, "Hardware.DeviceName", "PlayerSystemInfo.DeviceName" },
  { TARE_FACT_PLATFORM, "Player.Platform", "BuildSettings.Platform" },
  { TARE_FACT_BACKEND, "Player.ScriptingBackend", "PlayerSettings.ScriptingBackend" },
  { "graphics-api", "Player.GraphicsApi", "PlayerSettings.GraphicsApi" },
  { "test-suite", "TestSuite", "TestSuite" },
  { TARE_FACT_BRANCH, "ProjectVersion.Branch", "ProjectVersion.Branch" },
  { TARE_FACT_COMMIT, "ProjectVersion.Changeset", "ProjectVersion.Changeset" },
};

static const TareJson *
find_either (const TareJson *object, const char *path, const char *old_path)
{
  const TareJson *value = tare_json_find (object, path);

  return value != NULL ? value : tare_json_find (object, old_path);
}

/* Unknown facts are written as empty strings and zeros. */
static const char *
find_text (const TareJson *object, const char *path, const char *old_path)
{
  const TareJson *value = find_either (object, path, old_path);
  const char *text = tare_json_to_text (value);

  return text == NULL || *text == '\0'
                 || (tare_json_get_type (value) == TARE_JSON_NUMBER && tare_json_to_number (value) == 0)
             ? NULL
             : text;
}

static void
set_prefixed_fact (TareEnvironment *environment, const char *key, const char *prefix, const char *value)
{
  g_autofree char *text = value != NULL ? g_strdup_printf ("%s %s", prefix, value) : NULL;

  tare_environment_set (environment, key, text);
}

static void
read_environment (TareEnvironment *environment, const TareJson *run)
{
  const char *platform = find_text (run, "Player.Platform", "BuildSettings.Platform");
  gboolean is_development =
      tare_json_to_boolean (find_either (run, "Player.Development", "BuildSettings.DevelopmentPlayer"));

  for (gsize i = 0; i < G_N_ELEMENTS (facts); i++)
    tare_environment_set (environment, facts[i].fact, find_text (run, facts[i].path, facts[i].old_path));
  set_prefixed_fact (environment, TARE_FACT_RUNTIME, "Unity",
                     find_text (run, "Editor.Version", "EditorVersion.FullVersion"));

  /* The backend that is written is the project's setting, but the editor always runs Mono. */
  if (platform != NULL && g_str_has_suffix (platform, "Editor"))
    {
      tare_environment_set (environment, TARE_FACT_BACKEND, "Mono");
      tare_environment_set (environment, TARE_FACT_BUILD_TYPE, "Editor");
    }
  else if (platform != NULL)
    tare_environment_set (environment, TARE_FACT_BUILD_TYPE, is_development ? "Development" : "Release");

  TARE_JSON_FOREACH (dependency, tare_json_get_array (run, "Dependencies"))
    {
      const char *package = tare_json_to_string (dependency);

      if (package != NULL && g_str_has_prefix (package, PACKAGE_PREFIX))
        set_prefixed_fact (environment, TARE_FACT_HARNESS, "Unity Performance Testing",
                           package + strlen (PACKAGE_PREFIX));
    }
}

void
tare_unity_read_run (TareResultSet *set, const TareJson *run)
{
  double date = tare_json_to_number (find_either (run, "Date", "StartTime"));

  if (date >= LATEST_SECOND)
    date /= 1000;
  if (date > 0 && date < LATEST_SECOND)
    set->date = (gint64) date;
  read_environment (set->environment, run);
}

/* The package writes a unit's number; serialisers that people add write its name. */
static const char *
read_unit (const TareJson *value, double *factor)
{
  double number = tare_json_to_number (value);
  const char *name = tare_json_to_string (value);

  for (gsize i = 0; i < G_N_ELEMENTS (units); i++)
    if (number == (double) i)
      {
        *factor = units[i].factor;
        return units[i].base;
      }
  *factor = 1;
  return name != NULL && tare_unit_get_better (name) != TARE_BETTER_UNKNOWN
             ? tare_unit_normalize (name, factor)
             : TARE_UNIT_NONE;
}

const char *
tare_unity_get_test_name (const TareJson *result)
{
  return tare_json_to_text (find_either (result, "Name", "TestName"));
}

static const TareJson *
get_definition (const TareJson *group)
{
  const TareJson *definition = tare_json_get (group, "Definition");

  return definition != NULL ? definition : group;
}

static gboolean
has_samples (const TareJson *group)
{
  return tare_json_get_array (group, "Samples") != NULL
         || (tare_json_has (group, "Samples")
             && tare_json_get_type (tare_json_get (group, "Samples")) == TARE_JSON_NULL);
}

static TareSeries *
read_group (TareUnityTestList *tests, const TareJson *group, const char *metric)
{
  const TareJson *definition = get_definition (group);
  const TareJson *samples = tare_json_get_array (group, "Samples");
  gboolean is_gain = tare_json_get_boolean (definition, "IncreaseIsBetter");
  double factor;
  const char *unit = read_unit (find_either (definition, "Unit", "SampleUnit"), &factor);
  TareSeries *series =
      tare_unity_test_list_add_series (tests, metric, unit, is_gain ? TARE_BETTER_HIGHER : TARE_BETTER_LOWER);

  if (tare_json_get_length (samples) > 0)
    tare_json_add_samples (samples, tare_series_add_run (series), factor);
  if (g_str_has_suffix (metric, GC_SUFFIX))
    series->flags |= TARE_SERIES_EXACT;
  return series;
}

/* Gives groups of one name a metric each. */
static void
number_groups (const GPtrArray *groups)
{
  g_autoptr (GHashTable) counts = tare_tally_new ();
  g_autoptr (GHashTable) positions = tare_tally_new ();

  for (guint i = 0; i < groups->len; i++)
    tare_tally_add (counts, ((const TareSeries *) g_ptr_array_index (groups, i))->metric);
  for (guint i = 0; i < groups->len; i++)
    {
      TareSeries *series = g_ptr_array_index (groups, i);
      guint count = tare_tally_get (counts, series->metric);

      if (count > 1)
        {
          g_autofree char *plain = series->metric;

          series->metric = g_strdup_printf ("%s [%u of %u]", plain, tare_tally_add (positions, plain), count);
        }
    }
}

/* Up to release 3.0.3 the allocations of warm-up calls are recorded too, though their times are not. */
static void
drop_warm_ups (TareSeries *allocations, GHashTable *by_metric)
{
  const char *suffix = g_strrstr (allocations->metric, GC_SUFFIX);
  g_autoptr (GString) metric = g_string_new (allocations->metric);

  g_string_erase (metric, suffix - allocations->metric, strlen (GC_SUFFIX));

  const TareSeries *times = g_hash_table_lookup (by_metric, metric->str);

  if (times == NULL || times->runs->len == 0 || allocations->runs->len == 0)
    return;

  TareRun *run = g_ptr_array_index (allocations->runs, 0);
  gsize n_measured = tare_series_get_run (times, 0)->n_samples + tare_series_get_run (times, 0)->n_dropped;

  if (run->n_samples > n_measured)
    {
      memmove (run->samples, run->samples + run->n_samples - n_measured, n_measured * sizeof (double));
      run->n_samples = n_measured;
    }
}

static void
index_groups (const GPtrArray *groups, GHashTable *by_metric)
{
  for (guint i = 0; i < groups->len; i++)
    {
      TareSeries *series = g_ptr_array_index (groups, i);

      g_hash_table_insert (by_metric, series->metric, series);
    }
}

/* Does what depends on the other groups of a test. */
static void
relate_groups (const GPtrArray *groups)
{
  g_autoptr (GHashTable) by_metric = g_hash_table_new (g_str_hash, g_str_equal);

  index_groups (groups, by_metric);
  if (g_hash_table_size (by_metric) < groups->len)
    {
      g_hash_table_remove_all (by_metric);
      number_groups (groups);
      index_groups (groups, by_metric);
    }
  for (guint i = 0; i < groups->len; i++)
    {
      TareSeries *series = g_ptr_array_index (groups, i);

      if (series->flags & TARE_SERIES_EXACT)
        drop_warm_ups (series, by_metric);
    }
}

gboolean
tare_unity_read_result (const TareInput *input, TareResultSet *set, TareUnityTestList *tests,
                        const TareJson *result, const char *failure, GError **error)
{
  const char *name = tare_unity_get_test_name (result);
  const char *version = find_text (result, "Version", "TestVersion");
  const TareJson *groups = tare_json_get_array (result, "SampleGroups");
  g_autoptr (GPtrArray) siblings = tare_json_get_length (groups) > 1 ? g_ptr_array_new () : NULL;

  if (tare_json_get_type (result) != TARE_JSON_OBJECT)
    return tare_input_damaged (input, error, tare_json_get_line (result),
                               _ ("A test result is not a JSON object. Run the tests again."));
  if (!tare_input_check_counts (input, tare_json_get_length (groups), 0, 0, error)
      || (name != NULL && !tare_unity_test_list_add (tests, input, name, error)))
    return FALSE;
  if (set->samples_flag == NULL)
    set->samples_flag = g_strdup (".MeasurementCount(N)");

  TARE_JSON_FOREACH (group, groups)
    {
      const char *metric = tare_json_get_text (get_definition (group), "Name");

      if (!has_samples (group))
        return tare_input_damaged (input, error, tare_json_get_line (group),
                                   _ ("A sample group has no Samples array. Run the tests again."));

      /* Nameless groups cannot be told apart, within a file or between two. */
      if (name == NULL || metric == NULL)
        {
          tare_result_set_add_caveat (
              set, N_ ("Sample groups without a test name or a name of their own were left out."), NULL);
          continue;
        }

      TareSeries *series = read_group (tests, group, metric);

      series->version = g_strdup (version);
      if (failure != NULL)
        tare_series_mark_failed (series, failure);
      if (siblings != NULL)
        g_ptr_array_add (siblings, series);
    }
  if (siblings != NULL)
    relate_groups (siblings);
  return TRUE;
}

static gboolean
is_run (const TareJson *run)
{
  const TareJson *results = tare_json_get_array (run, "Results");

  return results != NULL
         && (tare_json_has (run, "TestSuite") || tare_json_has (tare_json_at (results, 0), "SampleGroups"));
}

/* Unity's own CI wraps its runs in an array. */
static gboolean
recognise (const TareInput *input)
{
  return is_run (input->json)
         || (tare_json_get_type (input->json) == TARE_JSON_ARRAY && is_run (tare_json_at (input->json, 0)));
}

static gboolean
read_whole_run (TareInput *input, const TareJson *run, GError **error)
{
  TareResultSet *set = tare_input_get_set (input, NULL);
  g_autoptr (TareUnityTestList) tests = tare_unity_test_list_new ();

  tare_unity_read_run (set, run);
  TARE_JSON_FOREACH (result, tare_json_get_array (run, "Results"))
    if (!tare_unity_read_result (input, set, tests, result, NULL, error))
      return FALSE;
  tare_unity_test_list_finish (tests, set);
  return tare_input_check (input, set, error);
}

static gboolean
read_results (TareInput *input, GError **error)
{
  if (is_run (input->json) && tare_json_get_length (tare_json_get (input->json, "Results")) == 0)
    return tare_input_fail (
        input, error, TARE_ERROR_NO_RESULTS, 0,
        _ ("This is Unity’s run information with no results, like the PerformanceTestRunInfo.json that a "
           "build leaves in Assets/Resources. Open PerformanceTestResults.json from the project’s persistent "
           "data folder instead."));
  if (tare_json_get_type (input->json) != TARE_JSON_ARRAY)
    return read_whole_run (input, input->json, error);
  TARE_JSON_FOREACH (run, input->json)
    if (!read_whole_run (input, run, error))
      return FALSE;
  return TRUE;
}

const TareFormat tare_format_unity_json = {
  .id = "unity-json",
  .title = N_ ("Unity performance test JSON"),
  .syntax = TARE_SYNTAX_JSON,
  .recognise = recognise,
  .read = read_results,
};
