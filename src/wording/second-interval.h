/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "compare/row.h"

/* The interval of the method that did not decide a row. */
typedef struct
{
  const char *title;       /* "Paired bootstrap, in order"; NULL if there is no second interval */
  const char *label;       /* "in order", to stand before its figures */
  const char *summary;     /* a short sentence, which says that it informs and does not decide */
  const char *explanation; /* the same, and how it works */
  TareInterval interval;
} TareSecondInterval;

/* The Welch t-test's where pairs decided. Otherwise that of named pairs, of pairs in order, or the unpaired
 * one, whichever the row has first. */
TareSecondInterval tare_row_get_second_interval (const TareRow *row);

/* Whether the words of their second intervals are the same, found without translating any. */
gboolean tare_rows_share_second_method (const TareRow *a, const TareRow *b);
