/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "compare/methods/observations.h"

/* Adds the notes that a row earns by itself. Its verdict must be decided. */
void tare_row_notes_add (TareRow *row, const TareObservations sides[TARE_N_SIDES]);
