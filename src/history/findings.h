/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "history/trend.h"
#include "stats/steps.h"

/* What tare.ini says of one benchmark. Shares are fractions, and what is unset is NAN. */
typedef struct
{
  double threshold;    /* the least change to report */
  double exact_change; /* the same for an exact metric whose value wavers */
  double min_change;   /* in the trend's unit */
  double accept;
} TareTrendRules;

/* Gives a trend that has all its points its findings and levels. Each line is judged by itself. */
void tare_trend_judge (TareTrend *trend, const TareTrendRules *rules);

/* Whether its newest line has too few points to be judged: fewer than TARE_LEAST_HISTORY, or two if exact. */
gboolean tare_trend_is_short (const TareTrend *trend);

/* The change from the first point of the newest line to its last. */
double tare_trend_get_overall_change (const TareTrend *trend);

/* The finding that matters most: the largest regression that is not accepted, else the largest. Or NULL. */
const TareTrendFinding *tare_trend_get_main_finding (const TareTrend *trend);

/* Returns at most @n values that sketch the line of the main finding, or else the newest: the best of each
 * equal part of it. */
GArray *tare_trend_outline (const TareTrend *trend, guint n);

/* Orders findings, or NULL, by how much they matter. */
int tare_trend_findings_compare (const TareTrendFinding *a, const TareTrendFinding *b);

/* Whether git says which commits lie between the two ends of @finding, measured or not. */
gboolean tare_trend_knows_suspects (const TareTrend *trend, const TareTrendFinding *finding);

/* Returns what may have caused @finding, oldest first and borrowed: those commits, or else the commit or
 * label of each point after the good one. */
GPtrArray *tare_trend_list_suspects (const TareTrend *trend, const TareTrendFinding *finding);

/* Whether @finding is a regression between two commits that are known by their hashes. */
gboolean tare_trend_can_search (const TareTrend *trend, const TareTrendFinding *finding);
