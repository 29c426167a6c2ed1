/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "compare/policy/settings.h"

#include <glib/gi18n.h>
#include <math.h>

const TareKeyword tare_run_value_choices[] = {
  { "auto", TARE_RUN_VALUE_AUTO, N_ ("Automatic") },
  { "p95", TARE_RUN_VALUE_P95, N_ ("95th percentile") },
  { "p99", TARE_RUN_VALUE_P99, N_ ("99th percentile") },
  { "median", TARE_RUN_VALUE_MEDIAN, N_ ("Median") },
  { "mean", TARE_RUN_VALUE_MEAN, N_ ("Mean") },
  { "p25", TARE_RUN_VALUE_P25, N_ ("25th percentile") },
  { "min", TARE_RUN_VALUE_MIN, N_ ("Minimum") },
  { NULL },
};

const TareKeyword tare_estimate_choices[] = {
  { "auto", TARE_ESTIMATE_AUTO, N_ ("Automatic") },
  { "mean", TARE_ESTIMATE_MEAN, N_ ("Mean") },
  { "midmean", TARE_ESTIMATE_MIDMEAN, N_ ("Midmean") },
  { NULL },
};

static const TareSettings defaults = {
  .threshold = 0.05,
  .confidence = 0.95,
  .min_change = { NAN, "" },
  .trim = 0.05,
  .min_runs = 3,
  .welch_regression = 0.01,
  .welch_far_end = 0.10,
  .welch_improvement = 0.10,
  .exact_change = 0.01,
  .min_pairs = 8,
  .min_coverage = 0.90,
  .resamples = 2000,
  .max_spread = 0.03,
  .min_slots = 32,
  .min_slot_time = { 10e6, TARE_UNIT_TIME },
  .min_speedup = NAN,
  .find = 0.03,
  .max_pairs = 120,
  .budget = { NAN, "" },
  .accept = NAN,
};

const TareSettings *
tare_settings_get_defaults (void)
{
  return &defaults;
}

double
tare_quantity_in_unit (TareQuantity quantity, const char *unit)
{
  double factor = 1;

  if (isnan (quantity.value)
      || (*quantity.unit != '\0' && !tare_unit_find_factor (quantity.unit, unit, &factor)))
    return NAN;
  return quantity.value * factor;
}

const char *
tare_method_to_id (TareMethod method)
{
  static const char *const ids[] = { NULL, "welch", "paired", "calibrated", "sequential", "exact" };

  return ids[method];
}

const char *
tare_run_value_to_id (TareRunValue run_value)
{
  return tare_keywords_find (tare_run_value_choices, run_value)->id;
}

const char *
tare_estimate_to_id (TareEstimate estimate)
{
  return tare_keywords_find (tare_estimate_choices, estimate)->id;
}
