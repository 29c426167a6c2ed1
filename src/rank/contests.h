/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "rank/families.h"

/* Gives @ranking its contests, unjudged: each contender has its series, or is missing. Counts what is left
 * out. Fails with TARE_ERROR_LIMIT or TARE_ERROR_NO_RESULTS. */
gboolean tare_ranking_lay_out (TareRanking *ranking, const TareFamilies *families, GError **error);

void tare_contest_clear (TareContest *contest);
