/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "profile/explanation.h"
#include "report/sections.h"
#include "wording/names.h"

typedef struct
{
  char *sentence;
  const char *command; /* that takes the step, or NULL */
} TareNextStep;

/* What a report for people says, apart from its rows, in plain text that is yet to be escaped. Private facts
 * are filtered already. It owns all but the comparison and the options; what does not apply is NULL. */
typedef struct
{
  const TareComparison *comparison;
  const TareReportOptions *options;
  GArray *sections; /* TareSection */

  TareTone tone;          /* the gate's, or else the headline's */
  const char *gate_title; /* "Gate passed" */
  char *gate_reason;
  char *noise; /* what a self-check found */

  /* What all rows share, and so do not repeat. */
  char *basis; /* "1 run each" */
  char *method;
  char *prefix; /* of their names */
  TareShortNames *short_names;

  TareExplanation *explanation; /* from the profiles of an experiment */

  GPtrArray *notes; /* sentences */
  GArray *steps;    /* TareNextStep, the likeliest first */
} TareSynopsis;

TareSynopsis *tare_synopsis_new (const TareComparison *comparison, const TareReportOptions *options);
void tare_synopsis_free (TareSynopsis *synopsis);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TareSynopsis, tare_synopsis_free)
