/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "formats/export.h"

#include <math.h>
#include <string.h>

#include "base/json-output.h"
#include "formats/native/exported-set.h"

/* Numbers are read from strings too, which keeps infinities and the sign of zero. */
static JsonNode *
new_number (double number)
{
  char text[G_ASCII_DTOSTR_BUF_SIZE];

  if (!isfinite (number) || (number == 0 && signbit (number)))
    return tare_json_new_string (g_ascii_dtostr (text, sizeof text, number));
  return tare_json_new_number (number);
}

static void
add_string (JsonObject *json, const char *key, const char *text)
{
  if (text != NULL)
    tare_json_set_string (json, key, text);
}

static void
add_integer (JsonObject *json, const char *key, gint64 integer)
{
  if (integer != 0)
    json_object_set_int_member (json, key, integer);
}

static void
add_field (JsonObject *json, const TareField *field, gconstpointer member)
{
  switch (field->type)
    {
    case TARE_FIELD_STRING:
      add_string (json, field->key, *(char *const *) member);
      break;
    case TARE_FIELD_DOUBLE:
      if (!isnan (*(const double *) member))
        json_object_set_member (json, field->key, new_number (*(const double *) member));
      break;
    case TARE_FIELD_COUNT:
      add_integer (json, field->key, (gint64) * (const gsize *) member);
      break;
    case TARE_FIELD_INT64:
      add_integer (json, field->key, *(const gint64 *) member);
      break;
    case TARE_FIELD_UINT32:
      add_integer (json, field->key, *(const guint32 *) member);
      break;
    case TARE_FIELD_BOOLEAN:
      if (*(const gboolean *) member)
        json_object_set_boolean_member (json, field->key, TRUE);
      break;
    }
}

/* Returns @json. */
static JsonObject *
add_fields (JsonObject *json, const TareField *fields, gconstpointer structure)
{
  for (const TareField *field = fields; field->key != NULL; field++)
    add_field (json, field, (const char *) structure + field->offset);
  return json;
}

static JsonObject *
describe_run (const TareRun *run)
{
  JsonObject *json = add_fields (json_object_new (), tare_run_fields, run);

  if (run->summary != NULL)
    add_fields (tare_json_set_object (json, "summary"), tare_summary_fields, run->summary);

  JsonArray *samples = tare_json_set_array (json, "samples");

  for (gsize i = 0; i < run->n_samples; i++)
    json_array_add_element (samples, new_number (run->samples[i]));
  return json;
}

/* A path that the name does not spell tells no namesakes apart, so matching does without it. */
static gboolean
is_private (const TareSeries *series, const TareParameter *parameter)
{
  return (g_path_is_absolute (parameter->value) || strstr (parameter->value, ":\\") != NULL)
         && strstr (series->name, parameter->value) == NULL
         && !g_str_equal (parameter->key, TARE_PARAMETER_NAME);
}

static void
add_identity (JsonObject *json, const TareSeries *series, gboolean with_private)
{
  const TareIdentity *identity = series->identity;

  add_string (json, "plain_name", identity->plain_name);
  add_string (json, "other_name", identity->other_name);

  JsonObject *parameters = tare_json_set_object (json, "parameters");

  for (guint i = 0; i < identity->parameters->len; i++)
    {
      const TareParameter *parameter = &g_array_index (identity->parameters, TareParameter, i);

      if (with_private || !is_private (series, parameter))
        add_string (parameters, parameter->key, parameter->value);
    }
}

static JsonObject *
describe_series (const TareSeries *series, gboolean with_private)
{
  JsonObject *json = add_fields (json_object_new (), tare_series_fields, series);

  if (series->identity != NULL)
    add_identity (json, series, with_private);
  add_string (json, "better", tare_better_to_id (series->better));

  JsonArray *flags = tare_json_set_array (json, "flags");

  for (int bit = 0; tare_series_flag_names[bit] != NULL; bit++)
    if (series->flags & 1 << bit)
      json_array_add_string_element (flags, tare_series_flag_names[bit]);
  if (series->calibration != NULL)
    add_fields (tare_json_set_object (json, "calibration"), tare_calibration_fields, series->calibration);

  JsonArray *runs = tare_json_set_array (json, "runs");

  for (guint i = 0; i < series->runs->len; i++)
    json_array_add_object_element (runs, describe_run (tare_series_get_run (series, i)));
  return json;
}

static JsonObject *
describe_set (const TareResultSet *set, gboolean with_private)
{
  JsonObject *json = json_object_new ();
  g_autofree char *file_name = set->origin != NULL ? g_path_get_basename (set->origin) : NULL;
  TareResultSet description = *set;

  if (!with_private)
    description.origin = file_name;
  add_integer (json, TARE_EXPORT_VERSION_KEY, TARE_EXPORT_VERSION);
  add_fields (json, tare_set_fields, &description);

  JsonObject *environment = tare_json_set_object (json, "environment");
  JsonArray *caveats = tare_json_set_array (json, "caveats");

  for (guint i = 0; i < set->environment->facts->len; i++)
    {
      const TareFact *fact = &g_array_index (set->environment->facts, TareFact, i);

      if (with_private || !tare_fact_is_private (fact->key))
        add_string (environment, fact->key, fact->value);
    }
  for (guint i = 0; i < set->caveats->len; i++)
    {
      const TareCaveat *caveat = g_ptr_array_index (set->caveats, i);
      JsonObject *item = json_object_new ();

      add_string (item, "sentence", caveat->sentence);
      add_string (item, "detail", caveat->detail);
      json_array_add_object_element (caveats, item);
    }
  return json;
}

char *
tare_export_set (const TareResultSet *set, TareExportFlags flags)
{
  /* A line for each series suits version control. */
  TareJsonOutput document = { g_string_new (NULL), .is_indented = FALSE };

  tare_json_output_begin (&document, describe_set (set, (flags & TARE_EXPORT_PRIVATE) != 0), "series");
  for (guint i = 0; i < set->series->len; i++)
    tare_json_output_add (
        &document, describe_series (tare_result_set_get_series (set, i), (flags & TARE_EXPORT_PRIVATE) != 0));
  tare_json_output_end (&document);
  return g_string_free (document.out, FALSE);
}
