/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <adwaita.h>

#include "workspace/session/state.h"

/* All that a window shows of a comparison: the cards, the summary, the list and the detail pane. */
#define TARE_TYPE_RESULTS_PAGE (tare_results_page_get_type ())
G_DECLARE_FINAL_TYPE (TareResultsPage, tare_results_page, TARE, RESULTS_PAGE, AdwBin)

/* Shows the comparison of @state, which must have one, and each later one. The actions that concern the page
 * are added to @window for as long as the page is in it. */
GtkWidget *tare_results_page_new (TareState *state, GtkApplicationWindow *window);
