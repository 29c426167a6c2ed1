/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <json-glib/json-glib.h>

/* Writing JSON with json-glib. */

/* NULL, and a number that is not finite, become null. Text and keys need not be valid UTF-8. */
JsonNode *tare_json_new_string (const char *text);
JsonNode *tare_json_new_number (double number);
void tare_json_set_string (JsonObject *object, const char *key, const char *text);
void tare_json_set_number (JsonObject *object, const char *key, double number);

/* Unix @seconds in ISO 8601; 0 is null. */
void tare_json_set_time (JsonObject *object, const char *key, gint64 seconds);

/* These add an empty member, which @object owns, and return it. */
JsonObject *tare_json_set_object (JsonObject *object, const char *key);
JsonArray *tare_json_set_array (JsonObject *object, const char *key);

/* Appends @object, which it takes, as one line that is safe to print on a terminal. */
void tare_json_append_line (GString *out, JsonObject *object);

/* A document that ends in a list of any length, of which only one item is ever held as a tree. Start one as
 * { out, is_indented }; without indentation, each item is one line. The text is safe to print on a terminal.
 */
typedef struct
{
  GString *out;
  gboolean is_indented;
  gboolean has_item;
} TareJsonOutput;

/* Writes the members of @head, and opens the list as the member @key. Takes @head. */
void tare_json_output_begin (TareJsonOutput *document, JsonObject *head, const char *key);

/* Takes @item. */
void tare_json_output_add (TareJsonOutput *document, JsonObject *item);

void tare_json_output_end (TareJsonOutput *document);
