/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "compare/comparison.h"

/* The statement of the method that ends a report, in plain text. Free the results. */

/* How the methods that decided any row of @comparison judge, with the limits in force. NULL if none did. */
char *tare_comparison_describe_method (const TareComparison *comparison);

/* What the columns hold, and the version of Tare that wrote them. */
char *tare_comparison_describe_columns (const TareComparison *comparison);
