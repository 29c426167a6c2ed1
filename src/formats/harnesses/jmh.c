/* SPDX-License-Identifier: GPL-3.0-or-later */

#include <glib/gi18n.h>
#include <gsl/gsl_cdf.h>
#include <math.h>
#include <string.h>

#include "formats/describe.h"
#include "formats/format.h"

/* The profiler counts the harness's own allocations, up to about this many bytes for each iteration and
 * thread, and spreads them over the operations. Code that allocates nothing so reports a sliver that grows
 * when the code slows down. Compilation adds a little now and then, hence the least resolution. */
#define OWN_BYTES 10000
#define LEAST_RESOLUTION 0.1

#define ALLOCATION_METRIC "gc.alloc.rate.norm"

/* Each mode is a metric of its own, since results of different modes cannot be compared. */
static const TareKeyedMetric modes[] = {
  { "thrpt", { "Throughput", NULL, TARE_BETTER_HIGHER } },
  { "avgt", { TARE_METRIC_TIME, NULL, TARE_BETTER_LOWER } },
  { "sample", { "Sampled time", NULL, TARE_BETTER_LOWER } },
  { "ss", { "Single-shot time", NULL, TARE_BETTER_LOWER } },
  { NULL },
};

static const TareFactSource facts[] = {
  { TARE_FACT_RUNTIME, "vmName jdkVersion" },
  { TARE_FACT_EXECUTABLE, "jvm" },
  { NULL },
};

static gboolean
recognise (const TareInput *input)
{
  const TareJson *first = tare_json_at (input->json, 0);

  return tare_json_has (first, "benchmark") && tare_json_has (first, "primaryMetric");
}

static const char *
get_unit (const TareJson *scores)
{
  const char *unit = tare_json_get_string (scores, "scoreUnit");

  return unit != NULL ? unit : TARE_UNIT_NONE;
}

static char *
make_name (const TareJson *result)
{
  const char *benchmark = tare_json_get_text (result, "benchmark");
  gsize threads = tare_number_to_count (tare_json_get_number (result, "threads"));
  g_autoptr (GString) parameters = tare_format_parameters (tare_json_get (result, "params"));

  if (threads > 1)
    g_string_append_printf (parameters, "%sthreads=%zu", parameters->len > 0 ? ", " : "", threads);
  return parameters->len > 0 ? g_strdup_printf ("%s (%s)", benchmark, parameters->str) : g_strdup (benchmark);
}

static char *
describe_jvm (const TareJson *result)
{
  const char *version = tare_json_get_text (result, "jdkVersion");
  GString *text = g_string_new (version);

  TARE_JSON_FOREACH (argument, tare_json_get_array (result, "jvmArgs"))
    if (tare_json_to_string (argument) != NULL)
      g_string_append_printf (text, "%s%s", text->len > 0 ? " " : "", tare_json_to_string (argument));
  return g_string_free (text, FALSE);
}

/* What a file holds under one name. Only reports that were joined hold several JVMs. */
typedef struct
{
  const char *mode;
  char *jvm;
  gboolean has_modes;
  gboolean has_jvms;
} Usage;

static void
free_usage (gpointer data)
{
  g_free (((Usage *) data)->jvm);
  g_free (data);
}

static void
note_usage (GHashTable *usages, const TareJson *result)
{
  g_autofree char *name = make_name (result);
  g_autofree char *jvm = describe_jvm (result);
  const char *mode = tare_json_get_string (result, "mode");
  Usage *usage = g_hash_table_lookup (usages, name);

  if (usage == NULL)
    g_hash_table_insert (usages, g_steal_pointer (&name),
                         g_memdup2 (&(Usage){ mode, g_steal_pointer (&jvm) }, sizeof (Usage)));
  else
    {
      usage->has_modes |= g_strcmp0 (usage->mode, mode) != 0;
      usage->has_jvms |= !g_str_equal (usage->jvm, jvm);
    }
}

/* A JVM's arguments may hold ports and folders, so they count only where they must. */
static TareIdentity *
identify (const TareJson *result, const char *name, const Usage *usage)
{
  TareIdentity *identity = tare_identify (name, strlen (tare_json_get_text (result, "benchmark")));
  g_autofree char *jvm = usage->has_jvms ? describe_jvm (result) : NULL;
  const char *threads = tare_json_get_text (result, "threads");

  tare_add_parameters (identity, tare_json_get (result, "params"));
  tare_add_parameter (identity, "threads", threads != NULL ? threads : "1");
  tare_add_parameter (identity, "jvm", jvm);
  if (jvm != NULL)
    identity->other_name = g_strdup (name);
  return identity;
}

/* The length of an iteration in ns, from "10 s". A second is the shortest that any release has as default. */
static double
get_iteration_time (const TareJson *result)
{
  const char *text = tare_json_get_string (result, "measurementTime");
  char *unit = NULL;
  double factor, amount = g_ascii_strtod (text != NULL ? text : "", &unit);

  return amount > 0 && tare_unit_find_factor (unit + strspn (unit, " "), TARE_UNIT_TIME, &factor)
             ? amount * factor
             : 1e9;
}

/* What the harness's own bytes can amount to for each operation. */
static double
find_allocation_resolution (const TareJson *result)
{
  const TareJson *scores = tare_json_get (result, "primaryMetric");
  double score = tare_json_get_number (scores, "score");
  double factor, operations = NAN; /* of one thread in one iteration */

  if (tare_json_has_string (result, "mode", "ss"))
    operations = 1;
  else if (tare_unit_find_factor (get_unit (scores), TARE_UNIT_TIME, &factor))
    operations = get_iteration_time (result) / (score * factor);
  else if (tare_unit_find_factor (get_unit (scores), "ops/ns", &factor))
    operations =
        get_iteration_time (result) * score * factor / fmax (tare_json_get_number (result, "threads"), 1);
  return isnan (operations) ? LEAST_RESOLUTION : fmax (OWN_BYTES / fmax (operations, 1), LEAST_RESOLUTION);
}

/* An iteration of sample mode is a list of [value, count], whose counts can run into the millions. */
static double
get_weighted_mean (const TareJson *histogram)
{
  double sum = 0, count = 0;

  TARE_JSON_FOREACH (bin, histogram)
    {
      sum += tare_json_number_at (bin, 0) * tare_json_number_at (bin, 1);
      count += tare_json_number_at (bin, 1);
    }
  return count > 0 ? sum / count : NAN;
}

/* Returns whether any fork held an iteration. */
static gboolean
add_forks (TareSeries *series, const TareJson *scores, double factor)
{
  gboolean is_histogram = tare_json_has (scores, "rawDataHistogram");
  guint n_runs = series->runs->len;

  TARE_JSON_FOREACH (fork, tare_json_get_array (scores, is_histogram ? "rawDataHistogram" : "rawData"))
    {
      guint n_iterations = tare_json_get_length (fork);
      TareRun *run = n_iterations > 0 ? tare_series_add_run (series) : NULL;

      for (guint i = 0; i < n_iterations; i++)
        {
          double value =
              is_histogram ? get_weighted_mean (tare_json_at (fork, i)) : tare_json_number_at (fork, i);

          tare_run_add_sample (run, value * factor);
        }
    }
  return series->runs->len > n_runs;
}

/* scoreError is the half-width of a 99.9% t interval over all iterations, which gives their deviation back.
 */
static void
add_summary (TareResultSet *set, const char *name, const TareMetric *metric, const TareJson *result)
{
  static const TareSummaryKeys keys = { .mean = "score", .deviation = "scoreError" };
  const TareJson *scores = tare_json_get (result, "primaryMetric");
  TareSeries *series = tare_metric_add_summary (metric, set, name, scores, &keys);
  TareRecordedSummary *summary = tare_series_ensure_run (series)->summary;
  gsize count = tare_number_to_count (fmax (tare_json_get_number (result, "forks"), 1)
                                      * tare_json_get_number (result, "measurementIterations"));

  if (count < 2 || tare_json_has_string (result, "mode", "sample"))
    summary->deviation = NAN;
  else
    {
      summary->count = count;
      summary->deviation *= sqrt (count) / gsl_cdf_tdist_Pinv (0.9995, count - 1);
    }
  g_free (set->samples_flag);
  set->samples_flag = g_strdup ("-Djmh.json.rawData=true");
}

/* @mode is added to the metric's name unless it is NULL. */
static void
read_secondary (TareResultSet *set, const char *name, const TareJson *result, const TareJson *scores,
                const TareMetric *primary, const char *mode)
{
  /* Up to release 1.36 the profilers' names start with a middle dot. */
  const char *key = tare_json_get_key (scores);
  const char *plain = g_str_has_prefix (key, "·") ? key + strlen ("·") : key;
  g_autofree char *title = mode != NULL ? g_strdup_printf ("%s (%s)", plain, mode) : g_strdup (plain);
  TareMetric metric = { title, get_unit (scores), TARE_BETTER_UNKNOWN, TARE_SERIES_EXTRA };
  double factor;

  if (isnan (tare_json_get_number (scores, "score")) || g_str_equal (title, primary->name))
    return;

  if (g_str_equal (plain, ALLOCATION_METRIC))
    metric = (TareMetric){ title, metric.unit, TARE_BETTER_LOWER, TARE_SERIES_EXACT };
  else if (g_str_equal (metric.unit, primary->unit))
    metric.better = primary->better;

  TareSeries *series = tare_metric_ensure_series (&metric, set, name, &factor);

  if (g_str_equal (plain, ALLOCATION_METRIC))
    series->resolution = fmax (series->resolution, find_allocation_resolution (result));
  if (!add_forks (series, scores, factor))
    tare_metric_add_value (&metric, set, name, tare_json_get_number (scores, "score"));
}

static void
read_result (TareResultSet *set, const TareJson *result, GHashTable *usages)
{
  g_autofree char *plain_name = make_name (result);
  const Usage *usage = g_hash_table_lookup (usages, plain_name);
  g_autoptr (TareIdentity) identity = identify (result, plain_name, usage);
  const char *name = tare_result_set_name_benchmark (set, identity, NULL, NULL);
  const char *mode = tare_json_get_string (result, "mode");
  const TareMetric *known = mode != NULL ? tare_metric_find (modes, mode) : NULL;
  const TareJson *scores = tare_json_get (result, "primaryMetric");
  TareMetric metric = { "Score", get_unit (scores), tare_unit_get_better (get_unit (scores)) };
  double factor;

  if (known != NULL)
    metric = (TareMetric){ known->name, metric.unit, known->better };

  TareSeries *series = tare_metric_ensure_series (&metric, set, name, &factor);

  if (!add_forks (series, scores, factor))
    add_summary (set, name, &metric, result);
  TARE_JSON_FOREACH (secondary, tare_json_get_object (result, "secondaryMetrics"))
    read_secondary (set, name, result, secondary, &metric, usage->has_modes ? mode : NULL);

  if (tare_json_get_number (result, "forks") == 0)
    tare_result_set_add_caveat (
        set, N_ ("Benchmarks ran without forking, so earlier ones affect later ones. Run JMH with “%s”."),
        "-f 5");
}

static gboolean
read_results (TareInput *input, GError **error)
{
  TareResultSet *set = tare_input_get_set (input, NULL);
  const TareJson *first = tare_json_at (input->json, 0);
  g_autoptr (GHashTable) usages = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, free_usage);

  TARE_JSON_FOREACH (result, input->json)
    {
      if (tare_require_name (input, result, "benchmark", error) == NULL)
        return FALSE;
      note_usage (usages, result);
    }

  tare_describe_harness (set, "JMH", tare_json_get_string (first, "jmhVersion"), "-f 5 -i 5");
  tare_describe_facts (set, first, facts);
  TARE_JSON_FOREACH (result, input->json)
    {
      read_result (set, result, usages);
      if (!tare_input_check (input, set, error))
        return FALSE;
    }
  return TRUE;
}

const TareFormat tare_format_jmh = { "jmh", N_ ("JMH JSON"), TARE_SYNTAX_JSON, recognise, read_results };
