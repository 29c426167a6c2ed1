/* SPDX-License-Identifier: GPL-3.0-or-later */

#include <glib/gi18n.h>
#include <math.h>

#include "formats/describe.h"
#include "formats/format.h"
#include "formats/harnesses/hyperfine-scan.h"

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

static const TareSummaryKeys summary_keys = { "count", "mean", "stddev", "median", "min", "max" };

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

static TareIdentity *
identify (const char *command, const TareJson *result)
{
  TareIdentity *identity = tare_identity_new (command);

  tare_add_parameters (identity, tare_json_get (result, "parameters"));
  tare_identity_set_argument (identity, 1, tare_json_get_text (result, "parameter"));
  return identity;
}

/* The arrays that say how each run ended. Old files have neither. */
typedef struct
{
  const TareJson *codes;
  const TareJson *measurements;
} Endings;

/* NAN if the command was killed. */
static double
get_exit_status (Endings endings, guint index)
{
  const TareJson *measurement = tare_json_at (endings.measurements, index);
  double status = 0;

  if (measurement != NULL && tare_json_has (measurement, "exit_code"))
    status = tare_json_get_number (measurement, "exit_code");
  else if (index < tare_json_get_length (endings.codes))
    status = tare_json_number_at (endings.codes, index);
  return fabs (status) <= G_MAXUINT32 ? status : NAN;
}

/* Returns the status of the runs that count: the one that all share, or else 0. */
static gint64
choose_exit_status (Endings endings, guint n_runs)
{
  double first = get_exit_status (endings, 0);

  for (guint i = 0; i < MAX (n_runs, 1); i++)
    if (get_exit_status (endings, i) != first)
      return 0;
  return (gint64) first;
}

/* One entry of "results", as it is added to a set. */
typedef struct
{
  TareResultSet *set;
  const char *name;
  const char *primary_metric; /* the one that hyperfine was told to compare by, or NULL */
  gint64 exit_status;
} Command;

static TareMetric
describe_metric (const Command *command, const TareJson *figure)
{
  const char *key = tare_json_get_key (figure);
  const char *unit = tare_json_get_string (figure, "unit");
  const TareMetric *known = tare_metric_find (metrics, key);
  TareMetric metric = known != NULL ? *known : (TareMetric){ key, TARE_UNIT_NONE, TARE_BETTER_LOWER, EXTRA };

  if (unit != NULL)
    metric.unit = unit;
  if (g_strcmp0 (key, command->primary_metric) == 0)
    metric.flags = MAIN;
  return metric;
}

/* Adds a run of release 2, or its summary. */
static void
add_figures (const Command *command, const TareJson *figures)
{
  if (tare_json_get_type (figures) != TARE_JSON_OBJECT)
    return;

  TARE_JSON_FOREACH (figure, figures)
    {
      TareMetric metric = describe_metric (command, figure);

      if (tare_json_has (figure, "value"))
        tare_metric_add_value (&metric, command->set, command->name, tare_json_get_number (figure, "value"))
            ->exit_status = command->exit_status;
      else if (tare_json_has (figure, "mean"))
        tare_metric_add_summary (&metric, command->set, command->name, figure, &summary_keys);
    }
}

static gboolean
read_result (const TareInput *input, Command command, const TareJson *result, GError **error)
{
  const TareJson *times = tare_json_get_array (result, "times");
  const TareJson *measurements = tare_json_get_array (result, "measurements");
  const TareSeries *earlier = tare_result_set_find_series (command.set, command.name, wall_time->name);
  guint n_runs = tare_json_get_length (times != NULL ? times : measurements);
  Endings endings = { tare_json_get_array (result, "exit_codes"), measurements };
  guint n_failed = 0;

  command.exit_status = choose_exit_status (endings, n_runs);
  if (earlier != NULL && tare_series_has_values (earlier) && earlier->exit_status != command.exit_status)
    return tare_input_fail (
        input, error, TARE_ERROR_CONFLICT, tare_json_get_line (result),
        _ ("“%s” exits with status %d in one run and %d in another. Keep such results apart."), command.name,
        (int) earlier->exit_status, (int) command.exit_status);

  for (guint i = 0; i < n_runs; i++)
    if (get_exit_status (endings, i) != (double) command.exit_status)
      n_failed++;
    else if (times != NULL)
      tare_metric_add_value (wall_time, command.set, command.name, tare_json_number_at (times, i))
          ->exit_status = command.exit_status;
    else
      add_figures (&command, tare_json_at (measurements, i));

  if (n_runs == 0 && tare_json_has (result, "summary"))
    add_figures (&command, tare_json_get (result, "summary"));
  else if (n_runs == 0)
    tare_metric_add_summary (wall_time, command.set, command.name, result, &summary_keys)->exit_status =
        command.exit_status;
  else if (n_failed == n_runs)
    tare_metric_add_failure (wall_time, command.set, command.name, "killed, or varying non-zero exit status");
  else if (n_failed > 0)
    tare_result_set_add_caveat (command.set, N_ ("Some runs of “%s” exited with an error and are left out."),
                                command.name);
  return tare_input_check (input, command.set, error);
}

static gboolean
read_results (TareInput *input, GError **error)
{
  TareResultSet *set = tare_input_get_set (input, NULL);
  const TareJson *results = tare_json_get_array (input->json, "results");
  const TareJson *metadata = tare_json_get (input->json, "metadata");
  g_autoptr (GHashTable) commands = tare_tally_new ();
  g_autoptr (GHashTable) names = tare_tally_new ();
  g_autoptr (GPtrArray) roster = tare_roster_new ();
  guint index = 0;

  TARE_JSON_FOREACH (result, results)
    {
      const char *command = tare_require_name (input, result, get_name_key (result), error);

      if (command == NULL || !tare_roster_add (roster, identify (command, result), input, error))
        return FALSE;
      tare_tally_add (commands, command);
    }
  tare_hyperfine_name_templates (roster);
  tare_roster_number (roster);

  TARE_JSON_FOREACH (result, results)
    {
      g_autofree char *spelled = make_name (result, commands);
      g_autofree char *numbered = tare_tally_number (names, spelled);
      Command command = { set, tare_result_set_name_benchmark (set, roster->pdata[index++], numbered, NULL),
                          tare_json_get_string (input->json, "primary_metric") };

      if (!read_result (input, command, result, error))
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
