/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "formats/decode/table.h"
#include "formats/tables/vocabulary.h"

/* Finds out, from the first rows of a table, what its spare columns are: those that have no role. */

/* What a column is taken for unless the survey finds otherwise. */
typedef enum
{
  TARE_SPARE_IGNORED, /* a counter or date, or a figure in a unit: understood, and no part of a row's identity
                       */
  TARE_SPARE_POOLED,  /* not understood: rows that differ in it are pooled, and the user is told */
  TARE_SPARE_VALUES,  /* a benchmark or metric of its own */
  TARE_SPARE_PARAMETER, /* each of its values makes a benchmark */
  TARE_SPARE_METRIC,    /* says which metric or statistic the row's value is */
} TareSpareUse;

typedef struct
{
  int column;
  TareTopic topic;
  TareSpareUse use;
} TareSpare;

typedef struct TareSurvey TareSurvey;

/* @spares, an array of TareSpare, must outlive the survey. */
TareSurvey *tare_survey_new (GArray *spares);
void tare_survey_free (TareSurvey *survey);

/* Notes the current row, which belongs to that benchmark and run. Returns FALSE when it has seen enough. */
gboolean tare_survey_add_row (TareSurvey *survey, const TareTable *table, const char *benchmark,
                              const char *run);

/* Sets the use of each spare column. Where @is_partial, the table is one delivery of many, and a column that
 * does not vary in it is a parameter only if its header says so. Returns whether a parameter has
 * several values. */
gboolean tare_survey_decide (TareSurvey *survey, gboolean is_partial);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TareSurvey, tare_survey_free)
