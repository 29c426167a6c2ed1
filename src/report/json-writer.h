/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <glib.h>

/* Writes JSON straight into a string: building a tree first takes several times as long as a comparison.
 * Start one as { .out = string }. A key is a plain word, or NULL within an array and at the top. */
typedef struct
{
  GString *out;
  guint depth;
  guint inline_depth; /* of the outermost container that stays on one line; 0 if none is open */
  gboolean has_member;
} TareJsonWriter;

typedef enum
{
  TARE_JSON_LINES,  /* each member on a line of its own */
  TARE_JSON_INLINE, /* everything on one line */
} TareJsonLayout;

/* @bracket is '{' or '[', and '}' or ']'. */
void tare_json_write_open (TareJsonWriter *writer, const char *key, char bracket, TareJsonLayout layout);
void tare_json_write_close (TareJsonWriter *writer, char bracket);

/* NULL, and a number that is not finite, become null. */
void tare_json_write_string (TareJsonWriter *writer, const char *key, const char *value);
void tare_json_write_number (TareJsonWriter *writer, const char *key, double value);
void tare_json_write_boolean (TareJsonWriter *writer, const char *key, gboolean value);
void tare_json_write_null (TareJsonWriter *writer, const char *key);

/* Writes a string whose key may be any text. */
void tare_json_write_pair (TareJsonWriter *writer, const char *key, const char *value);
