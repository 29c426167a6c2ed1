/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "compare/comparison.h"

/* The words of a list row, as plain text. Free the results. */

/* Stands in for the symbol of a regression that is accepted. */
#define TARE_ACCEPTED_SYMBOL "△"

/* The character that leads the row. */
const char *tare_row_text_symbol (const TareRow *row);

/* Both medians, then whatever qualifies the verdict: "2.10 ms → 2.56 ms · provisional". */
char *tare_row_text_medians (const TareRow *row);

/* The figure at the end of the row, and the smaller line below it. */
char *tare_row_text_figure (const TareRow *row);
char *tare_row_text_range (const TareRow *row);

/* The whole row, for a screen reader. */
char *tare_row_text_spoken (const TareRow *row);

/* Tooltips. That of the notes is NULL if there are none. */
char *tare_row_text_explain_verdict (const TareRow *row);
char *tare_row_text_explain_medians (const TareRow *row);
char *tare_row_text_explain_figure (const TareRow *row);
char *tare_row_text_explain_notes (const TareRow *row, const TareComparison *comparison);
