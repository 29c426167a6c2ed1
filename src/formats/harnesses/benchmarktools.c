/* SPDX-License-Identifier: GPL-3.0-or-later */

/* What Julia's BenchmarkTools.save() writes: [versions, [value, ...]], where each value is [type, fields]. */

#include <glib/gi18n.h>
#include <string.h>

#include "formats/describe.h"
#include "formats/format.h"

static const TareMetric time_metric = { TARE_METRIC_TIME, "ns", TARE_BETTER_LOWER };
static const TareMetric gc_metric = { "GC time", "ns", TARE_BETTER_LOWER, TARE_SERIES_EXTRA };

/* Each is the least of all samples. */
static const TareKeyedMetric allocations[] = {
  { "memory", { "Memory", "B", TARE_BETTER_LOWER, TARE_SERIES_EXACT } },
  { "allocs", { "Allocations", "allocs", TARE_BETTER_LOWER, TARE_SERIES_EXACT } },
  { NULL },
};

static const TareFactSource facts[] = { { TARE_FACT_RUNTIME, "Julia", "Julia" }, { NULL } };

typedef struct
{
  const TareInput *input;
  TareResultSet *set;
  GPtrArray *roster;
  GPtrArray *results; /* the value of each benchmark, in step with the roster */
  GPtrArray *keys;    /* of the groups being read, outermost first */
  gsize name_bytes;
  const char *other_type; /* of a value that holds no measurements */
} Reader;

/* Early releases name the module too. */
static const char *
get_type (const TareJson *value)
{
  const char *type = tare_json_to_string (tare_json_at (value, 0));

  if (type == NULL || tare_json_get_type (tare_json_at (value, 1)) != TARE_JSON_OBJECT)
    return "";
  return g_str_has_prefix (type, "BenchmarkTools.") ? type + strlen ("BenchmarkTools.") : type;
}

static gboolean
is_result (const TareJson *value)
{
  return g_str_equal (get_type (value), "Trial") || g_str_equal (get_type (value), "TrialEstimate");
}

static gboolean
recognise (const TareInput *input)
{
  const TareJson *versions = tare_json_at (input->json, 0);

  return tare_json_get_type (input->json) == TARE_JSON_ARRAY && tare_json_has (versions, "BenchmarkTools")
         && tare_json_has (versions, "Julia");
}

/* The outermost key is the benchmark's own name, and those below it are its parameters. */
static TareIdentity *
identify (const Reader *reader)
{
  const char *const *keys = (const char *const *) reader->keys->pdata;
  g_autoptr (GString) name = g_string_new (reader->keys->len > 0 ? keys[0] : reader->input->stem);
  gsize own_length = name->len;

  for (guint i = 1; i < reader->keys->len; i++)
    g_string_append_printf (name, "/%s", keys[i]);

  TareIdentity *identity = tare_identify (name->str, own_length);

  for (guint i = 1; i < reader->keys->len; i++)
    {
      g_auto (GStrv) parts = g_strsplit (keys[i], "=", 3);

      if (g_strv_length (parts) == 2 && g_ascii_isalpha (*parts[0]))
        tare_add_parameter (identity, g_strstrip (parts[0]), g_strstrip (parts[1]));
      else
        tare_identity_set_argument (identity, i, keys[i]);
    }
  return identity;
}

/* NOLINTBEGIN(misc-no-recursion): the parser limits the depth. */
static gboolean
gather (Reader *reader, const TareJson *value, GError **error)
{
  if (is_result (value))
    {
      TareIdentity *identity = identify (reader);

      g_ptr_array_add (reader->results, (gpointer) value);
      return tare_roster_add (reader->roster, identity, reader->input, error)
             && tare_name_budget_spend (&reader->name_bytes, identity, reader->input, error);
    }
  if (*get_type (value) == '\0')
    return tare_input_damaged (
        reader->input, error, tare_json_get_line (value),
        _ ("This is no value that BenchmarkTools.save() writes. Use the file as the harness wrote it."));
  if (!g_str_equal (get_type (value), "BenchmarkGroup"))
    reader->other_type = get_type (value);

  TARE_JSON_FOREACH (member, tare_json_get_object (tare_json_at (value, 1), "data"))
    {
      g_ptr_array_add (reader->keys, (gpointer) tare_json_get_key (member));
      if (!gather (reader, member, error))
        return FALSE;
      g_ptr_array_remove_index (reader->keys, reader->keys->len - 1);
    }
  return TRUE;
}
/* NOLINTEND(misc-no-recursion) */

static gboolean
is_sorted (const TareJson *times)
{
  for (guint i = 1; i < tare_json_get_length (times); i++)
    if (tare_json_number_at (times, i) < tare_json_number_at (times, i - 1))
      return FALSE;
  return tare_json_get_length (times) > 2;
}

/* An estimate is one figure, and the file does not say whether it is a minimum, a median or a mean. */
static void
add_result (TareResultSet *set, const char *name, const TareJson *value, TareSeriesFlags flags)
{
  const TareJson *fields = tare_json_at (value, 1);
  const TareJson *times = tare_json_get_array (fields, "times");

  if (g_str_equal (get_type (value), "TrialEstimate"))
    {
      tare_metric_add_value (&time_metric, set, name, tare_json_get_number (fields, "time"))->flags |= flags;
      tare_metric_add_value (&gc_metric, set, name, tare_json_get_number (fields, "gctime"))->flags |= flags;
    }
  else if (tare_json_get_length (times) > 0)
    {
      /* Some releases sort each trial by time. */
      TareSeriesFlags of_samples = flags | (is_sorted (times) ? TARE_SERIES_UNORDERED : 0);

      tare_metric_add_samples (&time_metric, set, name, times)->flags |= of_samples;
      tare_metric_add_samples (&gc_metric, set, name, tare_json_get (fields, "gctimes"))->flags |= of_samples;
    }
  else
    {
      tare_metric_add_failure (&time_metric, set, name, NULL);
      return;
    }
  for (const TareKeyedMetric *entry = allocations; entry->key != NULL; entry++)
    tare_metric_add_value (&entry->metric, set, name, tare_json_get_number (fields, entry->key))->flags |=
        flags;
}

static gboolean
read_results (TareInput *input, GError **error)
{
  g_autoptr (GPtrArray) roster = tare_roster_new ();
  g_autoptr (GPtrArray) results = g_ptr_array_new ();
  g_autoptr (GPtrArray) keys = g_ptr_array_new ();
  Reader reader = { input, tare_input_get_set (input, NULL), roster, results, keys };
  const TareJson *versions = tare_json_at (input->json, 0);

  TARE_JSON_FOREACH (value, tare_json_at (input->json, 1))
    if (!gather (&reader, value, error))
      return FALSE;

  if (reader.other_type != NULL && results->len == 0)
    return tare_input_fail (
        input, error, TARE_ERROR_NO_RESULTS, 0,
        _ ("This holds BenchmarkTools’ parameters or judgements, not its measurements. Open the file that "
           "“%s” writes."),
        "BenchmarkTools.save(FILE, run(suite))");
  if (reader.other_type != NULL)
    tare_result_set_add_caveat (
        reader.set, N_ ("Values of the type “%s” are no measurements, and are left out."), reader.other_type);

  g_autoptr (GPtrArray) names = tare_roster_name (roster, reader.set);

  for (guint i = 0; i < results->len; i++)
    {
      const TareJson *value = g_ptr_array_index (results, i);

      add_result (reader.set, g_ptr_array_index (names, i), value,
                  tare_json_get_key (value) == NULL ? TARE_SERIES_INCIDENTAL_NAME : 0);
      if (!tare_input_check (input, reader.set, error))
        return FALSE;
    }
  tare_describe_facts (reader.set, versions, facts);
  tare_describe_harness (reader.set, "BenchmarkTools.jl", tare_json_get_string (versions, "BenchmarkTools"),
                         "BenchmarkTools.save(FILE, run(suite))");
  return TRUE;
}

const TareFormat tare_format_benchmarktools = {
  "benchmarktools", N_ ("BenchmarkTools.jl JSON"), TARE_SYNTAX_JSON, recognise, read_results,
};
