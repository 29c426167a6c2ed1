/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "compare/comparison.h"

/* The statement of the method in a report, in plain text. Free the results. */

/* How the methods that decided any row of @comparison judge, with the limits in force. NULL if none did. */
char *tare_comparison_describe_method (const TareComparison *comparison);

/* The like in a line, for the head of a report: @basis, which may be NULL, what decided, and what only
 * informs. NULL if there is nothing to say. */
char *tare_comparison_summarize_method (const TareComparison *comparison, const char *basis);

/* What the columns hold, and the version of Tare that wrote them. */
char *tare_comparison_describe_columns (const TareComparison *comparison);
