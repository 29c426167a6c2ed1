/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "model/run.h"

/* JSON as harnesses write it and people edit it: bare NaN and Infinity, comments and trailing commas are
 * accepted, and every number is a double. Nesting and size are limited, and reading takes linear time.
 *
 * Every accessor takes NULL or a value of the wrong type, and then gives NULL, NAN or 0, so that lookups can
 * be chained and a damaged file cannot crash its reader. The document owns all that they return. */

typedef enum
{
  TARE_JSON_NULL, /* also the type of what is absent */
  TARE_JSON_BOOLEAN,
  TARE_JSON_NUMBER,
  TARE_JSON_STRING,
  TARE_JSON_ARRAY,
  TARE_JSON_OBJECT,
} TareJsonType;

typedef struct TareJson TareJson;
typedef struct TareJsonDocument TareJsonDocument;

/* Parses the one value at the start of @text, which is NUL-terminated UTF-8 and is not needed afterwards.
 * @file and @line say where it starts, for errors. @end receives where the value ends; if it is NULL, nothing
 * may follow. */
TareJsonDocument *tare_json_parse (const char *text, const char *file, guint line, const char **end,
                                   GError **error);

/* Parses every object or array that starts a line of @text or follows another, and passes over the rest. The
 * root is an array of them. @damage receives the error of the first that is clearly JSON but broken; the
 * search ends there. @is_all receives whether the text holds nothing else. */
TareJsonDocument *tare_json_parse_all (const char *text, gsize length, const char *file, gboolean *is_all,
                                       GError **damage);

const TareJson *tare_json_document_get_root (const TareJsonDocument *document);

/* The first line that tare_json_parse_all() passed over although it looks like a piece of JSON, or 0. */
guint tare_json_document_get_fragment_line (const TareJsonDocument *document);

/* Whether its damage lies in a program's output, rather than in source code or prose that looks like JSON. */
gboolean tare_json_document_is_output_damaged (const TareJsonDocument *document);
void tare_json_document_free (TareJsonDocument *document);

TareJsonType tare_json_get_type (const TareJson *value);
guint tare_json_get_line (const TareJson *value);

/* The key of a member of an object. */
const char *tare_json_get_key (const TareJson *member);

/* The number of elements of an array, or of members of an object. */
guint tare_json_get_length (const TareJson *value);

/* An element or member. Arrays of nothing but numbers and nulls are packed, and have no elements to return:
 * see tare_json_number_at() and tare_json_add_samples(). */
const TareJson *tare_json_at (const TareJson *value, guint index);

/* The element or member after @child, or NULL. */
const TareJson *tare_json_next (const TareJson *parent, const TareJson *child);

/* Runs the following statement with @child declared as each element or member of @parent. */
/* NOLINTBEGIN(bugprone-macro-parentheses): @child is declared, not evaluated. */
#define TARE_JSON_FOREACH(child, parent)                                                                     \
  for (const TareJson *child##_parent = (parent), *child = tare_json_at (child##_parent, 0);                 \
       (child) != NULL; (child) = tare_json_next (child##_parent, child))
/* NOLINTEND(bugprone-macro-parentheses) */

/* The member of that key, matched exactly. */
const TareJson *tare_json_get (const TareJson *object, const char *key);

/* Follows keys through nested objects: "context.build.model". */
const TareJson *tare_json_find (const TareJson *object, const char *path);

/* Whether the key is there, even if its value is null. */
gboolean tare_json_has (const TareJson *object, const char *key);

/* Whether the member of that key is the string @text. */
gboolean tare_json_has_string (const TareJson *object, const char *key, const char *text);

const char *tare_json_to_string (const TareJson *value);

/* A number, or a string that is one, such as "1.5" or "+INF". Anything else is NAN. */
double tare_json_to_number (const TareJson *value);

/* TRUE for true, for the string "true" in any letter case, and for a number other than 0. */
gboolean tare_json_to_boolean (const TareJson *value);

/* A string, or a number or boolean as the file spells it: for names and facts that may be either. */
const char *tare_json_to_text (const TareJson *value);

/* The same four for the member of that key. */
const char *tare_json_get_string (const TareJson *object, const char *key);
double tare_json_get_number (const TareJson *object, const char *key);
gboolean tare_json_get_boolean (const TareJson *object, const char *key);
const char *tare_json_get_text (const TareJson *object, const char *key);

/* These return the member only if it has that type. */
const TareJson *tare_json_get_array (const TareJson *object, const char *key);
const TareJson *tare_json_get_object (const TareJson *object, const char *key);

/* An element of any array, as tare_json_to_number() gives it. */
double tare_json_number_at (const TareJson *array, guint index);

/* Whether an element of any array is null or absent, which tare_json_number_at() cannot tell from NaN. */
gboolean tare_json_is_null_at (const TareJson *array, guint index);

/* Appends every element of @array, times @factor, to @run, which drops and counts what is no number. */
void tare_json_add_samples (const TareJson *array, TareRun *run, double factor);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TareJsonDocument, tare_json_document_free)
