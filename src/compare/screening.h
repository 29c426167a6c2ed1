/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "compare/methods/observations.h"
#include "model/earlier-runs.h"

/* Records the width of each side's samples in row->screen, while they are at hand. */
void tare_screening_observe (TareRow *row, const TareObservations sides[TARE_N_SIDES]);

/* Fills in the screen of every judged row that rests on a single run. Rows come in the order matched, so that
 * the first metric of a benchmark stands for it. @earlier may be NULL. */
void tare_screening_apply (TareRow *const *rows, guint n_rows, const TareEarlierRuns *earlier);
