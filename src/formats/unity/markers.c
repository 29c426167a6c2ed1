/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "formats/unity/markers.h"

#include <string.h>

#include "formats/describe.h"
#include "formats/unity/calibrated.h"
#include "formats/unity/results-json.h"

#define MARKER "##performancetest"

struct TareUnityMarkers
{
  TareInput *input;
  GHashTable *payloads; /* those met, or NULL if repeats are kept */
  GHashTable *names;    /* a tally of the calibrated records */
  gboolean has_records;
  gboolean has_measured; /* in the text read last */
  guint count;
};

/* Where reading stands within one text. */
typedef struct
{
  TareLines lines;
  guint first_line;
  const char *unread; /* a payload may span lines */
  const char *failure;
} Cursor;

gboolean
tare_unity_has_markers (const char *text)
{
  return strstr (text, MARKER "result") != NULL || strstr (text, MARKER "runinfo") != NULL
         || strstr (text, TARE_CALIBRATED_KEY) != NULL;
}

TareUnityMarkers *
tare_unity_markers_new (TareInput *input, gboolean drop_repeats)
{
  TareUnityMarkers *markers = g_new0 (TareUnityMarkers, 1);

  markers->input = input;
  markers->payloads = drop_repeats ? tare_tally_new () : NULL;
  markers->names = tare_tally_new ();
  markers->has_records = strstr (input->text, TARE_CALIBRATED_KEY) != NULL
                         || strstr (input->text, "&quot;ReferenceMilliseconds&quot;") != NULL;
  return markers;
}

void
tare_unity_markers_free (TareUnityMarkers *markers)
{
  g_clear_pointer (&markers->payloads, g_hash_table_unref);
  g_hash_table_unref (markers->names);
  g_free (markers);
}

TareResultSet *
tare_unity_markers_get_set (TareUnityMarkers *markers)
{
  if (!markers->has_records)
    return tare_input_get_set (markers->input, NULL);

  return tare_calibrated_get_candidate (markers->input);
}

guint
tare_unity_markers_count (const TareUnityMarkers *markers)
{
  return markers->count;
}

gboolean
tare_unity_markers_has_measured (const TareUnityMarkers *markers)
{
  return markers->has_measured;
}

static guint
get_line (const Cursor *cursor)
{
  return cursor->first_line + cursor->lines.number - 1;
}

static const char *
find_in_line (const Cursor *cursor, const char *needle)
{
  const char *start = MAX (cursor->lines.start, cursor->unread);

  return start < cursor->lines.end ? memmem (start, cursor->lines.end - start, needle, strlen (needle))
                                   : NULL;
}

/* Whether what was just read, from @start on, was met before. */
static gboolean
is_repeat (TareUnityMarkers *markers, const Cursor *cursor, const char *start, const char *name)
{
  if (markers->payloads == NULL)
    return FALSE;

  g_autofree char *payload = g_strdup_printf ("%s%.*s", name, (int) (cursor->unread - start), start);

  return tare_tally_add (markers->payloads, payload) > 1;
}

static gboolean
read_marker (TareUnityMarkers *markers, Cursor *cursor, const char *marker, GError **error)
{
  const char *kind = marker + strlen (MARKER);
  gboolean is_result = g_str_has_prefix (kind, "result");
  const char *payload = kind + strspn (kind, "abcdefghijklmnopqrstuvwxyz0123456789");

  /* A log may merely mention a marker, as when it echoes a command. */
  cursor->unread = payload;
  if (*payload != ':' || (!is_result && !g_str_has_prefix (kind, "runinfo")))
    return TRUE;
  payload += 1 + strspn (payload + 1, " ");
  if (*payload != '{')
    return TRUE;

  g_autoptr (TareJsonDocument) document =
      tare_json_parse (payload, markers->input->path, get_line (cursor), &cursor->unread, error);

  if (document == NULL)
    return FALSE;
  if (is_repeat (markers, cursor, payload, ""))
    return TRUE;

  TareResultSet *set = tare_unity_markers_get_set (markers);
  const TareJson *root = tare_json_document_get_root (document);

  if (!is_result)
    {
      tare_unity_read_run (set, root);
      return TRUE;
    }
  markers->count++;
  markers->has_measured |= tare_json_get_length (tare_json_get (root, "SampleGroups")) > 0;
  return tare_unity_read_result (markers->input, set, root, cursor->failure, error);
}

/* A record is named by the text before it. A logger may have put a time or a level in front, so the name
 * starts at the first word that looks like a tag, such as INTMAP_PAIRED_SAMPLES. */
static char *
make_record_name (const char *start, const char *end, const char *fallback)
{
  g_autofree char *text = g_strstrip (g_strndup (start, end - start));

  for (const char *word = text; *word != '\0'; word += strspn (word, " \t"))
    {
      gsize length = strcspn (word, " \t");

      if (g_ascii_isupper (*word) && strspn (word, G_CSET_A_2_Z G_CSET_DIGITS "_") == length
          && memchr (word, '_', length) != NULL)
        return g_strdup (word);
      word += length;
    }
  return g_strdup (*text != '\0' ? text : fallback);
}

/* Returns the brace that opens the record around @key: the first on its line, or else the nearest above,
 * where the record was saved with indentation. */
static const char *
find_record_start (const Cursor *cursor, const char *key)
{
  const char *start = MAX (cursor->lines.start, cursor->unread);
  const char *brace = memmem (start, key + 1 - start, "{\"", 2);

  return brace != NULL ? brace : memrchr (cursor->unread, '{', key - cursor->unread);
}

static gboolean
read_record (TareUnityMarkers *markers, Cursor *cursor, const char *key, GError **error)
{
  const char *after_key = key + strlen (TARE_CALIBRATED_KEY);
  const char *brace = after_key[strspn (after_key, " ")] == ':' ? find_record_start (cursor, key) : NULL;

  if (brace == NULL)
    {
      cursor->unread = after_key;
      return TRUE;
    }

  const char *line_break = memrchr (cursor->unread, '\n', brace - cursor->unread);
  g_autofree char *plain_name =
      make_record_name (line_break != NULL ? line_break : cursor->unread, brace, markers->input->stem);
  g_autoptr (TareJsonDocument) document =
      tare_json_parse (brace, markers->input->path, get_line (cursor), &cursor->unread, error);

  if (document == NULL)
    return FALSE;

  const TareJson *record = tare_json_document_get_root (document);

  /* What was read came before the record, or was no record. */
  if (cursor->unread <= key || !tare_json_has (record, "ReferenceMilliseconds"))
    return TRUE;

  if (is_repeat (markers, cursor, brace, plain_name))
    return TRUE;

  g_autofree char *name = tare_tally_number (markers->names, plain_name);

  markers->count++;
  markers->has_measured = TRUE;
  return tare_calibrated_read (markers->input, name, record, cursor->failure, error);
}

gboolean
tare_unity_markers_read (TareUnityMarkers *markers, const char *text, guint line, const char *failure,
                         GError **error)
{
  Cursor cursor = { tare_lines_begin (text, strlen (text)), line, text, failure };

  markers->has_measured = FALSE;
  while (tare_lines_next (&cursor.lines))
    {
      const char *found;

      while ((found = find_in_line (&cursor, MARKER)) != NULL)
        if (!read_marker (markers, &cursor, found, error))
          return FALSE;
      while (markers->has_records && (found = find_in_line (&cursor, TARE_CALIBRATED_KEY)) != NULL)
        if (!read_record (markers, &cursor, found, error))
          return FALSE;
    }
  return TRUE;
}
