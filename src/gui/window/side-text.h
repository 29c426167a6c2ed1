/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "store/entry.h"
#include "workspace/session/outcome.h"

/* The words of the cards and their choosers, as plain text. Free the results. */

/* "Baseline · results.json" */
char *tare_side_text_title (const TareOutcome *outcome, TareSide side);

/* "12 runs · today 09:14 · main 4f2a91c · Linux", or what an empty side is waiting for. */
char *tare_side_text_details (const TareOutcome *outcome, TareSide side);

/* The same for a set in the history. */
char *tare_side_text_entry_details (const TareEntry *entry);

/* "Watching results.json"; NULL if the candidate is no file or folder. */
char *tare_side_text_watching (const TareOutcome *outcome);
