/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "rank/ranking.h"
#include "stats/screen.h"

/* The noise screen for variants that ran once. Variants are meant to differ, so their gaps cannot stand for
 * luck as the changes of a suite do. How unevenly the gaps go from case to case can. */

/* The contenders must have their values. */
TareScreen *tare_contest_estimate_luck (const TareContest *contest);

/* Whether luck would hardly give @ratio between runs whose samples have these widths. Without a @screen, only
 * the size of the ratio counts. One that is undefined, being against 0, always stands out. */
gboolean tare_stands_out (const TareScreen *screen, double ratio, const double width[TARE_N_SIDES]);
