/* SPDX-License-Identifier: GPL-3.0-or-later */

#include <glib/gi18n.h>

#include "formats/decode/number.h"
#include "formats/format.h"
#include "formats/harnesses/criterion/benchmark.h"

static const char *const header[] = { "group", "function", "value", "iteration_count", NULL };

static gboolean
recognise (const TareInput *input)
{
  return tare_input_has_header (input, header);
}

static const char *
get_part (const TareTable *table, guint index)
{
  return tare_table_get_cell (table, tare_table_find_column (table, header[index]));
}

/* The same as the full_id of benchmark.json, so that this file matches its folder. */
static char *
make_name (const TareTable *table)
{
  GString *name = g_string_new (NULL);

  for (guint i = 0; i < 3; i++)
    {
      const char *part = get_part (table, i);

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
  int work_column = tare_table_find_column (table, "throughput_num");
  int work_kind_column = tare_table_find_column (table, "throughput_type");

  while (tare_table_next_row (table))
    {
      g_autofree char *name = make_name (table);
      const char *unit = tare_table_get_cell (table, unit_column);
      TareMetric metric = { TARE_METRIC_TIME, *unit != '\0' ? unit : "ns", TARE_BETTER_LOWER };
      double total, count, factor;

      if (!tare_table_read_number (table, total_column, &total, error)
          || !tare_table_read_number (table, count_column, &count, error))
        return FALSE;

      const TareCriterionBenchmark benchmark = {
        .full_id = name,
        .group = get_part (table, 0),
        .function = get_part (table, 1),
        .value = get_part (table, 2),
        .work_kind = tare_table_get_cell (table, work_kind_column),
        .work = tare_number_parse (tare_table_get_cell (table, work_column)),
      };
      TareSeries *series =
          tare_criterion_ensure_series (&benchmark, &metric, set, input->path, &factor, error);

      if (series == NULL)
        return FALSE;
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
