/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <math.h>

#include "compare/row.h"

/* What one method found for a row. */
typedef struct
{
  const TareRow *row;
  TareMethod method;    /* NONE for a change that no method judged */
  gboolean is_unpaired; /* the bootstrap that stands in where there are no pairs */
  gboolean is_absolute; /* the interval is in the row's unit, and has no band */
  gboolean decides;
  TareVerdict verdict;
  TareInterval interval; /* all NAN where the method could not be applied */
  TareBand band;
} TareAssessment;

#define TARE_MAX_ASSESSMENTS 5

/* Fills @assessments, the deciding one among them, and returns their number. It is 0 unless both sides have
 * comparable values; otherwise the paired bootstrap always has one, even without pairs. */
guint tare_assessments_list (const TareRow *row, TareAssessment assessments[TARE_MAX_ASSESSMENTS]);

/* The assessment behind the figures shown for @row. */
TareAssessment tare_assessment_get_shown (const TareRow *row);

static inline gboolean
tare_assessment_is_empty (const TareAssessment *assessment)
{
  return !isfinite (assessment->interval.change);
}

/* "Welch t-test" */
const char *tare_assessment_get_title (const TareAssessment *assessment);

/* How the method works, for a tooltip. */
const char *tare_assessment_get_explanation (const TareAssessment *assessment);

/* "+22.0%", or the difference where there is no percentage. */
char *tare_assessment_format_change (const TareAssessment *assessment);

/* "+19.0% to +25.0%", or the change alone where it has no interval. */
char *tare_assessment_format_figures (const TareAssessment *assessment);

/* What it rests on, such as "12 pairs", or why it is empty. */
char *tare_assessment_format_basis (const TareAssessment *assessment);

/* The interval and what it means against the thresholds: a tooltip, and the spoken summary. */
char *tare_assessment_describe (const TareAssessment *assessment);
char *tare_assessment_describe_band (const TareAssessment *assessment);

/* One end of a band: "+5%". */
char *tare_format_threshold (double threshold);

/* The verdict as the sentence that goes before its reason: "Regression (provisional)." Empty without a
 * baseline. */
char *tare_row_state_verdict (const TareRow *row);

/* The change in one figure of @row: a percentage where the row has them, else a difference. */
char *tare_format_figure_change (const TareRow *row, double before, double after);
