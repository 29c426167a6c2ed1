/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <math.h>

#include "compare/row.h"

/* What is shown beside the methods, and never decides. */
typedef enum
{
  TARE_OPINION_NONE,
  TARE_OPINION_IN_ORDER, /* the paired bootstrap, where no pairs are named */
  TARE_OPINION_UNPAIRED, /* the bootstrap that stands in where the order is unknown too */
  TARE_OPINION_SCREEN,   /* a single run's median, whose band is what luck could have done */
} TareOpinion;

/* What one method found for a row. */
typedef struct
{
  const TareRow *row;
  TareMethod method; /* NONE for an opinion, and for a change that no method judged */
  TareOpinion opinion;
  gboolean is_absolute; /* the interval is in the row's unit, and has no band */
  gboolean decides;
  TareVerdict verdict;
  TareInterval interval; /* all NAN where the method could not be applied */
  TareBand band;
} TareAssessment;

#define TARE_MAX_ASSESSMENTS 5

/* Fills @assessments, the deciding one among them, and returns their number. It is 0 unless both sides have
 * comparable values; otherwise the t-test and a bootstrap always have one, even if it is empty. */
guint tare_assessments_list (const TareRow *row, TareAssessment assessments[TARE_MAX_ASSESSMENTS]);

/* The assessment behind the figures shown for @row. */
TareAssessment tare_assessment_get_shown (const TareRow *row);

/* The paired bootstrap: over named pairs, else in order, else the unpaired one in its place. */
TareAssessment tare_assessment_get_bootstrap (const TareRow *row);

static inline gboolean
tare_assessment_is_empty (const TareAssessment *assessment)
{
  return !isfinite (assessment->interval.change);
}
