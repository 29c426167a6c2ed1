/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "compare/verdict.h"

#include <math.h>

#include "compare/methods/timer.h"
#include "compare/work.h"
#include "stats/order.h"

/* In ns. It stands for the resolution of a time of 0 where the harness states none. */
#define FINEST_TICK 1

static gboolean
settle (TareRow *row, TareVerdict verdict, TareReason reason, TareMethod method)
{
  row->verdict = verdict;
  row->reason = reason;
  row->decided_by = method;
  return TRUE;
}

static void
show_pairs (TareRow *row, TareInterval estimate)
{
  const GArray *slots = row->bootstrap.slots;
  g_autofree double *values = g_new (double, slots->len);
  gsize n_pairs = row->sequential.n_pairs > 0 ? row->sequential.n_pairs : slots->len;

  row->shown = estimate;
  row->is_over_pairs = TRUE;
  for (TareSide side = 0; side < TARE_N_SIDES; side++)
    {
      gsize n_values = 0;

      for (guint i = 0; i < slots->len && n_values < n_pairs; i++)
        if (g_array_index (slots, TareSlot, i).status == TARE_SLOT_USED)
          values[n_values++] = g_array_index (slots, TareSlot, i).value[side];
      row->level[side] =
          n_values > 0 ? tare_select_quantile (values, n_values, 0.5) : row->summary[side].typical;
    }
}

static gboolean
rule_out_other_kinds (TareRow *row, const TareSeries *baseline, const TareSeries *candidate)
{
  TareReason reason;

  if (!g_str_equal (baseline->unit, candidate->unit))
    reason = TARE_REASON_UNITS_DIFFER;
  else if (row->settings->better == TARE_BETTER_UNKNOWN && baseline->better != TARE_BETTER_UNKNOWN
           && baseline->better != row->better && !(baseline->flags & TARE_SERIES_ASSUMED_DIRECTION))
    reason = TARE_REASON_DIRECTIONS_DIFFER;
  else if (baseline->version != NULL && candidate->version != NULL
           && !g_str_equal (baseline->version, candidate->version))
    reason = TARE_REASON_VERSIONS_DIFFER;
  else if (tare_row_has_unlike_work (row))
    reason = TARE_REASON_WORK_DIFFERS;
  else
    return FALSE;
  return settle (row, TARE_VERDICT_INCOMPARABLE, reason, TARE_METHOD_NONE);
}

static gboolean
is_skipped_on (const TareRow *row, TareSide side)
{
  return row->series[side] != NULL && row->series[side]->skip_reason != NULL
         && row->summary[side].n_runs == 0;
}

TareReason
tare_verdict_explain_alone (const TareRow *row)
{
  if (tare_row_has_failed_on (row, TARE_SIDE_CANDIDATE))
    return TARE_REASON_FAILED;
  return is_skipped_on (row, TARE_SIDE_CANDIDATE) ? TARE_REASON_SKIPPED : TARE_REASON_NO_BASELINE;
}

gboolean
tare_verdict_rule_out (TareRow *row)
{
  const TareSeries *baseline = row->series[TARE_SIDE_BASELINE], *candidate = row->series[TARE_SIDE_CANDIDATE];
  gboolean baseline_is_empty = row->summary[TARE_SIDE_BASELINE].n_runs == 0;
  gboolean candidate_is_empty = row->summary[TARE_SIDE_CANDIDATE].n_runs == 0;

  if (tare_verdict_explain_alone (row) == TARE_REASON_SKIPPED)
    return settle (row, TARE_VERDICT_REMOVED, TARE_REASON_SKIPPED, TARE_METHOD_NONE);
  if (tare_row_has_failed_on (row, TARE_SIDE_CANDIDATE) || tare_row_has_failed_on (row, TARE_SIDE_BASELINE))
    return settle (row, TARE_VERDICT_FAILED, TARE_REASON_FAILED, TARE_METHOD_NONE);
  if (is_skipped_on (row, TARE_SIDE_BASELINE) && !candidate_is_empty)
    return settle (row, TARE_VERDICT_ADDED, TARE_REASON_SKIPPED_BEFORE, TARE_METHOD_NONE);
  if (baseline == NULL || candidate == NULL)
    return settle (row, baseline == NULL ? TARE_VERDICT_ADDED : TARE_VERDICT_REMOVED, TARE_REASON_ONE_SIDE,
                   TARE_METHOD_NONE);
  if (baseline_is_empty && candidate_is_empty)
    return settle (row, TARE_VERDICT_INCONCLUSIVE, TARE_REASON_NO_VALUES, TARE_METHOD_NONE);
  /* A name without a single value is a missing measurement, and a gate must see it as one. */
  if (baseline_is_empty || candidate_is_empty)
    return settle (row, baseline_is_empty ? TARE_VERDICT_ADDED : TARE_VERDICT_REMOVED, TARE_REASON_NO_VALUES,
                   TARE_METHOD_NONE);
  return rule_out_other_kinds (row, baseline, candidate);
}

static gboolean
decide_by_calibration (TareRow *row, const TareObservations *baseline)
{
  TareMethod method = row->settings->method;
  gboolean is_record = row->bootstrap.is_paired && baseline->series->calibration != NULL
                       && baseline->series->calibration->is_logged;

  if (method != TARE_METHOD_CALIBRATED && !(method == TARE_METHOD_NONE && is_record))
    return FALSE;
  if (!row->bootstrap.is_paired)
    return settle (row, TARE_VERDICT_INCONCLUSIVE, TARE_REASON_NO_PAIRS, TARE_METHOD_CALIBRATED);

  show_pairs (row, row->calibrated.relative);
  return settle (row, row->calibrated.verdict, row->calibrated.reason, TARE_METHOD_CALIBRATED);
}

/* The largest value that trimming keeps. */
static double
get_largest (const TareSideSummary *summary)
{
  return summary->is_summary_only ? fmax (summary->mean, summary->median) : summary->trim_limit;
}

static gboolean
has_single_sample (const TareObservations sides[TARE_N_SIDES])
{
  return MIN (sides[TARE_SIDE_BASELINE].moments.n, sides[TARE_SIDE_CANDIDATE].moments.n) == 1;
}

/* Timings count only where their author declares them free of noise. */
static gboolean
is_one_value_enough (const TareRow *row)
{
  return row->nature == TARE_NATURE_EXACT
         || (row->nature == TARE_NATURE_TIMING && tare_row_has_flag (row, TARE_SERIES_EXACT));
}

/* Rounding alone can put two times that far apart. */
static gboolean
is_one_stated_tick (const TareRow *row)
{
  double resolution = tare_row_get_resolution (row);

  return tare_unit_is_time (row->unit) && resolution > 0 && round (fabs (row->difference) / resolution) == 1;
}

static gboolean
decide_zero_cost (TareRow *row, const TareObservations sides[TARE_N_SIDES])
{
  const TareSideSummary *baseline = &row->summary[TARE_SIDE_BASELINE];
  const TareSideSummary *candidate = &row->summary[TARE_SIDE_CANDIDATE];
  double resolution = tare_row_get_resolution (row);
  gboolean was_free =
      get_largest (baseline) == 0 || (get_largest (baseline) < resolution && row->difference >= resolution);
  gboolean costs_something = get_largest (candidate) > 0;

  if (row->better != TARE_BETTER_LOWER || row->nature == TARE_NATURE_TIMING || !was_free || baseline->min < 0
      || (row->nature == TARE_NATURE_FOOTPRINT && costs_something && has_single_sample (sides)))
    return FALSE;

  /* Trimming the runs may have dropped the very ones that cost anything. */
  if (costs_something && !(row->difference > 0))
    {
      row->level[TARE_SIDE_BASELINE] = baseline->mean;
      row->level[TARE_SIDE_CANDIDATE] = candidate->mean;
      row->difference = candidate->mean - baseline->mean;
    }
  row->shown.change = NAN;
  return settle (row, costs_something ? TARE_VERDICT_REGRESSION : TARE_VERDICT_NO_CHANGE,
                 TARE_REASON_ZERO_COST, TARE_METHOD_EXACT);
}

/* A time of 0 was too short to measure rather than free, so the candidate must be shown to take longer. */
static gboolean
decide_zero_time (TareRow *row, const TareObservations sides[TARE_N_SIDES], const TareWelchInput *input)
{
  const TareSideSummary *baseline = &row->summary[TARE_SIDE_BASELINE];
  double stated = tare_row_get_resolution (row), resolution = stated > 0 ? stated : FINEST_TICK;

  if (row->better != TARE_BETTER_LOWER || !tare_unit_is_time (row->unit) || get_largest (baseline) != 0
      || baseline->min < 0)
    return FALSE;
  if (fabs (row->difference) < resolution)
    return settle (row, TARE_VERDICT_NO_CHANGE, TARE_REASON_BELOW_RESOLUTION, TARE_METHOD_NONE);
  if (row->welch.absolute.low >= resolution)
    return settle (row, TARE_VERDICT_REGRESSION, TARE_REASON_ZERO_TIME, TARE_METHOD_WELCH);
  if (!input->is_constant || (has_single_sample (sides) && !row->settings->has_threshold)
      || row->difference < 0)
    return FALSE;

  TareMethod method = has_single_sample (sides) ? TARE_METHOD_NONE : TARE_METHOD_EXACT;

  if (is_one_stated_tick (row) || tare_times_are_one_tick_apart (0, row->difference))
    return settle (row, TARE_VERDICT_INCONCLUSIVE, TARE_REASON_TIMER_TICK, method);
  return settle (row, TARE_VERDICT_REGRESSION, TARE_REASON_ZERO_TIME, method);
}

static gboolean
decide_sequentially (TareRow *row)
{
  static const TareVerdict verdicts[] = {
    [TARE_SEQUENTIAL_OPEN] = TARE_VERDICT_INCONCLUSIVE,
    [TARE_SEQUENTIAL_WORSE] = TARE_VERDICT_REGRESSION,
    [TARE_SEQUENTIAL_BETTER] = TARE_VERDICT_IMPROVEMENT,
    [TARE_SEQUENTIAL_WITHIN] = TARE_VERDICT_NO_CHANGE,
  };
  TareInterval estimate = row->sequential.relative;
  TareVerdict verdict = verdicts[row->sequential.state];

  show_pairs (row,
              isnan (estimate.low + estimate.high) ? (TareInterval){ estimate.change, NAN, NAN } : estimate);
  if (tare_exceeds (row->settings->min_coverage, row->bootstrap.coverage))
    return settle (row, TARE_VERDICT_INCONCLUSIVE, TARE_REASON_LOW_COVERAGE, TARE_METHOD_SEQUENTIAL);
  if (verdict != TARE_VERDICT_INCONCLUSIVE && row->settings->has_threshold
      && tare_exceeds (row->settings->threshold, fabs (estimate.change)))
    verdict = TARE_VERDICT_NO_CHANGE;
  return settle (row, verdict, TARE_REASON_SEQUENTIAL, TARE_METHOD_SEQUENTIAL);
}

static gboolean
decide_by_pairs (TareRow *row)
{
  TareMethod method = row->settings->method;

  if ((method == TARE_METHOD_PAIRED || method == TARE_METHOD_SEQUENTIAL) && !row->bootstrap.is_paired)
    return settle (row, TARE_VERDICT_INCONCLUSIVE, TARE_REASON_NO_PAIRS, method);
  if (method == TARE_METHOD_WELCH || !row->bootstrap.is_paired)
    return FALSE;
  if (row->sequential.n_pairs > 0)
    return decide_sequentially (row);

  show_pairs (row, row->bootstrap.relative);
  return settle (row, row->bootstrap.verdict, row->bootstrap.reason, TARE_METHOD_PAIRED);
}

/* Nothing is known of the noise, for @reason, so only a threshold that the user vouches for can decide. */
static gboolean
decide_without_noise (TareRow *row, TareReason reason)
{
  double worse = tare_row_orient (row, row->shown).change;
  TareVerdict verdict = worse > 0 ? TARE_VERDICT_REGRESSION : TARE_VERDICT_IMPROVEMENT;

  if (!row->settings->has_threshold)
    return settle (row, TARE_VERDICT_INCONCLUSIVE, reason, TARE_METHOD_NONE);
  if (!tare_exceeds (fabs (worse), row->settings->threshold))
    verdict = TARE_VERDICT_NO_CHANGE;
  else if (is_one_stated_tick (row))
    return settle (row, TARE_VERDICT_INCONCLUSIVE, TARE_REASON_TIMER_TICK, TARE_METHOD_NONE);
  return settle (row, verdict, TARE_REASON_RECORDED_CHANGE, TARE_METHOD_NONE);
}

static gboolean
decide_single_sample (TareRow *row, const TareObservations sides[TARE_N_SIDES])
{
  return has_single_sample (sides) && !is_one_value_enough (row)
         && decide_without_noise (row, TARE_REASON_ONE_SAMPLE);
}

static gboolean
decide_constants (TareRow *row, const TareWelchInput *input)
{
  gboolean is_exact = is_one_value_enough (row);
  double worse = tare_row_orient (row, row->shown).change;

  if (!input->is_constant && !(is_exact && row->welch.verdict == TARE_VERDICT_NONE))
    return FALSE;
  if (worse == 0 || tare_exceeds (row->settings->exact_change, fabs (worse)))
    return settle (row, TARE_VERDICT_NO_CHANGE, TARE_REASON_CONSTANT, TARE_METHOD_EXACT);
  if (tare_unit_is_time (row->unit) && !is_exact
      && tare_times_are_one_tick_apart (tare_moments_get_mean (input->side[TARE_SIDE_BASELINE]),
                                        tare_moments_get_mean (input->side[TARE_SIDE_CANDIDATE])))
    return settle (row, TARE_VERDICT_INCONCLUSIVE, TARE_REASON_TIMER_TICK, TARE_METHOD_EXACT);
  return settle (row, worse > 0 ? TARE_VERDICT_REGRESSION : TARE_VERDICT_IMPROVEMENT, TARE_REASON_CONSTANT,
                 TARE_METHOD_EXACT);
}

static void
decide_by_welch (TareRow *row)
{
  const TareWelchResult *welch = &row->welch;
  double threshold = row->settings->threshold;
  gboolean is_within_band = welch->relative.low >= -threshold && welch->relative.high <= threshold;

  if (welch->verdict == TARE_VERDICT_NONE)
    {
      decide_without_noise (row, TARE_REASON_NO_DEVIATION);
      return;
    }
  row->shown = welch->relative;
  settle (row,
          welch->verdict == TARE_VERDICT_INCONCLUSIVE && is_within_band ? TARE_VERDICT_NO_CHANGE
                                                                        : welch->verdict,
          TARE_REASON_INTERVAL, TARE_METHOD_WELCH);
}

/* Pairs serve to cancel noise, so a guess at them has nothing to add where there is none. */
static gboolean
is_exact_in_any_order (const TareRow *row, const TareObservations sides[TARE_N_SIDES],
                       const TareWelchInput *input)
{
  if (is_one_value_enough (row))
    return input->is_constant || row->welch.verdict == TARE_VERDICT_NONE;
  return row->nature == TARE_NATURE_OTHER && input->is_constant && !has_single_sample (sides);
}

static void
apply_first_rule (TareRow *row, const TareObservations sides[TARE_N_SIDES], const TareWelchInput *input,
                  gboolean names_pairs)
{
  if (row->better == TARE_BETTER_UNKNOWN)
    {
      row->shown = row->welch.relative;
      if (row->bootstrap.is_paired)
        show_pairs (row, row->bootstrap.relative);
      settle (row, TARE_VERDICT_INCONCLUSIVE, TARE_REASON_DIRECTION_UNKNOWN, TARE_METHOD_NONE);
      return;
    }
  if (decide_by_calibration (row, &sides[TARE_SIDE_BASELINE]) || decide_zero_cost (row, sides)
      || decide_zero_time (row, sides, input))
    return;
  if (isnan (row->welch.relative.change))
    {
      settle (row, TARE_VERDICT_INCONCLUSIVE, TARE_REASON_BASELINE_NOT_POSITIVE, TARE_METHOD_NONE);
      return;
    }
  if (is_exact_in_any_order (row, sides, input)
      && (row->settings->method == TARE_METHOD_SEQUENTIAL ? is_one_value_enough (row)
                                                          : row->bootstrap.is_paired && !names_pairs))
    decide_constants (row, input);
  else if (!decide_by_pairs (row) && !decide_single_sample (row, sides) && !decide_constants (row, input))
    decide_by_welch (row);
}

/* An inconclusive row stays so if its interval leaves room for a difference that the harness could tell. */
static void
apply_resolution (TareRow *row)
{
  double resolution = tare_row_get_resolution (row);
  double reach = fmax (fabs (row->welch.absolute.low), fabs (row->welch.absolute.high));

  if (!tare_exceeds (resolution, fabs (row->difference)) || row->better == TARE_BETTER_UNKNOWN
      || (row->verdict == TARE_VERDICT_INCONCLUSIVE && reach >= resolution)
      || (row->verdict == TARE_VERDICT_NO_CHANGE && (row->difference == 0 || reach >= resolution)))
    return;
  settle (row, TARE_VERDICT_NO_CHANGE, TARE_REASON_BELOW_RESOLUTION, row->decided_by);
}

static void
apply_allowances (TareRow *row)
{
  double floor = tare_quantity_in_unit (row->settings->min_change, row->unit);
  double worse = tare_row_orient (row, row->shown).change;

  if (tare_row_is_change (row) && tare_exceeds (floor, fabs (row->difference)))
    settle (row, TARE_VERDICT_NO_CHANGE, TARE_REASON_BELOW_MIN_CHANGE, row->decided_by);

  row->is_accepted = row->verdict == TARE_VERDICT_REGRESSION && !isnan (worse)
                     && !isnan (row->settings->accept) && !tare_exceeds (worse, row->settings->accept);
}

static TareEvidence
rate_evidence (const TareRow *row, gboolean names_pairs)
{
  if (row->decided_by == TARE_METHOD_EXACT && row->nature != TARE_NATURE_TIMING
      && row->nature != TARE_NATURE_FOOTPRINT)
    return TARE_EVIDENCE_EXACT;
  if (!tare_row_has_repeated_runs (row))
    return TARE_EVIDENCE_SINGLE_RUN;
  return names_pairs ? TARE_EVIDENCE_PAIRED : TARE_EVIDENCE_REPEATED;
}

void
tare_verdict_decide (TareRow *row, const TareObservations sides[TARE_N_SIDES], const TareWelchInput *input,
                     gboolean names_pairs)
{
  TareSpan run_values = sides[TARE_SIDE_BASELINE].run_values;

  row->shown.change = row->welch.relative.change;
  row->difference = row->welch.absolute.change;
  for (TareSide side = 0; side < TARE_N_SIDES; side++)
    row->level[side] = row->welch.mean[side];
  apply_first_rule (row, sides, input, names_pairs);
  if (row->is_over_pairs && row->decided_by != TARE_METHOD_NONE)
    row->difference = row->shown.change * tare_sorted_quantile (run_values.values, run_values.n, 0.5);

  apply_resolution (row);
  apply_allowances (row);
  row->evidence = rate_evidence (row, names_pairs);
}
