/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "formats/reading-private.h"

#include <gio/gunixinputstream.h>
#include <glib/gi18n.h>
#include <string.h>
#include <unistd.h>

#include "formats/decode/profile-format.h"
#include "formats/decode/stream.h"
#include "formats/decode/text-file.h"
#include "formats/recorder.h"

#define STANDARD_INPUT "-"

static const char *
get_name (const char *path)
{
  return g_str_equal (path, STANDARD_INPUT) ? "stdin" : path;
}

static void
report_unreadable (const char *path, int code, const char *cause, GError **error)
{
  g_autoptr (GError) problem = NULL;

  if (code == G_IO_ERROR_NOT_FOUND)
    tare_fail_at (&problem, 0, path, 0,
                  _ ("There is no such file or folder. Check the path, and that the benchmarks ran."));
  else
    tare_fail_at (&problem, 0, path, 0, _ ("It cannot be read: %s."), cause);
  g_set_error_literal (error, G_IO_ERROR, code, problem->message);
}

char *
tare_load_text (const char *path, gsize *length, GCancellable *cancellable, GError **error)
{
  g_autoptr (GError) problem = NULL;
  gsize size = 0;
  g_autoptr (GInputStream) stream = g_str_equal (path, STANDARD_INPUT)
                                        ? g_unix_input_stream_new (STDIN_FILENO, FALSE)
                                        : tare_stream_open (path, &size, &problem);
  char *text =
      stream != NULL ? tare_read_text (stream, size, get_name (path), length, cancellable, &problem) : NULL;

  if (problem != NULL && problem->domain == G_IO_ERROR && problem->code != G_IO_ERROR_CANCELLED)
    report_unreadable (get_name (path), problem->code, problem->message, error);
  else if (problem != NULL)
    g_propagate_error (error, g_steal_pointer (&problem));
  return text;
}

static void
report_progress (const TareReadContext *context, double fraction)
{
  if (context->progress != NULL)
    context->progress (fraction, context->user_data);
}

static gboolean
is_recognised (const TareFormat *format, TareInput *input, const TareJson *documents)
{
  input->json = format->syntax == TARE_SYNTAX_JSON_LINES ? documents : NULL;
  switch (format->syntax)
    {
    case TARE_SYNTAX_TEXT:
      return input->length > 0 && format->recognise (input);
    case TARE_SYNTAX_JSON_LINES:
      return tare_json_get_length (documents) > 0 && format->recognise (input);
    case TARE_SYNTAX_JSON:
      TARE_JSON_FOREACH (document, documents)
        {
          input->json = document;
          if (format->recognise (input))
            return TRUE;
        }
      return FALSE;
    case TARE_SYNTAX_FOLDER:
    default:
      return FALSE;
    }
}

static const TareFormat *
find_format (TareInput *input, const TareJson *documents)
{
  const TareFormat *forced = tare_formats_find (input->options->format);

  if (forced != NULL)
    return forced->syntax != TARE_SYNTAX_FOLDER ? forced : NULL;
  for (const TareFormat *const *format = tare_formats_list (); *format != NULL; format++)
    if (is_recognised (*format, input, documents))
      return *format;
  return NULL;
}

static gboolean
run_format (const TareFormat *format, TareInput *input, const TareJson *documents, GError **error)
{
  gboolean is_forced = !(input->options->format == NULL || is_recognised (format, input, documents));

  input->json = format->syntax == TARE_SYNTAX_JSON_LINES ? documents : NULL;
  if (format->syntax != TARE_SYNTAX_JSON)
    return format->read (input, error);
  TARE_JSON_FOREACH (document, documents)
    {
      input->json = document;
      if ((is_forced || format->recognise (input)) && !format->read (input, error))
        return FALSE;
    }
  return TRUE;
}

/* An empty file where results were expected means that the run wrote nothing, which a folder must not pass
 * over. An empty log is nothing special. */
static void
refuse_empty (const char *path, GError **error)
{
  static const char *const extensions[] = { ".json", ".jsonl", ".csv", ".tsv", ".xml", ".gz", NULL };
  const char *dot = strrchr (path, '.');

  tare_fail_at (error,
                dot != NULL && tare_text_is_one_of (dot, extensions) ? TARE_ERROR_DAMAGED
                                                                     : TARE_ERROR_UNRECOGNISED,
                path, 0, _ ("The file is empty. Check that the benchmarks ran to their end."));
}

static void
refuse_unknown (const char *path, gboolean is_json, GError **error)
{
  tare_fail_at (error, TARE_ERROR_UNRECOGNISED, path, 0, "%s",
                is_json ? _ ("This JSON is not in a benchmark result format that Tare knows. Give the result "
                             "file of a harness, run summaries, or a table with name and value columns.")
                        : _ ("This is not in a benchmark result format that Tare knows. Give the result file "
                             "of a harness, a table with name and value columns, or one number a line."));
}

/* Broken JSON matters unless it is only some output within a text of another format. */
static gboolean
is_damage_fatal (const TareFormat *format, const char *text, const TareJsonDocument *json)
{
  char first = text[strspn (text, " \t\n")];

  if (format == NULL)
    return tare_json_document_is_output_damaged (json);
  return format->syntax != TARE_SYNTAX_TEXT
         || ((first == '{' || first == '[') && format == tare_formats_find ("table"));
}

/* Takes @owned_text. */
static TareReading *
read_text (char *owned_text, gsize length, const char *path, const TareReadContext *context, GError **error)
{
  g_autofree char *text = owned_text;

  if (text == NULL)
    return NULL;
  if (text[strspn (text, " \t\n")] == '\0')
    {
      refuse_empty (path, error);
      return NULL;
    }
  if (context->options->format == NULL && tare_profile_recognise_text (text, length) != TARE_PROFILE_NONE)
    {
      tare_profile_refuse_as_results (path, error);
      return NULL;
    }
  report_progress (context, 0.2);

  g_auto (TareInput) input = tare_input_begin (path, context);
  g_autoptr (GError) damage = NULL;
  gboolean is_json;
  g_autoptr (TareJsonDocument) json = tare_json_parse_all (text, length, path, &is_json, &damage);
  const TareJson *documents = tare_json_document_get_root (json);

  /* The text is the largest thing in memory, so it goes before the samples are copied. */
  if (is_json)
    g_clear_pointer (&text, g_free);
  else
    {
      input.text = text;
      input.length = length;
    }
  report_progress (context, is_json ? 0.8 : 0.3);

  const TareFormat *format = find_format (&input, documents);

  if (damage != NULL && is_damage_fatal (format, input.text, json))
    g_propagate_error (error, g_steal_pointer (&damage));
  else if (format == NULL)
    refuse_unknown (path, is_json, error);
  else if (format->syntax == TARE_SYNTAX_JSON_LINES && tare_json_document_get_fragment_line (json) > 0)
    tare_input_damaged (&input, error, tare_json_document_get_fragment_line (json),
                        _ ("This line is not a whole JSON record. Mend or remove it."));
  else if (run_format (format, &input, documents, error))
    {
      report_progress (context, 1);
      return tare_input_finish (&input, format, error);
    }
  return NULL;
}

TareReading *
tare_read_file (const char *path, const TareReadContext *context, GError **error)
{
  gsize length = 0;
  char *text = tare_load_text (path, &length, context->cancellable, error);
  TareSourceMark mark = tare_mark_source (path, text, length, context);

  return tare_reading_record (read_text (text, length, get_name (path), context, error), path, &mark);
}

static TareReadContext
complete_context (const TareReadContext *context)
{
  static const TareReadOptions no_options;
  TareReadContext complete = context != NULL ? *context : (TareReadContext){ 0 };

  if (complete.options == NULL)
    complete.options = &no_options;
  return complete;
}

TareReading *
tare_read_path (const char *path, const TareReadContext *context, GError **error)
{
  TareReadContext complete = complete_context (context);

  if (!g_str_equal (path, STANDARD_INPUT) && g_file_test (path, G_FILE_TEST_IS_DIR))
    return tare_read_folder (path, &complete, error);
  return tare_read_file (path, &complete, error);
}

char *
tare_decode_text (const void *data, gsize size, const char *name, gsize *length, GCancellable *cancellable,
                  GError **error)
{
  g_autoptr (GInputStream) stream =
      g_memory_input_stream_new_from_data (size > 0 ? data : "", (gssize) size, NULL);

  return tare_read_text (stream, size, name, length, cancellable, error);
}

TareReading *
tare_read_data (const void *data, gsize size, const char *name, const TareReadContext *context,
                GError **error)
{
  TareReadContext complete = complete_context (context);
  gsize length = 0;
  char *text = tare_decode_text (data, size, name, &length, complete.cancellable, error);

  return read_text (text, length, name, &complete, error);
}

TareReading *
tare_read_copy (const char *path, GBytes *bytes, const struct stat *status, const TareReadContext *context,
                GError **error)
{
  TareReadContext complete = complete_context (context);
  gsize length = 0;
  char *text = tare_decode_text (g_bytes_get_data (bytes, NULL), g_bytes_get_size (bytes), path, &length,
                                 complete.cancellable, error);
  TareSourceMark mark = tare_mark_copy (status, text, length);

  return tare_reading_record (read_text (text, length, path, &complete, error), path, &mark);
}

gboolean
tare_read_error_is_skippable (const GError *error)
{
  return g_error_matches (error, TARE_ERROR, TARE_ERROR_UNRECOGNISED)
         || g_error_matches (error, TARE_ERROR, TARE_ERROR_NO_RESULTS);
}
