/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "compare/comparison.h"

/* Whether a note can change what the reader does. @row carries it, or is NULL for one on the comparison. */
gboolean tare_note_calls_for_action (const TareNote *note, const TareRow *row);

/* Whether the row has such a note. */
gboolean tare_row_has_warning (const TareRow *row);

/* Returns the plain sentences that a table's figures leave unsaid about @row: those that call for action,
 * unless it @wants_all. They repeat few figures, so that rows with the same thing to say can share one. */
GPtrArray *tare_row_list_remarks (const TareRow *row, const TareComparison *comparison, gboolean wants_all);
