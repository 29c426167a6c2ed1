/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "store/checklist.h"
#include "store/standings.h"

/* Which baseline stands for a set's suite, within a transaction. Private to the store. */

/* Returns the baseline that has values for most series of @checklist; else one that is akin to it, or names
 * them without values; else NULL. Of equals it is the newest. */
const TareStanding *tare_suites_find (TareStandings *standings, const TareChecklist *checklist);

/* Whether @names has any series of @checklist, or is akin to it. */
gboolean tare_suites_overlap (const TareChecklist *checklist, const TareResultSet *names);

/* The set of that baseline, or of the newest if @set is NULL; 0 if there is none. */
gint64 tare_suites_find_baseline (TareTransaction *transaction, const TareResultSet *set);
