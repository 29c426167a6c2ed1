/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "rank/ranking.h"
#include "report/report.h"

/* A TareRenderFunc for a TareRanking, as text, Markdown or JSON. */
void tare_render_ranking (GString *out, gconstpointer ranking, const TareReportOptions *options);

/* The last of those. */
void tare_render_ranking_json (GString *out, const TareRanking *ranking, const TareReportOptions *options);

/* Returns @text without home folders where the ranking's names are commands or paths. */
char *tare_ranking_filter_text (const TareRanking *ranking, const char *text,
                                const TareReportOptions *options);
