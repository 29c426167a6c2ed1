/* SPDX-License-Identifier: GPL-3.0-or-later */

#include <glib/gi18n.h>

#include "formats/describe.h"
#include "formats/format.h"

static const char *const header[] = { "group", "function", "value", "iteration_count", NULL };

static gboolean
recognise (const TareInput *input)
{
  g_autoptr (TareTable) table = tare_input_open_table (input, header);

  return table != NULL;
}

/* The same as the full_id of benchmark.json, so that this file matches its folder. */
static char *
make_name (const TareTable *table)
{
  GString *name = g_string_new (NULL);

  for (guint i = 0; i < 3; i++)
    {
      const char *part = tare_table_get_cell (table, tare_table_find_column (table, header[i]));

      if (*part != '\0')
        g_string_append_printf (name, "%s%s", name->len > 0 ? "/" : "", part);
    }
  return g_string_free (name, FALSE);
}

static gboolean
read_results (TareInput *input, GError **error)
{
  TareResultSet *set = tare_input_get_set (input, NULL);
  g_autoptr (TareTable) table = tare_require_table (input, header, error);

  if (table == NULL)
    return FALSE;

  /* Releases before 0.3 have the second name, and no unit. */
  int total_column = MAX (tare_table_find_column (table, "sample_measured_value"),
                          tare_table_find_column (table, "sample_time_nanos"));
  int count_column = tare_table_find_column (table, "iteration_count");
  int unit_column = tare_table_find_column (table, "unit");

  while (tare_table_next_row (table))
    {
      g_autofree char *name = make_name (table);
      const char *unit = tare_table_get_cell (table, unit_column);
      TareMetric metric = { TARE_METRIC_TIME, *unit != '\0' ? unit : "ns", TARE_BETTER_LOWER };
      double total, count, factor;

      if (!tare_table_read_number (table, total_column, &total, error)
          || !tare_table_read_number (table, count_column, &count, error))
        return FALSE;

      TareSeries *series = tare_metric_ensure_series (&metric, set, name, &factor);

      tare_run_add_sample (tare_series_ensure_run (series), total / count * factor);
      if (!tare_input_check (input, set, error))
        return FALSE;
    }
  tare_describe_harness (set, "Criterion.rs", NULL, "--sample-size 100");
  return TRUE;
}

const TareFormat tare_format_criterion_csv = {
  "criterion-csv", N_ ("Criterion.rs raw.csv"), TARE_SYNTAX_TEXT, recognise, read_results,
};
