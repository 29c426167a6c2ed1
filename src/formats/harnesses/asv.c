/* SPDX-License-Identifier: GPL-3.0-or-later */

/* airspeed velocity writes results/MACHINE/COMMIT-ENVIRONMENT.json, and describes the benchmarks of all those
 * files in results/benchmarks.json. */

#include <glib/gi18n.h>
#include <math.h>
#include <string.h>

#include "formats/describe.h"
#include "formats/format.h"

#define SHORT_HASH_LENGTH 8

/* The start of a function's name decides its type. */
static const struct
{
  const char *prefixes[2];
  const char *type;
  TareMetric metric;
} kinds[] = {
  { { "time", "Time" }, "time", { TARE_METRIC_TIME, "s", TARE_BETTER_LOWER } },
  { { "mem", "Mem" }, "memory", { "Memory", "B", TARE_BETTER_LOWER } },
  { { "peakmem", "PeakMem" }, "peakmemory", { "Peak memory", "B", TARE_BETTER_LOWER } },
};

static const TareFactSource facts[] = {
  { TARE_FACT_CPU, "params.cpu" },
  { TARE_FACT_CORES, "params.num_cpu" },
  { TARE_FACT_OS, "params.os" },
  { TARE_FACT_ARCHITECTURE, "params.arch" },
  { TARE_FACT_HOST, "params.machine" },
  { TARE_FACT_COMMIT, "commit_hash" },
  { NULL },
};

typedef enum
{
  COLUMN_RESULT,
  COLUMN_PARAMS,
  COLUMN_VERSION,
  COLUMN_STARTED_AT,
  COLUMN_REPEAT,
  COLUMN_SAMPLES,
  N_COLUMNS,
} Column;

static const char *const column_names[N_COLUMNS] = { "result",     "params",       "version",
                                                     "started_at", "stats_repeat", "samples" };

typedef struct
{
  TareInput *input;
  TareResultSet *set;
  GHashTable *descriptions; /* a benchmark's name to its entry in benchmarks.json */
  GHashTable *old_versions; /* likewise to its version, in a file of version 1 */
  guint columns[N_COLUMNS]; /* G_MAXUINT for one that is absent */
  gsize name_bytes;
} Reader;

static gboolean
is_result_file (const TareJson *json)
{
  return tare_json_get_string (json, "commit_hash") != NULL && tare_json_get_object (json, "results") != NULL
         && tare_json_has (json, "params");
}

static gboolean
is_description_file (const TareJson *json)
{
  if (tare_json_get_type (json) == TARE_JSON_OBJECT && tare_json_has (json, "version"))
    TARE_JSON_FOREACH (entry, json)
      if (tare_json_has (entry, "param_names") && tare_json_has (entry, "code"))
        return TRUE;
  return FALSE;
}

static gboolean
recognise (const TareInput *input)
{
  return is_result_file (input->json) || is_description_file (input->json);
}

static GHashTable *
index_members (const TareJson *object)
{
  GHashTable *index = g_hash_table_new (g_str_hash, g_str_equal);

  if (tare_json_get_type (object) == TARE_JSON_OBJECT)
    TARE_JSON_FOREACH (member, object)
      g_hash_table_insert (index, (gpointer) tare_json_get_key (member), (gpointer) member);
  return index;
}

/* The results can be read without it, so one that is missing or unreadable is no error. */
static TareJsonDocument *
load_descriptions (const TareInput *input)
{
  g_autofree char *folder = g_path_get_dirname (input->path);
  g_autofree char *path = g_build_filename (folder, "..", "benchmarks.json", NULL);

  return g_file_test (input->path, G_FILE_TEST_IS_REGULAR) ? tare_input_load_json (input, path, NULL) : NULL;
}

/* Version 2 holds a benchmark as a row of columns, and version 1 as an object or as its result alone. */
static const TareJson *
get_field (const Reader *reader, const TareJson *row, Column column)
{
  if (tare_json_get_type (row) == TARE_JSON_ARRAY)
    return tare_json_at (row, reader->columns[column]);
  if (tare_json_get_type (row) == TARE_JSON_OBJECT)
    return tare_json_get (row, column_names[column]);
  return column == COLUMN_RESULT ? row : NULL;
}

static TareMetric
describe_metric (const Reader *reader, const char *name)
{
  const TareJson *description = g_hash_table_lookup (reader->descriptions, name);
  const char *type = tare_json_get_string (description, "type");
  const char *unit = tare_json_get_string (description, "unit");
  const char *function = strrchr (name, '.') != NULL ? strrchr (name, '.') + 1 : name;

  for (gsize i = 0; i < G_N_ELEMENTS (kinds); i++)
    if (type != NULL ? g_str_equal (type, kinds[i].type)
                     : g_str_has_prefix (function, kinds[i].prefixes[0])
                           || g_str_has_prefix (function, kinds[i].prefixes[1]))
      return kinds[i].metric;

  /* asv calls the unit "unit" where the author states none, and takes every rise for a regression. */
  if (unit == NULL || g_str_equal (unit, "unit"))
    unit = reader->input->options->unit != NULL ? reader->input->options->unit : TARE_UNIT_NONE;

  TareMetric metric = { "Value", unit, tare_unit_get_better (unit) };

  if (metric.better == TARE_BETTER_UNKNOWN)
    metric.better = reader->input->options->direction;
  if (metric.better == TARE_BETTER_UNKNOWN)
    metric = (TareMetric){ "Value", unit, TARE_BETTER_LOWER, TARE_SERIES_ASSUMED_DIRECTION };
  return metric;
}

/* Returns 0 if there are more than a result could have. */
static guint
count_combinations (const TareJson *lists)
{
  double count = 1;

  TARE_JSON_FOREACH (list, lists)
    count *= tare_json_get_length (list);
  return count < G_MAXINT32 ? (guint) count : 0;
}

/* Combinations are listed with the last parameter changing fastest. Values are as Python's repr() gives them.
 */
static TareIdentity *
identify (const Reader *reader, const char *own_name, const TareJson *lists, guint index)
{
  const TareJson *keys = tare_json_get (g_hash_table_lookup (reader->descriptions, own_name), "param_names");
  guint n_lists = tare_json_get_length (lists);
  g_autofree const char **values = g_new0 (const char *, n_lists + 1);
  for (guint i = n_lists; i-- > 0;)
    {
      const TareJson *list = tare_json_at (lists, i);
      guint length = MAX (tare_json_get_length (list), 1);
      const char *value = tare_json_to_text (tare_json_at (list, index % length));

      values[i] = value != NULL ? value : "";
      index /= length;
    }

  g_autofree char *joined = g_strjoinv (", ", (GStrv) values);
  g_autofree char *name = n_lists > 0 ? g_strdup_printf ("%s(%s)", own_name, joined) : g_strdup (own_name);
  TareIdentity *identity = tare_identify (name, strlen (own_name));

  tare_identity_set (identity, "environment", tare_json_get_string (reader->input->json, "env_name"));
  for (guint i = 0; i < n_lists; i++)
    {
      const char *key =
          tare_json_get_length (keys) == n_lists ? tare_json_to_string (tare_json_at (keys, i)) : NULL;
      gsize length = strlen (values[i]);
      gboolean is_quoted = length > 1 && values[i][0] == '\'' && values[i][length - 1] == '\'';
      g_autofree char *value = is_quoted ? g_strndup (values[i] + 1, length - 2) : g_strdup (values[i]);
      g_autofree char *position = g_strdup_printf ("arg%u", i + 1);

      tare_add_parameter (identity, key != NULL ? key : position, value);
    }
  return identity;
}

static gboolean
has_failed (const TareJson *results, guint index)
{
  return tare_json_get_type (results) == TARE_JSON_ARRAY ? tare_json_is_null_at (results, index)
                                                         : tare_json_get_type (results) == TARE_JSON_NULL;
}

/* A result is null for a failure and NaN for a skip. That of a timing is the median of its samples. */
static void
add_result (const Reader *reader, const TareJson *row, guint index, const char *name)
{
  const TareJson *results = get_field (reader, row, COLUMN_RESULT);
  const TareJson *samples = get_field (reader, row, COLUMN_SAMPLES);
  const TareJson *version = get_field (reader, row, COLUMN_VERSION);
  gboolean is_list = tare_json_get_type (results) == TARE_JSON_ARRAY;
  double result = is_list ? tare_json_number_at (results, index) : tare_json_to_number (results);
  gsize count = tare_number_to_count (tare_json_number_at (get_field (reader, row, COLUMN_REPEAT), index));
  TareMetric metric = describe_metric (reader, tare_json_get_key (row));
  double factor;
  TareSeries *series = tare_metric_ensure_series (&metric, reader->set, name, &factor);

  if (is_list)
    samples = tare_json_at (samples, index);
  if (version == NULL)
    version = g_hash_table_lookup (reader->old_versions, tare_json_get_key (row));
  if (series->version == NULL)
    series->version = g_strdup (tare_json_to_text (version));

  if (has_failed (results, index))
    tare_series_mark_failed (series, NULL);
  else if (isnan (result))
    tare_series_mark_skipped (series, NULL);
  else if (tare_json_get_length (samples) > 0)
    tare_json_add_samples (samples, tare_series_add_run (series), factor);
  else if (count > 1 && tare_sample_is_usable (result * factor))
    {
      TareRecordedSummary *summary = tare_run_add_summary (tare_series_add_run (series));

      summary->count = count;
      summary->median = result * factor;
    }
  else
    tare_run_add_sample (tare_series_add_run (series), result * factor);
}

static gboolean
read_benchmark (Reader *reader, const TareJson *row, GError **error)
{
  const TareJson *results = get_field (reader, row, COLUMN_RESULT);
  const TareJson *lists = get_field (reader, row, COLUMN_PARAMS);
  double started = tare_json_to_number (get_field (reader, row, COLUMN_STARTED_AT)) / 1000;
  guint count = count_combinations (lists);
  guint n_results = tare_json_get_type (results) == TARE_JSON_ARRAY ? tare_json_get_length (results) : 1;
  g_autoptr (GPtrArray) roster = tare_roster_new ();

  if (count == 0 || (count != n_results && tare_json_get_type (results) != TARE_JSON_NULL))
    return tare_input_damaged (reader->input, error, tare_json_get_line (row),
                               _ ("The results of “%s” do not match its parameters in number. Use the file "
                                  "as the harness wrote it."),
                               tare_json_get_key (row));
  for (guint i = 0; i < count; i++)
    {
      TareIdentity *identity = identify (reader, tare_json_get_key (row), lists, i);

      if (!tare_roster_add (roster, identity, reader->input, error)
          || !tare_name_budget_spend (&reader->name_bytes, identity, reader->input, error))
        return FALSE;
    }

  g_autoptr (GPtrArray) names = tare_roster_name (roster, reader->set);

  for (guint i = 0; i < count; i++)
    add_result (reader, row, i, g_ptr_array_index (names, i));
  if (started > (double) reader->set->date && started < 1e10)
    reader->set->date = (gint64) started;
  return tare_input_check (reader->input, reader->set, error);
}

/* Each commit is a build, so that the files of several never pool as runs. */
static gboolean
read_results (TareInput *input, GError **error)
{
  if (!is_result_file (input->json))
    return tare_input_fail (input, error, TARE_ERROR_NO_RESULTS, 0,
                            _ ("This is none of asv’s result files. They are in a folder for each machine, "
                               "beside benchmarks.json."));

  const char *commit = tare_json_get_string (input->json, "commit_hash");
  g_autofree char *build = g_utf8_make_valid (commit, (gssize) strnlen (commit, SHORT_HASH_LENGTH));
  g_autoptr (TareJsonDocument) described = load_descriptions (input);
  g_autoptr (GHashTable) descriptions = index_members (tare_json_document_get_root (described));
  g_autoptr (GHashTable) old_versions = index_members (tare_json_get (input->json, "benchmark_version"));
  const TareJson *columns = tare_json_get_array (input->json, "result_columns");
  Reader reader = { input, tare_input_get_set (input, build), descriptions, old_versions };

  for (guint i = 0; i < N_COLUMNS; i++)
    {
      reader.columns[i] = G_MAXUINT;
      for (guint j = 0; j < tare_json_get_length (columns); j++)
        if (g_strcmp0 (tare_json_to_string (tare_json_at (columns, j)), column_names[i]) == 0)
          reader.columns[i] = j;
    }
  TARE_JSON_FOREACH (row, tare_json_get_object (input->json, "results"))
    if (!read_benchmark (&reader, row, error))
      return FALSE;

  tare_describe_facts (reader.set, input->json, facts);
  tare_describe_harness (reader.set, "asv", NULL, "--record-samples");
  return TRUE;
}

const TareFormat tare_format_asv = { "asv", N_ ("asv JSON"), TARE_SYNTAX_JSON, recognise, read_results };
