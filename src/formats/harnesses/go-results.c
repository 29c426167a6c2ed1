/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "formats/harnesses/go-results.h"

#include <glib/gi18n.h>
#include <string.h>

#include "formats/describe.h"
#include "formats/harnesses/go-names.h"

static const TareKeyedMetric metrics[] = {
  { "ns/op", { "ns/op", "ns", TARE_BETTER_LOWER } },
  { "sec/op", { "ns/op", "s", TARE_BETTER_LOWER } },
  { "B/op", { "B/op", "B", TARE_BETTER_LOWER, TARE_SERIES_EXACT } },
  { "allocs/op", { "allocs/op", "allocs/op", TARE_BETTER_LOWER, TARE_SERIES_EXACT } },
  { "MB/s", { "MB/s", "MB/s", TARE_BETTER_HIGHER, TARE_SERIES_EXTRA } },
  { "B/s", { "B/s", "B/s", TARE_BETTER_HIGHER, TARE_SERIES_EXTRA } },
  { NULL },
};

/* Keys that label what was measured. A benchmark that comes back under another label is of another build. */
static const char *const label_keys[] = { "note", "build", "branch", "commit", "toolchain" };

typedef struct
{
  const char *unit;
  TareSeries *values; /* holds the runs until the series can be named */
  guint process;      /* of its last run */
} Column;

typedef struct
{
  const char *label;
  const char *package;
  const char *name;
  const char *failure;
  GArray *columns;
  gboolean is_timed;
} Benchmark;

/* Strings are interned, so that they compare by address and need no freeing. */
struct TareGoResults
{
  GStringChunk *strings;
  GPtrArray *benchmarks;
  GHashTable *index; /* of Benchmark */
  GHashTable *units; /* "unit key" to value */
  TareResultSet *description;
  Benchmark *current;
  const char *package;
  const char *label_values[G_N_ELEMENTS (label_keys)];
  const char *label;
  guint process;
  gsize n_series;
  gsize n_runs;
};

static const char *
intern (TareGoResults *results, const char *text)
{
  return g_string_chunk_insert_const (results->strings, text);
}

static guint
hash_benchmark (gconstpointer data)
{
  const Benchmark *benchmark = data;

  return (g_direct_hash (benchmark->label) * 31 + g_direct_hash (benchmark->package)) * 31
         + g_direct_hash (benchmark->name);
}

static gboolean
is_same_benchmark (gconstpointer first, gconstpointer second)
{
  const Benchmark *a = first, *b = second;

  return a->label == b->label && a->package == b->package && a->name == b->name;
}

static void
free_benchmark (gpointer data)
{
  Benchmark *benchmark = data;

  for (guint i = 0; i < benchmark->columns->len; i++)
    tare_series_free (g_array_index (benchmark->columns, Column, i).values);
  g_array_unref (benchmark->columns);
  g_free (benchmark);
}

TareGoResults *
tare_go_results_new (void)
{
  TareGoResults *results = g_new0 (TareGoResults, 1);

  results->strings = g_string_chunk_new (4096);
  results->benchmarks = g_ptr_array_new_with_free_func (free_benchmark);
  results->index = g_hash_table_new (hash_benchmark, is_same_benchmark);
  results->units = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  results->description = tare_result_set_new ();
  results->package = results->label = intern (results, "");
  results->process = 1;
  return results;
}

void
tare_go_results_free (TareGoResults *results)
{
  tare_result_set_unref (results->description);
  g_hash_table_unref (results->units);
  g_hash_table_unref (results->index);
  g_ptr_array_unref (results->benchmarks);
  g_string_chunk_free (results->strings);
  g_free (results);
}

static void
update_label (TareGoResults *results)
{
  g_autoptr (GString) label = g_string_new (NULL);

  for (guint i = 0; i < G_N_ELEMENTS (label_keys); i++)
    if (results->label_values[i] != NULL && *results->label_values[i] != '\0')
      g_string_append_printf (label, " %.200s", results->label_values[i]);

  g_autofree char *valid = g_utf8_make_valid (label->str, -1);

  results->label = intern (results, g_strstrip (valid));
}

/* Any log line can look like configuration, so unknown keys count only before the first result. */
static void
set_fact (TareGoResults *results, const char *key, const char *value)
{
  static const char *const log_keys[] = {
    "go", "panic", "error", "warning", "info", "debug", "testing", NULL
  };
  TareEnvironment *environment = results->description->environment;

  if (g_str_equal (key, "goos"))
    key = TARE_FACT_OS;
  else if (g_str_equal (key, "goarch"))
    key = TARE_FACT_ARCHITECTURE;
  else if (!g_str_equal (key, TARE_FACT_CPU)
           && (results->benchmarks->len > 0 || g_strv_contains (log_keys, key)))
    return;

  const char *known = tare_environment_get (environment, key);

  if (known == NULL || results->benchmarks->len == 0)
    tare_environment_set (environment, key, value);
  else if (!g_str_equal (known, value))
    tare_go_results_add_caveat (results, N_ ("The runs come from environments that differ in “%s”."), key);
}

void
tare_go_results_configure (TareGoResults *results, const char *key, const char *value)
{
  results->current = NULL;
  if (g_str_equal (key, "pkg"))
    {
      results->package = intern (results, value);
      return;
    }

  set_fact (results, key, value);
  for (guint i = 0; i < G_N_ELEMENTS (label_keys); i++)
    if (g_str_equal (key, label_keys[i]))
      {
        results->label_values[i] = intern (results, value);
        update_label (results);
      }
}

static const char *
get_unit_property (const TareGoResults *results, const char *unit, const char *key)
{
  g_autofree char *property = g_strjoin (" ", unit, key, NULL);

  return g_hash_table_lookup (results->units, property);
}

gboolean
tare_go_results_describe_unit (TareGoResults *results, const char *unit, const char *key, const char *value)
{
  const char *known = get_unit_property (results, unit, key);

  if (known != NULL)
    return g_str_equal (known, value);
  g_hash_table_insert (results->units, g_strjoin (" ", unit, key, NULL), (gpointer) intern (results, value));
  return TRUE;
}

void
tare_go_results_start_process (TareGoResults *results)
{
  results->process++;
}

static Benchmark *
ensure_benchmark (TareGoResults *results, const char *package, const char *name)
{
  Benchmark key = { results->label, package, intern (results, name) };
  Benchmark *benchmark = g_hash_table_lookup (results->index, &key);

  if (benchmark == NULL)
    {
      benchmark = g_memdup2 (&key, sizeof key);
      benchmark->columns = g_array_new (FALSE, FALSE, sizeof (Column));
      g_ptr_array_add (results->benchmarks, benchmark);
      g_hash_table_add (results->index, benchmark);
    }
  return benchmark;
}

/* Returns the first column whose unit starts with that of @measurement and, if @is_whole, ends there. */
static Column *
find_column (const Benchmark *benchmark, const TareGoMeasurement *measurement, gboolean is_whole)
{
  for (guint i = 0; i < benchmark->columns->len; i++)
    {
      Column *column = &g_array_index (benchmark->columns, Column, i);

      if (strncmp (column->unit, measurement->unit, measurement->unit_length) == 0
          && (!is_whole || column->unit[measurement->unit_length] == '\0'))
        return column;
    }
  return NULL;
}

static Column *
add_column (TareGoResults *results, const TareGoMeasurement *measurement)
{
  GArray *columns = results->current->columns;
  g_autofree char *unit = g_strndup (measurement->unit, measurement->unit_length);
  Column added = { intern (results, unit), tare_series_new (NULL, NULL, NULL, TARE_BETTER_UNKNOWN) };

  g_array_append_val (columns, added);
  results->current->is_timed |= g_str_equal (unit, "ns/op") || g_str_equal (unit, "sec/op");
  results->n_series++;
  return &g_array_index (columns, Column, columns->len - 1);
}

static gboolean
add_measurement (TareGoResults *results, const TareGoMeasurement *measurement)
{
  Column *column = find_column (results->current, measurement, TRUE);

  if (column == NULL)
    {
      /* The file was cut short in the middle of a unit. */
      if (measurement->unit[measurement->unit_length] == '\0'
          && find_column (results->current, measurement, FALSE) != NULL)
        return TRUE;
      if (results->current->columns->len == TARE_GO_MAX_UNITS)
        return FALSE;
      column = add_column (results, measurement);
    }
  if (column->process != results->process)
    {
      tare_series_add_run (column->values);
      column->process = results->process;
      results->n_runs++;
    }
  tare_run_add_sample (tare_series_ensure_run (column->values), measurement->value);
  return TRUE;
}

gboolean
tare_go_results_add (TareGoResults *results, const char *name, const TareGoMeasurements *measurements)
{
  if (measurements->count > TARE_GO_MAX_UNITS)
    return FALSE;
  if (results->current == NULL || !g_str_equal (results->current->name, name))
    results->current = ensure_benchmark (results, results->package, name);

  for (guint i = 0; i < measurements->count; i++)
    if (!add_measurement (results, &measurements->items[i]))
      return FALSE;
  return TRUE;
}

gboolean
tare_go_results_check (const TareGoResults *results, const TareInput *input, GError **error)
{
  return tare_input_check_counts (input, MAX (results->n_series, results->benchmarks->len), results->n_runs,
                                  0, error);
}

void
tare_go_results_add_failure (TareGoResults *results, const char *package, const char *name,
                             const char *message)
{
  package = package != NULL ? intern (results, package) : results->package;
  ensure_benchmark (results, package, name)->failure = intern (results, message);
}

void
tare_go_results_add_caveat (TareGoResults *results, const char *sentence, const char *detail)
{
  tare_result_set_add_caveat (results->description, sentence, detail);
}

static TareMetric
describe_metric (const TareGoResults *results, const char *unit)
{
  const TareMetric *known = tare_metric_find (metrics, unit);
  gboolean is_time = g_str_has_suffix (unit, "-ns") || g_str_has_suffix (unit, "-ns/op");
  TareMetric metric = { unit, is_time ? TARE_UNIT_TIME : unit, TARE_BETTER_UNKNOWN, TARE_SERIES_EXTRA };

  if (known != NULL)
    metric = *known;
  if (g_hash_table_size (results->units) == 0)
    return metric;

  TareBetter declared = tare_better_from_id (get_unit_property (results, unit, "better"));

  if (declared != TARE_BETTER_UNKNOWN)
    metric.better = declared;
  if (declared != TARE_BETTER_UNKNOWN && known == NULL)
    metric.flags = 0;
  if (g_strcmp0 (get_unit_property (results, unit, "assume"), "exact") == 0)
    metric.flags |= TARE_SERIES_EXACT;
  return metric;
}

static void
add_benchmark (const TareGoResults *results, const Benchmark *benchmark, TareResultSet *set, const char *name)
{
  for (guint i = 0; i < benchmark->columns->len; i++)
    {
      const Column *column = &g_array_index (benchmark->columns, Column, i);
      TareMetric metric = describe_metric (results, column->unit);
      double factor;

      /* Without a time, the benchmark exists for its other units. */
      if (!benchmark->is_timed)
        metric.flags &= ~TARE_SERIES_EXTRA;

      TareSeries *series = tare_metric_ensure_series (&metric, set, name, &factor);

      for (guint j = 0; j < column->values->runs->len; j++)
        g_ptr_array_add (series->runs, tare_run_copy (tare_series_get_run (column->values, j), factor));
    }
  if (benchmark->failure != NULL)
    tare_metric_add_failure (&metrics[0].metric, set, name, benchmark->failure);
}

static gboolean
has_builds (const TareGoResults *results)
{
  g_autoptr (GHashTable) labelled = tare_tally_new ();

  for (guint i = 0; i < results->benchmarks->len; i++)
    {
      const Benchmark *benchmark = g_ptr_array_index (results->benchmarks, i);

      if (*benchmark->label == '\0')
        continue;

      g_autofree char *key = g_strjoin (" ", benchmark->package, benchmark->name, NULL);

      if (tare_tally_add (labelled, key) > 1)
        return TRUE;
    }
  return FALSE;
}

static void
describe_set (const TareGoResults *results, TareResultSet *set, guint processors)
{
  const TareResultSet *description = results->description;
  g_autofree char *runtime =
      processors > 0 ? g_strdup_printf ("GOMAXPROCS=%u", processors) : g_strdup ("GOMAXPROCS as named");

  tare_describe_harness (set, "go test", NULL, "-count=10");
  tare_environment_set (set->environment, TARE_FACT_RUNTIME, runtime);
  for (guint i = 0; i < description->environment->facts->len; i++)
    {
      const TareFact *fact = &g_array_index (description->environment->facts, TareFact, i);
      gboolean is_label = FALSE;

      for (guint j = 0; j < G_N_ELEMENTS (label_keys); j++)
        is_label |= g_str_equal (fact->key, label_keys[j]);
      if (!is_label || set->build == NULL)
        tare_environment_set (set->environment, fact->key, fact->value);
    }
  for (guint i = 0; i < description->caveats->len; i++)
    {
      const TareCaveat *caveat = g_ptr_array_index (description->caveats, i);

      tare_result_set_add_caveat (set, caveat->sentence, caveat->detail);
    }
}

gboolean
tare_go_results_finish (TareGoResults *results, TareInput *input, gint64 date)
{
  TareGoNames *names = tare_go_names_new ();
  gboolean is_split = has_builds (results);

  for (guint i = 0; i < results->benchmarks->len; i++)
    {
      const Benchmark *benchmark = g_ptr_array_index (results->benchmarks, i);

      if (benchmark->columns->len > 0)
        tare_go_names_add (names, benchmark->package, benchmark->name);
    }

  for (guint i = 0; i < results->benchmarks->len; i++)
    {
      const Benchmark *benchmark = g_ptr_array_index (results->benchmarks, i);
      const char *build = *benchmark->label != '\0' ? benchmark->label : "unlabelled";
      TareResultSet *set = tare_input_get_set (input, is_split ? build : NULL);
      g_autofree char *name = tare_go_names_get (names, benchmark->package, benchmark->name);

      if (set->series->len == 0)
        describe_set (results, set, tare_go_names_get_processors (names));
      set->date = date;
      add_benchmark (results, benchmark, set, name);
    }
  tare_go_names_free (names);
  return results->benchmarks->len > 0;
}
