/* SPDX-License-Identifier: GPL-3.0-or-later */

/* JSON that stands for a table: records whose keys are its headers, as an array or as JSON Lines, or an array
 * of numbers, which is a plain list. */

#include <glib/gi18n.h>
#include <math.h>
#include <string.h>

#include "formats/format.h"
#include "formats/tables/header.h"
#include "formats/tables/rows.h"
#include "formats/tables/values.h"

/* What the keys of a record are. */
typedef struct
{
  gboolean has_role[TARE_N_ROLES + 1];
  int n_values; /* figures whose key has a unit, or heads values in a table */
  int n_hints;  /* figures whose key only suggests a measurement */
  int n_others; /* neither figures nor roles */
  gboolean has_message;
  gboolean has_spares; /* that could tell benchmarks apart */
} Keys;

static const TareJson *
get_first (const TareJson *documents)
{
  const TareJson *first = tare_json_at (documents, 0);

  return tare_json_get_type (first) == TARE_JSON_ARRAY ? tare_json_at (first, 0) : first;
}

static gboolean
is_list (const TareJson *documents)
{
  const TareJson *array = tare_json_at (documents, 0);

  return tare_json_get_length (documents) == 1 && tare_json_get_type (array) == TARE_JSON_ARRAY
         && tare_json_get_length (array) > 0
         && tare_json_get_type (tare_json_at (array, 0)) <= TARE_JSON_STRING;
}

static gboolean
could_be_figure (const TareJson *value)
{
  TareCell cell;

  if (tare_json_get_type (value) != TARE_JSON_STRING)
    return tare_json_get_type (value) == TARE_JSON_NUMBER || tare_json_get_type (value) == TARE_JSON_NULL;
  tare_cell_parse (tare_json_to_string (value), '.', &cell);
  return cell.kind == TARE_CELL_NUMBER || cell.kind == TARE_CELL_ABSENT;
}

static Keys
describe_keys (const TareJson *record)
{
  static const char *const messages[] = { "msg", "message", NULL };
  static const char *const annotations[] = { "range", "extra", NULL };
  static const char *const sides[] = { "before", "baseline", "old", NULL };
  Keys keys = { 0 };

  TARE_JSON_FOREACH (member, record)
    {
      g_autofree char *word = NULL, *unit = NULL;

      tare_header_split (tare_json_get_key (member), &word, &unit);

      TareRole role = tare_word_get_role (word);
      gboolean is_figure = could_be_figure (member);

      keys.has_role[role] = TRUE;
      keys.has_message |= tare_text_is_one_of (word, messages);
      keys.has_spares |= role == TARE_N_ROLES && !tare_text_is_one_of (word, annotations)
                         && tare_header_get_topic (word) < TARE_TOPIC_OUTCOME;
      keys.n_others +=
          !is_figure && role == TARE_N_ROLES && tare_header_get_topic (word) == TARE_TOPIC_UNKNOWN;
      if (!is_figure || role == TARE_ROLE_INDEX)
        continue;
      keys.n_values += role == TARE_ROLE_VALUE || unit != NULL || tare_text_is_one_of (word, sides);
      keys.n_hints += tare_text_get_statistic (word) == TARE_STATISTIC_CENTRE
                      || tare_header_get_better (word, TARE_UNIT_NONE) != TARE_BETTER_UNKNOWN;
    }
  return keys;
}

static gboolean
repeats_a_name (const TareJson *array)
{
  g_autoptr (GHashTable) names = g_hash_table_new (g_str_hash, g_str_equal);

  TARE_JSON_FOREACH (record, array)
    {
      const char *name = tare_json_get_text (record, "name");

      if (name != NULL && !g_hash_table_add (names, (gpointer) name))
        return TRUE;
    }
  return FALSE;
}

/* An array of name, unit and value is a format of its own, unless that would pool over further keys. */
static gboolean
is_name_value (const TareJson *documents, const Keys *keys)
{
  const TareJson *array = tare_json_at (documents, 0);

  if (tare_json_get_type (array) != TARE_JSON_ARRAY || !tare_json_has (get_first (documents), "name")
      || !tare_json_has (get_first (documents), "value"))
    return FALSE;
  for (TareRole role = TARE_ROLE_METRIC; role <= TARE_ROLE_BUDGET; role++)
    if (keys->has_role[role] && role != TARE_ROLE_UNIT && role != TARE_ROLE_ORIGIN)
      return FALSE;
  return !keys->has_spares || !repeats_a_name (array);
}

static gboolean
recognise (const TareInput *input)
{
  const TareJson *first = get_first (input->json);
  gboolean is_alone = tare_json_get_length (input->json) == 1 && first == tare_json_at (input->json, 0);

  /* Records that are strewn over a log belong to the log. A file may be fenced, as copied from Markdown. */
  if (input->length > 0 && !g_str_has_prefix (input->text, "```")
      && (is_list (input->json) || strchr ("[{", input->text[strspn (input->text, " \t\n")]) == NULL))
    return FALSE;
  if (tare_json_get_type (first) != TARE_JSON_OBJECT)
    return is_list (input->json) && could_be_figure (first);

  Keys keys = describe_keys (first);

  if (is_name_value (input->json, &keys))
    return FALSE;
  if (tare_input_has_chosen_column (input))
    return TRUE;
  if (keys.has_message || (keys.n_values == 0 && (keys.n_hints == 0 || keys.n_others > 2)))
    return FALSE;
  return keys.has_role[TARE_ROLE_NAME] ? !is_alone || keys.n_others == 0 : !is_alone && keys.n_others == 0;
}

static gboolean
read_list (TareInput *input, const TareJson *array, GError **error)
{
  g_autoptr (TareTableValues) values = tare_table_values_new (input);
  const char *unit = input->options->unit != NULL ? input->options->unit : TARE_UNIT_NONE;
  TareTableValue value = {
    .name = input->stem,
    .metric = TARE_TABLE_METRIC,
    .header = "",
    .better = input->options->direction,
    .flags = TARE_SERIES_INCIDENTAL_NAME,
    .run = "",
    .pair = "",
    .batch = "",
    .budget = NAN,
  };

  for (guint i = 0; i < tare_json_get_length (array); i++)
    {
      const TareJson *element = tare_json_at (array, i);
      TareCell cell = { .value = tare_json_number_at (array, i) };

      if (!could_be_figure (element))
        return tare_input_damaged (input, error, tare_json_get_line (element),
                                   _ ("Element %u of the array is not a number. Mend it, or write null."),
                                   i + 1);
      if (tare_json_to_string (element) != NULL)
        tare_cell_parse (tare_json_to_string (element), '.', &cell);
      value.value = cell.value;
      value.unit = *cell.unit != '\0' ? cell.unit : unit;
      if (!tare_table_values_add (values, &value, error))
        return FALSE;
    }
  return TRUE;
}

static gboolean
read_json_table (TareInput *input, GError **error)
{
  if (is_list (input->json))
    return read_list (input, tare_json_at (input->json, 0), error);

  g_autoptr (GPtrArray) objects = g_ptr_array_new ();

  TARE_JSON_FOREACH (document, input->json)
    if (tare_json_get_type (document) != TARE_JSON_ARRAY)
      g_ptr_array_add (objects, (gpointer) document);
    else
      TARE_JSON_FOREACH (element, document)
        g_ptr_array_add (objects, (gpointer) element);

  g_autoptr (TareRecords) records = tare_records_new (objects, input->path, error);
  g_autoptr (TareTable) table = records != NULL ? tare_table_new_from_records (records, input->path) : NULL;

  /* Without any key there are no results, which is said afterwards. */
  return table != NULL
         && (tare_table_count_columns (table) == 0
             || tare_read_table_rows (input, table, tare_table_count_columns (table), error));
}

const TareFormat tare_format_json_table = {
  .id = "json-table",
  .title = N_ ("JSON records or array of numbers"),
  .syntax = TARE_SYNTAX_JSON_LINES,
  .recognise = recognise,
  .read = read_json_table,
};
