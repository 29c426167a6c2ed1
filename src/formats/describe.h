/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "formats/input.h"
#include "formats/roster.h"

/* The vocabulary in which a reader describes its format: tables of metrics, facts and summary keys. */

#define TARE_METRIC_TIME "Time"

typedef struct
{
  const char *name;
  const char *unit; /* as the source writes it */
  TareBetter better;
  TareSeriesFlags flags;
} TareMetric;

/* A metric that a file holds under @key. Tables of them end with a NULL key. */
typedef struct
{
  const char *key;
  TareMetric metric;
} TareKeyedMetric;

/* Where a JSON object holds a fact: paths for tare_json_find(), separated by spaces. The values found are
 * joined. Tables of them end with a NULL key, and a later entry overrides an earlier one. */
typedef struct
{
  const char *key;
  const char *paths;
  const char *prefix; /* for a bare version, say; may be NULL */
} TareFactSource;

/* The paths at which an object holds a summary. Any may be NULL. */
typedef struct
{
  const char *count;
  const char *mean;
  const char *deviation;
  const char *median;
  const char *min;
  const char *max;
} TareSummaryKeys;

/* Returns the metric that @table lists under @key, or NULL. */
const TareMetric *tare_metric_find (const TareKeyedMetric *table, const char *key);

/* Returns the series of @metric for the benchmark @name. See tare_result_set_ensure_series() for @factor. */
TareSeries *tare_metric_ensure_series (const TareMetric *metric, TareResultSet *set, const char *name,
                                       double *factor);

/* These add a run to that series: of one value, of the numbers of a JSON array, or of a recorded summary. */
TareSeries *tare_metric_add_value (const TareMetric *metric, TareResultSet *set, const char *name,
                                   double value);
TareSeries *tare_metric_add_samples (const TareMetric *metric, TareResultSet *set, const char *name,
                                     const TareJson *array);
TareSeries *tare_metric_add_summary (const TareMetric *metric, TareResultSet *set, const char *name,
                                     const TareJson *object, const TareSummaryKeys *keys);

/* Marks that series as failed. @message may be NULL. */
void tare_metric_add_failure (const TareMetric *metric, TareResultSet *set, const char *name,
                              const char *message);

/* Likewise for a benchmark that was skipped on purpose. */
void tare_metric_add_skip (const TareMetric *metric, TareResultSet *set, const char *name,
                           const char *reason);

void tare_describe_facts (TareResultSet *set, const TareJson *object, const TareFactSource *sources);

/* Names the harness and the option that gives samples, or more of them. The last two may be NULL. */
void tare_describe_harness (TareResultSet *set, const char *name, const char *version,
                            const char *samples_flag);

/* These fail, and return FALSE: for a result without @key, and for what @harness printed for people, where
 * @command would write its measurements. */
gboolean tare_refuse_missing_key (const TareInput *input, guint line, const char *key, GError **error);
gboolean tare_refuse_summary (const TareInput *input, const char *harness, const char *command,
                              GError **error);

/* Returns the name under @key. Call it for each result: it fails if there is none, and as tare_input_check().
 */
const char *tare_require_name (TareInput *input, const TareJson *object, const char *key, GError **error);

/* Like tare_input_open_table(), but a missing header is an error: the user may have forced the format. */
TareTable *tare_require_table (const TareInput *input, const char *const *columns, GError **error);
