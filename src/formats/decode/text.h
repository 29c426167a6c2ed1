/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <glib.h>

/* Walks the lines of a text without copying them:
 *
 *   for (TareLines lines = tare_lines_begin (text, length); tare_lines_next (&lines);)
 */
typedef struct
{
  const char *start; /* of the current line, which is not NUL-terminated */
  const char *end;   /* its "\n", or the end of the text */
  guint number;      /* from 1 */

  /*< private >*/
  const char *next;
  const char *limit;
} TareLines;

TareLines tare_lines_begin (const char *text, gsize length);
gboolean tare_lines_next (TareLines *lines);

/* Whether the current line starts with @prefix. */
gboolean tare_lines_has_prefix (const TareLines *lines, const char *prefix);

/* Compares headers and keys as people vary them: in any letter case, and ignoring spaces, parentheses,
 * underscores and hyphens, so that "Pair ID" equals "pair_id". */
gboolean tare_text_is_same_word (const char *a, const char *b);

/* Whether @text is the same word as one of @words, a NULL-ended list. */
gboolean tare_text_is_one_of (const char *text, const char *const *words);

/* Returns an ISO 8601 date and time in Unix seconds, or 0 if @text is NULL or none. A space may stand for the
 * "T", and a time without a zone is taken as UTC. */
gint64 tare_text_parse_date (const char *text);

/* Returns @name with its accents composed, so that it is the same whichever system saved it. */
char *tare_text_compose (const char *name);

/* Appends the ASCII letters of @text in lower case, which all spellings of a word share. */
void tare_text_append_letters (GString *letters, const char *text);
