/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "formats/native/batch.h"

#include <glib/gi18n.h>
#include <math.h>
#include <string.h>

#include "base/decimal.h"
#include "base/terminal.h"
#include "formats/decode/stream.h"
#include "formats/native/run-summary.h"
#include "formats/reading-private.h"

TareEvent *
tare_event_new (const char *id, const char *digest, const char *build, const char *body)
{
  TareEvent event = { g_strdup (id), g_strdup (digest), g_strdup (build), g_strdup (body) };

  return g_memdup2 (&event, sizeof event);
}

static void
free_event (gpointer data)
{
  TareEvent *event = data;

  g_free (event->id);
  g_free (event->digest);
  g_free (event->build);
  g_free (event->body);
  g_free (event);
}

GPtrArray *
tare_event_array_new (void)
{
  return g_ptr_array_new_with_free_func (free_event);
}

void
tare_batch_free (TareBatch *batch)
{
  g_free (batch->id);
  g_free (batch->digest);
  g_ptr_array_unref (batch->events);
  g_free (batch);
}

/* Records are written back without json-glib, which would respell a number that serves as a name, and has no
 * NaN. Either would change the digest. */

static void
append_string (GString *out, const char *text)
{
  g_string_append_c (out, '"');
  for (const char *p = text; *p != '\0'; p = g_utf8_next_char (p))
    if (*p == '"' || *p == '\\')
      g_string_append_c (g_string_append_c (out, '\\'), *p);
    else if (g_ascii_isprint (*p))
      g_string_append_c (out, *p);
    else if (tare_terminal_is_unsafe (g_utf8_get_char (p)))
      g_string_append_printf (out, "\\u%04x", g_utf8_get_char (p));
    else
      g_string_append_unichar (out, g_utf8_get_char (p));
  g_string_append_c (out, '"');
}

static void append_value (GString *out, const TareJson *value);

/* The reader drops what is not finite among numbers, just as it drops null. */
static void
append_child (GString *out, const TareJson *parent, guint index)
{
  const TareJson *child = tare_json_at (parent, index);

  if (tare_json_get_type (parent) == TARE_JSON_OBJECT)
    {
      append_string (out, tare_json_get_key (child));
      g_string_append_c (out, ':');
    }
  if (child == NULL && isfinite (tare_json_number_at (parent, index)))
    tare_decimal_append (out, tare_json_number_at (parent, index));
  else
    append_value (out, child);
}

static void
append_value (GString *out, const TareJson *value)
{
  TareJsonType type = tare_json_get_type (value);

  if (type == TARE_JSON_STRING)
    append_string (out, tare_json_to_string (value));
  else if (type != TARE_JSON_ARRAY && type != TARE_JSON_OBJECT)
    g_string_append (out, type == TARE_JSON_NULL ? "null" : tare_json_to_text (value));
  else
    {
      g_string_append_c (out, type == TARE_JSON_ARRAY ? '[' : '{');
      for (guint i = 0; i < tare_json_get_length (value); i++)
        append_child (i > 0 ? g_string_append_c (out, ',') : out, value, i);
      g_string_append_c (out, type == TARE_JSON_ARRAY ? ']' : '}');
    }
}

/* Maps the id of each event in @reading to its digest. */
static GHashTable *
index_digests (const TareReading *reading)
{
  GHashTable *digests = g_hash_table_new (g_str_hash, g_str_equal);

  for (guint i = 0; i < reading->sets->len; i++)
    {
      const TareResultSet *set = tare_reading_get_set (reading, i);

      for (guint j = 0; j < set->series->len; j++)
        {
          const TareSeries *series = tare_result_set_get_series (set, j);

          for (guint r = 0; r < series->runs->len; r++)
            if (tare_series_get_run (series, r)->event_id != NULL)
              g_hash_table_insert (digests, tare_series_get_run (series, r)->event_id,
                                   tare_series_get_run (series, r)->event_digest);
        }
    }
  return digests;
}

static char *
get_text (const TareJson *record, TareSummaryText text)
{
  return tare_summary_tidy_text (tare_json_get_text (record, tare_summary_text_keys[text]));
}

static gboolean
list_events (const TareInput *input, const TareReading *reading, GPtrArray *events, GError **error)
{
  g_autoptr (GHashTable) digests = index_digests (reading);
  g_autoptr (GString) body = g_string_new (NULL);

  TARE_JSON_FOREACH (record, tare_json_get_array (input->json, "runs"))
    {
      g_autofree char *id = get_text (record, TARE_SUMMARY_EVENT_ID);
      g_autofree char *build = get_text (record, TARE_SUMMARY_BUILD);
      char *digest;

      if (id == NULL)
        return tare_input_damaged (
            input, error, tare_json_get_line (record),
            _ ("This run summary has no “event_id”. Each uploaded run needs its own."));
      /* On a line of its own, it would pass for a batch. */
      if (tare_json_get_array (record, "runs") != NULL)
        return tare_input_damaged (input, error, tare_json_get_line (record),
                                   _ ("This run summary has “runs” of its own. Give that key another name."));
      if (!g_hash_table_steal_extended (digests, id, NULL, (gpointer *) &digest))
        continue;
      append_value (g_string_truncate (body, 0), record);
      g_ptr_array_add (events, tare_event_new (id, digest, build, body->str));
    }
  return TRUE;
}

static TareJsonDocument *
parse (const void *data, gsize size, const char *name, GError **error)
{
  /* A small upload could inflate to hundreds of megabytes. */
  if (tare_stream_is_gzip (data, size))
    {
      tare_fail_at (error, TARE_ERROR_UNRECOGNISED, name, 0, _ ("It is compressed. Upload plain JSON."));
      return NULL;
    }

  gsize length;
  g_autofree char *text = tare_decode_text (data, size, name, &length, NULL, error);

  return text != NULL ? tare_json_parse (text, name, 1, NULL, error) : NULL;
}

TareBatch *
tare_batch_read (const void *data, gsize size, const char *name, GError **error)
{
  g_autoptr (TareJsonDocument) document = parse (data, size, name, error);

  if (document == NULL)
    return NULL;

  const TareFormat *format = tare_formats_find ("run-summaries");
  const TareReadOptions options = { 0 };
  g_auto (TareInput) input = tare_input_begin (name, &(TareReadContext){ .options = &options });

  input.json = tare_json_document_get_root (document);

  g_autofree char *id = tare_summary_tidy_text (tare_json_get_text (input.json, "batch_id"));

  if (id == NULL || tare_json_at (tare_json_get_array (input.json, "runs"), 0) == NULL)
    {
      tare_input_damaged (
          &input, error, 0,
          _ ("This is no batch. Upload one object with a “batch_id” and an array of “runs”."));
      return NULL;
    }

  g_autoptr (TareReading) reading =
      format->read (&input, error) ? tare_input_finish (&input, format, error) : NULL;

  if (reading == NULL)
    return NULL;

  g_autoptr (TareBatch) batch = g_new (TareBatch, 1);

  *batch = (TareBatch){ g_steal_pointer (&id), g_strdup (reading->batch_digest), tare_event_array_new () };
  return list_events (&input, reading, batch->events, error) ? g_steal_pointer (&batch) : NULL;
}
