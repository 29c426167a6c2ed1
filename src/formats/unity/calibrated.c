/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "formats/unity/calibrated.h"

#include <math.h>

#include "formats/describe.h"

#define PAIRS_PER_BATCH 4

typedef struct
{
  const char *slots;
  const char *spread;
  const char *summary;
  gint64 order[PAIRS_PER_BATCH]; /* within each pair of ABBABAAB */
} Side;

static const Side reference = {
  "ReferenceMilliseconds", "Comparison.ReferenceSpread", "ReferenceSummary", { 1, 2, 2, 1 },
};
static const Side subject = {
  "SubjectMilliseconds", "Comparison.SubjectSpread", "SubjectSummary", { 2, 1, 1, 2 },
};

static const TareFactSource facts[] = {
  { TARE_FACT_CPU, "cpu" },
  { TARE_FACT_OS, "operatingSystem" },
  { TARE_FACT_RUNTIME, "unityVersion" },
  { TARE_FACT_BACKEND, "backend" },
  { TARE_FACT_BUILD_TYPE, "buildConfiguration" },
  { TARE_FACT_PLATFORM, "platform" },
  { TARE_FACT_COMMIT, "commit" },
  { "code-generation", "codeGeneration" },
  { "optimization", "optimization" },
  { NULL },
};

gboolean
tare_calibrated_is_record (const TareJson *record)
{
  return tare_json_get_array (record, reference.slots) != NULL && tare_json_get_array (record, subject.slots) != NULL;
}

/* The seed is written as a signed 32-bit number and used as an unsigned one. */
static guint32
get_seed (const TareJson *record)
{
  double seed = tare_json_get_number (record, "Seed");

  return fabs (seed) <= G_MAXUINT32 ? (guint32) (gint64) seed : 0;
}

static TareSeries *
read_side (TareResultSet *set, const char *name, const TareJson *record, const Side *side)
{
  static const TareMetric metric = { TARE_METRIC_TIME, "ms", TARE_BETTER_LOWER };
  const TareJson *slots = tare_json_get_array (record, side->slots);
  const TareJson *summary = tare_json_get (record, side->summary);
  double factor;
  TareSeries *series = tare_metric_ensure_series (&metric, set, name, &factor);
  TareCalibration *calibration = tare_series_add_calibration (series);

  *calibration = (TareCalibration){
    .is_logged = TRUE,
    .has_diagnostics = tare_json_get_type (tare_json_get (record, "SlotDiagnostics")) != TARE_JSON_NULL,
    .seed = get_seed (record),
    .iterations = MAX (tare_number_to_count (tare_json_get_number (record, "Iterations")), 1),
    .logged_ratio = tare_json_to_number (tare_json_find (record, "Comparison.Ratio")),
    .logged_low = tare_json_get_number (record, "RatioLower95"),
    .logged_high = tare_json_get_number (record, "RatioUpper95"),
    .logged_spread = tare_json_to_number (tare_json_find (record, side->spread)),
    .logged_median = tare_json_get_number (summary, "Median") * factor,
    .logged_p95 = tare_json_get_number (summary, "P95") * factor,
    .logged_mad = tare_json_get_number (summary, "MedianAbsoluteDeviation") * factor,
  };

  /* Zeros are how a record says that it could not compare its slots. */
  if (calibration->logged_ratio == 0)
    calibration->logged_ratio = calibration->logged_spread = NAN;

  for (guint i = 0; i < tare_json_get_length (slots); i++)
    {
      TareRun *run = tare_series_add_run (series);

      tare_run_add_sample (run, tare_json_number_at (slots, i) * factor / calibration->iterations);
      run->pair = g_strdup_printf ("%u", i + 1);
      run->batch = g_strdup_printf ("%u", i / PAIRS_PER_BATCH + 1);
      run->order = side->order[i % PAIRS_PER_BATCH];
    }
  tare_describe_facts (set, tare_json_get (record, "EnvironmentMetadata"), facts);
  return series;
}

void
tare_calibrated_read (TareResultSet *baseline, TareResultSet *candidate, const char *name, const TareJson *record,
                      const char *failure)
{
  read_side (baseline, name, record, &reference);

  TareSeries *series = read_side (candidate, name, record, &subject);

  if (failure != NULL)
    tare_series_mark_failed (series, failure);
}
