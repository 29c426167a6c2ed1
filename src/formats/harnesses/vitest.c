/* SPDX-License-Identifier: GPL-3.0-or-later */

#include <glib/gi18n.h>
#include <math.h>
#include <string.h>

#include "formats/describe.h"
#include "formats/format.h"

static const TareMetric time_metric = { TARE_METRIC_TIME, "ms", TARE_BETTER_LOWER };

/* A task, or a test or file that failed or was skipped, and so does not say which tasks it has. */
typedef struct
{
  const char *path;        /* of its file; may be NULL */
  const TareJson *figures; /* a task's samples or summary */
  const TareSummaryKeys *keys;
  const char *message; /* of the failure, followed by its stack */
  gboolean is_skipped;
  gboolean is_extra; /* nothing says that it has benchmarks */
} Entry;

typedef struct
{
  TareInput *input;
  GPtrArray *roster;
  GArray *entries;
  gsize n_name_bytes;
} Reader;

static gboolean
recognise (const TareInput *input)
{
  return tare_json_get_array (tare_json_at (tare_json_get_array (input->json, "files"), 0), "groups") != NULL
         || tare_json_has (tare_json_at (tare_json_get_array (input->json, "testResults"), 0),
                           "assertionResults");
}

/* Returns the part of @path that ends at @end and starts after a separator. */
static const char *
find_component (const char *path, const char *end)
{
  while (end > path && end[-1] != '/' && end[-1] != '\\')
    end--;
  return end;
}

static const char *
get_file_name (const char *path)
{
  return path != NULL ? find_component (path, path + strlen (path)) : NULL;
}

static gboolean
add_entry (Reader *reader, const char *name, Entry entry, GError **error)
{
  TareIdentity *identity = tare_identify (name, strlen (name));

  tare_identity_set (identity, "file", get_file_name (entry.path));
  identity->path = g_strdup (entry.path);
  g_array_append_val (reader->entries, entry);
  return tare_roster_add (reader->roster, identity, reader->input, error)
         && tare_name_budget_spend (&reader->n_name_bytes, identity, reader->input, error);
}

/* @group is a group or a test. */
static gboolean
add_task (Reader *reader, const TareJson *group, const TareJson *task, Entry entry, GError **error)
{
  const char *group_name = tare_json_get_string (group, "fullName");
  const char *task_name = tare_require_name (reader->input, task, "name", error);

  if (task_name == NULL)
    return FALSE;

  g_autofree char *name =
      group_name != NULL ? g_strjoin (" > ", group_name, task_name, NULL) : g_strdup (task_name);

  return add_entry (reader, name, entry, error);
}

/* The layout of "vitest bench --outputJson", up to release 4. */
static gboolean
read_file (Reader *reader, const TareJson *file, GError **error)
{
  static const TareSummaryKeys keys = { "sampleCount", "mean", "sd", "median", "min", "max" };
  const char *path = tare_json_get_string (file, "filepath");

  TARE_JSON_FOREACH (group, tare_json_get_array (file, "groups"))
    TARE_JSON_FOREACH (task, tare_json_get_array (group, "benchmarks"))
      if (!add_task (reader, group, task, (Entry){ path, task, &keys }, error))
        return FALSE;
  return TRUE;
}

/* @in_file is what all entries of the test's file share. */
static gboolean
read_test (Reader *reader, const TareJson *test, Entry in_file, GError **error)
{
  static const TareSummaryKeys keys = { "samplesCount", "mean", "sd", "p50", "min", "max" };
  const char *name = tare_json_get_string (test, "fullName");
  const char *message = tare_json_to_string (tare_json_at (tare_json_get (test, "failureMessages"), 0));
  gboolean is_skipped = tare_json_has_string (test, "status", "skipped")
                        || tare_json_has_string (test, "status", "todo")
                        || tare_json_has_string (test, "status", "pending");
  gboolean has_failed_task = FALSE;

  TARE_JSON_FOREACH (benchmark, tare_json_get_array (test, "benchmarks"))
    TARE_JSON_FOREACH (task, tare_json_get_array (benchmark, "tasks"))
      {
        const TareJson *latency = tare_json_get (task, "latency");

        if (!add_task (reader, test, task, (Entry){ in_file.path, latency, &keys, message, is_skipped },
                       error))
          return FALSE;
        has_failed_task |= latency == NULL;
        in_file.is_extra = FALSE;
      }
  if (name == NULL || has_failed_task || !(is_skipped || tare_json_has_string (test, "status", "failed")))
    return TRUE;
  in_file.message = message;
  in_file.is_skipped = is_skipped;
  return add_entry (reader, name, in_file, error);
}

/* The layout of the JSON reporter, in later releases. */
static gboolean
read_test_file (Reader *reader, const TareJson *file, GError **error)
{
  const TareJson *tests = tare_json_get_array (file, "assertionResults");
  const char *path = tare_json_get_string (file, "name");
  Entry entry = {
    path,
    .message = tare_json_get_string (file, "message"),
    .is_extra = path == NULL || strstr (get_file_name (path), ".bench") == NULL,
  };

  TARE_JSON_FOREACH (test, tests)
    if (!read_test (reader, test, entry, error))
      return FALSE;
  if (path != NULL && tare_json_has_string (file, "status", "failed") && tare_json_get_length (tests) == 0)
    return add_entry (reader, get_file_name (path), entry, error);
  return TRUE;
}

/* Paths are absolute, and a report does not say where the project starts. Namesakes in files of one name
 * therefore get just the folders below the one that they share. */
static void
add_folders (const Reader *reader)
{
  g_autoptr (GHashTable) firsts = g_hash_table_new (tare_identity_hash, tare_identity_equal);
  const Entry *entries = (const Entry *) reader->entries->data;
  g_autofree const Entry **first = g_new (const Entry *, reader->entries->len);
  g_autofree gsize *shared = g_new (gsize, reader->entries->len);

  for (guint i = 0; i < reader->entries->len; i++)
    {
      shared[i] = G_MAXSIZE;
      first[i] = g_hash_table_lookup (firsts, reader->roster->pdata[i]);
      if (first[i] == NULL)
        g_hash_table_insert (firsts, reader->roster->pdata[i], (gpointer) (first[i] = &entries[i]));
      if (g_strcmp0 (entries[i].path, first[i]->path) == 0)
        continue;

      const char *path = entries[i].path;
      gsize length = 0;

      while (path[length] == first[i]->path[length])
        length++;
      length = find_component (path, path + length) - path;
      shared[first[i] - entries] = MIN (shared[first[i] - entries], length);
    }
  for (guint i = 0; i < reader->entries->len; i++)
    if (shared[first[i] - entries] != G_MAXSIZE)
      tare_identity_set (reader->roster->pdata[i], "file", entries[i].path + shared[first[i] - entries]);
}

static void
add_series (TareResultSet *set, const char *name, const Entry *entry)
{
  const TareJson *samples = tare_json_get_array (entry->figures, "samples");
  g_autofree char *message =
      entry->message != NULL ? g_strndup (entry->message, strcspn (entry->message, "\n")) : NULL;
  TareMetric metric = time_metric;

  if (entry->is_extra)
    metric.flags |= TARE_SERIES_EXTRA;

  /* Tinybench sorts the samples. */
  if (tare_json_get_length (samples) > 0)
    tare_metric_add_samples (&metric, set, name, samples)->flags |= TARE_SERIES_UNORDERED;
  else if (!isnan (tare_json_get_number (entry->figures, "mean")))
    tare_metric_add_summary (&metric, set, name, entry->figures, entry->keys);
  else if (entry->is_skipped)
    tare_metric_add_skip (&metric, set, name, NULL);
  else
    tare_metric_add_failure (&metric, set, name, message);
}

static gboolean
read_results (TareInput *input, GError **error)
{
  TareResultSet *set = tare_input_get_set (input, NULL);
  const TareJson *files = tare_json_get_array (input->json, "files");
  g_autoptr (GPtrArray) roster = tare_roster_new ();
  g_autoptr (GArray) entries = g_array_new (FALSE, FALSE, sizeof (Entry));
  Reader reader = { input, roster, entries };
  gboolean has_benchmarks = set->series->len > 0;

  TARE_JSON_FOREACH (file, files)
    if (!read_file (&reader, file, error))
      return FALSE;
  TARE_JSON_FOREACH (file, tare_json_get_array (input->json, "testResults"))
    if (!read_test_file (&reader, file, error))
      return FALSE;
  add_folders (&reader);

  g_autoptr (GPtrArray) names = tare_roster_name (roster, set);

  for (guint i = 0; i < names->len; i++)
    {
      add_series (set, g_ptr_array_index (names, i), &g_array_index (entries, Entry, i));
      has_benchmarks |= !g_array_index (entries, Entry, i).is_extra;
    }
  if (!has_benchmarks)
    return tare_input_fail (input, error, TARE_ERROR_NO_RESULTS, 0,
                            _ ("This is a report of JavaScript tests without benchmarks. Open the JSON that "
                               "“vitest bench” writes."));

  tare_describe_harness (set, "Vitest", NULL, files != NULL ? NULL : "benchmark.retainSamples");
  set->date = (gint64) tare_number_to_count (tare_json_get_number (input->json, "startTime") / 1000);
  return TRUE;
}

const TareFormat tare_format_vitest = { "vitest", N_ ("Vitest JSON"), TARE_SYNTAX_JSON, recognise,
                                        read_results };
