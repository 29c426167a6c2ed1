/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "compare/comparison.h"

/* Notes where a stored baseline came from: on the comparison for its main set, and on each row that has its
 * baseline from another. There must be a baseline. */
void tare_comparison_note_origins (TareComparison *comparison);
