/* SPDX-License-Identifier: GPL-3.0-or-later */

#include <glib/gi18n.h>

#include "formats/describe.h"
#include "formats/format.h"

#define MAIN TARE_SERIES_INCIDENTAL_NAME
#define EXTRA (TARE_SERIES_INCIDENTAL_NAME | TARE_SERIES_EXTRA)

/* As release 2 names them. Release 1's memory_usage_byte is left out: it is the peak of all commands so far.
 */
static const TareKeyedMetric metrics[] = {
  { "time_wall_clock", { TARE_METRIC_TIME, "s", TARE_BETTER_LOWER, MAIN } },
  { "time_cpu", { "CPU time", "s", TARE_BETTER_LOWER, EXTRA } },
  { "time_user", { "User time", "s", TARE_BETTER_LOWER, EXTRA } },
  { "time_system", { "System time", "s", TARE_BETTER_LOWER, EXTRA } },
  { "memory_peak_resident", { "Peak memory", "B", TARE_BETTER_LOWER, MAIN } },
  { NULL },
};
static const TareMetric *const wall_time = &metrics[0].metric;

static const TareFactSource facts[] = {
  { TARE_FACT_OS, "platform.os" },
  { TARE_FACT_ARCHITECTURE, "platform.architecture" },
  { NULL },
};

static gboolean
recognise (const TareInput *input)
{
  const TareJson *first = tare_json_at (tare_json_get_array (input->json, "results"), 0);

  return tare_json_find (input->json, "metadata.hyperfine_version") != NULL
         || (tare_json_has (first, "command")
             && (tare_json_has (first, "times") || tare_json_has (first, "measurements")
                 || tare_json_has (first, "mean")));
}

static const char *
get_name_key (const TareJson *result)
{
  return tare_json_get_string (result, "name") != NULL ? "name" : "command";
}

/* Parameters are usually part of the command already, so they are added only where it is repeated. */
static char *
make_name (const TareJson *result, GHashTable *commands)
{
  const char *command = tare_json_get_text (result, get_name_key (result));
  const char *sole_parameter = tare_json_get_text (result, "parameter");
  g_autoptr (GString) parameters = tare_format_parameters (tare_json_get (result, "parameters"));

  if (sole_parameter != NULL)
    g_string_append (parameters, sole_parameter);
  if (parameters->len == 0 || tare_tally_get (commands, command) == 1)
    return g_strdup (command);
  return g_strdup_printf ("%s (%s)", command, parameters->str);
}

/* A null code means that the command was killed. Old files have no codes. */
static gboolean
has_failed (const TareJson *result, guint index)
{
  const TareJson *codes = tare_json_get_array (result, "exit_codes");
  const TareJson *measurement = tare_json_at (tare_json_get_array (result, "measurements"), index);

  if (tare_json_has (measurement, "exit_code"))
    return tare_json_get_number (measurement, "exit_code") != 0;
  return index < tare_json_get_length (codes) && tare_json_number_at (codes, index) != 0;
}

static void
add_measurement (TareResultSet *set, const char *name, const TareJson *measurement)
{
  TARE_JSON_FOREACH (figure, measurement)
    {
      if (tare_json_get_key (figure) == NULL || !tare_json_has (figure, "value"))
        continue;

      const TareMetric *known = tare_metric_find (metrics, tare_json_get_key (figure));
      const char *unit = tare_json_get_string (figure, "unit");
      TareMetric metric = { tare_json_get_key (figure), TARE_UNIT_NONE, TARE_BETTER_LOWER, EXTRA };

      if (known != NULL)
        metric = *known;
      if (unit != NULL)
        metric.unit = unit;
      tare_metric_add_value (&metric, set, name, tare_json_get_number (figure, "value"));
    }
}

static void
read_result (TareResultSet *set, const char *name, const TareJson *result)
{
  static const TareSummaryKeys summary = { "count", "mean", "stddev", "median", "min", "max" };
  const TareJson *times = tare_json_get_array (result, "times");
  const TareJson *measurements = tare_json_get_array (result, "measurements");
  guint n_runs = tare_json_get_length (times != NULL ? times : measurements);
  guint n_failed = 0;

  for (guint i = 0; i < n_runs; i++)
    if (has_failed (result, i))
      n_failed++;
    else if (times != NULL)
      tare_metric_add_value (wall_time, set, name, tare_json_number_at (times, i));
    else
      add_measurement (set, name, tare_json_at (measurements, i));

  if (n_runs == 0)
    tare_metric_add_summary (
        wall_time, set, name,
        tare_json_has (result, "summary") ? tare_json_find (result, "summary.time_wall_clock") : result,
        &summary);
  else if (n_failed == n_runs)
    tare_metric_add_failure (wall_time, set, name, "non-zero exit status");
  else if (n_failed > 0)
    tare_result_set_add_caveat (set, N_ ("Some runs of “%s” exited with an error and are left out."), name);
}

static gboolean
read_results (TareInput *input, GError **error)
{
  TareResultSet *set = tare_input_get_set (input, NULL);
  const TareJson *results = tare_json_get_array (input->json, "results");
  const TareJson *metadata = tare_json_get (input->json, "metadata");
  g_autoptr (GHashTable) commands = tare_tally_new ();
  g_autoptr (GHashTable) names = tare_tally_new ();

  TARE_JSON_FOREACH (result, results)
    {
      const char *command = tare_require_name (input, result, get_name_key (result), error);

      if (command == NULL)
        return FALSE;
      tare_tally_add (commands, command);
    }

  TARE_JSON_FOREACH (result, results)
    {
      g_autofree char *plain_name = make_name (result, commands);
      g_autofree char *name = tare_tally_number (names, plain_name);

      read_result (set, name, result);
      if (!tare_input_check (input, set, error))
        return FALSE;
    }

  tare_describe_harness (set, "hyperfine", tare_json_get_string (metadata, "hyperfine_version"), "--runs 10");
  tare_describe_facts (set, metadata, facts);
  set->date = tare_text_parse_date (tare_json_get_string (metadata, "start_time"));
  return TRUE;
}

const TareFormat tare_format_hyperfine = {
  "hyperfine", N_ ("hyperfine JSON"), TARE_SYNTAX_JSON, recognise, read_results,
};
