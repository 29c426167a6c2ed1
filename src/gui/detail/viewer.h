/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <adwaita.h>

#include "gui/charts/subject.h"
#include "plot/plot.h"

/* The plot of the detail pane, with its view switcher, options and zoom buttons. It has the signals and the
 * actions that detail-pane.h lists. */

#define TARE_TYPE_VIEWER (tare_viewer_get_type ())
G_DECLARE_FINAL_TYPE (TareViewer, tare_viewer, TARE, VIEWER, GtkBox)

/* Takes @subject, which may be NULL. Many samples are prepared on a thread. */
void tare_viewer_take_subject (TareViewer *self, TareSubject *subject);
void tare_viewer_take_trend (TareViewer *self, TareTrend *trend);

GActionGroup *tare_viewer_get_actions (TareViewer *self);

/* The plot on show. It has no samples while there is no subject, or while they are being prepared. */
const TarePlot *tare_viewer_get_plot (TareViewer *self);

/* Gives the plot @height, or less if the whole viewer would then outgrow @room. The style sheet sets a least
 * height, which grows with the text. */
void tare_viewer_set_plot_height (TareViewer *self, int height, int room);
