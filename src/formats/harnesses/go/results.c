/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "formats/harnesses/go/results.h"

#include <glib/gi18n.h>
#include <string.h>

static const char *
intern (TareGoResults *results, const char *text)
{
  return g_string_chunk_insert_const (results->strings, text);
}

static guint
hash_benchmark (gconstpointer data)
{
  const TareGoBenchmark *benchmark = data;

  return (g_direct_hash (benchmark->settings) * 31 + g_direct_hash (benchmark->package)) * 31
         + g_direct_hash (benchmark->name);
}

static gboolean
is_same_benchmark (gconstpointer first, gconstpointer second)
{
  const TareGoBenchmark *a = first, *b = second;

  return a->label == b->label && a->package == b->package && a->name == b->name && a->settings == b->settings;
}

static void
free_benchmark (gpointer data)
{
  TareGoBenchmark *benchmark = data;

  for (guint i = 0; i < benchmark->columns->len; i++)
    g_ptr_array_unref (g_array_index (benchmark->columns, TareGoColumn, i).runs);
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
  results->labels = g_hash_table_new (g_str_hash, g_str_equal);
  results->configuration = tare_go_configuration_new ();
  results->units = tare_go_units_new ();
  results->description = tare_result_set_new ();
  results->package = results->label = intern (results, "");
  results->process = 1;
  return results;
}

void
tare_go_results_free (TareGoResults *results)
{
  tare_result_set_unref (results->description);
  tare_go_units_free (results->units);
  tare_go_configuration_free (results->configuration);
  g_hash_table_unref (results->labels);
  g_hash_table_unref (results->index);
  g_ptr_array_unref (results->benchmarks);
  g_string_chunk_free (results->strings);
  g_free (results);
}

static void
update_label (TareGoResults *results)
{
  static const char *const keys[] = { TARE_GO_LABEL_KEYS };
  g_autoptr (GString) label = g_string_new (NULL);

  for (guint i = 0; i < G_N_ELEMENTS (keys); i++)
    {
      const char *value = g_hash_table_lookup (results->labels, keys[i]);

      if (value != NULL && *value != '\0')
        g_string_append_printf (label, " %.200s", value);
    }

  g_autofree char *valid = g_utf8_make_valid (label->str, -1);

  results->label = intern (results, g_strstrip (valid));
}

/* Any log line can look like configuration, so unknown keys count only before the first result. */
static void
set_fact (TareGoResults *results, const char *key, const char *value)
{
  TareEnvironment *environment = results->description->environment;

  if (g_str_equal (key, "goos"))
    key = TARE_FACT_OS;
  else if (g_str_equal (key, "goarch"))
    key = TARE_FACT_ARCHITECTURE;
  else if (!g_str_equal (key, TARE_FACT_CPU) && (results->benchmarks->len > 0 || tare_go_is_log_key (key)))
    return;

  const char *known = tare_environment_get (environment, key);

  if (known == NULL || results->benchmarks->len == 0)
    tare_environment_set (environment, key, value);
  else if (!g_str_equal (known, value))
    tare_go_results_add_caveat (results, N_ ("The runs come from environments that differ in “%s”."), key);
}

void
tare_go_results_configure (TareGoResults *results, const char *key, const char *value, TareGoPlace place)
{
  results->current = NULL;
  if (g_str_equal (key, "pkg"))
    {
      results->package = intern (results, value);
      return;
    }

  set_fact (results, key, value);
  if (!tare_go_configuration_set (results->configuration, key, value, place))
    tare_go_results_add_caveat (results, N_ ("Only the first %s configuration keys can tell results apart."),
                                G_STRINGIFY (TARE_GO_MAX_KEYS));
  if (tare_go_is_label_key (key))
    {
      g_hash_table_insert (results->labels, (gpointer) intern (results, key),
                           (gpointer) intern (results, value));
      update_label (results);
    }
}

void
tare_go_results_start_process (TareGoResults *results)
{
  results->process++;
}

static TareGoBenchmark *
ensure_benchmark (TareGoResults *results, const char *package, const char *name)
{
  TareGoBenchmark key = { results->label, package, intern (results, name),
                          tare_go_configuration_get_settings (results->configuration) };
  TareGoBenchmark *benchmark = g_hash_table_lookup (results->index, &key);

  if (benchmark == NULL)
    {
      benchmark = g_memdup2 (&key, sizeof key);
      benchmark->columns = g_array_new (FALSE, FALSE, sizeof (TareGoColumn));
      g_ptr_array_add (results->benchmarks, benchmark);
      g_hash_table_add (results->index, benchmark);
    }
  return benchmark;
}

/* Returns the first column whose unit starts with that of @measurement and, if @is_whole, ends there. */
static TareGoColumn *
find_column (const TareGoBenchmark *benchmark, const TareGoMeasurement *measurement, gboolean is_whole)
{
  for (guint i = 0; i < benchmark->columns->len; i++)
    {
      TareGoColumn *column = &g_array_index (benchmark->columns, TareGoColumn, i);

      if (*column->unit == *measurement->unit
          && strncmp (column->unit, measurement->unit, measurement->unit_length) == 0
          && (!is_whole || column->unit[measurement->unit_length] == '\0'))
        return column;
    }
  return NULL;
}

static TareGoColumn *
add_column (TareGoResults *results, const TareGoMeasurement *measurement)
{
  GArray *columns = results->current->columns;
  g_autofree char *unit = g_strndup (measurement->unit, measurement->unit_length);
  TareGoColumn added = { intern (results, unit),
                         g_ptr_array_new_with_free_func ((GDestroyNotify) tare_run_free) };

  g_array_append_val (columns, added);
  results->current->is_timed |= g_str_equal (unit, "ns/op") || g_str_equal (unit, "sec/op");
  results->n_series++;
  return &g_array_index (columns, TareGoColumn, columns->len - 1);
}

static gboolean
add_measurement (TareGoResults *results, const TareGoMeasurement *measurement)
{
  TareGoColumn *column = find_column (results->current, measurement, TRUE);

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

  TareRun *run = column->runs->len > 0 ? g_ptr_array_index (column->runs, column->runs->len - 1) : NULL;

  if (run == NULL || run->order != results->process)
    {
      run = tare_run_new ();
      run->order = results->process;
      g_ptr_array_add (column->runs, run);
      results->n_runs++;
    }
  tare_run_add_sample (run, measurement->value);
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
tare_go_results_add_outcome (TareGoResults *results, const char *package, const TareGoOutcome *outcome)
{
  TareGoBenchmark *benchmark = ensure_benchmark (
      results, package != NULL ? intern (results, package) : results->package, outcome->name);
  const char **message = outcome->is_skip ? &benchmark->skip_reason : &benchmark->failure;

  if (*message == NULL || **message == '\0')
    *message = intern (results, outcome->message);
  benchmark->is_bare |= outcome->is_bare;
}

void
tare_go_results_add_caveat (TareGoResults *results, const char *sentence, const char *detail)
{
  tare_result_set_add_caveat (results->description, sentence, detail);
}
