/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "formats/input.h"

/* Where a format states a suite, a group or a parameter once for many benchmarks, a small file can spell out
 * to more names than memory holds. This adds the size of @identity to @n_bytes, which starts at 0 for each
 * file, and fails with TARE_ERROR_LIMIT when that has grown too large. */
gboolean tare_name_budget_spend (gsize *n_bytes, const TareIdentity *identity, const TareInput *input,
                                 GError **error);
