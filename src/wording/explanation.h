/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "profile/explanation.h"
#include "wording/certainty.h"

/* An explanation in sentences of plain text. Free them. */

/* "checksum took 12 ms longer, 91% of the growth, called from verify_blocks.", or why there is no such
 * function. */
char *tare_explanation_describe_headline (const TareExplanation *explanation);
TareTone tare_explanation_get_tone (const TareExplanation *explanation);

/* "8 pairs · 115 ms → 128 ms a run" */
char *tare_explanation_describe_basis (const TareExplanation *explanation);

/* Sentences on what to do next, and on what the figures can and cannot tell. */
GPtrArray *tare_explanation_list_notes (const TareExplanation *explanation);
