/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "compare/methods/observations.h"

/* Fewer samples show no tail, modes or drift. */
#define TARE_LEAST_SAMPLES_FOR_SHAPE 20

/* Notes what got worse among the samples that trimming and the median pass over. Both sides must have values,
 * and the verdict must be decided. */
void tare_tail_notes_add (TareRow *row, const TareObservations sides[TARE_N_SIDES]);
