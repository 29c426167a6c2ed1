/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <glib.h>

/* One of the words that an option or a key takes. A list of them ends with one whose id is NULL. */
typedef struct
{
  const char *id;
  int value;
  const char *title; /* marked with N_(); NULL unless the window offers it */
} TareKeyword;

/* Returns NULL if none has @value. */
const TareKeyword *tare_keywords_find (const TareKeyword *keywords, int value);

/* Sets @value to that of the keyword that @text names, in any letter case. Otherwise it is TARE_ERROR_USAGE,
 * which lists the choices of the option or key called @name. */
gboolean tare_keywords_parse (const TareKeyword *keywords, const char *name, const char *text, int *value,
                              GError **error);

/* Reads the value of @option, a whole number. A NULL @text leaves @count as it is. */
gboolean tare_parse_count (const char *option, const char *text, guint least, guint most, guint *count,
                           GError **error);

/* Refuses @text as a value of @name, with TARE_ERROR_USAGE. @advice is a sentence that says what is allowed.
 * Returns FALSE. */
gboolean tare_refuse_value (const char *name, const char *text, const char *advice, GError **error);
