/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "sources.h"

/* A suite measured once a side, put together from the unchanged arms of a recording. */
typedef struct
{
  guint n_rows;
  guint n_earlier; /* runs before the baseline */
  guint spacing;   /* the rounds between those */
  guint delay;     /* the rounds from the baseline to the candidate */
  guint one_in;    /* one row in so many really changes; 0 for none */
  double factor;   /* its true cost, as a multiple of the baseline's */
} Suite;

/* These are shares of rows. */
typedef struct
{
  double false_alarms; /* of the unchanged: likely or confirmed, in either direction */
  double found;        /* of the changed: likely or confirmed regressions */
  double shown;        /* of the changed: regressions of any certainty */
} SuiteRates;

/* Compares @suite @n_trials times, at places spread evenly over the recording. */
SuiteRates suite_measure (const Suite *suite, const Recording *recording, guint n_trials);
