/* SPDX-License-Identifier: GPL-3.0-or-later */

/* The decoders by themselves, which is a hundred times quicker than through a reader. */

#include <math.h>
#include <string.h>

#include "formats/decode/json.h"
#include "formats/decode/table.h"
#include "formats/decode/text-file.h"
#include "fuzz/target.h"

static void
check_number (const char *text)
{
  double value;
  const char *end = tare_number_scan (text, &value);

  if (end == NULL)
    return;

  g_autofree char *digits = g_strndup (text, end - text);
  double expected = g_ascii_strtod (digits, NULL);

  g_assert_true ((value == expected && signbit (value) == signbit (expected))
                 || (isnan (value) && isnan (expected)));
}

static void
check_json (const TareJson *value)
{
  g_assert_true (tare_json_to_text (value) == NULL || g_utf8_validate (tare_json_to_text (value), -1, NULL));
  TARE_JSON_FOREACH (child, value)
    check_json (child);
}

static void
check_table (const char *text, gsize length, char delimiter)
{
  g_autoptr (TareTable) table = tare_table_new (text, length, "table", delimiter, '\0');
  TareCell cell;

  while (tare_table_next_row (table))
    for (int i = 0; i < tare_table_count_cells (table); i++)
      {
        g_assert_true (g_utf8_validate (tare_table_get_cell (table, i), -1, NULL));
        check_number (tare_table_get_cell (table, i));
        if (tare_table_read_cell (table, i, &cell, NULL))
          g_assert_true (g_utf8_validate (cell.unit, -1, NULL));
      }
}

int
LLVMFuzzerTestOneInput (const guint8 *data, gsize size)
{
  g_autoptr (GInputStream) stream = g_memory_input_stream_new_from_data (data, (gssize) size, NULL);
  gsize length;
  g_autofree char *text = tare_read_text (stream, size, "text", &length, NULL, NULL);
  gboolean is_all;

  if (text == NULL)
    return 0;
  g_assert_true (g_utf8_validate_len (text, length, NULL) && strlen (text) == length);

  g_autoptr (TareJsonDocument) one = tare_json_parse (text, "json", 1, NULL, NULL);
  g_autoptr (TareJsonDocument) all = tare_json_parse_all (text, strlen (text), "json", &is_all, NULL);

  check_json (tare_json_document_get_root (one));
  check_json (tare_json_document_get_root (all));
  for (const char *delimiter = TARE_TABLE_DELIMITERS "\n"; *delimiter != '\0'; delimiter++)
    check_table (text, length, *delimiter);
  return 0;
}
