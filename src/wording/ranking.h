/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "rank/ranking.h"

/* A ranking in plain text that holds users' words. Free what is not const. */

/* "Sort/order=random · Time" */
char *tare_contest_format_title (const TareContest *contest);

/* What heads the column of cases, and one case on its own: "size" and "size 64". The second may be empty. */
const char *tare_contest_get_case_heading (const TareContest *contest);
char *tare_case_format_title (const TareContest *contest, const TareCase *subject);

/* "by impl, over size", for each choice of keys. */
char *tare_ranking_describe_keys (const TareRanking *ranking);

/* "repeated · 5 runs each · 95% confidence, with Holm's correction" */
char *tare_ranking_describe_method (const TareRanking *ranking);

/* The same without the kind of evidence. NULL where nothing was tested. */
char *tare_ranking_describe_basis (const TareRanking *ranking);

/* What limits the trust in it, and the next step up; NULL if nothing does. */
const char *tare_ranking_get_caution (const TareRanking *ranking);

/* NULL if no benchmark is left out. */
char *tare_ranking_describe_left_out (const TareRanking *ranking);

/* The value, or the word for its gap. */
char *tare_contender_format_value (const TareContest *contest, const TareContender *contender);

/* The same, after TARE_FIRST_PLACE_SYMBOL if it is in first place. */
char *tare_contender_format_starred (const TareContest *contest, const TareContender *contender);

/* "1.52×" and "1.40× to 1.66×". Both are NULL for the leader, and where there is no such figure. */
char *tare_contender_format_ratio (const TareCase *subject, const TareContender *contender);
char *tare_contender_format_interval (const TareCase *subject, const TareContender *contender);

/* A tooltip, whose first line is its heading. */
char *tare_contender_describe (const TareContest *contest, const TareCase *subject, guint variant);

/* All its variants, best first, for someone who cannot see the plot. */
char *tare_case_summarize (const TareContest *contest, const TareCase *subject);

/* What goes before the command that ranks some results. */
const char *tare_get_ranking_offer (void);

/* Leads the value of those in first place. */
#define TARE_FIRST_PLACE_SYMBOL "★"
