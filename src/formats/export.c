/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "formats/export.h"

#include <json-glib/json-glib.h>
#include <math.h>
#include <string.h>

#include "formats/native/exported-set.h"

/* Whole numbers up to here are exact as doubles. */
#define LARGEST_INTEGER 9e15

static void
add_number (JsonBuilder *builder, double number)
{
  char text[G_ASCII_DTOSTR_BUF_SIZE];

  if (number == trunc (number) && fabs (number) < LARGEST_INTEGER && !(number == 0 && signbit (number)))
    json_builder_add_int_value (builder, (gint64) number);
  /* json-glib 1.6 writes 1e20 as "1e+20.0", and infinity is no JSON at all. Numbers are read from strings
   * too. */
  else if (!(fabs (number) > 1e-3 && fabs (number) < LARGEST_INTEGER)
           && strchr (g_ascii_dtostr (text, sizeof text, number), '.') == NULL)
    json_builder_add_string_value (builder, text);
  else
    json_builder_add_double_value (builder, number);
}

static void
add_string (JsonBuilder *builder, const char *key, const char *text)
{
  if (text == NULL)
    return;

  g_autofree char *valid = g_utf8_make_valid (text, -1);

  json_builder_add_string_value (json_builder_set_member_name (builder, key), valid);
}

static void
add_integer (JsonBuilder *builder, const char *key, gint64 integer)
{
  if (integer != 0)
    json_builder_add_int_value (json_builder_set_member_name (builder, key), integer);
}

static void
add_field (JsonBuilder *builder, const TareField *field, gconstpointer member)
{
  switch (field->type)
    {
    case TARE_FIELD_STRING:
      add_string (builder, field->key, *(char *const *) member);
      break;
    case TARE_FIELD_DOUBLE:
      if (!isnan (*(const double *) member))
        add_number (json_builder_set_member_name (builder, field->key), *(const double *) member);
      break;
    case TARE_FIELD_COUNT:
      add_integer (builder, field->key, (gint64) * (const gsize *) member);
      break;
    case TARE_FIELD_INT64:
      add_integer (builder, field->key, *(const gint64 *) member);
      break;
    case TARE_FIELD_UINT32:
      add_integer (builder, field->key, *(const guint32 *) member);
      break;
    case TARE_FIELD_BOOLEAN:
      if (*(const gboolean *) member)
        json_builder_add_boolean_value (json_builder_set_member_name (builder, field->key), TRUE);
      break;
    }
}

static void
add_fields (JsonBuilder *builder, const TareField *fields, gconstpointer structure)
{
  for (const TareField *field = fields; field->key != NULL; field++)
    add_field (builder, field, (const char *) structure + field->offset);
}

static void
add_object (JsonBuilder *builder, const char *key, const TareField *fields, gconstpointer structure)
{
  if (structure == NULL)
    return;
  json_builder_begin_object (json_builder_set_member_name (builder, key));
  add_fields (builder, fields, structure);
  json_builder_end_object (builder);
}

static void
add_run (JsonBuilder *builder, const TareRun *run)
{
  json_builder_begin_object (builder);
  add_fields (builder, tare_run_fields, run);
  add_object (builder, "summary", tare_summary_fields, run->summary);
  json_builder_begin_array (json_builder_set_member_name (builder, "samples"));
  for (gsize i = 0; i < run->n_samples; i++)
    add_number (builder, run->samples[i]);
  json_builder_end_array (builder);
  json_builder_end_object (builder);
}

static void
append_object (GString *text, JsonBuilder *builder)
{
  g_autoptr (JsonNode) root = json_builder_get_root (json_builder_end_object (builder));
  g_autofree char *json = json_to_string (root, FALSE);

  /* json-glib 1.6 leaves this one control character unescaped. */
  for (const char *p = json; *p != '\0'; p++)
    if (*p == '\x1f')
      g_string_append (text, "\\u001f");
    else
      g_string_append_c (text, *p);
}

static void
add_identity (JsonBuilder *builder, const TareIdentity *identity)
{
  if (identity == NULL)
    return;
  add_string (builder, "plain_name", identity->plain_name);
  add_string (builder, "other_name", identity->other_name);
  json_builder_begin_object (json_builder_set_member_name (builder, "parameters"));
  for (guint i = 0; i < identity->parameters->len; i++)
    {
      const TareParameter *parameter = &g_array_index (identity->parameters, TareParameter, i);

      add_string (builder, parameter->key, parameter->value);
    }
  json_builder_end_object (builder);
}

static void
append_series (GString *text, const TareSeries *series)
{
  g_autoptr (JsonBuilder) builder = json_builder_begin_object (json_builder_new ());

  add_fields (builder, tare_series_fields, series);
  add_identity (builder, series->identity);
  add_string (builder, "better", tare_better_to_id (series->better));
  json_builder_begin_array (json_builder_set_member_name (builder, "flags"));
  for (int bit = 0; tare_series_flag_names[bit] != NULL; bit++)
    if (series->flags & 1 << bit)
      json_builder_add_string_value (builder, tare_series_flag_names[bit]);
  json_builder_end_array (builder);
  add_object (builder, "calibration", tare_calibration_fields, series->calibration);

  json_builder_begin_array (json_builder_set_member_name (builder, "runs"));
  for (guint i = 0; i < series->runs->len; i++)
    add_run (builder, tare_series_get_run (series, i));
  json_builder_end_array (builder);
  append_object (text, builder);
}

static void
append_description (GString *text, const TareResultSet *set, gboolean with_private)
{
  g_autoptr (JsonBuilder) builder = json_builder_begin_object (json_builder_new ());
  g_autofree char *file_name = set->origin != NULL ? g_path_get_basename (set->origin) : NULL;
  TareResultSet description = *set;

  if (!with_private)
    description.origin = file_name;
  add_integer (builder, TARE_EXPORT_VERSION_KEY, TARE_EXPORT_VERSION);
  add_fields (builder, tare_set_fields, &description);

  json_builder_begin_object (json_builder_set_member_name (builder, "environment"));
  for (guint i = 0; i < set->environment->facts->len; i++)
    {
      const TareFact *fact = &g_array_index (set->environment->facts, TareFact, i);

      if (with_private || !tare_fact_is_private (fact->key))
        add_string (builder, fact->key, fact->value);
    }
  json_builder_end_object (builder);

  json_builder_begin_array (json_builder_set_member_name (builder, "caveats"));
  for (guint i = 0; i < set->caveats->len; i++)
    {
      const TareCaveat *caveat = g_ptr_array_index (set->caveats, i);

      add_string (json_builder_begin_object (builder), "sentence", caveat->sentence);
      add_string (builder, "detail", caveat->detail);
      json_builder_end_object (builder);
    }
  json_builder_end_array (builder);
  append_object (text, builder);
}

char *
tare_export_set (const TareResultSet *set, TareExportFlags flags)
{
  GString *text = g_string_new (NULL);

  /* Each series is generated by itself, on a line of its own. That keeps json-glib's tree small, and suits
   * version control. They go where the description has its closing brace. */
  append_description (text, set, (flags & TARE_EXPORT_PRIVATE) != 0);
  g_string_append (g_string_truncate (text, text->len - 1), ",\"series\":[");
  for (guint i = 0; i < set->series->len; i++)
    append_series (g_string_append (text, i > 0 ? ",\n" : "\n"), tare_result_set_get_series (set, i));
  return g_string_free (g_string_append (text, "\n]}\n"), FALSE);
}
