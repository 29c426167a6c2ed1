/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "compare/comparison.h"

/* Puts a note into a sentence. @row is the row that carries it, or NULL for a note on the comparison. See
 * reason.h for what holds of the string. */
char *tare_note_describe (const TareNote *note, const TareComparison *comparison, const TareRow *row);
