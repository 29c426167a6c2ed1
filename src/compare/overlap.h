/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "compare/comparison.h"

/* Fails as tare_comparison_new() does, saying why, unless the sides have series in common and the policy has
 * left some rows. */
gboolean tare_comparison_check_overlap (const TareComparison *comparison, guint n_shared, guint n_rows,
                                        GError **error);
