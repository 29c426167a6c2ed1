/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "model/result-set.h"

/* A test that fails or is skipped does not say which benchmarks it holds. Its one entry without values,
 * "decode", stands in for the other side's "decode > small" or "decode/small", and that of a file for all
 * whose "file" it is.
 *
 * Returns a table from the names of @set to their stand-ins in @other, all borrowed. The names in @matched
 * and @other_matched have a counterpart and take no part. */
GHashTable *tare_result_set_find_stand_ins (const TareResultSet *set, GHashTable *matched,
                                            const TareResultSet *other, GHashTable *other_matched);
