/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <glib.h>

/* Reads the decimal number at the start of @text as a program writes it, bit for bit as g_ascii_strtod()
 * would, and returns where it ends, or NULL if there is none. Also reads NaN, Inf and Infinity in any letter
 * case, but no hexadecimal and no leading space. */
const char *tare_number_scan (const char *text, double *value);

/* A quicker way through lists as programs write them. It takes up to @room numbers such as "12.5," from
 * @text, each with its comma, and returns how many. It may stop at any, and leaves @text there. It looks
 * ahead, so all bytes before @limit must be readable. */
gsize tare_number_scan_list (const char **text, const char *limit, double *values, gsize room);

/* Returns the number that is the whole of @text, or NAN if @text is NULL or anything else. */
double tare_number_parse (const char *text);

/* Returns @value as a count: 0 if it is negative or NAN, and never above G_MAXINT32. */
gsize tare_number_to_count (double value);

typedef enum
{
  TARE_CELL_NUMBER,
  TARE_CELL_ABSENT,    /* empty, or a placeholder such as "NA", "null" or "-"; the value is NAN */
  TARE_CELL_AMBIGUOUS, /* such as "1,234" when the decimal mark is unknown */
  TARE_CELL_TEXT,
} TareCellKind;

/* A figure as people and spreadsheets write it: "1 234,5", "12.5 ms", "1m2.5s". */
typedef struct
{
  TareCellKind kind;
  double value;
  char unit[32];     /* what follows the number; may be empty */
  char decimal_mark; /* what the cell by itself shows the mark to be, or 0 */
} TareCell;

/* @decimal_mark is '.' or ',', or 0 if unknown. A number that contradicts it is text. */
void tare_cell_parse (const char *text, char decimal_mark, TareCell *cell);
