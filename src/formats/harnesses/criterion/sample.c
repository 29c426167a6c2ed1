/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "formats/harnesses/criterion/sample.h"

#include <glib/gi18n.h>
#include <math.h>
#include <string.h>

#include "formats/format.h"
#include "formats/harnesses/criterion/benchmark.h"

/* Criterion takes no fewer samples, and reading its clock takes longer, in ns. */
#define LEAST_SAMPLES 10
#define LEAST_TIME 10

/* Up to release 0.3.2 the file is a bare pair of arrays. */
static const TareJson *
get_column (const TareJson *samples, const char *key, guint old_index)
{
  const TareJson *column = tare_json_get_type (samples) == TARE_JSON_ARRAY ? tare_json_at (samples, old_index)
                                                                           : tare_json_get (samples, key);

  return tare_json_get_type (column) == TARE_JSON_ARRAY ? column : NULL;
}

static gboolean
is_old_layout (const TareJson *root)
{
  const TareJson *iterations = get_column (root, "iters", 0);
  guint length = tare_json_get_length (iterations);

  if (tare_json_get_length (root) != 2 || length == 0
      || length != tare_json_get_length (get_column (root, "times", 1)))
    return FALSE;

  /* Iteration counts never fall, which tells them from two lists of timings. */
  for (guint i = 0; i < length; i++)
    {
      double count = tare_json_number_at (iterations, i);

      if (!(count >= 1) || tare_json_number_at (get_column (root, "times", 1), i) < LEAST_TIME
          || count != floor (count) || (i > 0 && count < tare_json_number_at (iterations, i - 1)))
        return FALSE;
    }
  return TRUE;
}

static gboolean
is_companion (const TareJson *root)
{
  return tare_json_find (root, "mean.point_estimate") != NULL
         || tare_json_find (root, "Mean.point_estimate") != NULL
         || (tare_json_has (root, "full_id") && tare_json_has (root, "group_id"));
}

static gboolean
is_critcmp_export (const TareJson *root)
{
  return tare_json_has (tare_json_at (tare_json_get_object (root, "benchmarks"), 0),
                        "criterion_estimates_v1");
}

static gboolean
recognise (const TareInput *input)
{
  return (tare_json_has (input->json, "iters") && tare_json_has (input->json, "times"))
         || is_old_layout (input->json) || is_companion (input->json) || is_critcmp_export (input->json);
}

/* Returns NULL unless @path is a sample.json with such a file beside it. */
static char *
find_sibling (const char *path, const char *name)
{
  g_autofree char *own_name = g_path_get_basename (path);
  g_autofree char *folder = g_path_get_dirname (path);
  g_autofree char *sibling = g_build_filename (folder, name, NULL);

  return g_str_equal (own_name, "sample.json") && g_file_test (sibling, G_FILE_TEST_IS_REGULAR)
             ? g_steal_pointer (&sibling)
             : NULL;
}

/* Only raw.csv tells when a custom measurement, such as cycles, took the place of nanoseconds. */
static char *
find_unit (const TareInput *input, const char *path)
{
  g_autofree char *csv_path = find_sibling (path, "raw.csv");
  g_autoptr (GFile) file = csv_path != NULL ? g_file_new_for_path (csv_path) : NULL;
  g_autoptr (GFileInputStream) stream = file != NULL ? g_file_read (file, NULL, NULL) : NULL;
  char head[4096];
  gsize length;

  if (stream != NULL
      && g_input_stream_read_all (G_INPUT_STREAM (stream), head, sizeof head, &length, NULL, NULL))
    {
      g_autofree char *text = g_utf8_make_valid (head, length);
      g_autoptr (TareTable) table = tare_table_new (text, strlen (text), csv_path, ',', '.');

      if (tare_table_seek_header (table, (const char *const[]){ "unit", NULL })
          && tare_table_next_row (table))
        return g_strdup (tare_table_get_cell (table, tare_table_find_column (table, "unit")));
    }
  return g_strdup (input->options->unit != NULL ? input->options->unit : "ns");
}

gboolean
tare_criterion_read_samples (const TareInput *input, TareResultSet *set, const char *path,
                             const TareJson *samples, const char *fallback, GError **error)
{
  const TareJson *iterations = get_column (samples, "iters", 0);
  const TareJson *times = get_column (samples, "times", 1);

  if (times == NULL || tare_json_get_length (times) != tare_json_get_length (iterations))
    return tare_fail_at (error, TARE_ERROR_DAMAGED, path, tare_json_get_line (samples),
                         _ ("A Criterion sample needs as many “iters” as “times”. Run “cargo bench” again."));

  g_autofree char *identity_path = find_sibling (path, "benchmark.json");
  g_autoptr (TareJsonDocument) identity =
      identity_path != NULL ? tare_input_load_json (input, identity_path, error) : NULL;

  if (identity_path != NULL && identity == NULL)
    return FALSE;

  const TareCriterionBenchmark benchmark = tare_criterion_describe (tare_json_document_get_root (identity));
  g_autofree char *unit = find_unit (input, path);
  TareMetric metric = { TARE_METRIC_TIME, unit, TARE_BETTER_LOWER,
                        benchmark.full_id == NULL ? TARE_SERIES_INCIDENTAL_NAME : 0 };
  double factor;
  TareSeries *series = benchmark.full_id != NULL
                           ? tare_criterion_ensure_series (&benchmark, &metric, set, path, &factor, error)
                           : tare_metric_ensure_series (&metric, set, fallback, &factor);

  if (series == NULL)
    return FALSE;

  TareRun *run = tare_series_add_run (series);

  for (guint i = 0; i < tare_json_get_length (times); i++)
    tare_run_add_sample (run, tare_json_number_at (times, i) / tare_json_number_at (iterations, i) * factor);
  tare_describe_harness (set, "Criterion.rs", NULL, "--sample-size 100");
  return TRUE;
}

/* critcmp keeps the estimates, but not even the number of samples. */
static gboolean
read_critcmp_export (TareInput *input, GError **error)
{
  static const TareMetric metric = { TARE_METRIC_TIME, "ns", TARE_BETTER_LOWER };
  static const TareSummaryKeys keys = {
    .mean = "mean.point_estimate",
    .deviation = "std_dev.point_estimate",
    .median = "median.point_estimate",
  };
  TareResultSet *set = tare_input_get_set (input, NULL);

  TARE_JSON_FOREACH (entry, tare_json_get_object (input->json, "benchmarks"))
    {
      TareCriterionBenchmark benchmark =
          tare_criterion_describe (tare_json_get (entry, "criterion_benchmark_v1"));
      double factor;

      benchmark.full_id = tare_json_get_key (entry);

      const TareSeries *series =
          tare_criterion_ensure_series (&benchmark, &metric, set, input->path, &factor, error);

      if (series == NULL || !tare_input_check (input, set, error))
        return FALSE;
      tare_metric_add_summary (&metric, set, series->name, tare_json_get (entry, "criterion_estimates_v1"),
                               &keys);
    }
  tare_describe_harness (set, "Criterion.rs", NULL, NULL);
  tare_result_set_add_caveat (
      set, N_ ("A critcmp export has no samples. The folder target/criterion has them."), NULL);
  return TRUE;
}

static gboolean
read_results (TareInput *input, GError **error)
{
  TareResultSet *set = tare_input_get_set (input, NULL);

  if (is_companion (input->json))
    return tare_input_fail (input, error, TARE_ERROR_NO_RESULTS, 0,
                            _ ("This Criterion file describes a benchmark but holds no samples. Open the "
                               "sample.json beside it, or the whole target/criterion folder."));
  if (is_critcmp_export (input->json))
    return read_critcmp_export (input, error);
  if (tare_json_get_type (input->json) == TARE_JSON_ARRAY
      && tare_json_get_length (tare_json_at (input->json, 0)) < LEAST_SAMPLES)
    tare_result_set_add_caveat (
        set,
        N_ ("The two lists are read as Criterion once wrote them: iteration counts, then total times in ns."),
        NULL);
  return tare_criterion_read_samples (input, set, input->path, input->json, input->stem, error);
}

const TareFormat tare_format_criterion_sample = {
  "criterion-sample", N_ ("Criterion.rs sample.json"), TARE_SYNTAX_JSON, recognise, read_results,
};
