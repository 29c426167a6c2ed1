/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "gui/charts/canvas.h"
#include "plot/plot.h"

/* A plot that can be zoomed, panned and clicked, with the pointer or the keyboard.
 *
 * Signals:
 *   "changed" ()               the user has changed the plot's zoom, or whether it shows all
 *   "point-activated" (guint)  the trend's point at this index, which is of a stored set, was chosen
 *   "finding-activated" (guint) likewise one of its findings
 *   "cursor-moved" (string)    the keyboard has moved to a mark with this description; NULL when it leaves */

/* The factor of one press of a key or a button. */
#define TARE_ZOOM_STEP 1.6

#define TARE_TYPE_PLOT_AREA (tare_plot_area_get_type ())
G_DECLARE_FINAL_TYPE (TarePlotArea, tare_plot_area, TARE, PLOT_AREA, TareCanvas)

/* Shows @plot, whose zoom it changes, until the next call. Call it again after changing anything that @plot
 * holds. Nothing is shown while @plot is NULL. */
void tare_plot_area_set_plot (TarePlotArea *self, TarePlot *plot);

/* Magnifies by @factor around the middle. */
void tare_plot_area_zoom (TarePlotArea *self, double factor);
void tare_plot_area_reset_zoom (TarePlotArea *self);
