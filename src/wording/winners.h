/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "rank/ranking.h"

/* Who is first in a ranking, in plain text that holds users' words. Free the results. */

/* One sentence: "swar is fastest from size 16 up; below that, loop and table tie." */
char *tare_contest_describe_answer (const TareContest *contest);

/* That of the first contest if the others are only its further metrics, or else a tally. */
char *tare_ranking_describe_headline (const TareRanking *ranking);

/* Those in first place: "loop and swar". */
char *tare_case_list_first (const TareContest *contest, const TareCase *subject);
