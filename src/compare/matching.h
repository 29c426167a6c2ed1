/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "compare/comparison.h"

/* Creates the rows of @comparison, unjudged: one for each series that the policy selects, with its
 * counterpart in the row's unit and its settings. Those that only a filter hides become its unlisted rows.
 * Fails as tare_comparison_new() does. */
gboolean tare_comparison_match (TareComparison *comparison, GError **error);
