/* SPDX-License-Identifier: GPL-3.0-or-later */

#include <glib/gi18n.h>

#include "formats/describe.h"
#include "formats/format.h"

/* The counters read 0 where the kernel does not offer them. */
static const TareKeyedMetric metrics[] = {
  { "elapsed", { TARE_METRIC_TIME, "s", TARE_BETTER_LOWER } },
  { "instructions", { "instructions", TARE_UNIT_NONE, TARE_BETTER_LOWER, TARE_SERIES_EXTRA } },
  { "cpucycles", { "cpucycles", TARE_UNIT_NONE, TARE_BETTER_LOWER, TARE_SERIES_EXTRA } },
  { "branchinstructions", { "branchinstructions", TARE_UNIT_NONE, TARE_BETTER_LOWER, TARE_SERIES_EXTRA } },
  { "branchmisses", { "branchmisses", TARE_UNIT_NONE, TARE_BETTER_LOWER, TARE_SERIES_EXTRA } },
  { "pagefaults", { "pagefaults", TARE_UNIT_NONE, TARE_BETTER_LOWER, TARE_SERIES_EXTRA } },
  { NULL },
};

static gboolean
recognise (const TareInput *input)
{
  const TareJson *first = tare_json_at (tare_json_get_array (input->json, "results"), 0);

  return tare_json_has (first, "epochs") && tare_json_has (first, "measurements")
         && !tare_json_has (first, "command");
}

static TareIdentity *
identify (const TareJson *result)
{
  const char *title = tare_json_get_string (result, "title");
  const char *size =
      tare_json_get_number (result, "complexityN") > 0 ? tare_json_get_text (result, "complexityN") : NULL;
  g_autoptr (GString) name = g_string_new (NULL);

  /* "benchmark" is the title of whatever was given none. */
  if (title != NULL && *title != '\0' && !g_str_equal (title, "benchmark"))
    g_string_printf (name, "%s/", title);
  g_string_append (name, tare_json_get_text (result, "name"));

  gsize name_length = name->len;

  if (size != NULL)
    g_string_append_printf (name, "/%s", size);

  TareIdentity *identity = tare_identify (name->str, name_length);

  tare_identity_set (identity, "complexityN", size);
  tare_identity_set (identity, "batch", tare_json_get_text (result, "batch"));
  tare_identity_set (identity, "unit", tare_json_get_text (result, "unit"));
  return identity;
}

static gboolean
check_batch (const TareInput *input, const TareJson *result, GError **error)
{
  return !tare_json_has (result, "batch") || tare_json_get_number (result, "batch") > 0
         || tare_input_damaged (
             input, error, tare_json_get_line (result),
             _ ("The batch of “%s” is not a number above 0. Mend it, or run the benchmark again."),
             tare_json_get_text (result, "name"));
}

static gboolean
was_counted (const TareJson *epochs, const char *key)
{
  TARE_JSON_FOREACH (epoch, epochs)
    if (tare_json_get_number (epoch, key) > 0)
      return TRUE;
  return FALSE;
}

static void
read_result (TareResultSet *set, const char *name, const TareJson *result)
{
  const TareJson *epochs = tare_json_get_array (result, "measurements");
  double batch = tare_json_get_number (result, "batch");

  for (const TareKeyedMetric *entry = metrics; entry->key != NULL; entry++)
    {
      if ((entry->metric.flags & TARE_SERIES_EXTRA) && !was_counted (epochs, entry->key))
        continue;

      double factor;
      TareRun *run = tare_series_add_run (tare_metric_ensure_series (&entry->metric, set, name, &factor));

      TARE_JSON_FOREACH (epoch, epochs)
        tare_run_add_sample (run,
                             tare_json_get_number (epoch, entry->key) * factor / (batch > 0 ? batch : 1));
    }
}

static gboolean
read_results (TareInput *input, GError **error)
{
  TareResultSet *set = tare_input_get_set (input, NULL);
  const TareJson *results = tare_json_get_array (input->json, "results");
  g_autoptr (GPtrArray) roster = tare_roster_new ();

  TARE_JSON_FOREACH (result, results)
    if (tare_require_name (input, result, "name", error) == NULL || !check_batch (input, result, error)
        || !tare_roster_add (roster, identify (result), input, error))
      return FALSE;

  g_autoptr (GPtrArray) names = tare_roster_name (roster, set);

  for (guint i = 0; i < names->len; i++)
    {
      read_result (set, g_ptr_array_index (names, i), tare_json_at (results, i));
      if (!tare_input_check (input, set, error))
        return FALSE;
    }
  tare_describe_harness (set, "nanobench", NULL, ".epochs(11)");
  return TRUE;
}

const TareFormat tare_format_nanobench = {
  "nanobench", N_ ("nanobench JSON"), TARE_SYNTAX_JSON, recognise, read_results,
};
