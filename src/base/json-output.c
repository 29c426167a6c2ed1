/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "base/json-output.h"

#include <math.h>
#include <string.h>

#include "base/decimal.h"
#include "base/terminal.h"

#define ITEM_LINE_START "\n    "

JsonNode *
tare_json_new_string (const char *text)
{
  if (text == NULL)
    return json_node_new (JSON_NODE_NULL);

  g_autofree char *valid = g_utf8_make_valid (text, -1);

  return json_node_init_string (json_node_alloc (), valid);
}

JsonNode *
tare_json_new_number (double number)
{
  if (!isfinite (number))
    return json_node_new (JSON_NODE_NULL);
  if (number == trunc (number) && fabs (number) <= TARE_LARGEST_EXACT_INTEGER)
    return json_node_init_int (json_node_alloc (), (gint64) number);
  return json_node_init_double (json_node_alloc (), number);
}

void
tare_json_set_string (JsonObject *object, const char *key, const char *text)
{
  g_autofree char *valid_key = g_utf8_make_valid (key, -1);

  json_object_set_member (object, valid_key, tare_json_new_string (text));
}

void
tare_json_set_time (JsonObject *object, const char *key, gint64 seconds)
{
  g_autoptr (GDateTime) time = seconds != 0 ? g_date_time_new_from_unix_utc (seconds) : NULL;
  g_autofree char *text = time != NULL ? g_date_time_format_iso8601 (time) : NULL;

  tare_json_set_string (object, key, text);
}

void
tare_json_set_number (JsonObject *object, const char *key, double number)
{
  json_object_set_member (object, key, tare_json_new_number (number));
}

JsonObject *
tare_json_set_object (JsonObject *object, const char *key)
{
  JsonObject *member = json_object_new ();

  json_object_set_object_member (object, key, member);
  return member;
}

JsonArray *
tare_json_set_array (JsonObject *object, const char *key)
{
  JsonArray *member = json_array_new ();

  json_object_set_array_member (object, key, member);
  return member;
}

/* These three copy a token and return what follows it. */

/* json-glib leaves U+001F unescaped, which is no JSON, and so too what would mislead a terminal. */
static const char *
copy_string (GString *out, const char *start)
{
  const char *p = start + 1;

  for (; *p != '"'; p = *p == '\\' ? p + 2 : g_utf8_next_char (p))
    if (!g_ascii_isprint (*p) && tare_terminal_is_unsafe (g_utf8_get_char (p)))
      {
        g_string_append_printf (g_string_append_len (out, start, p - start), "\\u%04x", g_utf8_get_char (p));
        start = g_utf8_next_char (p);
      }
  g_string_append_len (out, start, p + 1 - start);
  return p + 1;
}

/* json-glib writes 0.3 as 0.29999999999999999, and in version 1.6 it writes 1e20 as "1e+20.0". */
static const char *
copy_number (GString *out, const char *start)
{
  gsize length = strspn (start, "0123456789.e+-");

  if (length == strspn (start, "0123456789"))
    g_string_append_len (out, start, length);
  else
    tare_decimal_append (out, g_ascii_strtod (start, NULL));
  return start + length;
}

/* Scripts search for "key": and for {}, where json-glib would put spaces. */
static const char *
copy_character (GString *out, const char *p, const char *line_start)
{
  if (*p == '\n')
    g_string_append (out, line_start);
  else if (*p != ' ' || p[1] != ':')
    g_string_append_c (out, *p);
  return p + 1 + (*p == '{' ? strspn (p + 1, " ") : 0);
}

/* Takes @object. */
static void
append_object (TareJsonOutput *document, JsonObject *object, const char *line_start)
{
  g_autoptr (JsonNode) root = json_node_new (JSON_NODE_OBJECT);

  json_node_take_object (root, object);

  g_autofree char *json = json_to_string (root, document->is_indented);

  for (const char *p = json; *p != '\0';)
    if (*p == '"')
      p = copy_string (document->out, p);
    else if (g_ascii_isdigit (*p))
      p = copy_number (document->out, p);
    else
      p = copy_character (document->out, p, line_start);
}

void
tare_json_append_line (GString *out, JsonObject *object)
{
  append_object (&(TareJsonOutput){ out }, object, "");
  g_string_append_c (out, '\n');
}

void
tare_json_output_begin (TareJsonOutput *document, JsonObject *head, const char *key)
{
  GString *out = document->out;

  tare_json_set_array (head, key);
  append_object (document, head, "\n");
  g_string_truncate (out, strrchr (out->str, '[') + 1 - out->str);
}

void
tare_json_output_add (TareJsonOutput *document, JsonObject *item)
{
  g_string_append (document->out, document->has_item ? "," : "");
  g_string_append (document->out, document->is_indented ? ITEM_LINE_START : "\n");
  append_object (document, item, ITEM_LINE_START);
  document->has_item = TRUE;
}

void
tare_json_output_end (TareJsonOutput *document)
{
  if (document->is_indented)
    g_string_append (document->out, document->has_item ? "\n  ]\n}\n" : "]\n}\n");
  else
    g_string_append (document->out, "\n]}\n");
}
