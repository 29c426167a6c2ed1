/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <adwaita.h>

#include "report/report.h"
#include "workspace/session/state.h"

/* The History page: what stepped or crept in the project's stored results. It reads them only while it is on
 * show. Its action "page.search" goes to the search field. */
#define TARE_TYPE_TREND_PAGE (tare_trend_page_get_type ())
G_DECLARE_FINAL_TYPE (TareTrendPage, tare_trend_page, TARE, TREND_PAGE, AdwBin)

GtkWidget *tare_trend_page_new (TareState *state, GtkApplicationWindow *window);

/* The report on the history, or else what the page says in its place. */
char *tare_trend_page_render (GtkWidget *page, const TareReportOptions *options);
