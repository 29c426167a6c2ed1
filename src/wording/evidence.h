/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "compare/comparison.h"

/* How far a verdict can be trusted, in words. See reason.h for what holds of the strings. */

/* One word: "provisional", "repeated", "paired", "exact". NULL for TARE_EVIDENCE_NONE. */
const char *tare_evidence_get_title (TareEvidence evidence);

/* What the level means and the next step up. NULL for TARE_EVIDENCE_NONE. */
const char *tare_evidence_get_explanation (TareEvidence evidence);

/* What the row rests on: "20 pairs", "20 pairs, 95% coverage", "3 runs against 5", "1 run each". */
char *tare_row_describe_evidence (const TareRow *row);
