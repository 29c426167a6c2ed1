/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "compare/assessment.h"

/* "Welch t-test" */
const char *tare_assessment_get_title (const TareAssessment *assessment);

/* How the method works, for a tooltip. */
const char *tare_assessment_get_explanation (const TareAssessment *assessment);

/* "+19.0% to +25.0%", or the change alone where it has no interval. */
char *tare_assessment_format_figures (const TareAssessment *assessment);

/* What it rests on, such as "12 pairs", or why it is empty. */
char *tare_assessment_format_basis (const TareAssessment *assessment);

/* Its part in the verdict, "decides" or "informs only"; NULL if it is empty or no method. */
const char *tare_assessment_get_role (const TareAssessment *assessment);

/* Both: "decides · 12 pairs". */
char *tare_assessment_format_caption (const TareAssessment *assessment);

/* The interval and what it means against the thresholds: a tooltip, and the spoken summary. */
char *tare_assessment_describe (const TareAssessment *assessment);
char *tare_assessment_describe_band (const TareAssessment *assessment);
