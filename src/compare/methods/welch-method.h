/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "compare/methods/observations.h"

/* What the t-test compares, trimmed: run means once a side has enough runs, and samples until then. */
typedef struct
{
  TareMoments side[TARE_N_SIDES];
  TareSpan values[TARE_N_SIDES]; /* behind those moments; empty for a summary */
  gboolean over_runs;
  gboolean is_constant; /* on both sides */
} TareWelchInput;

/* Both sides must have values. */
TareWelchInput tare_welch_input_choose (const TareRow *row, const TareObservations sides[TARE_N_SIDES]);

/* Fills in row->welch. Where the test cannot be applied, only the change is set. */
void tare_welch_method_apply (TareRow *row, const TareWelchInput *input);
