/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "base/keyword.h"
#include "model/unit.h"

typedef enum
{
  TARE_METHOD_NONE, /* as a setting, "auto"; as a row's decider, none */
  TARE_METHOD_WELCH,
  TARE_METHOD_PAIRED,
  TARE_METHOD_CALIBRATED,
  TARE_METHOD_SEQUENTIAL,
  TARE_METHOD_EXACT,
} TareMethod;

typedef enum
{
  TARE_RUN_VALUE_AUTO,
  TARE_RUN_VALUE_P95,
  TARE_RUN_VALUE_P99,
  TARE_RUN_VALUE_MEDIAN,
  TARE_RUN_VALUE_MEAN,
  TARE_RUN_VALUE_MIN,
  TARE_RUN_VALUE_P25,
} TareRunValue;

typedef enum
{
  TARE_ESTIMATE_AUTO,
  TARE_ESTIMATE_MEAN,
  TARE_ESTIMATE_MIDMEAN,
} TareEstimate;

typedef enum
{
  TARE_PAIR_BY_DATA,
  TARE_PAIR_BY_ORDER,
} TarePairBy;

extern const TareKeyword tare_run_value_choices[];
extern const TareKeyword tare_estimate_choices[];

/* A figure with a unit, such as "200 ms", already normalised. The value is NAN when unset. */
typedef struct
{
  double value;
  const char *unit; /* empty for a bare number, which is taken in the row's own unit */
} TareQuantity;

/* What one row is judged by. Shares are fractions. A TarePolicy owns the strings. Each field has the key of
 * the same name, with dashes, in tare.ini. */
typedef struct
{
  TareMethod method;
  double threshold;
  gboolean has_threshold; /* the user set it; no key of its own */
  double confidence;
  TareQuantity min_change;

  double trim;
  guint min_runs;
  double welch_regression;
  double welch_far_end; /* infinite when turned off */
  double welch_improvement;
  double exact_change;

  TarePairBy pair_by;
  TareRunValue run_value;
  TareEstimate estimate;
  guint min_pairs;
  double min_coverage;
  guint resamples;

  double max_spread;
  guint min_slots;
  TareQuantity min_slot_time;
  double min_speedup; /* NAN when unset */

  double find;
  guint max_pairs;

  TareQuantity budget;
  TareBetter better; /* unknown leaves the source's own */
  const char *was;
  double accept; /* NAN when unset */
  const char *accept_reason;
  gboolean ignore;
  gboolean control; /* no change should touch the benchmark */
} TareSettings;

/* The settings that hold where nothing else is said. */
const TareSettings *tare_settings_get_defaults (void);

/* Returns @quantity in @unit, or NAN if it is unset or of another kind. */
double tare_quantity_in_unit (TareQuantity quantity, const char *unit);

/* The id that machine formats and options use; NULL for TARE_METHOD_NONE. */
const char *tare_method_to_id (TareMethod method);
const char *tare_run_value_to_id (TareRunValue run_value);
const char *tare_estimate_to_id (TareEstimate estimate);
