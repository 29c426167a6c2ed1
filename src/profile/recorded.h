/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "compare/comparison.h"
#include "profile/explanation.h"

/* The profiles that an experiment recorded along with its sets. Any thread may call these. */

/* Appends the profiles of @set to @profiles. Fails as tare_profile_unpack() does, or with
 * TARE_ERROR_NO_RESULTS if it has none. */
gboolean tare_result_set_unpack_profiles (const TareResultSet *set, GPtrArray *profiles, GError **error);

/* Whether the two sets were profiled in turns, as the sides of one experiment. Either may be NULL. */
gboolean tare_result_sets_share_profiling (const TareResultSet *baseline, const TareResultSet *candidate);

/* Whether it is a confirmed loss of speed, whose cause profiles could name. */
static inline gboolean
tare_row_calls_for_profiles (const TareRow *row)
{
  return row->verdict == TARE_VERDICT_REGRESSION && row->certainty == TARE_CERTAINTY_CONFIRMED
         && (row->nature == TARE_NATURE_TIMING || g_str_equal (row->metric, "Instructions"));
}

/* Tells @options how much slower @comparison found the candidate, if it did. */
void tare_explain_options_take_verdict (TareExplainOptions *options, const TareComparison *comparison);

static inline gboolean
tare_comparison_has_profiles (const TareComparison *comparison)
{
  return tare_result_sets_share_profiling (comparison->sets[TARE_SIDE_BASELINE],
                                           comparison->sets[TARE_SIDE_CANDIDATE]);
}

/* @comparison must have profiles. */
TareExplanation *tare_comparison_explain (const TareComparison *comparison, GError **error);
