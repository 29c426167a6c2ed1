/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "compare/methods/welch-method.h"

/* The reason of a row that is only shown, with no baseline. */
TareReason tare_verdict_explain_alone (const TareRow *row);

/* Settles the rows that cannot be compared: failed, skipped, one-sided, empty or of different kinds. Returns
 * whether this is one of them. The summaries of both sides must be filled in. */
gboolean tare_verdict_rule_out (TareRow *row);

/* Decides any other row from the results of its methods: the first rule that applies gives the verdict. */
void tare_verdict_decide (TareRow *row, const TareObservations sides[TARE_N_SIDES],
                          const TareWelchInput *input, gboolean names_pairs);
