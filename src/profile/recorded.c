/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "profile/recorded.h"

#include <glib/gi18n.h>

#include "formats/decode/problem.h"
#include "profile/packing.h"
#include "stats/order.h"

gboolean
tare_result_set_unpack_profiles (const TareResultSet *set, GPtrArray *profiles, GError **error)
{
  const char *source = set->label != NULL ? set->label : "";

  if (set->profiles == NULL)
    return tare_fail_at (error, TARE_ERROR_NO_RESULTS, source, 0,
                         _ ("This set holds no profiles. Record them with “tare measure --profile”."));
  for (guint i = 0; i < set->profiles->len; i++)
    {
      TareProfile *profile = tare_profile_unpack (g_ptr_array_index (set->profiles, i), source, error);

      if (profile == NULL)
        return FALSE;
      g_ptr_array_add (profiles, profile);
    }
  return TRUE;
}

gboolean
tare_result_sets_share_profiling (const TareResultSet *baseline, const TareResultSet *candidate)
{
  return baseline != NULL && candidate != NULL && baseline->profiles != NULL && candidate->profiles != NULL
         && baseline->profiles->len == candidate->profiles->len && baseline->date == candidate->date
         && g_strcmp0 (tare_environment_get (baseline->environment, TARE_FACT_SEED),
                       tare_environment_get (candidate->environment, TARE_FACT_SEED))
                == 0;
}

/* Where Tare timed the command, both clocks are known, whichever of them was judged. */
static gboolean
take_clock (const TareComparison *comparison, const char *name, const char *metric, double *times)
{
  for (TareSide side = 0; side < TARE_N_SIDES; side++)
    {
      const TareSeries *series = tare_result_set_find_series (comparison->sets[side], name, metric);
      gsize n = 0;
      g_autofree double *samples = series != NULL ? tare_series_copy_samples (series, &n) : NULL;

      if (n == 0)
        return FALSE;
      times[side] = tare_select_quantile (samples, n, 0.5);
    }
  return TRUE;
}

/* A short experiment gives no verdict, but its interval can still exclude zero. */
static gboolean
took_longer (const TareRow *row)
{
  return tare_unit_is_time (row->unit)
         && (row->verdict == TARE_VERDICT_REGRESSION
             || (row->verdict == TARE_VERDICT_INCONCLUSIVE && row->shown.low > 0));
}

void
tare_explain_options_take_verdict (TareExplainOptions *options, const TareComparison *comparison)
{
  const TareRow *rows = comparison->rows, *end = rows + comparison->n_rows, *slower = rows;

  while (slower < end && !took_longer (slower))
    slower++;
  if (slower == end)
    return;
  if (g_strcmp0 (comparison->sets[TARE_SIDE_CANDIDATE]->format, TARE_FORMAT_MEASURE) == 0)
    {
      if (take_clock (comparison, slower->name, "Time", options->wall))
        take_clock (comparison, slower->name, "CPU time", options->cpu);
      return;
    }

  /* A harness's profile covers all of its benchmarks. */
  for (const TareRow *row = rows; row < end; row++)
    if (g_str_equal (row->metric, slower->metric) && tare_unit_is_time (row->unit) && row->level[0] > 0
        && row->level[1] > 0)
      for (TareSide side = 0; side < TARE_N_SIDES; side++)
        options->wall[side] += row->level[side];
}

TareExplanation *
tare_comparison_explain (const TareComparison *comparison, GError **error)
{
  g_autoptr (TareProfileRuns) runs = tare_profile_runs_new ();
  TareExplainOptions options = { 0 };

  for (TareSide side = 0; side < TARE_N_SIDES; side++)
    if (!tare_result_set_unpack_profiles (comparison->sets[side], runs->profiles[side], error))
      return NULL;
  tare_explain_options_take_verdict (&options, comparison);
  return tare_explain (runs, &options, error);
}
