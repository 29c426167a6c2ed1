/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "formats/decode/records.h"

#include <glib/gi18n.h>
#include <math.h>

#include "base/decimal.h"
#include "formats/decode/limits.h"
#include "formats/decode/problem.h"

#define MAX_SPELLED_ELEMENTS 8

struct TareRecords
{
  GPtrArray *objects;
  TareFields header;
  GHashTable *columns; /* key to the number of its column, from 1 */
};

typedef void (*Visit) (const char *key, const TareJson *member, gpointer data);

/* The parser limits the depth. */
static void
visit_members (const TareJson *object, const char *prefix, Visit visit, gpointer data)
{
  TARE_JSON_FOREACH (member, object)
    {
      const char *own_key = tare_json_get_key (member);
      g_autofree char *path = prefix != NULL ? g_strdup_printf ("%.200s.%s", prefix, own_key) : NULL;

      if (tare_json_get_type (member) == TARE_JSON_OBJECT)
        visit_members (member, path != NULL ? path : own_key, visit, data);
      else
        visit (path != NULL ? path : own_key, member, data);
    }
}

static void
add_column (const char *key, const TareJson *member, gpointer data)
{
  TareRecords *records = data;

  if (records->header.starts->len > TARE_MAX_RECORD_KEYS || g_hash_table_contains (records->columns, key))
    return;
  tare_fields_append (&records->header, key);
  g_hash_table_insert (records->columns, g_strdup (key), GUINT_TO_POINTER (records->header.starts->len));
}

static gboolean
add_columns (TareRecords *records, const TareJson *object, const char *file, GError **error)
{
  if (tare_json_get_type (object) != TARE_JSON_OBJECT)
    return tare_fail_at (error, TARE_ERROR_DAMAGED, file, tare_json_get_line (object),
                         _ ("This is not a whole JSON record. Mend or remove it."));
  visit_members (object, NULL, add_column, records);
  return records->header.starts->len <= TARE_MAX_RECORD_KEYS
         || tare_fail_at (error, TARE_ERROR_LIMIT, file, tare_json_get_line (object),
                          _ ("The records have more than the limit of %d keys. Write one value a record."),
                          TARE_MAX_RECORD_KEYS);
}

TareRecords *
tare_records_new (GPtrArray *objects, const char *file, GError **error)
{
  g_autoptr (TareRecords) records = g_new (TareRecords, 1);

  *records = (TareRecords){ g_ptr_array_ref (objects), tare_fields_new (),
                            g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL) };
  for (guint i = 0; i < objects->len; i++)
    if (!add_columns (records, g_ptr_array_index (objects, i), file, error))
      return NULL;
  return g_steal_pointer (&records);
}

void
tare_records_free (TareRecords *records)
{
  g_ptr_array_unref (records->objects);
  tare_fields_clear (&records->header);
  g_hash_table_unref (records->columns);
  g_free (records);
}

const TareFields *
tare_records_get_header (const TareRecords *records)
{
  return &records->header;
}

/* An array is no figure, but a short one, such as a shape, can be a parameter. */
static void
spell_array (GString *text, const TareJson *array)
{
  g_string_append_c (text, '[');
  for (guint i = 0; i < MIN (tare_json_get_length (array), MAX_SPELLED_ELEMENTS); i++)
    {
      const char *element = tare_json_to_text (tare_json_at (array, i));

      g_string_append (text, i > 0 ? " " : "");
      if (isfinite (tare_json_number_at (array, i)))
        tare_decimal_append (text, tare_json_number_at (array, i));
      else
        g_string_append (text, element != NULL ? element : "…");
    }
  g_string_append (text, tare_json_get_length (array) > MAX_SPELLED_ELEMENTS ? " …]" : "]");
}

typedef struct
{
  const TareRecords *records;
  TareFields *row;
} Filling;

static void
fill_cell (const char *key, const TareJson *member, gpointer data)
{
  const Filling *filling = data;
  GString *text = filling->row->text;
  guint number = GPOINTER_TO_UINT (g_hash_table_lookup (filling->records->columns, key));

  g_array_index (filling->row->starts, guint, number - 1) = text->len;
  if (tare_json_get_type (member) == TARE_JSON_ARRAY)
    spell_array (text, member);
  else if (tare_json_to_text (member) != NULL)
    g_string_append (text, tare_json_to_text (member));
  g_string_append_c (text, '\0');
}

guint
tare_records_get_row (const TareRecords *records, guint index, TareFields *row)
{
  tare_fields_empty (row);
  if (index >= records->objects->len)
    return 0;

  const TareJson *object = g_ptr_array_index (records->objects, index);

  for (guint i = 0; i < records->header.starts->len; i++)
    tare_fields_append (row, "");
  visit_members (object, NULL, fill_cell, &(Filling){ records, row });
  return tare_json_get_line (object);
}
