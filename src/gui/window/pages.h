/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <adwaita.h>

#include "report/report.h"
#include "workspace/session/state.h"

/* The pages of a window, and the buttons that switch between them. A page is made when it is first shown.
 * They serve a state that has an outcome, either with a comparison or without: make new ones when that
 * changes. Actions: "win.page" with a page's id, "win.ask-for-page" for one that need not be on offer,
 * "win.next-page" and "win.previous-page". */
#define TARE_TYPE_PAGES (tare_pages_get_type ())
G_DECLARE_FINAL_TYPE (TarePages, tare_pages, TARE, PAGES, AdwBin)

/* It fills @switcher, which it shows while there is a choice. The window outlives it. */
GtkWidget *tare_pages_new (TareState *state, GtkApplicationWindow *window, GtkBox *switcher);

/* The report on what the visible page shows. */
char *tare_pages_render (TarePages *self, const TareReportOptions *options);

/* Shows the page of @id in the window of @widget, if it is on offer. */
void tare_pages_show (GtkWidget *widget, const char *id);
