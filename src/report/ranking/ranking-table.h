/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "rank/ranking.h"
#include "report/report.h"

/* These append the table of one @contest of @ranking, as text or to a document (markdown/document.h). */
void tare_text_append_contest (GString *out, const TareRanking *ranking, const TareContest *contest,
                               const TareReportOptions *options);
void tare_markdown_append_contest (GString *out, const TareRanking *ranking, const TareContest *contest,
                                   const TareReportOptions *options);
