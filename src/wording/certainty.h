/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "compare/comparison.h"

/* How sure a regression or an improvement is. See reason.h for what holds of the strings. */

/* The colour of a verdict. It always goes with a symbol or a title. */
typedef enum
{
  TARE_TONE_PLAIN,
  TARE_TONE_RED,   /* confirmed harm, a failure or an exceeded budget */
  TARE_TONE_AMBER, /* likely harm, or something to look into */
  TARE_TONE_GREY,  /* only possible, or no news */
  TARE_TONE_GREEN,
} TareTone;

/* In these four, @verdict is a regression or an improvement, and @certainty is not NONE. */

/* "Regression", "Likely regression", "Possible regression". */
const char *tare_change_get_title (TareVerdict verdict, TareCertainty certainty);

/* A triangle that fades with the certainty: ▲ △ ▵. */
const char *tare_change_get_symbol (TareVerdict verdict, TareCertainty certainty);

TareTone tare_change_get_tone (TareVerdict verdict, TareCertainty certainty);

/* "2 likely regressions" */
char *tare_change_describe_count (TareVerdict verdict, TareCertainty certainty, guint count);

TareTone tare_row_get_tone (const TareRow *row);

/* Where a control makes a change only possible, that in a few words: "a control moved as much". Else NULL. */
const char *tare_row_get_control_doubt (const TareRow *row);

/* Why a change is as sure as it is, in a sentence without figures. NULL unless the row is a change. */
const char *tare_row_explain_certainty (const TareRow *row);
