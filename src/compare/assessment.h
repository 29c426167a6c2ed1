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
