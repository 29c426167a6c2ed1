/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "compare/costs.h"

#include "compare/methods/observations.h"
#include "model/counterparts.h"

gboolean
tare_row_can_be_followed (const TareRow *row)
{
  return row->level[TARE_SIDE_BASELINE] >= 0 && row->level[TARE_SIDE_CANDIDATE] >= 0
         && row->verdict != TARE_VERDICT_INCOMPARABLE && row->better != TARE_BETTER_UNKNOWN;
}

/* A benchmark that was renamed on the way has the name of one side or the other. */
static const TareSeries *
find_series (const TareRow *row, const TareResultSet *slot, GHashTable *const counterparts[TARE_N_SIDES])
{
  for (int side = TARE_N_SIDES - 1; side >= 0; side--)
    {
      const TareSeries *like = row->series[side];
      const TareSeries *namesake = g_hash_table_lookup (counterparts[side], like->name);
      const char *name = namesake != NULL ? namesake->name : tare_result_set_get_incidental_name (slot);
      const TareSeries *series = name != NULL ? tare_result_set_find_series (slot, name, like->metric) : NULL;

      if (series != NULL)
        return series;
    }
  return NULL;
}

static double
find_run_value (const TareRow *row, const TareSeries *series)
{
  g_autofree TareRow *scratch = g_memdup2 (row, sizeof *row);
  TareObservations observations;

  scratch->series[TARE_SIDE_CANDIDATE] = series;
  if (row->settings->run_value == TARE_RUN_VALUE_AUTO && !tare_row_has_flag (row, TARE_SERIES_FRAMES))
    scratch->bootstrap.run_value = TARE_RUN_VALUE_P25;
  tare_observations_init (&observations, scratch, TARE_SIDE_CANDIDATE);

  double value = observations.value_of_run[0];

  tare_observations_clear (&observations);
  return value;
}

static double
find_cost (const TareRow *row, const TareSeries *series)
{
  double factor;

  if (series == NULL || series->failure != NULL || !tare_series_has_values (series)
      || !tare_unit_find_factor (series->unit, row->unit, &factor))
    return NAN;

  double value = find_run_value (row, series) * factor;
  double cost = value == 0 ? -G_MAXDOUBLE : log (value);

  return row->better == TARE_BETTER_HIGHER ? -cost : cost;
}

void
tare_comparison_read_costs (const TareComparison *comparison, const GPtrArray *rows,
                            const TareResultSet *slot, double *costs)
{
  GHashTable *counterparts[TARE_N_SIDES];

  for (TareSide side = 0; side < TARE_N_SIDES; side++)
    counterparts[side] = tare_result_set_find_counterparts (comparison->sets[side], slot);
  for (guint i = 0; i < rows->len; i++)
    costs[i] = find_cost (rows->pdata[i], find_series (rows->pdata[i], slot, counterparts));
  for (TareSide side = 0; side < TARE_N_SIDES; side++)
    g_hash_table_unref (counterparts[side]);
}
