/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "formats/decode/json-private.h"

#include <math.h>
#include <string.h>

#include "formats/decode/number.h"

const TareJson *
tare_json_document_get_root (const TareJsonDocument *document)
{
  return document != NULL ? &document->root : NULL;
}

guint
tare_json_document_get_fragment_line (const TareJsonDocument *document)
{
  return document->fragment_line;
}

gboolean
tare_json_document_is_output_damaged (const TareJsonDocument *document)
{
  return document->is_output_damaged;
}

TareJsonType
tare_json_get_type (const TareJson *value)
{
  return value != NULL ? value->type : TARE_JSON_NULL;
}

guint
tare_json_get_line (const TareJson *value)
{
  return value != NULL ? value->line : 0;
}

const char *
tare_json_get_key (const TareJson *member)
{
  return member != NULL ? member->key : NULL;
}

guint
tare_json_get_length (const TareJson *value)
{
  return value != NULL ? value->length : 0;
}

const TareJson *
tare_json_at (const TareJson *value, guint index)
{
  return index < tare_json_get_length (value) && !value->is_packed ? &value->children[index] : NULL;
}

const TareJson *
tare_json_next (const TareJson *parent, const TareJson *child)
{
  return tare_json_at (parent, child - parent->children + 1);
}

static const TareJson *
get_member (const TareJson *object, const char *key, gsize length)
{
  if (tare_json_get_type (object) != TARE_JSON_OBJECT)
    return NULL;
  for (guint i = 0; i < object->length; i++)
    {
      const char *other = object->children[i].key;

      if (other[0] == key[0] && strncmp (other, key, length) == 0 && other[length] == '\0')
        return &object->children[i];
    }
  return NULL;
}

const TareJson *
tare_json_get (const TareJson *object, const char *key)
{
  return key != NULL ? get_member (object, key, strlen (key)) : NULL;
}

const TareJson *
tare_json_find (const TareJson *object, const char *path)
{
  for (const char *dot; (dot = strchr (path, '.')) != NULL; path = dot + 1)
    object = get_member (object, path, dot - path);
  return tare_json_get (object, path);
}

gboolean
tare_json_has (const TareJson *object, const char *key)
{
  return tare_json_get (object, key) != NULL;
}

static const TareJson *
if_type (const TareJson *value, TareJsonType type)
{
  return tare_json_get_type (value) == type ? value : NULL;
}

const char *
tare_json_to_string (const TareJson *value)
{
  return if_type (value, TARE_JSON_STRING) != NULL ? value->text : NULL;
}

double
tare_json_to_number (const TareJson *value)
{
  return if_type (value, TARE_JSON_NUMBER) != NULL ? value->number
                                                   : tare_number_parse (tare_json_to_string (value));
}

gboolean
tare_json_to_boolean (const TareJson *value)
{
  if (if_type (value, TARE_JSON_STRING) != NULL)
    return g_ascii_strcasecmp (value->text, "true") == 0;
  return value != NULL && fabs (value->number) > 0;
}

const char *
tare_json_to_text (const TareJson *value)
{
  TareJsonType type = tare_json_get_type (value);

  return type == TARE_JSON_STRING || type == TARE_JSON_NUMBER || type == TARE_JSON_BOOLEAN ? value->text
                                                                                           : NULL;
}

const char *
tare_json_get_string (const TareJson *object, const char *key)
{
  return tare_json_to_string (tare_json_get (object, key));
}

gboolean
tare_json_has_string (const TareJson *object, const char *key, const char *text)
{
  return g_strcmp0 (tare_json_get_string (object, key), text) == 0;
}

double
tare_json_get_number (const TareJson *object, const char *key)
{
  return tare_json_to_number (tare_json_get (object, key));
}

gboolean
tare_json_get_boolean (const TareJson *object, const char *key)
{
  return tare_json_to_boolean (tare_json_get (object, key));
}

const char *
tare_json_get_text (const TareJson *object, const char *key)
{
  return tare_json_to_text (tare_json_get (object, key));
}

const TareJson *
tare_json_get_array (const TareJson *object, const char *key)
{
  return if_type (tare_json_get (object, key), TARE_JSON_ARRAY);
}

const TareJson *
tare_json_get_object (const TareJson *object, const char *key)
{
  return if_type (tare_json_get (object, key), TARE_JSON_OBJECT);
}

double
tare_json_number_at (const TareJson *array, guint index)
{
  if (index >= tare_json_get_length (if_type (array, TARE_JSON_ARRAY)))
    return NAN;
  return array->is_packed ? array->numbers[index] : tare_json_to_number (&array->children[index]);
}

/* A packed array holds null as a NaN with its sign bit set. */
gboolean
tare_json_is_null_at (const TareJson *array, guint index)
{
  if (index >= tare_json_get_length (if_type (array, TARE_JSON_ARRAY)))
    return TRUE;
  return array->is_packed ? isnan (array->numbers[index]) && signbit (array->numbers[index])
                          : array->children[index].type == TARE_JSON_NULL;
}

void
tare_json_add_samples (const TareJson *array, TareRun *run, double factor)
{
  if (if_type (array, TARE_JSON_ARRAY) == NULL)
    return;
  if (array->is_packed)
    tare_run_add_samples (run, array->numbers, array->length, factor);
  TARE_JSON_FOREACH (element, array)
    tare_run_add_sample (run, tare_json_to_number (element) * factor);
}
