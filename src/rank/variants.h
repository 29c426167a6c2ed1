/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "rank/ranking.h"

/* Variants as sets of their own, for an ordinary comparison. */

/* Whether @set holds benchmarks that were surely written as variants of one another. It looks at no samples.
 */
gboolean tare_result_set_has_variants (const TareResultSet *set, const TarePolicy *policy);

/* Returns a TareResultSet for each value of the key @by, with that as its build. Its benchmarks are named
 * without the key. Fails as tare_ranking_new() does. */
GPtrArray *tare_result_set_split_by (const TareResultSet *set, const char *by, GError **error);

/* The name that @subject has in those sets. */
char *tare_case_name_row (const TareContest *contest, const TareCase *subject);

/* The keys that vary in @set, sorted. */
GStrv tare_result_set_list_keys (const TareResultSet *set);
