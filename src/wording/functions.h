/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "profile/call-tree.h"
#include "wording/phrases.h"

/* The functions of an explanation, in its table and its flame graph. All is plain text of one line unless it
 * says otherwise; free it. */

typedef enum
{
  TARE_CAUSE_COLUMN_FUNCTION,
  TARE_CAUSE_COLUMN_BEFORE,
  TARE_CAUSE_COLUMN_AFTER,
  TARE_CAUSE_COLUMN_ADDED,
  TARE_CAUSE_COLUMN_INTERVAL,
  TARE_CAUSE_COLUMN_CHANGE,
  TARE_CAUSE_COLUMN_SHARE,
  TARE_CAUSE_COLUMN_CALLER,
  TARE_N_CAUSE_COLUMNS,
} TareCauseColumn;

/* Its name with control characters spelled out, and its place where the name alone would not tell. */
char *tare_function_format_name (const TareFunction *function);

/* An amount in the unit of the profiles, which @phrases owns. */
const char *tare_phrases_amount (TarePhrases *phrases, const TareExplanation *explanation, double amount);

/* These are static. */
const char *tare_cause_column_get_title (TareCauseColumn column);
const char *tare_cause_column_get_meaning (TareCauseColumn column);
const char *tare_function_shift_get_title (TareFunctionShift shift);

/* The heading with the unit, where cells leave that out. */
char *tare_explanation_format_heading (const TareExplanation *explanation, TareCauseColumn column);

/* The same for a table that holds only the functions with @shift. */
char *tare_explanation_format_section (const TareExplanation *explanation, TareFunctionShift shift);

char *tare_describe_omitted_functions (guint n_omitted);

/* "Matches: 12 ms → 20 ms (+67%)" */
char *tare_explanation_describe_matches (const TareExplanation *explanation,
                                         const double total[TARE_N_SIDES]);

/* Returns NULL for an empty cell. */
char *tare_explanation_format_cell (const TareExplanation *explanation, const TareFunctionChange *change,
                                    TareCauseColumn column);

/* The label of a frame, and its tooltip, whose first line is its heading. */
char *tare_call_frame_format_name (const TareCallFrame *frame);
char *tare_call_frame_describe (const TareExplanation *explanation, const TareCallFrame *frame);
