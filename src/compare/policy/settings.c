/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "compare/policy/settings.h"

#include <math.h>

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
  static const char *const ids[] = { NULL, "welch", "paired", "calibrated", "exact" };

  return ids[method];
}

const char *
tare_run_value_to_id (TareRunValue run_value)
{
  static const char *const ids[] = { "auto", "p95", "p99", "median", "mean", "min" };

  return ids[run_value];
}

const char *
tare_estimate_to_id (TareEstimate estimate)
{
  static const char *const ids[] = { "auto", "mean", "midmean" };

  return ids[estimate];
}
