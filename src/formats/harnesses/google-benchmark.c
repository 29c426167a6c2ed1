/* SPDX-License-Identifier: GPL-3.0-or-later */

#include <glib/gi18n.h>
#include <math.h>
#include <string.h>

#include "formats/describe.h"
#include "formats/format.h"

static const char *const bookkeeping_keys[] = {
  "family_index", "per_family_instance_index", "repetitions", "repetition_index", "threads", "iterations",
  NULL,
};

/* The times take their unit from each row. Any other number is a counter of unknown direction. */
static const TareKeyedMetric metrics[] = {
  { "real_time", { TARE_METRIC_TIME, NULL, TARE_BETTER_LOWER } },
  { "cpu_time", { "CPU time", NULL, TARE_BETTER_LOWER, TARE_SERIES_EXTRA } },
  { "bytes_per_second", { "bytes_per_second", "B/s", TARE_BETTER_HIGHER, TARE_SERIES_EXTRA } },
  { "items_per_second", { "items_per_second", "items/s", TARE_BETTER_HIGHER, TARE_SERIES_EXTRA } },
  { "allocs_per_iter", { "allocs_per_iter", "allocs", TARE_BETTER_LOWER, TARE_SERIES_EXACT } },
  { "max_bytes_used", { "max_bytes_used", "B", TARE_BETTER_LOWER, TARE_SERIES_EXACT } },
  { "total_allocated_bytes", { "total_allocated_bytes", "B", TARE_BETTER_LOWER, TARE_SERIES_EXACT } },
  { "net_heap_growth", { "net_heap_growth", "B", TARE_BETTER_LOWER, TARE_SERIES_EXACT } },
  { NULL },
};

static const TareFactSource facts[] = {
  { TARE_FACT_HOST, "host_name" },
  { TARE_FACT_CORES, "num_cpus" },
  { "cpu-scaling", "cpu_scaling_enabled" },
  { NULL },
};

/* One document, which is one process. */
typedef struct
{
  TareResultSet *set;
  const char *thread_timing;
  GHashTable *runs;         /* TareSeries to its run in this process */
  GHashTable *failures;     /* name to message */
  GHashTable *legacy_names; /* of the rows that have no run_type */
} Reader;

/* One row, as a sample or as a statistic of the benchmark @name. */
typedef struct
{
  const TareJson *json;
  const char *name;
  const char *statistic; /* NULL for a sample */
  gsize n_repetitions;   /* that a statistic covers */
} Row;

static gboolean
recognise (const TareInput *input)
{
  const TareJson *rows = tare_json_get_array (input->json, "benchmarks");
  const TareJson *context = tare_json_get_object (input->json, "context");

  if (tare_json_has (tare_json_at (rows, 0), "real_time"))
    return TRUE;
  return rows != NULL && context != NULL && tare_json_get_object (context, "build") == NULL
         && !tare_json_has (tare_json_at (rows, 0), "className");
}

static gboolean
has_aggregates_only (const TareResultSet *set)
{
  for (guint i = 0; i < set->series->len; i++)
    {
      const TareSeries *series = tare_result_set_get_series (set, i);

      if (tare_series_has_values (series))
        return tare_series_count_samples (series) == 0;
    }
  return FALSE;
}

static void
read_context (TareResultSet *set, const TareJson *context)
{
  static const char *const described[] = { "date", "host_name", "library_version", NULL };

  tare_describe_harness (set, "Google Benchmark", tare_json_get_string (context, "library_version"),
                         has_aggregates_only (set) ? "--benchmark_report_aggregates_only=false"
                                                   : "--benchmark_repetitions=10");
  tare_describe_facts (set, context, facts);
  set->date = tare_text_parse_date (tare_json_get_string (context, "date"));

  TARE_JSON_FOREACH (member, context)
    if (!g_strv_contains (described, tare_json_get_key (member)))
      tare_environment_set (set->environment, tare_json_get_key (member), tare_json_to_string (member));
}

/* Release 1.9 stopped dividing wall time by the number of threads, so such results of earlier releases are
 * another measurement. Releases before 1.8.4 record no version; builds from source may record a useless one.
 */
static const char *
get_thread_timing (const TareJson *context)
{
  const char *version = tare_json_get_string (context, "library_version");

  if (version == NULL)
    return "Google Benchmark before 1.9";
  version += *version == 'v';
  if (!g_str_has_prefix (version, "1."))
    return NULL;
  return tare_text_compare_naturally (version, "1.9") < 0 ? "Google Benchmark before 1.9"
                                                          : "Google Benchmark since 1.9";
}

static TareRun *
ensure_run (Reader *reader, TareSeries *series)
{
  TareRun *run = g_hash_table_lookup (reader->runs, series);

  if (run == NULL)
    {
      run = tare_series_add_run (series);
      g_hash_table_insert (reader->runs, series, run);
    }
  return run;
}

/* An aggregate's iterations are its successful repetitions, but the loop count in files without run_type. */
static gsize
count_repetitions (const Row *row)
{
  gsize iterations = tare_number_to_count (tare_json_get_number (row->json, "iterations"));
  gsize declared = tare_number_to_count (tare_json_get_number (row->json, "repetitions"));
  const char *setting = strstr (row->name, "/repeats:");

  if (!tare_json_has (row->json, "run_type"))
    return setting != NULL ? tare_number_to_count (g_ascii_strtod (setting + strlen ("/repeats:"), NULL)) : 0;
  return declared > 0 && (iterations == 0 || iterations > declared) ? declared : iterations;
}

static void
add_statistic (TareRun *run, const Row *row, double value)
{
  if (run->n_samples > 0 || !(fabs (value) <= TARE_LARGEST_SAMPLE))
    return;

  TareRecordedSummary *summary = run->summary != NULL ? run->summary : tare_run_add_summary (run);

  summary->count = row->n_repetitions;
  if (g_str_equal (row->statistic, "mean"))
    summary->mean = value;
  else if (g_str_equal (row->statistic, "median"))
    summary->median = value;
  else if (g_str_equal (row->statistic, "stddev"))
    summary->deviation = value;
  else if (g_str_equal (row->statistic, "min"))
    summary->min = value;
  else if (g_str_equal (row->statistic, "max"))
    summary->max = value;
}

static void
add_member (Reader *reader, const Row *row, const TareJson *member, const char *time_unit)
{
  const char *key = tare_json_get_key (member);
  const TareMetric *known = tare_metric_find (metrics, key);
  TareMetric metric = { key, TARE_UNIT_NONE, TARE_BETTER_UNKNOWN, TARE_SERIES_EXTRA };
  double factor;

  if (known != NULL)
    metric = *known;
  else if (tare_json_get_type (member) != TARE_JSON_NUMBER || g_strv_contains (bookkeeping_keys, key))
    return;
  else if (g_str_equal (key, TARE_METRIC_TIME))
    metric.name = "Time (counter)";
  if (metric.unit == NULL)
    metric.unit = time_unit;

  TareSeries *series = tare_metric_ensure_series (&metric, reader->set, row->name, &factor);
  TareRun *run = ensure_run (reader, series);

  if (row->statistic != NULL)
    add_statistic (run, row, tare_json_to_number (member) * factor);
  else
    {
      g_clear_pointer (&run->summary, g_free);
      tare_run_add_sample (run, tare_json_to_number (member) * factor);
    }
  if (known == &metrics[0].metric && series->version == NULL && strstr (row->name, "/threads:") != NULL
      && !g_str_has_suffix (row->name, "/threads:1"))
    series->version = g_strdup (reader->thread_timing);
}

static gboolean
has_legacy_row (const Reader *reader, const char *name, gsize length, const char *statistic)
{
  g_autofree char *sibling = g_strdup_printf ("%.*s_%s", (int) length, name, statistic);

  return g_hash_table_contains (reader->legacy_names, sibling);
}

/* Returns the statistic that ends @name, or NULL for a sample. Old files mark aggregates by the suffix alone,
 * which a benchmark such as "BM_median" may share; true aggregates come in groups. */
static const char *
find_statistic (const Reader *reader, const TareJson *json, const char *name)
{
  const char *type = tare_json_get_string (json, "run_type");
  const char *stated = tare_json_get_string (json, "aggregate_name");
  const char *mark = strrchr (name, '_');

  if (type != NULL && !g_str_equal (type, "aggregate"))
    return NULL;
  if (stated != NULL)
    return stated;
  if (type != NULL)
    return mark != NULL ? mark + 1 : "";
  if (mark == NULL)
    return NULL;

  gsize length = mark - name;

  if (g_str_equal (mark, "_BigO") || g_str_equal (mark, "_RMS"))
    return mark + 1;
  if (!g_str_equal (mark, "_mean") && !g_str_equal (mark, "_median") && !g_str_equal (mark, "_stddev"))
    return NULL;
  return has_legacy_row (reader, name, length, "mean") && has_legacy_row (reader, name, length, "stddev")
             ? mark + 1
             : NULL;
}

static void
add_failure (Reader *reader, const Row *row)
{
  static const TareMetric time = { TARE_METRIC_TIME, TARE_UNIT_TIME, TARE_BETTER_LOWER };
  const char *key = tare_json_has (row->json, "error_message") ? "error_message" : "skip_message";
  double factor;

  tare_metric_ensure_series (&time, reader->set, row->name, &factor);
  g_hash_table_insert (reader->failures, g_strdup (row->name),
                       (gpointer) tare_json_get_string (row->json, key));
}

static void
read_row (Reader *reader, const TareJson *json, const char *full_name)
{
  static const char *const statistics[] = { "mean", "median", "stddev", "min", "max", NULL };
  Row row = { json, tare_json_get_string (json, "run_name"), find_statistic (reader, json, full_name) };
  const char *time_unit = tare_json_get_string (json, "time_unit");
  const char *mark = strrchr (full_name, '_');
  g_autofree char *stem = NULL;

  if (row.statistic != NULL && !g_strv_contains (statistics, row.statistic))
    return;
  if (row.name == NULL && row.statistic != NULL && mark != NULL)
    row.name = stem = g_strndup (full_name, mark - full_name);
  else if (row.name == NULL)
    row.name = full_name;
  if (row.statistic != NULL)
    row.n_repetitions = count_repetitions (&row);

  /* Such rows still state a time, of 0. */
  if (tare_json_get_boolean (json, "error_occurred") || tare_json_get_boolean (json, "skipped"))
    add_failure (reader, &row);
  else
    TARE_JSON_FOREACH (member, json)
      add_member (reader, &row, member, time_unit != NULL ? time_unit : "ns");
}

/* A benchmark has failed only if none of its repetitions succeeded. */
static void
apply_failures (const Reader *reader)
{
  for (guint i = 0; i < reader->set->series->len; i++)
    {
      TareSeries *series = g_ptr_array_index (reader->set->series, i);
      const TareRun *run = g_hash_table_lookup (reader->runs, series);
      gpointer message;

      if (!g_str_equal (series->metric, TARE_METRIC_TIME)
          || !g_hash_table_lookup_extended (reader->failures, series->name, NULL, &message))
        continue;
      if (run != NULL && tare_run_has_values (run))
        tare_result_set_add_caveat (reader->set, N_ ("Some repetitions of “%s” failed and are left out."),
                                    series->name);
      else
        tare_series_mark_failed (series, message);
    }
}

static gboolean
read_results (TareInput *input, GError **error)
{
  const TareJson *rows = tare_json_get_array (input->json, "benchmarks");
  const TareJson *context = tare_json_get_object (input->json, "context");
  g_autoptr (GHashTable) runs = g_hash_table_new (NULL, NULL);
  g_autoptr (GHashTable) failures = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  g_autoptr (GHashTable) legacy_names = g_hash_table_new (g_str_hash, g_str_equal);
  Reader reader = { tare_input_get_set (input, NULL), get_thread_timing (context), runs, failures,
                    legacy_names };

  TARE_JSON_FOREACH (row, rows)
    {
      const char *name = tare_require_name (input, row, "name", error);

      if (name == NULL)
        return FALSE;
      if (!tare_json_has (row, "run_type"))
        g_hash_table_add (legacy_names, (gpointer) name);
    }

  TARE_JSON_FOREACH (row, rows)
    {
      read_row (&reader, row, tare_json_get_text (row, "name"));
      if (!tare_input_check (input, reader.set, error))
        return FALSE;
    }
  if (g_hash_table_size (failures) > 0)
    apply_failures (&reader);
  read_context (reader.set, context);
  return TRUE;
}

const TareFormat tare_format_google_benchmark = {
  "google-benchmark", N_ ("Google Benchmark JSON"), TARE_SYNTAX_JSON, recognise, read_results,
};
