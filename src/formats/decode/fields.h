/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <glib.h>

/* The cells of one row of a table, and how delimited text splits into them. */

/* The delimiter of a table with one cell a line. */
#define TARE_TABLE_NO_DELIMITER '\n'

typedef struct
{
  GString *text;  /* the cells, each ended by a NUL */
  GArray *starts; /* guint: where each cell starts in the text */
  gboolean is_first_quoted;
} TareFields;

/* A place in delimited text. It owns nothing. */
typedef struct
{
  const char *start;
  const char *end;
  const char *next;
  guint next_line;
  char delimiter;
} TareFieldScanner;

TareFields tare_fields_new (void);
void tare_fields_clear (TareFields *row);

void tare_fields_empty (TareFields *row);
void tare_fields_assign (TareFields *row, const TareFields *other);
void tare_fields_append (TareFields *row, const char *cell);

/* Replaces the cells by those of the row at @scanner, unquoted and trimmed, and moves past it. A row with too
 * many cells keeps one more than the limit, so that its reader can tell. */
void tare_fields_scan (TareFields *row, TareFieldScanner *scanner);

/* Gives "" for a column that is not there, -1 included. */
static inline const char *
tare_fields_get (const TareFields *row, int column)
{
  return (guint) column < row->starts->len ? row->text->str + g_array_index (row->starts, guint, column) : "";
}
