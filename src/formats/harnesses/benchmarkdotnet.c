/* SPDX-License-Identifier: GPL-3.0-or-later */

#include <glib/gi18n.h>
#include <math.h>
#include <string.h>

#include "formats/describe.h"
#include "formats/format.h"

/* An empty method's time is subtracted and the rest clamped at 0, so less than a cycle means nothing. This is
 * the cycle, in ns, that BenchmarkDotNet assumes when it does not know the processor's frequency. */
#define CYCLE 0.2

static const TareMetric time_metric = { TARE_METRIC_TIME, "ns", TARE_BETTER_LOWER };

static const TareFactSource facts[] = {
  { TARE_FACT_CPU, "ProcessorName ProcessorName.Value" },
  { TARE_FACT_CORES, "LogicalCoreCount ProcessorCount" },
  { TARE_FACT_OS, "OsVersion OsVersion.Value" },
  { TARE_FACT_ARCHITECTURE, "Architecture" },
  { TARE_FACT_BUILD_TYPE, "Configuration" },
  { NULL },
};

static gboolean
recognise (const TareInput *input)
{
  const TareJson *benchmarks = tare_json_get_array (input->json, "Benchmarks");

  return benchmarks != NULL
         && (tare_json_has (input->json, "HostEnvironmentInfo")
             || tare_json_has (tare_json_at (benchmarks, 0), "Statistics"));
}

static char *
make_full_name (const TareJson *benchmark)
{
  static const char *const parts[] = { "Namespace", "Type", "Method" };
  const char *full_name = tare_json_get_string (benchmark, "FullName");
  const char *parameters = tare_json_get_string (benchmark, "Parameters");

  if (full_name != NULL)
    return g_strdup (full_name);

  GString *name = g_string_new (NULL);

  for (guint i = 0; i < G_N_ELEMENTS (parts); i++)
    if (tare_json_get_string (benchmark, parts[i]) != NULL)
      g_string_append_printf (name, "%s%s", name->len > 0 ? "." : "",
                              tare_json_get_string (benchmark, parts[i]));
  if (parameters != NULL && *parameters != '\0')
    g_string_append_printf (name, "(%s)", parameters);
  return g_string_free (name, FALSE);
}

/* Takes the job from "Type.Method: Id(Settings) [Parameters]". A generated id differs between runs, so its
 * settings stand for it; those of any other go to @settings. Returns NULL if there is no job. */
static char *
get_job (const TareJson *benchmark, char **settings)
{
  const char *display = tare_json_get_string (benchmark, "DisplayInfo");
  const char *title_end = display != NULL ? strstr (display, "': ") : NULL;
  const char *start = display != NULL ? strstr (title_end != NULL ? title_end : display, ": ") : NULL;

  if (start == NULL)
    return NULL;
  start += strlen (": ");

  const char *end = strstr (start, " [");
  g_autofree char *job = end != NULL ? g_strndup (start, end - start) : g_strdup (start);
  const char *bracket = strchr (job, '(');

  if (bracket == NULL || !g_str_has_suffix (job, ")"))
    return g_steal_pointer (&job);

  char *inner = g_strndup (bracket + 1, strlen (bracket) - 2);

  if (g_str_has_prefix (job, "Job-"))
    return inner;
  *settings = inner;
  return g_strndup (job, bracket - job);
}

/* Values are not escaped, so a separator counts only before "Key=". */
static const char *
find_next_pair (const char *text, const char *separator)
{
  for (; (text = strstr (text, separator)) != NULL; text++)
    {
      const char *key = text + strlen (separator), *end = key;

      while (g_ascii_isalnum (*end) || *end == '_' || (guchar) *end >= 0x80)
        end++;
      if (end > key && *end == '=')
        return text;
    }
  return NULL;
}

/* Adds the pairs of "A=1&B=2", which may be NULL. */
static void
add_pairs (TareIdentity *identity, const char *prefix, const char *text, const char *separator)
{
  for (const char *sign; text != NULL && (sign = strchr (text, '=')) != NULL;)
    {
      const char *end = find_next_pair (sign, separator);
      g_autofree char *key = g_strdup_printf ("%s%.*s", prefix, (int) (sign - text), text);
      g_autofree char *value = end != NULL ? g_strndup (sign + 1, end - sign - 1) : g_strdup (sign + 1);

      tare_add_parameter (identity, key, value);
      text = end != NULL ? end + strlen (separator) : NULL;
    }
}

static TareIdentity *
identify (const TareJson *benchmark)
{
  g_autofree char *full_name = make_full_name (benchmark);
  g_autofree char *settings = NULL;
  g_autofree char *job = get_job (benchmark, &settings);
  TareIdentity *identity = tare_identify (full_name, strcspn (full_name, "("));

  tare_identity_set (identity, "job", job);
  add_pairs (identity, "job.", settings, ", ");
  add_pairs (identity, "", tare_json_get_string (benchmark, "Parameters"), "&");
  return identity;
}

/* Files before 0.11 have no stages, and their modes are "MainTarget" and "Result". */
static gboolean
is_in_stage (const TareJson *measurement, const char *stage, const char *old_mode)
{
  const char *mode = tare_json_get_string (measurement, "IterationMode");

  return g_strcmp0 (mode, old_mode) == 0
         || (g_strcmp0 (mode, "Workload") == 0
             && tare_json_has_string (measurement, "IterationStage", stage));
}

static guint
count_stage (const TareJson *measurements, const char *stage, const char *old_mode)
{
  guint count = 0;

  TARE_JSON_FOREACH (measurement, measurements)
    count += is_in_stage (measurement, stage, old_mode);
  return count;
}

static TareSeries *
add_launches (TareResultSet *set, const char *name, const TareJson *measurements)
{
  double factor;
  TareSeries *series = tare_metric_ensure_series (&time_metric, set, name, &factor);
  TareRun *run = NULL;
  gsize last_launch = 0;

  TARE_JSON_FOREACH (measurement, measurements)
    {
      if (!is_in_stage (measurement, "Result", "Result"))
        continue;

      gsize launch = tare_number_to_count (tare_json_get_number (measurement, "LaunchIndex"));

      if (run == NULL || launch != last_launch)
        run = tare_series_add_run (series);
      last_launch = launch;
      tare_run_add_sample (run, tare_json_get_number (measurement, "Nanoseconds")
                                    / tare_json_get_number (measurement, "Operations"));
    }
  return series;
}

/* An iteration is timed in ticks of the clock, which matters where it holds few operations. */
static double
find_resolution (const TareJson *root, const TareJson *measurements)
{
  const TareJson *frequency = tare_json_find (root, "HostEnvironmentInfo.ChronometerFrequency");
  double hertz = fmax (tare_json_to_number (frequency), tare_json_get_number (frequency, "Hertz"));

  TARE_JSON_FOREACH (measurement, measurements)
    if (hertz >= 1 && is_in_stage (measurement, "Result", "Result"))
      return fmax (CYCLE, 1e9 / hertz / fmax (tare_json_get_number (measurement, "Operations"), 1));
  return CYCLE;
}

/* Takes the richest record that is complete: published files are often cut down by hand. */
static void
read_time (TareResultSet *set, const char *name, const TareJson *benchmark, const TareJson *root)
{
  static const TareSummaryKeys keys = { "N", "Mean", "StandardDeviation", "Median", "Min", "Max" };
  const TareJson *statistics = tare_json_get_object (benchmark, "Statistics");
  const TareJson *measurements = tare_json_get_array (benchmark, "Measurements");
  const TareJson *values = tare_json_get_array (statistics, "OriginalValues");
  gsize count =
      MAX (tare_number_to_count (tare_json_get_number (statistics, "N")), tare_json_get_length (values));
  TareSeries *series;

  if (count > 0 && count_stage (measurements, "Result", "Result") == count)
    series = add_launches (set, name, measurements);
  else if (count > 0 && tare_json_get_length (values) == count)
    series = tare_metric_add_samples (&time_metric, set, name, values);
  else
    {
      series = tare_metric_add_summary (&time_metric, set, name, statistics, &keys);
      g_free (set->samples_flag);
      set->samples_flag = g_strdup ("--exporters fulljson");
    }

  series->resolution = find_resolution (root, measurements);
  if (count_stage (measurements, "Actual", "MainTarget") > count)
    series->flags |= TARE_SERIES_OUTLIERS_REMOVED;
}

static void
read_diagnostics (TareResultSet *set, const char *name, const TareJson *benchmark)
{
  static const TareMetric allocated = { "Allocated", "B", TARE_BETTER_LOWER, TARE_SERIES_EXACT };
  const TareJson *memory = tare_json_get (benchmark, "Memory");
  double bytes = tare_json_get_number (memory, "BytesAllocatedPerOperation");

  /* Without the memory diagnoser, some releases write zeros. */
  if (!isnan (bytes) && tare_json_get_number (memory, "TotalOperations") != 0)
    tare_metric_add_value (&allocated, set, name, bytes);

  TARE_JSON_FOREACH (figure, tare_json_get_array (benchmark, "Metrics"))
    {
      const TareJson *descriptor = tare_json_get (figure, "Descriptor");
      const char *unit = tare_json_get_string (descriptor, "Unit");
      TareMetric metric = {
        tare_json_get_string (descriptor, "Id"),
        unit != NULL && !g_str_equal (unit, "Count") ? unit : TARE_UNIT_NONE,
        tare_json_get_boolean (descriptor, "TheGreaterTheBetter") ? TARE_BETTER_HIGHER : TARE_BETTER_LOWER,
        TARE_SERIES_EXTRA,
      };

      if (metric.name != NULL && !g_str_equal (metric.name, "Allocated Memory")
          && !g_str_equal (metric.name, time_metric.name))
        tare_metric_add_value (&metric, set, name, tare_json_get_number (figure, "Value"));
    }
}

/* The title ends in "-20250925-111348". */
static gint64
get_date (const char *title)
{
  gsize length = title != NULL ? strlen (title) : 0;

  if (length < strlen ("yyyyMMdd-HHmmss"))
    return 0;

  g_autofree char *stamp = g_strdelimit (g_strdup (title + length - strlen ("yyyyMMdd-HHmmss")), "-", 'T');

  return g_str_is_ascii (stamp) ? tare_text_parse_date (stamp) : 0;
}

static void
describe (TareResultSet *set, const TareJson *root)
{
  const TareJson *host = tare_json_get (root, "HostEnvironmentInfo");
  TareFactSource runtime[] = { { TARE_FACT_RUNTIME, "RuntimeVersion ClrVersion" }, { NULL } };

  /* The runtime recorded is that of the host process, which a job may have replaced. */
  TARE_JSON_FOREACH (benchmark, tare_json_get_array (root, "Benchmarks"))
    {
      const char *display = tare_json_get_string (benchmark, "DisplayInfo");

      if (display != NULL && strstr (display, "Runtime=") != NULL)
        runtime[0].key = "host-runtime";
    }

  tare_describe_harness (set, "BenchmarkDotNet", tare_json_get_string (host, "BenchmarkDotNetVersion"),
                         "--launchCount 3");
  tare_describe_facts (set, host, facts);
  tare_describe_facts (set, host, runtime);
  set->date = get_date (tare_json_get_string (root, "Title"));
  if (tare_json_get_boolean (host, "HasAttachedDebugger"))
    tare_result_set_add_caveat (set, N_ ("A debugger was attached, which distorts timings."), NULL);
}

static char *
spell_with_job (const TareIdentity *identity)
{
  const char *job = tare_identity_get (identity, "job");

  return job != NULL ? g_strdup_printf ("%s [%s]", identity->plain_name, job)
                     : g_strdup (identity->plain_name);
}

/* A method that ran under several jobs is shown with its job, and it answers to that name even when alone. */
static GPtrArray *
name_benchmarks (GPtrArray *roster, TareResultSet *set)
{
  g_autoptr (GHashTable) numbers = tare_tally_new ();
  GPtrArray *names = g_ptr_array_new ();

  tare_roster_number (roster);
  for (guint i = 0; i < roster->len; i++)
    {
      TareIdentity *identity = g_ptr_array_index (roster, i);
      g_autofree char *with_job = spell_with_job (identity);

      identity->other_name = tare_tally_number (numbers, with_job);
      g_ptr_array_add (names,
                       (gpointer) tare_result_set_name_benchmark (set, identity, NULL, identity->other_name));
    }
  return names;
}

static gboolean
read_results (TareInput *input, GError **error)
{
  TareResultSet *set = tare_input_get_set (input, NULL);
  const TareJson *benchmarks = tare_json_get_array (input->json, "Benchmarks");
  g_autoptr (GPtrArray) roster = tare_roster_new ();

  TARE_JSON_FOREACH (benchmark, benchmarks)
    {
      TareIdentity *identity = identify (benchmark);

      if (!tare_roster_add (roster, identity, input, error)
          || (*identity->plain_name == '\0'
              && tare_require_name (input, benchmark, "FullName", error) == NULL))
        return FALSE;
    }

  g_autoptr (GPtrArray) names = name_benchmarks (roster, set);

  describe (set, input->json);
  for (guint i = 0; i < names->len; i++)
    {
      const TareJson *benchmark = tare_json_at (benchmarks, i);
      const char *name = g_ptr_array_index (names, i);

      if (tare_json_get_object (benchmark, "Statistics") == NULL)
        tare_metric_add_failure (&time_metric, set, name, NULL);
      else
        {
          read_time (set, name, benchmark, input->json);
          read_diagnostics (set, name, benchmark);
        }
      if (!tare_input_check (input, set, error))
        return FALSE;
    }
  return TRUE;
}

const TareFormat tare_format_benchmarkdotnet = {
  "benchmarkdotnet", N_ ("BenchmarkDotNet JSON"), TARE_SYNTAX_JSON, recognise, read_results,
};
