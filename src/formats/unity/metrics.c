/* SPDX-License-Identifier: GPL-3.0-or-later */

#include <glib/gi18n.h>

#include "formats/describe.h"
#include "formats/format.h"
#include "formats/unity/test-names.h"

/* Results of different editors or test modes are different benchmarks. What all share is a fact instead. */
static const TareFactSource settings[] = {
  { TARE_FACT_RUNTIME, "unityVersion", "Unity" },
  { "test-mode", "testMode" },
};

static const TareJson *
get_entries (const TareJson *root)
{
  return tare_json_get_type (root) == TARE_JSON_ARRAY ? root : tare_json_get_array (root, "metrics");
}

static gboolean
is_delta_report (const TareJson *root)
{
  return tare_json_has (root, "significantRegressions") && tare_json_has (root, "comparisons");
}

static gboolean
recognise (const TareInput *input)
{
  const TareJson *entries = get_entries (input->json);
  const TareJson *first = tare_json_at (entries, 0);

  return (tare_json_has (first, "test") && tare_json_has (first, "sampleGroup")
          && tare_json_has (first, "median"))
         || (entries != NULL && first == NULL && tare_json_has (input->json, "_comment"))
         || is_delta_report (input->json);
}

static gboolean
varies (const TareJson *entries, const char *key)
{
  const char *first = tare_json_get_text (tare_json_at (entries, 0), key);

  TARE_JSON_FOREACH (entry, entries)
    if (g_strcmp0 (tare_json_get_text (entry, key), first) != 0)
      return TRUE;
  return FALSE;
}

static void
read_entry (const TareInput *input, TareResultSet *set, const char *name, const TareJson *entry)
{
  static const TareSummaryKeys keys = { "sampleCount", NULL, "stddev", "median", "min", "max" };
  const char *group = tare_json_get_text (entry, "sampleGroup");
  const char *stated_unit = tare_json_get_string (entry, "unit");
  const char *unit = stated_unit != NULL ? stated_unit : input->options->unit;
  TareMetric metric = { group != NULL ? group : "Value", unit != NULL ? unit : TARE_UNIT_NONE,
                        input->options->direction };
  const TareSeries *namesake = tare_result_set_find_series (set, name, metric.name);
  g_autofree char *qualified = NULL;
  double factor;

  if (tare_unit_get_better (metric.unit) == TARE_BETTER_LOWER)
    metric.better = TARE_BETTER_LOWER;
  if (namesake != NULL && !tare_unit_find_factor (metric.unit, namesake->unit, &factor))
    metric.name = qualified = g_strdup_printf ("%s (%s)", metric.name, metric.unit);

  if (tare_json_get_number (entry, "sampleCount") > 1)
    tare_metric_add_summary (&metric, set, name, entry, &keys);
  else
    {
      TareSeries *series = tare_metric_ensure_series (&metric, set, name, &factor);

      tare_run_add_sample (tare_series_ensure_run (series), tare_json_get_number (entry, "median") * factor);
    }
}

/* Units that convert into each other give the same key. */
static char *
make_metric_key (const TareJson *entry)
{
  const char *group = tare_json_get_text (entry, "sampleGroup");
  const char *unit = tare_json_get_string (entry, "unit");
  double factor;

  return g_strjoin ("\n", group != NULL ? group : "", unit != NULL ? tare_unit_normalize (unit, &factor) : "",
                    NULL);
}

static TareIdentity *
identify_entry (const TareJson *entry, const char *test)
{
  TareIdentity *identity = tare_unity_identify_test (test);

  for (guint i = 0; i < G_N_ELEMENTS (settings); i++)
    tare_identity_set (identity, settings[i].paths, tare_json_get_text (entry, settings[i].paths));
  return identity;
}

/* Fills @roster with an identity for each entry. A test has an entry for each of its metrics, so only those
 * of one metric are namesakes. */
static gboolean
identify_entries (TareInput *input, const TareJson *entries, GPtrArray *roster, GError **error)
{
  g_autoptr (GHashTable) by_metric =
      g_hash_table_new_full (g_str_hash, g_str_equal, g_free, (GDestroyNotify) g_ptr_array_unref);
  GHashTableIter iter;
  gpointer peers;

  TARE_JSON_FOREACH (entry, entries)
    {
      const char *test = tare_require_name (input, entry, "test", error);

      if (test == NULL || !tare_roster_add (roster, identify_entry (entry, test), input, error))
        return FALSE;

      g_autofree char *metric = make_metric_key (entry);

      peers = g_hash_table_lookup (by_metric, metric);
      if (peers == NULL)
        g_hash_table_insert (by_metric, g_steal_pointer (&metric), peers = g_ptr_array_new ());
      g_ptr_array_add (peers, g_ptr_array_index (roster, roster->len - 1));
    }
  for (g_hash_table_iter_init (&iter, by_metric); g_hash_table_iter_next (&iter, NULL, &peers);)
    tare_roster_number (peers);
  return TRUE;
}

static gboolean
read_results (TareInput *input, GError **error)
{
  TareResultSet *set = tare_input_get_set (input, NULL);
  const TareJson *entries = get_entries (input->json);
  gboolean is_in_name[G_N_ELEMENTS (settings)];
  g_autoptr (GPtrArray) roster = tare_roster_new ();

  if (is_delta_report (input->json))
    return tare_input_fail (
        input, error, TARE_ERROR_NO_RESULTS, 0,
        _ ("This is a report of differences, not results. Open the metrics files that it was "
           "made from."));
  if (tare_json_get_length (entries) == 0)
    return tare_input_fail (input, error, TARE_ERROR_NO_RESULTS, 0,
                            _ ("This is a Unity metrics file whose list of metrics is empty. Open one that a "
                               "benchmark run has filled, or that run’s NUnit XML."));

  for (guint i = 0; i < G_N_ELEMENTS (settings); i++)
    {
      is_in_name[i] = varies (entries, settings[i].paths);
      if (!is_in_name[i])
        tare_describe_facts (set, tare_json_at (entries, 0),
                             (const TareFactSource[]){ settings[i], { NULL } });
    }

  if (!identify_entries (input, entries, roster, error))
    return FALSE;

  guint index = 0;

  TARE_JSON_FOREACH (entry, entries)
    {
      const TareIdentity *identity = g_ptr_array_index (roster, index++);
      g_autoptr (GString) name = g_string_new (identity->plain_name);

      for (guint i = 0; i < G_N_ELEMENTS (settings); i++)
        if (is_in_name[i] && tare_json_get_text (entry, settings[i].paths) != NULL)
          g_string_append_printf (name, " [%s]", tare_json_get_text (entry, settings[i].paths));
      read_entry (input, set, tare_unity_name_test (set, identity, name->str), entry);
    }
  return TRUE;
}

const TareFormat tare_format_unity_metrics = {
  "unity-metrics", N_ ("Unity metrics JSON"), TARE_SYNTAX_JSON, recognise, read_results,
};
