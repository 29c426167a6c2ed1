/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "compare/comparison.h"

/* Adds the notes about the comparison as a whole, and moves up those that every row would repeat. The rows
 * must be judged. */
void tare_comparison_notes_add (TareComparison *comparison);
