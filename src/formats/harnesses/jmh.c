/* SPDX-License-Identifier: GPL-3.0-or-later */

#include <glib/gi18n.h>
#include <gsl/gsl_cdf.h>
#include <math.h>
#include <string.h>

#include "formats/describe.h"
#include "formats/format.h"

/* The profiler spreads its own few allocations over all operations, so code that allocates nothing reports a
 * sliver of a byte that grows when the code slows down. */
#define LEAST_ALLOCATION 0.1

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
  gboolean is_allocation = g_str_has_prefix (series->metric, ALLOCATION_METRIC);
  guint n_runs = series->runs->len;

  TARE_JSON_FOREACH (fork, tare_json_get_array (scores, is_histogram ? "rawDataHistogram" : "rawData"))
    {
      guint n_iterations = tare_json_get_length (fork);
      TareRun *run = n_iterations > 0 ? tare_series_add_run (series) : NULL;

      for (guint i = 0; i < n_iterations; i++)
        {
          double value =
              is_histogram ? get_weighted_mean (tare_json_at (fork, i)) : tare_json_number_at (fork, i);

          tare_run_add_sample (run, is_allocation && value < LEAST_ALLOCATION ? 0 : value * factor);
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

  if (count < 2 || g_strcmp0 (tare_json_get_string (result, "mode"), "sample") == 0)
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
read_secondary (TareResultSet *set, const char *name, const TareJson *scores, const TareMetric *primary,
                const char *mode)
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

  if (!add_forks (series, scores, factor))
    tare_metric_add_value (&metric, set, name, tare_json_get_number (scores, "score"));
}

static void
read_result (TareResultSet *set, const TareJson *result, GHashTable *names)
{
  g_autofree char *name = make_name (result);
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
    read_secondary (set, name, secondary, &metric, tare_tally_get (names, name) > 1 ? mode : NULL);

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
  g_autoptr (GHashTable) names = tare_tally_new ();

  TARE_JSON_FOREACH (result, input->json)
    {
      if (tare_require_name (input, result, "benchmark", error) == NULL)
        return FALSE;

      g_autofree char *name = make_name (result);

      tare_tally_add (names, name);
    }

  tare_describe_harness (set, "JMH", tare_json_get_string (first, "jmhVersion"), "-f 5 -i 5");
  tare_describe_facts (set, first, facts);
  TARE_JSON_FOREACH (result, input->json)
    {
      read_result (set, result, names);
      if (!tare_input_check (input, set, error))
        return FALSE;
    }
  return TRUE;
}

const TareFormat tare_format_jmh = { "jmh", N_ ("JMH JSON"), TARE_SYNTAX_JSON, recognise, read_results };
