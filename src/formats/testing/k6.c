/* SPDX-License-Identifier: GPL-3.0-or-later */

/* What `k6 run --out json` writes: a line that declares each metric, and one for each of its points. */

#include <glib/gi18n.h>
#include <string.h>

#include "formats/describe.h"
#include "formats/format.h"
#include "formats/testing/failures.h"

/* Tags that describe one point or one run, or are part of the name. Any other tells benchmarks apart. */
static const char *const passing_tags[] = {
  "name", "url",         "method",      "status", "proto", "subproto", "error",       "error_code",
  "ip",   "tls_version", "ocsp_status", "vu",     "iter",  "testid",   "test_run_id", "expected_response",
  NULL,
};

/* What a series has received in the current run. */
typedef struct
{
  TareSeries *series;
  TareRun *run; /* NULL until a point counts */
  gboolean is_rate;
  double total;
  gsize count;
  char *failure;
} Tally;

typedef struct
{
  const TareInput *input;
  TareResultSet *set;
  GHashTable *declarations; /* a metric's name to its TareJson */
  GPtrArray *tallies;
  GHashTable *by_series;
} Reader;

static void
free_tally (gpointer data)
{
  g_free (((Tally *) data)->failure);
  g_free (data);
}

static gboolean
is_record (const TareJson *record)
{
  return (tare_json_has_string (record, "type", "Metric") || tare_json_has_string (record, "type", "Point"))
         && tare_json_has (record, "metric") && tare_json_has (record, "data");
}

static gboolean
is_summary (const TareJson *document)
{
  return tare_json_has (document, "root_group") && tare_json_has (document, "metrics");
}

/* `jq --slurp` gathers the lines in an array. */
static const TareJson *
get_records (const TareInput *input)
{
  const TareJson *first = tare_json_at (input->json, 0);

  return tare_json_get_length (input->json) == 1 && tare_json_get_type (first) == TARE_JSON_ARRAY
             ? first
             : input->json;
}

/* With `--out json` alone, the lines are mixed with the script's own output. */
static gboolean
recognise (const TareInput *input)
{
  TARE_JSON_FOREACH (document, get_records (input))
    if (is_record (document) || is_summary (document))
      return TRUE;
  return FALSE;
}

static const char *
get_tag (const TareJson *tags, const char *key)
{
  const char *value = tare_json_get_string (tags, key);

  return value != NULL && *value != '\0' ? value : NULL;
}

/* The server is a circumstance, so that the same request to two deployments can be compared. */
static TareIdentity *
identify_request (const char *method, const char *target)
{
  const char *scheme_end = g_uri_peek_scheme (target) != NULL ? strstr (target, "://") : NULL;
  const char *path = scheme_end != NULL ? scheme_end + 3 + strcspn (scheme_end + 3, "/?") : target;
  g_autofree char *server = path != target ? g_strndup (target, path - target) : NULL;
  g_autofree char *name =
      g_strconcat (method != NULL ? method : "", method != NULL ? " " : "", *path != '\0' ? path : "/", NULL);
  TareIdentity *identity = tare_identify (name, strlen (name));

  tare_identity_set (identity, "server", server);
  return identity;
}

/* A point belongs to the narrowest thing that its tags name. */
static TareIdentity *
identify (const TareJson *tags, const char *metric)
{
  const char *target = get_tag (tags, get_tag (tags, "name") != NULL ? "name" : "url");
  const char *group = get_tag (tags, "group");
  const char *owners[] = { get_tag (tags, "check"),
                           group != NULL && g_str_has_prefix (group, "::") ? group + 2 : group,
                           get_tag (tags, "scenario"), metric };
  TareIdentity *identity = target != NULL ? identify_request (get_tag (tags, "method"), target) : NULL;

  for (guint i = 0; identity == NULL; i++)
    if (owners[i] != NULL)
      identity = tare_identify (owners[i], strlen (owners[i]));
  TARE_JSON_FOREACH (tag, tags)
    if (!g_strv_contains (passing_tags, tare_json_get_key (tag))
        && g_strcmp0 (tare_json_to_text (tag), "") != 0)
      tare_add_parameter (identity, tare_json_get_key (tag), tare_json_to_text (tag));
  return identity;
}

/* A file that was cut down to some lines may lack the declarations, so k6's own times are known by name. */
static TareMetric
describe_metric (const char *name, const TareJson *declaration)
{
  gboolean is_duration = g_str_has_suffix (name, "_duration");
  gboolean is_failure_rate = g_str_has_suffix (name, "http_req_failed");
  gboolean is_phase = g_str_has_prefix (name, "http_req_") && !is_duration && !is_failure_rate;

  if (tare_json_has_string (declaration, "type", "rate"))
    return (TareMetric){ name, "%",
                         is_failure_rate                ? TARE_BETTER_LOWER
                         : g_str_equal (name, "checks") ? TARE_BETTER_HIGHER
                                                        : TARE_BETTER_UNKNOWN,
                         TARE_SERIES_EXTRA };
  if (declaration != NULL ? tare_json_has_string (declaration, "contains", "time") : is_duration || is_phase)
    return (TareMetric){ name, "ms", TARE_BETTER_LOWER, is_phase ? TARE_SERIES_EXTRA : 0 };
  return (TareMetric){ name, tare_json_has_string (declaration, "contains", "data") ? "B" : TARE_UNIT_NONE,
                       TARE_BETTER_UNKNOWN, TARE_SERIES_EXTRA };
}

static void
read_point (Reader *reader, const char *name, const TareJson *point)
{
  const TareJson *declaration = g_hash_table_lookup (reader->declarations, name);
  const TareJson *tags = tare_json_get_object (point, "tags");
  g_autoptr (TareIdentity) identity = identify (tags, name);
  TareMetric metric = describe_metric (name, declaration);
  gboolean is_summed = tare_json_has_string (declaration, "type", "counter")
                       || tare_json_has_string (declaration, "type", "rate");
  gboolean has_failed = !is_summed && tare_json_has_string (tags, "expected_response", "false");

  /* The request's duration reports the failure. */
  if (has_failed && metric.flags & TARE_SERIES_EXTRA)
    return;

  double factor;
  TareSeries *series = tare_metric_ensure_series (
      &metric, reader->set, tare_result_set_name_benchmark (reader->set, identity, NULL, NULL), &factor);
  Tally *tally = g_hash_table_lookup (reader->by_series, series);
  double value = tare_json_get_number (point, "value") * factor;

  if (tally == NULL)
    {
      tally = g_new0 (Tally, 1);
      tally->is_rate = tare_json_has_string (declaration, "type", "rate");
      tally->series = series;
      g_ptr_array_add (reader->tallies, tally);
      g_hash_table_insert (reader->by_series, series, tally);
    }
  if (reader->set->date == 0)
    reader->set->date = tare_text_parse_date (tare_json_get_string (point, "time"));

  if (is_summed)
    {
      tally->total += value;
      tally->count++;
    }
  else if (!has_failed)
    {
      if (tally->run == NULL)
        tally->run = tare_series_add_run (series);
      tare_run_add_sample (tally->run, value);
    }
  else if (tally->failure == NULL && get_tag (tags, "error") != NULL)
    tally->failure = g_strdup (get_tag (tags, "error"));
  else if (tally->failure == NULL)
    tally->failure = g_strjoin (" ", "HTTP", get_tag (tags, "status"), NULL);
}

/* A counter is its total, and a rate its share of the points. */
static void
finish_tally (TareResultSet *set, const Tally *tally)
{
  TareSeries *series = tally->series;

  if (tally->count > 0)
    tare_run_add_sample (tare_series_add_run (series),
                         tally->is_rate ? 100 * tally->total / (double) tally->count : tally->total);
  if (tally->failure != NULL)
    tare_report_failed_attempts (set, series, tally->failure);
  if (g_str_equal (series->metric, "checks") && tally->total < (double) tally->count)
    tare_result_set_add_caveat (set, N_ ("The check “%s” did not always pass."),
                                series->identity->plain_name);
}

static void
finish_run (Reader *reader)
{
  for (guint i = 0; i < reader->tallies->len; i++)
    finish_tally (reader->set, g_ptr_array_index (reader->tallies, i));
  g_ptr_array_set_size (reader->tallies, 0);
  g_hash_table_remove_all (reader->by_series);
  g_hash_table_remove_all (reader->declarations);
}

static gboolean
read_results (TareInput *input, GError **error)
{
  g_autoptr (GHashTable) declarations = g_hash_table_new (g_str_hash, g_str_equal);
  g_autoptr (GPtrArray) tallies = g_ptr_array_new_with_free_func (free_tally);
  g_autoptr (GHashTable) by_series = g_hash_table_new (NULL, NULL);
  Reader reader = { input, tare_input_get_set (input, NULL), declarations, tallies, by_series };

  TARE_JSON_FOREACH (record, get_records (input))
    {
      if (!is_record (record))
        continue;

      const char *name = tare_require_name (input, record, "metric", error);

      if (name == NULL)
        return FALSE;
      if (tare_json_has_string (record, "type", "Point"))
        {
          read_point (&reader, name, tare_json_get (record, "data"));
          continue;
        }

      /* A run declares each metric once. */
      if (g_hash_table_contains (declarations, name))
        finish_run (&reader);
      g_hash_table_insert (declarations, (gpointer) name, (gpointer) tare_json_get (record, "data"));
    }
  finish_run (&reader);

  if (reader.set->series->len == 0 && is_summary (tare_json_at (input->json, 0)))
    return tare_refuse_summary (input, "k6", "k6 run --out json=FILE", error);
  tare_describe_harness (reader.set, "k6", NULL, NULL);
  return TRUE;
}

const TareFormat tare_format_k6 = { "k6", N_ ("k6 JSON"), TARE_SYNTAX_JSON_LINES, recognise, read_results };

/* As a table, its metrics and requests would be taken for one another. */
static gboolean
recognise_csv (const TareInput *input)
{
  return !tare_input_has_chosen_column (input)
         && g_str_has_prefix (input->text, "metric_name,timestamp,metric_value,");
}

static gboolean
refuse_csv (TareInput *input, GError **error)
{
  return tare_input_fail (input, error, TARE_ERROR_NO_RESULTS, 0,
                          _ ("This is k6’s CSV, which states no units. Open the file that “%s” writes."),
                          "k6 run --out json=FILE");
}

const TareFormat tare_format_k6_csv = { "k6-csv", N_ ("k6 CSV"), TARE_SYNTAX_TEXT, recognise_csv,
                                        refuse_csv };
