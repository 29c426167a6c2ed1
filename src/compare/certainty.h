/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "compare/comparison.h"

/* Screens the judged rows of @comparison, unlisted ones included, finds the controls that moved, and gives
 * every regression and improvement its certainty. The rows must still be in the order matched. @earlier may
 * be NULL. */
void tare_comparison_rate_certainty (TareComparison *comparison, const TareEarlierRuns *earlier);
