/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "formats/unity/calibrated.h"

#include <glib/gi18n.h>
#include <math.h>

#include "formats/describe.h"
#include "formats/format.h"

#define PAIRS_PER_BATCH 4

typedef struct
{
  const char *slots;
  const char *spread;
  const char *summary;
  gint64 order[PAIRS_PER_BATCH]; /* within each pair of ABBABAAB */
} Side;

static const Side reference = {
  "ReferenceMilliseconds",
  "Comparison.ReferenceSpread",
  "ReferenceSummary",
  { 1, 2, 2, 1 },
};
static const Side subject = {
  "SubjectMilliseconds",
  "Comparison.SubjectSpread",
  "SubjectSummary",
  { 2, 1, 1, 2 },
};

static const TareFactSource facts[] = {
  { TARE_FACT_CPU, "cpu" },
  { TARE_FACT_OS, "operatingSystem" },
  { TARE_FACT_RUNTIME, "unityVersion", "Unity" },
  { TARE_FACT_BACKEND, "backend" },
  { TARE_FACT_BUILD_TYPE, "buildConfiguration" },
  { TARE_FACT_PLATFORM, "platform" },
  { TARE_FACT_COMMIT, "commit" },
  { "code-generation", "codeGeneration" },
  { "optimization", "optimization" },
  { NULL },
};

TareResultSet *
tare_calibrated_get_candidate (TareInput *input)
{
  /* Builds are listed in the order in which they are first asked for. */
  tare_input_get_set (input, "baseline");
  return tare_input_get_set (input, "candidate");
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

gboolean
tare_calibrated_read (TareInput *input, const char *name, const TareJson *record, const char *failure,
                      GError **error)
{
  const TareJson *reference_slots = tare_json_get_array (record, reference.slots);
  const TareJson *subject_slots = tare_json_get_array (record, subject.slots);
  TareResultSet *candidate = tare_calibrated_get_candidate (input);

  if (reference_slots == NULL || subject_slots == NULL)
    return tare_input_damaged (input, error, tare_json_get_line (record),
                               _ ("This calibrated record lacks the slots of one side. It needs the arrays "
                                  "ReferenceMilliseconds and SubjectMilliseconds."));
  if (!tare_input_check_counts (
          input, 0, tare_json_get_length (reference_slots) + tare_json_get_length (subject_slots), 0, error))
    return FALSE;

  read_side (tare_input_get_set (input, "baseline"), name, record, &reference);

  TareSeries *series = read_side (candidate, name, record, &subject);

  if (failure != NULL)
    tare_series_mark_failed (series, failure);
  return tare_input_check (input, candidate, error);
}

/* A record with a tag before it, or among other output, is read as part of a Unity log. */
static gboolean
recognise (const TareInput *input)
{
  return input->length == 0 && tare_json_has (tare_json_at (input->json, 0), reference.slots);
}

static gboolean
read_results (TareInput *input, GError **error)
{
  g_autoptr (GHashTable) names = tare_tally_new ();

  TARE_JSON_FOREACH (record, input->json)
    {
      g_autofree char *name = tare_tally_number (names, input->stem);

      if (!tare_calibrated_read (input, name, record, NULL, error))
        return FALSE;
    }
  return TRUE;
}

const TareFormat tare_format_calibrated = {
  "calibrated", N_ ("Calibrated record"), TARE_SYNTAX_JSON_LINES, recognise, read_results,
};
