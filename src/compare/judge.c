/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "compare/judge.h"

#include <math.h>

#include "compare/methods/bootstrap-method.h"
#include "compare/methods/calibrated-method.h"
#include "compare/methods/in-order-method.h"
#include "compare/methods/sequential-method.h"
#include "compare/nature.h"
#include "compare/notes/row-notes.h"
#include "compare/pairing.h"
#include "compare/screening.h"
#include "compare/verdict.h"
#include "stats/order.h"

static void
observe (TareRow *row, TareObservations sides[TARE_N_SIDES])
{
  for (TareSide side = 0; side < TARE_N_SIDES; side++)
    tare_observations_init (&sides[side], row, side);
}

static void
release (TareObservations sides[TARE_N_SIDES])
{
  for (TareSide side = 0; side < TARE_N_SIDES; side++)
    tare_observations_clear (&sides[side]);
}

/* A direction that one side states outweighs one that the other only assumes. */
static void
choose_direction (TareRow *row)
{
  const TareSeries *baseline = row->series[TARE_SIDE_BASELINE];

  if (row->settings->better == TARE_BETTER_UNKNOWN && baseline != NULL
      && baseline->better != TARE_BETTER_UNKNOWN
      && (tare_row_get_series (row)->flags & ~baseline->flags & TARE_SERIES_ASSUMED_DIRECTION))
    row->better = baseline->better;

  /* What is exact by its name alone counts allocations or bytes. */
  if (row->better == TARE_BETTER_UNKNOWN && row->nature == TARE_NATURE_EXACT
      && !tare_row_has_flag (row, TARE_SERIES_EXACT))
    row->better = TARE_BETTER_LOWER;
}

static void
choose_reductions (TareRow *row)
{
  gboolean is_frames = tare_row_has_flag (row, TARE_SERIES_FRAMES);

  row->bootstrap.run_value = row->settings->run_value;
  if (row->bootstrap.run_value == TARE_RUN_VALUE_AUTO)
    row->bootstrap.run_value = is_frames                            ? TARE_RUN_VALUE_P95
                               : tare_sequential_method_suits (row) ? TARE_RUN_VALUE_P25
                                                                    : TARE_RUN_VALUE_MEDIAN;
  row->bootstrap.estimate = row->settings->estimate;
  if (row->bootstrap.estimate == TARE_ESTIMATE_AUTO)
    row->bootstrap.estimate = is_frames ? TARE_ESTIMATE_MEAN : TARE_ESTIMATE_MIDMEAN;
}

static void
apply_methods (TareRow *row, const TareObservations sides[TARE_N_SIDES], const TareJudge *judge)
{
  TareWelchInput input = tare_welch_input_choose (row, sides);
  gboolean names_pairs = tare_pairing_apply (row, sides, judge->order_needs_enough_runs);
  gboolean is_calibrated = names_pairs && sides[TARE_SIDE_CANDIDATE].series->calibration != NULL
                           && row->settings->method != TARE_METHOD_SEQUENTIAL;

  tare_welch_method_apply (row, &input);
  tare_bootstrap_method_apply (row, sides, judge->medians);
  if (!names_pairs)
    tare_in_order_method_apply (row, sides, judge->medians);
  if (is_calibrated || (row->bootstrap.is_paired && row->settings->method == TARE_METHOD_CALIBRATED))
    tare_calibrated_method_apply (row);
  if (row->bootstrap.is_paired && tare_sequential_method_suits (row))
    tare_sequential_method_apply (row, judge->n_sequential_rows);
  tare_verdict_decide (row, sides, &input, names_pairs);
  tare_screening_observe (row, sides);
}

static double
find_budget (const TareRow *row)
{
  const TareSeries *baseline = row->series[TARE_SIDE_BASELINE], *candidate = row->series[TARE_SIDE_CANDIDATE];
  double limit = tare_quantity_in_unit (row->settings->budget, row->unit);

  if (isnan (limit))
    limit = candidate->budget;
  if (isnan (limit) && baseline != NULL && g_str_equal (baseline->unit, row->unit))
    limit = baseline->budget;
  return isfinite (limit) ? limit : NAN;
}

/* Where higher is better the budget is a floor, and the share used is the floor over the value. */
static void
check_budget (TareRow *row, TareSpan run_values)
{
  double limit = row->series[TARE_SIDE_CANDIDATE] != NULL && run_values.n > 0 ? find_budget (row) : NAN;

  if (isnan (limit))
    return;

  double value = tare_sorted_quantile (run_values.values, run_values.n, 0.5);
  double spent = row->better == TARE_BETTER_HIGHER ? limit : value;
  double allowed = row->better == TARE_BETTER_HIGHER ? value : limit;

  row->budget = (TareBudgetResult){
    .limit = limit,
    .value = value,
    .used = spent == 0 ? 0 : tare_share_of (spent, allowed),
    .passes = !tare_exceeds (spent, allowed),
  };
}

/* The sequential rule's low run value would let more pass than a budget allows under any other method. */
static void
check_budget_by_medians (TareRow *row)
{
  TareObservations candidate;
  TareRow scratch = *row;

  scratch.bootstrap.run_value = TARE_RUN_VALUE_MEDIAN;
  tare_observations_init (&candidate, &scratch, TARE_SIDE_CANDIDATE);
  check_budget (row, candidate.run_values);
  tare_observations_clear (&candidate);
}

static void
classify (TareRow *row)
{
  row->nature = tare_row_find_nature (row);
  choose_direction (row);
  choose_reductions (row);
}

void
tare_row_init_for_series (TareRow *row, const TareSeries *baseline, const TareSeries *candidate,
                          const TareSettings *settings)
{
  tare_row_init (row);
  row->name = candidate->name;
  row->metric = candidate->metric;
  row->unit = candidate->unit;
  row->better = settings->better != TARE_BETTER_UNKNOWN ? settings->better : candidate->better;
  row->settings = settings;
  row->series[TARE_SIDE_BASELINE] = baseline;
  row->series[TARE_SIDE_CANDIDATE] = candidate;
  classify (row);
}

void
tare_row_judge (TareRow *row, const TareJudge *judge)
{
  TareObservations sides[TARE_N_SIDES];

  classify (row);
  observe (row, sides);
  for (TareSide side = 0; side < TARE_N_SIDES; side++)
    if (row->series[side] != NULL && row->series[side]->failure == NULL)
      row->level[side] = row->summary[side].typical;
  if (!judge->has_baseline)
    row->reason = tare_verdict_explain_alone (row);
  else if (!tare_verdict_rule_out (row))
    apply_methods (row, sides, judge);
  check_budget (row, sides[TARE_SIDE_CANDIDATE].run_values);
  if (!isnan (row->budget.limit) && row->bootstrap.run_value == TARE_RUN_VALUE_P25
      && row->settings->run_value == TARE_RUN_VALUE_AUTO)
    check_budget_by_medians (row);
  tare_row_notes_add (row, sides);
  release (sides);
}

double *
tare_row_resample (const TareRow *row, gsize *n_estimates)
{
  *n_estimates = 0;
  if (isnan (row->bootstrap.relative.low))
    return NULL;

  TareObservations sides[TARE_N_SIDES] = { 0 };
  TareRow scratch = *row;

  /* The slots hold all that a paired row needs. */
  if (!row->bootstrap.is_paired)
    observe (&scratch, sides);

  double *estimates = tare_bootstrap_method_resample (&scratch, sides);

  release (sides);
  *n_estimates = row->settings->resamples;
  tare_sort (estimates, *n_estimates);
  return estimates;
}

double *
tare_row_list_changes_in_order (const TareRow *row, gsize *n_changes)
{
  *n_changes = 0;
  if (row->in_order.n_pairs == 0)
    return NULL;

  TareObservations sides[TARE_N_SIDES];
  TareRow scratch = *row;

  observe (&scratch, sides);

  double *changes = tare_in_order_method_list_changes (&scratch, sides, n_changes);

  release (sides);
  return changes;
}

double *
tare_row_resample_in_order (const TareRow *row, gsize *n_estimates)
{
  *n_estimates = 0;
  if (isnan (row->in_order.relative.low))
    return NULL;

  gsize n_changes;
  g_autofree double *changes = tare_row_list_changes_in_order (row, &n_changes);
  g_autoptr (TareMedianBootstrap) medians = tare_median_bootstrap_new ();
  double *estimates = g_new (double, row->settings->resamples);

  *n_estimates = row->settings->resamples;
  tare_sort (changes, n_changes);
  tare_median_bootstrap_resample_one (medians, (TareSpan){ changes, n_changes }, estimates, *n_estimates);
  tare_sort (estimates, *n_estimates);
  return estimates;
}
