/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "formats/unity/markers.h"

#include <glib/gi18n.h>
#include <string.h>

#include "formats/describe.h"
#include "formats/unity/calibrated.h"
#include "formats/unity/results-json.h"

#define MARKER "##performancetest"

struct TareUnityMarkers
{
  TareInput *input;
  TareUnityTestList *tests;
  TareCalibratedRecords *records; /* NULL if the file has none */
  guint count;

  /* Of the text read last. */
  gboolean has_measured;
  gboolean has_named_test;

  /* Only for a log. */
  GHashTable *payloads;  /* those met */
  GHashTable *run_names; /* the tests of the current run */
  char *last_name;       /* NULL unless the last marker added a test */
  gboolean has_run_info; /* anywhere */
  gboolean is_run_described;
  gboolean is_info_late; /* it follows the first result of its run, as the package writes it */
};

/* Where reading stands within one text. */
typedef struct
{
  TareLines lines;
  guint first_line;
  const char *unread; /* a payload may span lines */
  const char *failure;
} Cursor;

/* Whether a value follows @key, as it does not where prose or a script mentions it. */
static gboolean
starts_slots (const char *key)
{
  const char *colon = key + strlen (TARE_CALIBRATED_KEY);

  colon += strspn (colon, " ");
  if (*colon != ':')
    return FALSE;

  const char *value = colon + 1 + strspn (colon + 1, "[ \t\n");

  return strchr ("0123456789-]\"NI", *value) != NULL || g_str_has_prefix (value, "null");
}

static gboolean
has_record (const char *text)
{
  const char *key = strstr (text, TARE_CALIBRATED_KEY);

  while (key != NULL && !starts_slots (key))
    key = strstr (key + 1, TARE_CALIBRATED_KEY);
  return key != NULL;
}

gboolean
tare_unity_has_markers (const char *text)
{
  const char *first = strstr (text, MARKER);

  return (first != NULL
          && (strstr (first, MARKER "result") != NULL || strstr (first, MARKER "runinfo") != NULL))
         || has_record (text);
}

TareUnityMarkers *
tare_unity_markers_new (TareInput *input, gboolean is_log)
{
  TareUnityMarkers *markers = g_new0 (TareUnityMarkers, 1);

  markers->input = input;
  markers->tests = tare_unity_test_list_new ();
  if (has_record (input->text) || strstr (input->text, "&quot;ReferenceMilliseconds&quot;") != NULL)
    markers->records = tare_calibrated_records_new (input);
  if (is_log)
    {
      markers->payloads = tare_tally_new ();
      markers->run_names = tare_tally_new ();
      markers->has_run_info = strstr (input->text, MARKER "runinfo") != NULL;
    }
  return markers;
}

void
tare_unity_markers_free (TareUnityMarkers *markers)
{
  tare_unity_test_list_free (markers->tests);
  g_clear_pointer (&markers->records, tare_calibrated_records_free);
  g_clear_pointer (&markers->payloads, g_hash_table_unref);
  g_clear_pointer (&markers->run_names, g_hash_table_unref);
  g_free (markers->last_name);
  g_free (markers);
}

TareResultSet *
tare_unity_markers_get_set (TareUnityMarkers *markers)
{
  if (markers->records == NULL)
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

static void
start_run (TareUnityMarkers *markers, gboolean takes_last)
{
  tare_unity_test_list_start_run (markers->tests, takes_last);
  g_hash_table_remove_all (markers->run_names);
  markers->is_run_described = FALSE;
}

/* A run is described once, so a second description belongs to the next. */
static void
follow_run_info (TareUnityMarkers *markers)
{
  if (markers->is_run_described)
    start_run (markers, markers->is_info_late && markers->last_name != NULL);
  else
    markers->is_info_late = markers->last_name != NULL;
  markers->is_run_described = TRUE;
}

/* In a log that describes no run, a test that returns starts the next. Cases of one name have arguments and
 * follow each other. */
static void
follow_test (TareUnityMarkers *markers, const char *name)
{
  if (!markers->has_run_info && tare_tally_get (markers->run_names, name) > 0
      && (strchr (name, '(') == NULL || g_strcmp0 (name, markers->last_name) != 0))
    {
      start_run (markers, FALSE);
      tare_result_set_add_caveat (
          tare_unity_markers_get_set (markers),
          N_ ("The log does not say where its runs begin, so a test that comes again counts as another run."),
          NULL);
    }
  tare_tally_add (markers->run_names, name);
  g_free (markers->last_name);
  markers->last_name = g_strdup (name);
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

  const TareJson *root = tare_json_document_get_root (document);
  const char *name = tare_unity_get_test_name (root);

  if (is_repeat (markers, cursor, payload, ""))
    {
      if (is_result && g_strcmp0 (markers->last_name, name) != 0)
        g_clear_pointer (&markers->last_name, g_free);
      return TRUE;
    }

  TareResultSet *set = tare_unity_markers_get_set (markers);
  gboolean is_log = markers->payloads != NULL;

  if (!is_result)
    {
      if (is_log)
        follow_run_info (markers);
      tare_unity_read_run (set, root);
      return TRUE;
    }
  if (is_log && name != NULL)
    follow_test (markers, name);
  markers->has_named_test |= name != NULL;
  markers->count++;
  markers->has_measured |= tare_json_get_length (tare_json_get (root, "SampleGroups")) > 0;
  return tare_unity_read_result (markers->input, set, markers->tests, root, cursor->failure, error);
}

/* A record is named by the text before it. A logger may have put a time or a level in front, so the name
 * starts at the first word that looks like a tag, such as INTMAP_PAIRED_SAMPLES. */
static char *
make_record_name (const char *start, const char *end, const char *fallback)
{
  g_autofree char *text = g_strstrip (g_strndup (start, end - start));

  for (const char *word = text; *word != '\0'; word += strspn (word, " \t"))
    {
      if (tare_calibrated_is_tag (word))
        return g_strdup (word);
      word += strcspn (word, " \t");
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
  const char *brace = starts_slots (key) ? find_record_start (cursor, key) : NULL;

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

  markers->count++;
  markers->has_measured = TRUE;
  return tare_calibrated_records_read (markers->records, plain_name, record, cursor->failure, error);
}

gboolean
tare_unity_markers_read (TareUnityMarkers *markers, const char *text, guint line, const char *failure,
                         GError **error)
{
  Cursor cursor = { tare_lines_begin (text, strlen (text)), line, text, failure };

  markers->has_measured = markers->has_named_test = FALSE;
  while (tare_lines_next (&cursor.lines))
    {
      const char *found;

      if (markers->payloads != NULL && find_in_line (&cursor, TARE_UNITY_BANNER) != NULL)
        start_run (markers, FALSE);
      while ((found = find_in_line (&cursor, MARKER)) != NULL)
        if (!read_marker (markers, &cursor, found, error))
          return FALSE;
      while (markers->records != NULL && (found = find_in_line (&cursor, TARE_CALIBRATED_KEY)) != NULL)
        if (!read_record (markers, &cursor, found, error))
          return FALSE;
    }
  return TRUE;
}

TareSeries *
tare_unity_markers_add_unmeasured (TareUnityMarkers *markers, const char *name, GError **error)
{
  if (!markers->has_named_test && !tare_unity_test_list_add (markers->tests, markers->input, name, error))
    return NULL;
  return tare_unity_test_list_add_series (markers->tests, TARE_METRIC_TIME, TARE_UNIT_TIME,
                                          TARE_BETTER_LOWER);
}

void
tare_unity_markers_finish (TareUnityMarkers *markers)
{
  if (markers->records != NULL)
    tare_calibrated_records_finish (markers->records);
  tare_unity_test_list_finish (markers->tests, tare_unity_markers_get_set (markers));
}
