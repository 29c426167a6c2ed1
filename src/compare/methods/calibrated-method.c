/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "compare/methods/calibrated-method.h"

#include <math.h>

#include "stats/bootstrap.h"
#include "stats/order.h"

/* Loose enough for a figure that was logged with fewer digits. */
#define LOGGED_TOLERANCE 1e-6

static const TareCalibration uncalibrated = { .seed = 1, .iterations = 1 };

static const TareCalibration *
get_calibration (const TareRow *row, TareSide side)
{
  return row->series[side]->calibration != NULL ? row->series[side]->calibration : &uncalibrated;
}

static const TareSlot *
get_slot (const TareRow *row, guint index)
{
  return &g_array_index (row->bootstrap.slots, TareSlot, index);
}

static gboolean
is_usable (const TareSlot *slot)
{
  return slot->status == TARE_SLOT_USED && slot->value[TARE_SIDE_CANDIDATE] > 0;
}

static gboolean
agrees (double logged, double recomputed, double scale)
{
  return isnan (logged) || isnan (recomputed) || fabs (logged - recomputed) <= LOGGED_TOLERANCE * scale;
}

static void
check_logged (TareRow *row, const char *key, double logged, double recomputed, double scale)
{
  if (!agrees (logged, recomputed, scale))
    tare_notes_add (&row->notes, (TareNote){ TARE_NOTE_LOGGED_MISMATCH, .figures = { logged, recomputed },
                                             .words = { key } });
}

static void
check_logged_side (TareRow *row, TareSide side, const double *sorted_slots)
{
  static const char *const keys[TARE_N_SIDES][4] = {
    { "ReferenceSpread", "ReferenceSummary.Median", "ReferenceSummary.P95",
      "ReferenceSummary.MedianAbsoluteDeviation" },
    { "SubjectSpread", "SubjectSummary.Median", "SubjectSummary.P95",
      "SubjectSummary.MedianAbsoluteDeviation" },
  };
  const TareCalibration *logged = get_calibration (row, side);
  const TareCalibratedSide *raw = &row->calibrated.side[side];
  double interpolated_p95 = tare_sorted_quantile (sorted_slots, row->calibrated.n_slots, 0.95);
  /* The record has these in milliseconds. */
  double median = raw->median / 1e6;

  check_logged (row, keys[side][0], logged->logged_spread, raw->spread, 1 + raw->spread);
  check_logged (row, keys[side][1], logged->logged_median / 1e6, median, median);
  /* A record does not say which kind of percentile it holds. */
  if (!agrees (logged->logged_p95, interpolated_p95, raw->median))
    check_logged (row, keys[side][2], logged->logged_p95 / 1e6, raw->p95 / 1e6, median);
  check_logged (row, keys[side][3], logged->logged_mad / 1e6, raw->mad / 1e6, median);
}

static void
check_logged_ratio (TareRow *row)
{
  const TareCalibration *logged = get_calibration (row, TARE_SIDE_CANDIDATE);
  const TareCalibratedResult *raw = &row->calibrated;
  gboolean is_swapped = agrees (1 / logged->logged_ratio, raw->ratio, raw->ratio)
                        && !agrees (logged->logged_ratio, raw->ratio, raw->ratio);

  if (is_swapped
      || tare_series_has_same_values (row->series[TARE_SIDE_BASELINE], row->series[TARE_SIDE_CANDIDATE]))
    return;
  check_logged (row, "Ratio", logged->logged_ratio, raw->ratio, raw->ratio);
  check_logged (row, "RatioLower95", logged->logged_low, raw->low, raw->ratio);
  check_logged (row, "RatioUpper95", logged->logged_high, raw->high, raw->ratio);
}

static void
describe_side (TareRow *row, TareSide side)
{
  TareCalibratedResult *calibrated = &row->calibrated;
  g_autofree double *slots = g_new (double, calibrated->n_slots);
  gsize n = 0;

  for (guint i = 0; i < row->bootstrap.slots->len; i++)
    {
      const TareSlot *slot = get_slot (row, i);

      if (!is_usable (slot))
        continue;

      double duration = tare_series_get_run (row->series[side], slot->run[side])->duration;

      slots[n] = slot->value[side] * get_calibration (row, side)->iterations;
      if (isnan (duration) && tare_unit_is_time (row->unit))
        duration = slots[n];
      calibrated->shortest_slot = fmin (calibrated->shortest_slot, duration);
      n++;
    }

  tare_sort (slots, n);
  calibrated->side[side] = (TareCalibratedSide){
    .median = tare_sorted_quantile (slots, n, 0.5),
    .p95 = slots[tare_nearest_rank (n, 0.95)],
    .mad = tare_sorted_mad (slots, n),
    .spread = tare_sorted_quantile (slots, n, 1) / tare_sorted_quantile (slots, n, 0) - 1,
  };
  if (get_calibration (row, side)->is_logged)
    check_logged_side (row, side, slots);
}

/* Pairs without named batches are taken four at a time, in order. */
static gboolean
has_whole_batches (const TareRow *row)
{
  guint n_slots = row->bootstrap.slots->len;

  if (row->calibrated.n_slots != n_slots || n_slots % TARE_PAIRS_PER_BATCH != 0)
    return FALSE;
  for (guint i = 1; row->bootstrap.n_batches > 0 && i < n_slots; i++)
    {
      gboolean starts_batch = g_strcmp0 (get_slot (row, i)->batch, get_slot (row, i - 1)->batch) != 0;

      if (starts_batch != (i % TARE_PAIRS_PER_BATCH == 0))
        return FALSE;
    }
  return TRUE;
}

static void
resample_ratio (TareRow *row, const double *log_ratios)
{
  guint n_resamples = row->settings->resamples;
  g_autofree double *ratios = g_new (double, n_resamples);

  tare_bootstrap_batches_xorshift (log_ratios, row->calibrated.n_slots, TARE_PAIRS_PER_BATCH,
                                   get_calibration (row, TARE_SIDE_CANDIDATE)->seed, ratios, n_resamples);
  for (guint i = 0; i < n_resamples; i++)
    ratios[i] = MIN (exp (ratios[i]), TARE_LARGEST_SAMPLE);
  tare_percentile_interval (ratios, n_resamples, row->settings->confidence, &row->calibrated.low,
                            &row->calibrated.high);
}

static void
estimate_ratio (TareRow *row)
{
  TareCalibratedResult *calibrated = &row->calibrated;
  g_autofree double *log_ratios = g_new (double, row->bootstrap.slots->len);
  double direction = row->better == TARE_BETTER_HIGHER ? -1 : 1, sum = 0;

  for (guint i = 0; i < row->bootstrap.slots->len; i++)
    if (is_usable (get_slot (row, i)))
      {
        const double *value = get_slot (row, i)->value;
        double log_ratio = direction * (log (value[TARE_SIDE_BASELINE]) - log (value[TARE_SIDE_CANDIDATE]));

        log_ratios[calibrated->n_slots++] = log_ratio;
        sum += log_ratio;
      }
  if (calibrated->n_slots == 0)
    return;

  calibrated->ratio = MIN (exp (sum / calibrated->n_slots), TARE_LARGEST_SAMPLE);
  if (has_whole_batches (row))
    resample_ratio (row, log_ratios);

  if (row->better == TARE_BETTER_HIGHER)
    calibrated->relative = (TareInterval){ calibrated->ratio - 1, calibrated->low - 1, calibrated->high - 1 };
  else
    calibrated->relative =
        (TareInterval){ 1 / calibrated->ratio - 1, 1 / calibrated->high - 1, 1 / calibrated->low - 1 };
}

static TareReason
check_conditions (const TareRow *row)
{
  const TareCalibratedResult *calibrated = &row->calibrated;
  double least_time = tare_quantity_in_unit (row->settings->min_slot_time, TARE_UNIT_TIME);

  if (get_calibration (row, TARE_SIDE_BASELINE)->has_diagnostics
      || get_calibration (row, TARE_SIDE_CANDIDATE)->has_diagnostics)
    return TARE_REASON_DIAGNOSTICS;
  if (isnan (calibrated->low))
    return TARE_REASON_INCOMPLETE_BATCH;
  if (calibrated->n_slots < row->settings->min_slots || tare_exceeds (least_time, calibrated->shortest_slot))
    return TARE_REASON_INSUFFICIENT_TIMING;
  if (!calibrated->is_stable)
    return TARE_REASON_UNSTABLE;
  return row->better == TARE_BETTER_UNKNOWN ? TARE_REASON_DIRECTION_UNKNOWN : TARE_REASON_INTERVAL;
}

static TareVerdict
judge_ratio (const TareCalibratedResult *calibrated, double threshold)
{
  if (calibrated->ratio * (1 - threshold) >= 1 && calibrated->low > 1)
    return TARE_VERDICT_IMPROVEMENT;
  if (calibrated->low >= 1 / (1 + threshold))
    return TARE_VERDICT_NO_CHANGE;
  if (calibrated->high < 1 / (1 + threshold))
    return TARE_VERDICT_REGRESSION;
  return TARE_VERDICT_INCONCLUSIVE;
}

void
tare_calibrated_method_apply (TareRow *row)
{
  TareCalibratedResult *calibrated = &row->calibrated;
  const TareSettings *settings = row->settings;

  estimate_ratio (row);
  calibrated->is_stable = calibrated->n_slots > 0;
  for (TareSide side = 0; side < TARE_N_SIDES && calibrated->n_slots > 0; side++)
    {
      describe_side (row, side);
      calibrated->is_stable &= !tare_exceeds (calibrated->side[side].spread, settings->max_spread);
    }
  if (get_calibration (row, TARE_SIDE_CANDIDATE)->is_logged)
    check_logged_ratio (row);

  calibrated->reason = check_conditions (row);
  calibrated->verdict = TARE_VERDICT_INCONCLUSIVE;
  if (calibrated->reason != TARE_REASON_INTERVAL)
    return;

  calibrated->verdict = judge_ratio (calibrated, settings->threshold);
  if (!isnan (settings->min_speedup))
    calibrated->margin = calibrated->ratio >= settings->min_speedup && calibrated->low > 1
                             ? TARE_MARGIN_MEETS
                             : TARE_MARGIN_BELOW;
}
