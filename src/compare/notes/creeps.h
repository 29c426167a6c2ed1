/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "compare/comparison.h"

/* Notes each row that has steadily got worse over its earlier runs, its baseline and its candidate, and tells
 * the comparison of the one that crept most. @earlier may be NULL. */
void tare_comparison_note_creeps (TareComparison *comparison, const TareEarlierRuns *earlier);
