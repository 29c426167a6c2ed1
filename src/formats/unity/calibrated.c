/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "formats/unity/calibrated.h"

#include <glib/gi18n.h>
#include <math.h>
#include <string.h>

#include "formats/describe.h"
#include "formats/format.h"

struct TareCalibratedRecords
{
  TareInput *input;
  GHashTable *names; /* a tally, to number them by */
  GPtrArray *roster;
  GPtrArray *sides; /* both series of each record, which the sets own */
};

typedef struct
{
  const char *slots;
  const char *spread;
  const char *summary;
  gint64 order[TARE_PAIRS_PER_BATCH]; /* within each pair of ABBABAAB */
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
      run->batch = g_strdup_printf ("%u", i / TARE_PAIRS_PER_BATCH + 1);
      run->order = side->order[i % TARE_PAIRS_PER_BATCH];
    }
  tare_describe_facts (set, tare_json_get (record, "EnvironmentMetadata"), facts);
  return series;
}

gboolean
tare_calibrated_is_tag (const char *text)
{
  gsize length = strcspn (text, " \t");

  return g_ascii_isupper (*text) && strspn (text, G_CSET_A_2_Z G_CSET_DIGITS "_") == length
         && memchr (text, '_', length) != NULL;
}

static TareIdentity *
identify_record (const char *name)
{
  TareIdentity *identity = tare_identity_new (name);
  g_auto (GStrv) words = g_strsplit_set (name, " \t", -1);

  if (!tare_calibrated_is_tag (name) || words[1] == NULL)
    return identity;

  tare_identity_set (identity, TARE_PARAMETER_NAME, words[0]);
  for (guint i = 1, position = 1; words[i] != NULL; i++)
    if (*words[i] != '\0')
      tare_identity_set_argument (identity, position++, words[i]);
  return identity;
}

TareCalibratedRecords *
tare_calibrated_records_new (TareInput *input)
{
  TareCalibratedRecords *records = g_new (TareCalibratedRecords, 1);

  *records = (TareCalibratedRecords){ input, tare_tally_new (), tare_roster_new (), g_ptr_array_new () };
  return records;
}

void
tare_calibrated_records_free (TareCalibratedRecords *records)
{
  g_hash_table_unref (records->names);
  g_ptr_array_unref (records->roster);
  g_ptr_array_unref (records->sides);
  g_free (records);
}

gboolean
tare_calibrated_records_read (TareCalibratedRecords *records, const char *name, const TareJson *record,
                              const char *failure, GError **error)
{
  TareInput *input = records->input;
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

  g_autofree char *numbered = tare_tally_number (records->names, name);
  TareSeries *series = read_side (candidate, numbered, record, &subject);

  g_ptr_array_add (records->sides, series);
  g_ptr_array_add (records->sides,
                   read_side (tare_input_get_set (input, "baseline"), numbered, record, &reference));
  if (failure != NULL)
    tare_series_mark_failed (series, failure);
  return tare_input_check (input, candidate, error)
         && tare_roster_add (records->roster, identify_record (name), input, error);
}

void
tare_calibrated_records_finish (TareCalibratedRecords *records)
{
  tare_roster_number (records->roster);
  for (guint i = 0; i < records->sides->len; i++)
    {
      TareSeries *series = g_ptr_array_index (records->sides, i);

      series->identity = tare_identity_ref (g_ptr_array_index (records->roster, i / 2));
    }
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
  g_autoptr (TareCalibratedRecords) records = tare_calibrated_records_new (input);

  TARE_JSON_FOREACH (record, input->json)
    if (!tare_calibrated_records_read (records, input->stem, record, NULL, error))
      return FALSE;
  tare_calibrated_records_finish (records);
  return TRUE;
}

const TareFormat tare_format_calibrated = {
  "calibrated", N_ ("Calibrated record"), TARE_SYNTAX_JSON_LINES, recognise, read_results,
};
