/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "formats/native/exported-set.h"

#include <glib/gi18n.h>
#include <math.h>

#include "formats/format.h"

#define FIELD(structure, member, type)                                                                       \
  {                                                                                                          \
#member, TARE_FIELD_##type, G_STRUCT_OFFSET(structure, member)                                           \
  }

const TareField tare_set_fields[] = {
  FIELD (TareResultSet, label, STRING),
  FIELD (TareResultSet, build, STRING),
  FIELD (TareResultSet, origin, STRING),
  FIELD (TareResultSet, format, STRING),
  FIELD (TareResultSet, date, INT64),
  FIELD (TareResultSet, samples_flag, STRING),
  { NULL },
};

const TareField tare_series_fields[] = {
  FIELD (TareSeries, name, STRING),
  FIELD (TareSeries, metric, STRING),
  FIELD (TareSeries, unit, STRING),
  FIELD (TareSeries, failure, STRING),
  FIELD (TareSeries, version, STRING),
  FIELD (TareSeries, budget, DOUBLE),
  FIELD (TareSeries, frame_budget, DOUBLE),
  FIELD (TareSeries, skip_reason, STRING),
  FIELD (TareSeries, resolution, DOUBLE),
  FIELD (TareSeries, work, DOUBLE),
  FIELD (TareSeries, work_unit, STRING),
  FIELD (TareSeries, exit_status, INT64),
  { NULL },
};

const TareField tare_calibration_fields[] = {
  FIELD (TareCalibration, is_logged, BOOLEAN),    FIELD (TareCalibration, has_diagnostics, BOOLEAN),
  FIELD (TareCalibration, seed, UINT32),          FIELD (TareCalibration, iterations, DOUBLE),
  FIELD (TareCalibration, logged_ratio, DOUBLE),  FIELD (TareCalibration, logged_low, DOUBLE),
  FIELD (TareCalibration, logged_high, DOUBLE),   FIELD (TareCalibration, logged_spread, DOUBLE),
  FIELD (TareCalibration, logged_median, DOUBLE), FIELD (TareCalibration, logged_p95, DOUBLE),
  FIELD (TareCalibration, logged_mad, DOUBLE),    { NULL },
};

const TareField tare_run_fields[] = {
  FIELD (TareRun, pair, STRING),      FIELD (TareRun, batch, STRING),
  FIELD (TareRun, order, INT64),      FIELD (TareRun, duration, DOUBLE),
  FIELD (TareRun, event_id, STRING),  FIELD (TareRun, event_digest, STRING),
  FIELD (TareRun, n_dropped, COUNT),  FIELD (TareRun, n_captured, COUNT),
  FIELD (TareRun, n_expected, COUNT), { NULL },
};

const TareField tare_summary_fields[] = {
  FIELD (TareRecordedSummary, count, COUNT),
  FIELD (TareRecordedSummary, mean, DOUBLE),
  FIELD (TareRecordedSummary, deviation, DOUBLE),
  FIELD (TareRecordedSummary, median, DOUBLE),
  FIELD (TareRecordedSummary, min, DOUBLE),
  FIELD (TareRecordedSummary, max, DOUBLE),
  { NULL },
};

const char *const tare_series_flag_names[] = {
  "extra",
  "exact",
  "frames",
  "incidental-name",
  "outliers-removed",
  "synthetic",
  "unordered",
  "assumed-direction",
  NULL,
};

/* Going through a double would round the largest. */
static gint64
read_integer (const TareJson *value)
{
  return tare_json_to_text (value) != NULL ? g_ascii_strtoll (tare_json_to_text (value), NULL, 10) : 0;
}

static void
read_field (const TareJson *value, TareFieldType type, gpointer member)
{
  switch (type)
    {
    case TARE_FIELD_STRING:
      g_free (*(char **) member);
      *(char **) member = g_strdup (tare_json_to_text (value));
      break;
    case TARE_FIELD_DOUBLE:
      *(double *) member = tare_json_to_number (value);
      break;
    case TARE_FIELD_COUNT:
      *(gsize *) member = (gsize) MAX (read_integer (value), 0);
      break;
    case TARE_FIELD_INT64:
      *(gint64 *) member = read_integer (value);
      break;
    case TARE_FIELD_UINT32:
      *(guint32 *) member = (guint32) read_integer (value);
      break;
    case TARE_FIELD_BOOLEAN:
      *(gboolean *) member = tare_json_to_boolean (value);
      break;
    }
}

static void
read_fields (const TareJson *object, const TareField *fields, gpointer structure)
{
  for (const TareField *field = fields; field->key != NULL; field++)
    read_field (tare_json_get (object, field->key), field->type,
                G_STRUCT_MEMBER_P (structure, field->offset));
}

static gboolean
refuse (const TareInput *input, const TareJson *value, GError **error)
{
  return tare_input_damaged (
      input, error, tare_json_get_line (value),
      _ ("This part of the exported set is incomplete or repeated. Export the set again."));
}

static gboolean
read_run (const TareInput *input, const TareJson *object, TareRun *run, GError **error)
{
  read_fields (object, tare_run_fields, run);
  tare_json_add_samples (tare_json_get (object, "samples"), run, 1);
  if (tare_json_has (object, "summary"))
    read_fields (tare_json_get (object, "summary"), tare_summary_fields, tare_run_add_summary (run));
  return (tare_json_get_array (object, "samples") != NULL
          && (run->event_id == NULL || run->event_digest != NULL))
         || refuse (input, object, error);
}

static TareSeriesFlags
read_flags (const TareJson *names)
{
  TareSeriesFlags flags = 0;

  TARE_JSON_FOREACH (name, names)
    for (int bit = 0; tare_series_flag_names[bit] != NULL; bit++)
      if (g_strcmp0 (tare_json_to_string (name), tare_series_flag_names[bit]) == 0)
        flags |= 1 << bit;
  return flags;
}

static TareIdentity *
read_identity (const TareJson *object)
{
  if (tare_json_get_string (object, "plain_name") == NULL)
    return NULL;

  TareIdentity *identity = tare_identity_new (tare_json_get_string (object, "plain_name"));

  identity->other_name = g_strdup (tare_json_get_string (object, "other_name"));
  TARE_JSON_FOREACH (parameter, tare_json_get_object (object, "parameters"))
    tare_identity_set (identity, tare_json_get_key (parameter), tare_json_to_text (parameter));
  return identity;
}

static gboolean
read_series (const TareInput *input, TareResultSet *set, const TareJson *object, gsize *n_runs,
             GError **error)
{
  g_autoptr (TareSeries) series =
      tare_series_new ("", "", "", tare_better_from_id (tare_json_get_string (object, "better")));
  const TareJson *runs = tare_json_get_array (object, "runs");

  read_fields (object, tare_series_fields, series);
  if (series->name == NULL || series->metric == NULL || series->unit == NULL || runs == NULL
      || tare_result_set_find_series (set, series->name, series->metric) != NULL)
    return refuse (input, object, error);
  *n_runs += tare_json_get_length (runs);
  if (!tare_input_check_counts (input, set->series->len + 1, *n_runs, 0, error))
    return FALSE;

  series->identity = read_identity (object);
  series->flags = read_flags (tare_json_get_array (object, "flags"));
  if (tare_json_has (object, "calibration"))
    read_fields (tare_json_get (object, "calibration"), tare_calibration_fields,
                 tare_series_add_calibration (series));
  TARE_JSON_FOREACH (run, runs)
    if (!read_run (input, run, tare_series_add_run (series), error))
      return FALSE;
  tare_result_set_take_series (set, g_steal_pointer (&series));
  return TRUE;
}

static gboolean
recognise (const TareInput *input)
{
  return tare_json_has (input->json, TARE_EXPORT_VERSION_KEY);
}

static gboolean
read_set (TareInput *input, GError **error)
{
  const TareJson *root = input->json;
  double version = tare_json_get_number (root, TARE_EXPORT_VERSION_KEY);
  gsize n_runs = 0;

  if (version > TARE_EXPORT_VERSION)
    return tare_input_damaged (
        input, error, 0, _ ("This set was exported by a newer release of Tare. Update Tare to read it."));
  if (version != TARE_EXPORT_VERSION)
    return refuse (input, root, error);

  TareResultSet *set = tare_input_get_set (input, tare_json_get_text (root, "build"));

  read_fields (root, tare_set_fields, set);
  TARE_JSON_FOREACH (fact, tare_json_get_object (root, "environment"))
    tare_environment_set (set->environment, tare_json_get_key (fact), tare_json_to_text (fact));
  TARE_JSON_FOREACH (caveat, tare_json_get_array (root, "caveats"))
    if (tare_json_get_string (caveat, "sentence") != NULL)
      tare_result_set_add_caveat (set, tare_json_get_string (caveat, "sentence"),
                                  tare_json_get_string (caveat, "detail"));
  TARE_JSON_FOREACH (series, tare_json_get_array (root, "series"))
    if (!read_series (input, set, series, &n_runs, error))
      return FALSE;
  return TRUE;
}

const TareFormat tare_format_exported_set = {
  .id = "tare",
  .title = N_ ("Set exported by Tare"),
  .syntax = TARE_SYNTAX_JSON,
  .recognise = recognise,
  .read = read_set,
};
