/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "store/entry.h"
#include "workspace/session/outcome.h"

/* Results are named by the code that they measured, since one file's name serves for them all. The results
 * are plain text, to be freed. */

/* "main 4f2a91c07b, with edits"; a name that the user gave goes first, and the time last. */
char *tare_side_name (const TareOutcome *outcome, TareSide side);

/* "3 runs · today 10:41 · 9 of 12 tests" */
char *tare_side_describe (const TareOutcome *outcome, TareSide side);

/* The same for a set of the history. */
char *tare_entry_name (const TareEntry *entry);
char *tare_entry_describe (const TareEntry *entry);
