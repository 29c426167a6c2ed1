/* SPDX-License-Identifier: GPL-3.0-or-later */

#include <glib/gi18n.h>
#include <math.h>

#include "formats/describe.h"
#include "formats/format.h"

static gboolean
recognise (const TareInput *input)
{
  const TareJson *first = tare_json_at (input->json, 0);

  return tare_json_get_type (input->json) == TARE_JSON_ARRAY && tare_json_has (first, "name")
         && tare_json_has (first, "value");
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

  tare_run_add_sample (tare_series_ensure_run (series), cell.value * factor);
  return TRUE;
}

static gboolean
read_results (TareInput *input, GError **error)
{
  TARE_JSON_FOREACH (entry, input->json)
    {
      const char *name = tare_require_name (input, entry, "name", error);

      if (name == NULL || !read_entry (input, name, entry, error))
        return FALSE;
    }
  return TRUE;
}

const TareFormat tare_format_name_value = {
  "name-value", N_ ("JSON array of name, unit and value"), TARE_SYNTAX_JSON, recognise, read_results,
};
