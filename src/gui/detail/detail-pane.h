/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <gtk/gtk.h>

#include "compare/comparison.h"
#include "history/trend.h"

/* Everything about one row: its verdict, plots, intervals, statistics, budget and notes. It needs about 360
 * px of width, scrolls by itself and draws no background or frame.
 *
 * Signals:
 *   "trend-wanted" ()         the Trend view lacks its history: call take_trend(), now or later
 *   "set-activated" (gint64)  the stored set with this id was chosen in that view, to be the baseline
 *
 * Its buttons name these actions of the window: win.pair-by-order (with a boolean state), win.save-plot,
 * win.save-samples and win.measure. It opens the dialog of a rule itself, so its root must be a TareWindow.
 */
#define TARE_TYPE_DETAIL_PANE (tare_detail_pane_get_type ())
G_DECLARE_FINAL_TYPE (TareDetailPane, tare_detail_pane, TARE, DETAIL_PANE, GtkWidget)

/* Keeps a reference to @comparison, which owns @row. With no row the pane asks for one to be selected. The
 * zoom is kept while the benchmark stays the same. */
void tare_detail_pane_set_row (TareDetailPane *self, const TareComparison *comparison, const TareRow *row);

/* The side whose colour and title a set has while it is shown alone: the candidate unless set, before the
 * row. */
void tare_detail_pane_set_lone_side (TareDetailPane *self, TareSide side);

/* Takes the history of the row on show. NULL forgets it, so that it is asked for again when needed. */
void tare_detail_pane_take_trend (TareDetailPane *self, TareTrend *trend);

/* The pane's actions, to be inserted into the window as "detail" so that keys can name them:
 *   view (s)                        an id of plot/view.h
 *   zoom-in, zoom-out, zoom-reset
 *   log-scale, outliers, histogram, side-by-side   each with a boolean state
 * The pane owns the group. */
GActionGroup *tare_detail_pane_get_actions (TareDetailPane *self);

/* A file name for the plot on show, such as "ListPooling-distribution.png"; NULL if there is no row. */
char *tare_detail_pane_suggest_plot_name (TareDetailPane *self);

/* Saves the plot on show, as zoomed, under a heading: as SVG if the name ends in ".svg", else as PNG. */
gboolean tare_detail_pane_save_plot (TareDetailPane *self, const char *path, GError **error);
