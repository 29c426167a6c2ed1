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

static char *
make_name (const TareJson *result)
{
  const char *title = tare_json_get_string (result, "title");
  GString *name = g_string_new (NULL);

  /* "benchmark" is the title of whatever was given none. */
  if (title != NULL && *title != '\0' && !g_str_equal (title, "benchmark"))
    g_string_printf (name, "%s/", title);
  g_string_append (name, tare_json_get_text (result, "name"));
  if (tare_json_get_number (result, "complexityN") > 0)
    g_string_append_printf (name, "/%s", tare_json_get_text (result, "complexityN"));
  return g_string_free (name, FALSE);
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
  g_autoptr (GHashTable) names = tare_tally_new ();

  TARE_JSON_FOREACH (result, tare_json_get_array (input->json, "results"))
    {
      if (tare_require_name (input, result, "name", error) == NULL)
        return FALSE;

      g_autofree char *plain_name = make_name (result);
      g_autofree char *name = tare_tally_number (names, plain_name);

      read_result (set, name, result);
    }
  tare_describe_harness (set, "nanobench", NULL, ".epochs(11)");
  return TRUE;
}

const TareFormat tare_format_nanobench = {
  "nanobench", N_ ("nanobench JSON"), TARE_SYNTAX_JSON, recognise, read_results,
};
