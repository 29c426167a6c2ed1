/* SPDX-License-Identifier: GPL-3.0-or-later */

#include <glib/gi18n.h>
#include <math.h>
#include <string.h>

#include "formats/decode/number.h"
#include "formats/describe.h"
#include "formats/format.h"

#define MAX_LABEL_LENGTH 80

static gboolean
recognise (const TareInput *input)
{
  const TareJson *first = tare_json_at (input->json, 0);

  return tare_json_get_type (input->json) == TARE_JSON_ARRAY && tare_json_has (first, "name")
         && tare_json_has (first, "value");
}

/* Returns the "extra" of @entry if it reads like a label, rather than like details of one measurement. */
static const char *
get_label (const TareJson *entry)
{
  const char *extra = tare_json_get_text (entry, "extra");

  if (extra == NULL || *extra == '\0' || strlen (extra) > MAX_LABEL_LENGTH || strchr (extra, '\n') != NULL)
    return NULL;
  for (const char *c = extra + 1; *c != '\0'; c++)
    if (*c == '.' && g_ascii_isdigit (c[-1]) && g_ascii_isdigit (c[1]))
      return NULL;
  return extra;
}

/* Entries of one name in different units are metrics of one benchmark. */
static char *
spell_kind (const char *name, const TareJson *entry)
{
  const char *unit = tare_json_get_string (entry, "unit");
  double factor;

  return g_strjoin ("\n", name, unit != NULL ? tare_unit_normalize (unit, &factor) : "", NULL);
}

/* Adds to @varied the names whose entries of one kind have different labels. */
static gboolean
find_namesakes (TareInput *input, GHashTable *varied, GError **error)
{
  g_autoptr (GHashTable) firsts = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);

  TARE_JSON_FOREACH (entry, input->json)
    {
      const char *name = tare_require_name (input, entry, "name", error);

      if (name == NULL)
        return FALSE;

      g_autofree char *kind = spell_kind (name, entry);
      const TareJson *first = g_hash_table_lookup (firsts, kind);

      if (first == NULL)
        g_hash_table_insert (firsts, g_steal_pointer (&kind), (gpointer) entry);
      else if (g_strcmp0 (get_label (first), get_label (entry)) != 0)
        g_hash_table_add (varied, (gpointer) name);
    }
  return TRUE;
}

/* What a "range" means is up to its writer, but a count or a size that has one is not exact. */
static double
get_range (const TareJson *entry, double value)
{
  const char *text = tare_json_get_text (entry, "range");
  double range;

  text = text != NULL ? strpbrk (text, "0123456789.") : NULL;
  text = text != NULL ? tare_number_scan (text, &range) : NULL;
  if (text != NULL && text[strspn (text, " ")] == '%')
    range *= fabs (value) / 100;
  return text != NULL && range > 0 && range <= TARE_LARGEST_SAMPLE ? range : NAN;
}

static gboolean
read_entry (TareInput *input, const char *name, const TareJson *entry, GError **error)
{
  TareResultSet *set = tare_input_get_set (input, NULL);
  const char *stated_unit = tare_json_get_string (entry, "unit");
  const char *unit = stated_unit != NULL && *stated_unit != '\0' ? stated_unit : input->options->unit;
  const char *text = tare_json_get_string (entry, "value");
  TareMetric metric = { "Value", unit != NULL ? unit : TARE_UNIT_NONE };
  TareCell cell = { .value = tare_json_get_number (entry, "value") };
  double factor;

  if (text != NULL && isnan (cell.value))
    tare_cell_parse (text, input->options->decimal_mark, &cell);
  if (text != NULL && (cell.kind == TARE_CELL_TEXT || cell.kind == TARE_CELL_AMBIGUOUS))
    return tare_input_damaged (input, error, tare_json_get_line (entry),
                               _ ("The value of “%s” is not a plain number. Write it as a JSON number."),
                               name);
  if (*cell.unit != '\0')
    metric.unit = cell.unit;

  if (tare_unit_is_time (tare_unit_normalize (metric.unit, &factor)))
    metric.name = TARE_METRIC_TIME;
  metric.better = tare_unit_get_better (metric.unit);
  if (metric.better == TARE_BETTER_UNKNOWN)
    metric.better = input->options->direction;

  const TareSeries *namesake = tare_result_set_find_series (set, name, metric.name);

  if (namesake != NULL && !tare_unit_find_factor (metric.unit, namesake->unit, &factor))
    metric.name = metric.unit;

  TareSeries *series = tare_metric_ensure_series (&metric, set, name, &factor);

  if (series->runs->len > 0)
    tare_result_set_add_caveat (set, N_ ("The entries named “%s” are taken as samples of one benchmark."),
                                name);
  if (!tare_unit_is_time (series->unit) && tare_unit_get_better (series->unit) != TARE_BETTER_HIGHER)
    series->resolution = fmax (series->resolution, get_range (entry, cell.value) * factor);
  tare_run_add_sample (tare_series_ensure_run (series), cell.value * factor);
  return TRUE;
}

static gboolean
read_results (TareInput *input, GError **error)
{
  TareResultSet *set = tare_input_get_set (input, NULL);
  g_autoptr (GHashTable) varied = g_hash_table_new (g_str_hash, g_str_equal);

  if (!find_namesakes (input, varied, error))
    return FALSE;

  TARE_JSON_FOREACH (entry, input->json)
    {
      const char *name = tare_json_get_text (entry, "name");
      g_autoptr (TareIdentity) identity = tare_identify (name, strlen (name));

      /* Otherwise it may say which run this is, and must not keep the runs of a folder apart. */
      if (g_hash_table_contains (varied, name))
        tare_identity_set (identity, "extra", get_label (entry));
      if (!read_entry (input, tare_result_set_name_benchmark (set, identity, NULL, NULL), entry, error)
          || !tare_input_check (input, set, error))
        return FALSE;
    }
  return TRUE;
}

const TareFormat tare_format_name_value = {
  "name-value", N_ ("JSON array of name, unit and value"), TARE_SYNTAX_JSON, recognise, read_results,
};
