/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "formats/harnesses/go/builds.h"

#include <glib/gi18n.h>

#include "formats/harnesses/go/names.h"

/* Every benchmark carries a copy of its configuration, which must not multiply without bound. */
#define MAX_CONFIGURATION_SIZE (64 * 1024 * 1024)

typedef struct
{
  TareInput *input;
  TareGoResults *results;
  gboolean is_split;
  GHashTable *names; /* TareResultSet to its TareGoNames */
  gsize configuration_size;
} Filler;

static guint
hash_name (gconstpointer benchmark)
{
  return g_direct_hash (((const TareGoBenchmark *) benchmark)->name) * 31
         + g_direct_hash (((const TareGoBenchmark *) benchmark)->package);
}

static gboolean
has_same_name (gconstpointer first, gconstpointer second)
{
  const TareGoBenchmark *a = first, *b = second;

  return a->package == b->package && a->name == b->name;
}

static guint
hash_labelled_name (gconstpointer benchmark)
{
  return hash_name (benchmark) * 31 + g_direct_hash (((const TareGoBenchmark *) benchmark)->label);
}

static gboolean
has_same_labelled_name (gconstpointer a, gconstpointer b)
{
  return has_same_name (a, b) && ((const TareGoBenchmark *) a)->label == ((const TareGoBenchmark *) b)->label;
}

static gboolean
has_builds (const TareGoResults *results)
{
  g_autoptr (GHashTable) labelled = g_hash_table_new (hash_name, has_same_name);

  for (guint i = 0; i < results->benchmarks->len; i++)
    {
      TareGoBenchmark *benchmark = g_ptr_array_index (results->benchmarks, i);
      const TareGoBenchmark *earlier = g_hash_table_lookup (labelled, benchmark);

      if (*benchmark->label == '\0')
        continue;
      if (earlier != NULL && earlier->label != benchmark->label)
        return TRUE;
      g_hash_table_add (labelled, benchmark);
    }
  return FALSE;
}

static void
contrast_configurations (const Filler *filler)
{
  g_autoptr (GHashTable) met = filler->is_split
                                   ? g_hash_table_new (hash_labelled_name, has_same_labelled_name)
                                   : g_hash_table_new (hash_name, has_same_name);

  for (guint i = 0; i < filler->results->benchmarks->len; i++)
    {
      TareGoBenchmark *benchmark = g_ptr_array_index (filler->results->benchmarks, i);
      const TareGoBenchmark *earlier = g_hash_table_lookup (met, benchmark);

      if (earlier != NULL)
        tare_go_configuration_contrast (filler->results->configuration, earlier->settings,
                                        benchmark->settings);
      g_hash_table_add (met, benchmark);
    }
}

static TareResultSet *
get_set (const Filler *filler, const TareGoBenchmark *benchmark)
{
  const char *build = *benchmark->label != '\0' ? benchmark->label : "unlabelled";
  TareResultSet *set = tare_input_get_set (filler->input, filler->is_split ? build : NULL);

  if (!g_hash_table_contains (filler->names, set))
    g_hash_table_insert (filler->names, set, tare_go_names_new ());
  return set;
}

static void
add_series (const Filler *filler, const TareGoBenchmark *benchmark, TareResultSet *set, const char *name)
{
  for (guint i = 0; i < benchmark->columns->len; i++)
    {
      const TareGoColumn *column = &g_array_index (benchmark->columns, TareGoColumn, i);
      double spelling_factor, factor;
      TareMetric metric = tare_go_units_get_metric (filler->results->units, column->unit, &spelling_factor);

      /* Without a time, the benchmark exists for its other units. */
      if (!benchmark->is_timed)
        metric.flags &= ~TARE_SERIES_EXTRA;

      TareSeries *series = tare_metric_ensure_series (&metric, set, name, &factor);

      factor *= spelling_factor;
      if (factor == 1)
        g_ptr_array_set_free_func (column->runs, NULL);
      for (guint j = 0; j < column->runs->len; j++)
        g_ptr_array_add (series->runs, factor == 1 ? column->runs->pdata[j]
                                                   : tare_run_copy (column->runs->pdata[j], factor));
    }
  if (benchmark->failure != NULL)
    tare_metric_add_failure (tare_go_time_metric, set, name, benchmark->failure);
  if (benchmark->skip_reason != NULL)
    tare_metric_add_skip (tare_go_time_metric, set, name, benchmark->skip_reason);
}

static gboolean
add_with_count (Filler *filler, const TareGoBenchmark *benchmark, TareResultSet *set, const char *name,
                guint count, GError **error)
{
  g_autofree char *shown = NULL;
  g_autoptr (TareIdentity) identity = tare_go_names_identify (g_hash_table_lookup (filler->names, set),
                                                              benchmark->package, name, count, &shown);

  filler->configuration_size +=
      tare_go_configuration_identify (filler->results->configuration, benchmark->settings, identity);
  if (filler->configuration_size > MAX_CONFIGURATION_SIZE)
    return tare_input_fail (filler->input, error, TARE_ERROR_LIMIT, 0,
                            _ ("It has too much configuration for so many benchmarks. Remove some of its "
                               "“key: value” lines."));

  add_series (filler, benchmark, set, tare_result_set_name_benchmark (set, identity, shown, NULL));
  return tare_input_check (filler->input, set, error);
}

static gboolean
add_benchmark (Filler *filler, const TareGoBenchmark *benchmark, GError **error)
{
  TareResultSet *set = get_set (filler, benchmark);
  const TareGoProcessors *processors =
      tare_go_names_get_processors (g_hash_table_lookup (filler->names, set));
  gboolean has_results = benchmark->columns->len > 0;
  guint count =
      benchmark->is_bare && !has_results ? 1 : tare_go_processors_read (processors, benchmark->name);
  g_autofree char *stem = count > 1 ? tare_go_cut_ending (benchmark->name) : NULL;

  if (count > 1 || has_results)
    return add_with_count (filler, benchmark, set, count > 1 ? stem : benchmark->name, count, error);
  if (processors->counts->len == 0)
    return add_with_count (filler, benchmark, set, benchmark->name, 0, error);

  /* It ended in its trial iteration, which comes before any of the counts. */
  for (guint i = 0; i < processors->counts->len; i++)
    if (!add_with_count (filler, benchmark, set, benchmark->name,
                         g_array_index (processors->counts, guint, i), error))
      return FALSE;
  return TRUE;
}

static int
compare_processes (gconstpointer a, gconstpointer b)
{
  return (int) ((*(TareRun *const *) a)->order - (*(TareRun *const *) b)->order);
}

/* A line of a log or another spelling of a unit may have cut the values of one process in two. */
static void
join_runs (TareSeries *series)
{
  gsize n_pieces;

  if (series->runs->len > 1)
    {
      g_ptr_array_sort (series->runs, compare_processes);

      g_autofree TareRun **pieces = (TareRun **) g_ptr_array_steal (series->runs, &n_pieces);
      TareRun *run = NULL;

      for (gsize i = 0; i < n_pieces; i++)
        if (run == NULL || run->order != pieces[i]->order)
          g_ptr_array_add (series->runs, run = pieces[i]);
        else
          {
            tare_run_add_samples (run, pieces[i]->samples, pieces[i]->n_samples, 1);
            run->n_dropped += pieces[i]->n_dropped;
            tare_run_free (pieces[i]);
          }
    }
  for (guint i = 0; i < series->runs->len; i++)
    ((TareRun *) g_ptr_array_index (series->runs, i))->order = 0;
}

static void
finish_series (TareResultSet *set, TareSeries *series)
{
  join_runs (series);
  if (series->skip_reason != NULL && tare_series_has_values (series))
    {
      g_clear_pointer (&series->skip_reason, g_free);
      tare_result_set_add_caveat (set, N_ ("Some repetitions of “%s” were skipped."), series->name);
    }
}

static void
describe_set (const TareGoResults *results, TareResultSet *set, const TareGoProcessors *processors)
{
  const GArray *counts = processors->counts;
  const TareResultSet *description = results->description;
  g_autofree char *runtime = counts->len == 1
                                 ? g_strdup_printf ("GOMAXPROCS=%u", g_array_index (counts, guint, 0))
                                 : g_strdup (TARE_RUNTIME_AS_NAMED);

  tare_describe_harness (set, "go test", NULL, "-count=10");
  if (!processors->is_guess)
    tare_environment_set (set->environment, TARE_FACT_RUNTIME, runtime);
  for (guint i = 0; i < description->environment->facts->len; i++)
    {
      const TareFact *fact = &g_array_index (description->environment->facts, TareFact, i);

      if (!(set->build != NULL && tare_go_is_label_key (fact->key))
          && !tare_go_configuration_splits_rows (results->configuration, fact->key))
        tare_environment_set (set->environment, fact->key, fact->value);
    }
  tare_result_set_add_caveats (set, description);
}

gboolean
tare_go_fill_builds (TareGoResults *results, TareInput *input, gint64 date, GError **error)
{
  g_autoptr (GHashTable) names =
      g_hash_table_new_full (NULL, NULL, NULL, (GDestroyNotify) tare_go_names_free);
  Filler filler = { input, results, has_builds (results), names };
  GHashTableIter iter;
  TareResultSet *set;
  TareGoNames *set_names;

  contrast_configurations (&filler);
  for (guint i = 0; i < results->benchmarks->len; i++)
    {
      const TareGoBenchmark *benchmark = g_ptr_array_index (results->benchmarks, i);

      set = get_set (&filler, benchmark);
      if (!tare_input_check (input, set, error))
        return FALSE;
      if (benchmark->columns->len > 0)
        tare_go_names_add (g_hash_table_lookup (names, set), benchmark->package, benchmark->name);
    }
  for (guint i = 0; i < results->benchmarks->len; i++)
    if (!add_benchmark (&filler, g_ptr_array_index (results->benchmarks, i), error))
      return FALSE;

  for (g_hash_table_iter_init (&iter, names);
       g_hash_table_iter_next (&iter, (gpointer *) &set, (gpointer *) &set_names);)
    {
      set->date = date;
      describe_set (results, set, tare_go_names_get_processors (set_names));
      for (guint i = 0; i < set->series->len; i++)
        finish_series (set, g_ptr_array_index (set->series, i));
    }
  return TRUE;
}
