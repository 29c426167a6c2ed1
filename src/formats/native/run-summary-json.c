/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Run summaries as a JSON array, as JSON Lines, or as a batch: {"batch_id": "...", "runs": [...]}. */

#include <glib/gi18n.h>
#include <math.h>

#include "formats/format.h"
#include "formats/native/run-summary.h"

/* Two of these keys are enough, so that a record that lacks a required one is told so. */
static gboolean
is_record (const TareJson *value)
{
  static const char *const keys[] = { "build", "pair_id", "event_id", "p95_ms", TARE_SUMMARY_FRAMES_KEY };
  int n_found = 0;

  for (gsize i = 0; i < G_N_ELEMENTS (keys); i++)
    n_found += tare_json_has (value, keys[i]);
  return n_found >= 2;
}

static gboolean
is_batch (const TareJson *value)
{
  const TareJson *runs = tare_json_get_array (value, "runs");

  return runs != NULL && (tare_json_has (value, "batch_id") || is_record (tare_json_at (runs, 0)));
}

static gboolean
recognise (const TareInput *input)
{
  /* The records on a page of Markdown are examples. */
  if (input->length > 0 && g_str_has_prefix (input->text, "# ") && strstr (input->text, "\n```") != NULL)
    return FALSE;
  TARE_JSON_FOREACH (document, input->json)
    {
      const TareJson *first =
          tare_json_get_type (document) == TARE_JSON_ARRAY ? tare_json_at (document, 0) : document;

      if (is_record (first) || is_batch (first))
        return TRUE;
    }
  return FALSE;
}

static gboolean
refuse_type (const TareInput *input, const TareJson *value, const char *expected, GError **error)
{
  /* Translators: the second %s is a sentence such as "Write a number." */
  return tare_input_damaged (input, error, tare_json_get_line (value),
                             _ ("“%s” has a value of the wrong kind. %s"), tare_json_get_key (value),
                             expected);
}

static gboolean
read_figure (const TareInput *input, const TareJson *value, double *figure, GError **error)
{
  TareCell cell = { .kind = TARE_CELL_ABSENT };

  *figure = tare_json_to_number (value);
  if (tare_json_get_type (value) == TARE_JSON_NULL || tare_json_get_type (value) == TARE_JSON_NUMBER
      || !isnan (*figure))
    return TRUE;
  tare_cell_parse (tare_json_to_string (value) != NULL ? tare_json_to_string (value) : "#", '.', &cell);
  return cell.kind == TARE_CELL_ABSENT || refuse_type (input, value, _ ("Write a number."), error);
}

static gboolean
read_record (const TareInput *input, TareSummaries *summaries, TareTable *table, const TareJson *object,
             GError **error)
{
  const TareJson *frame_times = tare_json_get (object, TARE_SUMMARY_FRAMES_KEY);
  g_autoptr (TareRun) frames = tare_json_get_type (frame_times) != TARE_JSON_NULL ? tare_run_new () : NULL;
  TareRunSummary record = {
    .line = tare_json_get_line (object),
    .has_p95 = tare_json_get_type (tare_json_get (object, tare_summary_figures[TARE_SUMMARY_P95].key))
               != TARE_JSON_NULL,
    .is_gc_available = tare_json_get_boolean (object, TARE_SUMMARY_GC_AVAILABLE_KEY),
    .frames = frames,
  };

  if (table != NULL)
    tare_table_next_row (table);
  for (int i = 0; i < TARE_SUMMARY_N_TEXTS; i++)
    {
      const TareJson *value = tare_json_get (object, tare_summary_text_keys[i]);

      record.texts[i] = tare_json_to_text (value);
      if (record.texts[i] == NULL && tare_json_get_type (value) != TARE_JSON_NULL)
        return refuse_type (input, value, _ ("Write a string."), error);
    }
  for (int i = 0; i < TARE_SUMMARY_N_FIGURES; i++)
    if (!read_figure (input, tare_json_get (object, tare_summary_figures[i].key), &record.figures[i], error))
      return FALSE;
  if (frames != NULL && tare_json_get_type (frame_times) != TARE_JSON_ARRAY)
    return refuse_type (input, frame_times, _ ("Write an array of numbers."), error);
  tare_json_add_samples (frame_times, frames, 1);
  return tare_summaries_add (summaries, &record, error);
}

/* The records are also the rows of @table, which is NULL unless it has spare columns. */
static gboolean
read_value (const TareInput *input, TareSummaries *summaries, TareTable *table, const TareJson *value,
            GError **error)
{
  const TareJson *elements = is_batch (value) ? tare_json_get_array (value, "runs") : value;

  if (tare_json_get_type (elements) != TARE_JSON_ARRAY)
    return read_record (input, summaries, table, value, error);
  if (elements != value)
    tare_summaries_begin_batch (summaries, tare_json_get_text (value, "batch_id"));
  TARE_JSON_FOREACH (element, elements)
    if (!(elements != value ? read_record : read_value) (input, summaries, table, element, error))
      return FALSE;
  return elements == value || tare_summaries_end_batch (summaries, tare_json_get_line (value), error);
}

/* Lists the objects that read_value() takes for records, in its order. */
static void
list_records (const TareJson *value, gboolean is_in_batch, GPtrArray *objects)
{
  gboolean opens_batch = !is_in_batch && is_batch (value);

  if (opens_batch || (!is_in_batch && tare_json_get_type (value) == TARE_JSON_ARRAY))
    TARE_JSON_FOREACH (element, opens_batch ? tare_json_get_array (value, "runs") : value)
      list_records (element, opens_batch, objects);
  else if (tare_json_get_type (value) == TARE_JSON_OBJECT)
    g_ptr_array_add (objects, (gpointer) value);
}

static gboolean
read_summaries (TareInput *input, GError **error)
{
  g_autoptr (GPtrArray) objects = g_ptr_array_new ();

  list_records (input->json, FALSE, objects);

  g_autoptr (TareRecords) records = tare_records_new (objects, input->path, error);

  if (records == NULL)
    return FALSE;

  g_autoptr (TareTable) table = tare_table_new_from_records (records, input->path);
  g_autoptr (TareSummaries) summaries = tare_summaries_new (input);

  if (!read_value (input, summaries, tare_summaries_follow_table (summaries, table) ? table : NULL,
                   input->json, error))
    return FALSE;
  tare_summaries_finish (summaries);
  return TRUE;
}

const TareFormat tare_format_run_summaries = {
  .id = "run-summaries",
  .title = N_ ("Run summaries"),
  .syntax = TARE_SYNTAX_JSON_LINES,
  .recognise = recognise,
  .read = read_summaries,
};
