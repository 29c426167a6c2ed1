/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "history/history.h"
#include "wording/certainty.h"

/* What is said of a history, in plain text that holds users' words. Free what is not const. */

/* "1 step for the worse, 1 creep for the worse, 2 improvements", or that there is nothing to tell. */
char *tare_history_describe_headline (const TareHistoryCounts *counts);
TareTone tare_history_get_tone (const TareHistoryCounts *counts);

/* "37 other results have no clear change." NULL if none has, or if the headline says it. */
char *tare_history_describe_steady (const TareHistoryCounts *counts);

/* How many points are needed, for the results that have too few; NULL if none has. */
char *tare_history_describe_short (const TareHistoryCounts *counts);

/* "120 points · main · Ryzen 7 5800X" */
char *tare_history_describe_scope (const TareHistory *history, const TareHistoryCounts *counts);

/* A sentence on one remark whose count is not 0; that with the option which bears on it; its key in JSON. */
char *tare_history_state_remark (const TareHistory *history, TareHistoryRemark remark);
char *tare_history_describe_remark (const TareHistory *history, TareHistoryRemark remark);
const char *tare_history_remark_to_id (TareHistoryRemark remark);

/* How a branch without a history gets one. */
const char *tare_history_get_advice (void);

/* Why a history has no trends, and what would give it some. */
char *tare_history_explain_absence (const TareHistory *history);

/* Its name, or else its facts. */
char *tare_machine_format_title (const TareMachine *machine);

/* The name, and the metric where the benchmark has several. */
char *tare_trend_format_title (const TareTrend *trend, gboolean keep_private);

/* The short commit or the label of the point at @index. */
char *tare_trend_name_point (const TareTrend *trend, gsize index);

/* "+3.1% from first to last of 5 points: 20 ms → 20.6 ms", of its newest line. */
char *tare_trend_describe_overall (const TareTrend *trend);

/* Its findings as sentences, or else that it has none or has too few points. */
char *tare_trend_describe (const TareTrend *trend);

/* "+12.0% at 51d07be3f0 · 2 more changes", or "No clear change in 120 points". */
char *tare_trend_summarize (const TareTrend *trend);

/* "+12.0%", or the difference where it started from zero. */
char *tare_finding_format_change (const TareTrend *trend, const TareTrendFinding *finding);

/* Whole sentences: what changed, where, on which machine if there are several, and whether it is accepted. */
char *tare_finding_describe (const TareTrend *trend, const TareTrendFinding *finding);

/* "Regression", "Accepted regression" or "Improvement". */
const char *tare_finding_get_title (const TareTrendFinding *finding);
TareTone tare_finding_get_tone (const TareTrendFinding *finding);

/* The command line that searches for the commit, with a placeholder for the benchmark's own command. NULL
 * unless it is a regression between two known commits. */
char *tare_finding_suggest_bisection (const TareTrend *trend, const TareTrendFinding *finding);
