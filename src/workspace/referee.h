/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "compare/comparison.h"
#include "measure/protocol.h"

/* Says after each pair of an experiment whether to measure on. It compares the sets as any report does, so
 * the verdicts that stop the experiment are those that it reopens with. */
typedef struct TareReferee TareReferee;

/* The method is the sequential rule, whatever @policy says. With the @earlier sets of an experiment to go on
 * from, the target stays theirs and the limit on pairs starts anew. It fails with TARE_ERROR_CONFLICT if
 * those cannot be continued. One that @fails_fast stops at the first regression that it confirms. */
TareReferee *tare_referee_new (const TarePolicy *policy, TareResultSet *const *earlier, gboolean fails_fast,
                               GError **error);
void tare_referee_free (TareReferee *referee);

/* Does the work of a TareRefereeFunc. */
gboolean tare_referee_rule (TareReferee *referee, TareResultSet *const sets[TARE_N_ARMS], guint n_pairs,
                            TareRuling *ruling, GError **error);

/* What the last ruling rests on, valid until the next. */
const TareComparison *tare_referee_get_standing (const TareReferee *referee);

/* Writes into the sets how they are judged. */
void tare_referee_sign (const TareReferee *referee, TareResultSet *const sets[TARE_N_ARMS]);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TareReferee, tare_referee_free)
