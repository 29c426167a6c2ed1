/* SPDX-License-Identifier: GPL-3.0-or-later */

#include <glib/gi18n.h>
#include <math.h>
#include <string.h>

#include "base/natural-order.h"
#include "formats/describe.h"
#include "formats/format.h"
#include "formats/harnesses/google-benchmark-rows.h"

/* The memory manager watches a run of its own, of at most this many iterations on one thread. */
#define MAX_MEMORY_ITERATIONS 16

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
  { TARE_FACT_EXECUTABLE, "executable" },
  { TARE_FACT_CORES, "num_cpus" },
  { "cpu-scaling", "cpu_scaling_enabled" },
  { NULL },
};

/* Where the values of one metric go. */
typedef struct
{
  TareSeries *series;
  TareRun *run;
  const char *unit;
  double factor;
} Target;

/* One document, which is one process. */
typedef struct
{
  TareResultSet *set;
  const char *thread_timing;
  GHashTable *runs;     /* TareSeries to its run in this process */
  GHashTable *failures; /* TareSeries to message */
  GHashTable *skips;    /* likewise */

  /* A benchmark's rows mostly follow each other, so the targets of the last one are kept. */
  const char *last_name;
  Target targets[G_N_ELEMENTS (metrics)];
  Target counter;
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
  return tare_compare_naturally (version, "1.9") < 0 ? "Google Benchmark before 1.9"
                                                     : "Google Benchmark since 1.9";
}

static gboolean
is_threaded (const char *name)
{
  return strstr (name, "/threads:") != NULL && !g_str_has_suffix (name, "/threads:1");
}

static Target
find_target (Reader *reader, const char *name, const TareMetric *metric)
{
  Target target = { .unit = metric->unit };

  target.series = tare_metric_ensure_series (metric, reader->set, name, &target.factor);
  target.run = g_hash_table_lookup (reader->runs, target.series);
  if (target.run == NULL)
    {
      target.run = tare_series_add_run (target.series);
      g_hash_table_insert (reader->runs, target.series, target.run);
    }
  if (target.series->version == NULL && g_str_equal (metric->name, TARE_METRIC_TIME)
      && is_threaded (target.series->identity->plain_name))
    target.series->version = g_strdup (reader->thread_timing);
  return target;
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
  if (run->n_samples > 0 || !tare_sample_is_usable (value))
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

/* Returns how many iterations the figure of @series is a total of. A row counts those of all threads. */
static double
count_covered_iterations (const Row *row, const TareSeries *series)
{
  if (!(series->flags & TARE_SERIES_EXACT)
      || (!g_str_equal (series->metric, "total_allocated_bytes")
          && !g_str_equal (series->metric, "net_heap_growth")))
    return 1;

  double threads = fmax (tare_json_get_number (row->json, "threads"), 1);

  return fmax (fmin (tare_json_get_number (row->json, "iterations") / threads, MAX_MEMORY_ITERATIONS), 1);
}

/* Most members are, so first letters are compared first. */
static gboolean
is_bookkeeping (const char *key)
{
  for (const char *const *known = bookkeeping_keys; *known != NULL; known++)
    if (**known == *key && g_str_equal (*known, key))
      return TRUE;
  return FALSE;
}

/* Returns NULL for a member that is no measurement. */
static Target *
choose_target (Reader *reader, const Row *row, const TareJson *member, const char *time_unit)
{
  const char *key = tare_json_get_key (member);

  for (guint i = 0; metrics[i].key != NULL; i++)
    if (*metrics[i].key == *key && g_str_equal (metrics[i].key, key))
      {
        TareMetric metric = metrics[i].metric;

        if (metric.unit == NULL)
          metric.unit = time_unit;
        if (reader->targets[i].run == NULL || !g_str_equal (reader->targets[i].unit, metric.unit))
          reader->targets[i] = find_target (reader, row->name, &metric);
        return &reader->targets[i];
      }
  if (tare_json_get_type (member) != TARE_JSON_NUMBER || is_bookkeeping (key))
    return NULL;

  TareMetric counter = { g_str_equal (key, TARE_METRIC_TIME) ? "Time (counter)" : key, TARE_UNIT_NONE,
                         TARE_BETTER_UNKNOWN, TARE_SERIES_EXTRA };

  reader->counter = find_target (reader, row->name, &counter);
  return &reader->counter;
}

static void
add_members (Reader *reader, const Row *row)
{
  const char *time_unit = tare_json_get_string (row->json, "time_unit");
  gboolean is_mean = g_strcmp0 (row->statistic, "mean") == 0;

  if (row->name != reader->last_name)
    memset (reader->targets, 0, sizeof reader->targets);
  reader->last_name = row->name;

  TARE_JSON_FOREACH (member, row->json)
    {
      Target *target = choose_target (reader, row, member, time_unit != NULL ? time_unit : "ns");

      if (target == NULL)
        continue;

      /* A second mean comes from another report that was joined to this one. */
      if (is_mean && target->run->summary != NULL && !isnan (target->run->summary->mean))
        {
          target->run = tare_series_add_run (target->series);
          g_hash_table_insert (reader->runs, target->series, target->run);
        }

      double value = tare_json_to_number (member) * target->factor;

      if (row->statistic != NULL)
        add_statistic (target->run, row, value);
      else
        {
          g_clear_pointer (&target->run->summary, g_free);
          tare_run_add_sample (target->run, value / count_covered_iterations (row, target->series));
        }
    }
}

static void
add_absence (Reader *reader, const Row *row, GHashTable *messages, const char *key)
{
  static const TareMetric time = { TARE_METRIC_TIME, TARE_UNIT_TIME, TARE_BETTER_LOWER };
  double factor;

  g_hash_table_insert (messages, tare_metric_ensure_series (&time, reader->set, row->name, &factor),
                       (gpointer) tare_json_get_string (row->json, key));
}

static void
read_row (Reader *reader, Row row)
{
  if (row.statistic != NULL)
    row.n_repetitions = count_repetitions (&row);

  /* Failed and skipped rows still state a time, of 0. */
  if (tare_json_get_boolean (row.json, "error_occurred"))
    add_absence (reader, &row, reader->failures, "error_message");
  else if (tare_json_get_boolean (row.json, "skipped"))
    add_absence (reader, &row, reader->skips, "skip_message");
  else
    add_members (reader, &row);
}

/* A benchmark has failed, or was skipped, only if none of its repetitions was measured. */
static void
apply_absences (const Reader *reader)
{
  for (guint i = 0; i < reader->set->series->len; i++)
    {
      TareSeries *series = g_ptr_array_index (reader->set->series, i);
      const TareRun *run = g_hash_table_lookup (reader->runs, series);
      gpointer message;
      gboolean has_failed = g_hash_table_lookup_extended (reader->failures, series, NULL, &message);

      if (!has_failed && !g_hash_table_lookup_extended (reader->skips, series, NULL, &message))
        continue;
      if (run != NULL && tare_run_has_values (run))
        tare_result_set_add_caveat (reader->set,
                                    has_failed ? N_ ("Some repetitions of “%s” failed and are left out.")
                                               : N_ ("Some repetitions of “%s” were skipped."),
                                    series->identity->plain_name);
      else if (has_failed)
        tare_series_mark_failed (series, message);
      else
        tare_series_mark_skipped (series, message);
    }
}

static gboolean
read_results (TareInput *input, GError **error)
{
  const TareJson *context = tare_json_get_object (input->json, "context");
  g_autoptr (GHashTable) runs = g_hash_table_new (NULL, NULL);
  g_autoptr (GHashTable) failures = g_hash_table_new (NULL, NULL);
  g_autoptr (GHashTable) skips = g_hash_table_new (NULL, NULL);
  Reader reader = { tare_input_get_set (input, NULL), get_thread_timing (context), runs, failures, skips };
  g_autoptr (GPtrArray) names = g_ptr_array_new ();
  g_autoptr (GArray) rows = tare_google_list_rows (input, reader.set, names, error);

  if (rows == NULL)
    return FALSE;
  for (guint i = 0; i < rows->len; i++)
    {
      const TareGoogleRow *row = &g_array_index (rows, TareGoogleRow, i);

      read_row (&reader, (Row){ row->json, g_ptr_array_index (names, row->benchmark), row->statistic });
      if (!tare_input_check (input, reader.set, error))
        return FALSE;
    }
  if (g_hash_table_size (failures) + g_hash_table_size (skips) > 0)
    apply_absences (&reader);
  read_context (reader.set, context);
  return TRUE;
}

const TareFormat tare_format_google_benchmark = {
  "google-benchmark", N_ ("Google Benchmark JSON"), TARE_SYNTAX_JSON, recognise, read_results,
};
