/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <adwaita.h>

#include "report/report.h"
#include "workspace/session/state.h"

/* Which variant is best. It ranks on another thread, and only while it is on screen. */
#define TARE_TYPE_RANKING_PAGE (tare_ranking_page_get_type ())
G_DECLARE_FINAL_TYPE (TareRankingPage, tare_ranking_page, TARE, RANKING_PAGE, AdwBin)

GtkWidget *tare_ranking_page_new (TareState *state, GtkApplicationWindow *window);

/* NULL while it has no ranking. */
char *tare_ranking_page_render (GtkWidget *page, const TareReportOptions *options);
