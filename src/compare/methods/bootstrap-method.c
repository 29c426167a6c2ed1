/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "compare/methods/bootstrap-method.h"

#include <math.h>

#include "stats/bootstrap.h"
#include "stats/order.h"

/* Beyond this an estimate of the pairs needed is no advice: the change lies on the threshold. */
#define MOST_PAIRS_WORTH_ASKING 2000

static gboolean
resample_pairs (TareRow *row, double *estimates)
{
  TareBootstrapResult *bootstrap = &row->bootstrap;
  g_autofree TareGroupedValue *changes = g_new (TareGroupedValue, bootstrap->n_pairs);
  const char *last_batch = NULL;
  guint n_pairs = 0, n_groups = 0;

  for (guint i = 0; i < bootstrap->slots->len; i++)
    {
      const TareSlot *slot = &g_array_index (bootstrap->slots, TareSlot, i);

      if (slot->status != TARE_SLOT_USED)
        continue;
      if (slot->batch == NULL || g_strcmp0 (slot->batch, last_batch) != 0)
        n_groups++;
      last_batch = slot->batch;
      changes[n_pairs++] = (TareGroupedValue){ slot->change, n_groups - 1 };
    }

  if (n_pairs > 0)
    bootstrap->relative.change =
        tare_bootstrap_groups (changes, n_pairs, n_groups, bootstrap->estimate == TARE_ESTIMATE_MIDMEAN,
                               estimates, row->settings->resamples);
  return n_groups > 1;
}

static TareSpan
get_resampled (const TareRow *row, const TareObservations *side)
{
  return row->bootstrap.over_runs ? side->run_values : side->samples;
}

static void
find_change_of_medians (TareRow *row, const TareObservations sides[TARE_N_SIDES],
                        TareMedianBootstrap *medians)
{
  row->bootstrap.over_runs = tare_row_has_repeated_runs (row);

  TareSpan from = get_resampled (row, &sides[TARE_SIDE_BASELINE]);
  TareSpan to = get_resampled (row, &sides[TARE_SIDE_CANDIDATE]);
  TareInterval *relative = &row->bootstrap.relative;

  if (from.n == 0 || to.n == 0)
    return;

  double level = tare_sorted_quantile (from.values, from.n, 0.5);

  relative->change = tare_share_of (tare_sorted_quantile (to.values, to.n, 0.5) - level, level);
  if (from.n > 1 && to.n > 1 && !isnan (relative->change))
    tare_median_bootstrap_find_change (medians, from, to, row->settings->resamples, row->settings->confidence,
                                       &relative->low, &relative->high);
}

static void
find_change_of_pairs (TareRow *row)
{
  g_autofree double *estimates = g_new (double, row->settings->resamples);

  if (resample_pairs (row, estimates))
    tare_percentile_interval (estimates, row->settings->resamples, row->settings->confidence,
                              &row->bootstrap.relative.low, &row->bootstrap.relative.high);
}

/* The interval shrinks with the root of the count; this is when its near end would clear the threshold. */
static guint
estimate_pairs_needed (const TareRow *row)
{
  const TareBootstrapResult *bootstrap = &row->bootstrap;
  TareInterval worse = tare_row_orient (row, bootstrap->relative);
  double distance = worse.change - row->settings->threshold;
  double reach = distance > 0 ? worse.change - worse.low : worse.high - worse.change;
  double step = bootstrap->n_batches > 0 ? ceil ((double) bootstrap->n_pairs / bootstrap->n_batches) : 1;
  double needed = ceil (bootstrap->n_pairs * pow (reach / distance, 2) / step) * step;

  if (bootstrap->reason == TARE_REASON_INTERVAL)
    return needed <= MOST_PAIRS_WORTH_ASKING ? (guint) MAX (needed, bootstrap->n_pairs + step) : 0;
  /* So few pairs say too little about the noise to promise more than the minimum. */
  return (guint) MIN (row->settings->min_pairs * step, G_MAXUINT);
}

static TareReason
check_pairs (const TareRow *row)
{
  const TareBootstrapResult *bootstrap = &row->bootstrap;

  if (bootstrap->n_batches > 0 && bootstrap->n_batches < row->settings->min_pairs)
    return TARE_REASON_TOO_FEW_BATCHES;
  if (bootstrap->n_pairs < row->settings->min_pairs)
    return TARE_REASON_TOO_FEW_PAIRS;
  if (tare_exceeds (row->settings->min_coverage, bootstrap->coverage))
    return TARE_REASON_LOW_COVERAGE;
  return row->better == TARE_BETTER_UNKNOWN ? TARE_REASON_DIRECTION_UNKNOWN : TARE_REASON_INTERVAL;
}

static TareVerdict
judge_interval (const TareRow *row)
{
  TareInterval worse = tare_row_orient (row, row->bootstrap.relative);
  double threshold = row->settings->threshold;

  if (tare_exceeds (worse.low, threshold))
    return TARE_VERDICT_REGRESSION;
  if (tare_exceeds (-threshold, worse.high))
    return TARE_VERDICT_IMPROVEMENT;
  if (tare_exceeds (threshold, worse.high) || worse.high <= 0)
    return TARE_VERDICT_NO_CHANGE;
  return TARE_VERDICT_INCONCLUSIVE;
}

static void
judge_pairs (TareRow *row)
{
  TareBootstrapResult *bootstrap = &row->bootstrap;

  bootstrap->reason = check_pairs (row);
  bootstrap->verdict =
      bootstrap->reason == TARE_REASON_INTERVAL ? judge_interval (row) : TARE_VERDICT_INCONCLUSIVE;
  if (bootstrap->verdict == TARE_VERDICT_INCONCLUSIVE && bootstrap->reason != TARE_REASON_LOW_COVERAGE
      && bootstrap->reason != TARE_REASON_DIRECTION_UNKNOWN)
    bootstrap->n_pairs_needed = estimate_pairs_needed (row);
}

void
tare_bootstrap_method_apply (TareRow *row, const TareObservations sides[TARE_N_SIDES],
                             TareMedianBootstrap *medians)
{
  if (tare_row_has_percentages (row) && row->bootstrap.is_paired)
    find_change_of_pairs (row);
  else if (tare_row_has_percentages (row))
    find_change_of_medians (row, sides, medians);
  if (row->bootstrap.is_paired)
    judge_pairs (row);
}

double *
tare_bootstrap_method_resample (TareRow *row, const TareObservations sides[TARE_N_SIDES])
{
  g_autoptr (TareMedianBootstrap) medians = tare_median_bootstrap_new ();
  double *estimates = g_new (double, row->settings->resamples);

  if (row->bootstrap.is_paired)
    resample_pairs (row, estimates);
  else
    tare_median_bootstrap_resample (medians, get_resampled (row, &sides[TARE_SIDE_BASELINE]),
                                    get_resampled (row, &sides[TARE_SIDE_CANDIDATE]), estimates,
                                    row->settings->resamples);
  return estimates;
}
