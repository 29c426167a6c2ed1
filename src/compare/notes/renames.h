/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "compare/comparison.h"

/* Notes, on both rows, where an added and a removed benchmark look like one that was renamed. */
void tare_comparison_suggest_renames (TareComparison *comparison);
