/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "history/trend.h"
#include "plot/samples.h"
#include "plot/scene/scene.h"
#include "plot/view.h"

/* What to show of a row, and how. It owns nothing. */
typedef struct
{
  TareView view;
  const TareSamples *samples; /* NULL for a trend of a history, which needs no comparison */
  const TareTrend *trend;     /* NULL while unknown */

  gboolean is_log;    /* ignored where the values do not allow it */
  gboolean shows_all; /* leaves far outliers on the axis */
  gboolean is_histogram;
  gboolean is_side_by_side;
  gboolean is_zoomed;
  TareRange zoom;        /* of the horizontal axis, on which a trend numbers its points from 1 */
  gboolean names_points; /* of a trend, even where their dates would serve */
  const TareTrendFinding *chosen_finding; /* stands out from the trend's others; may be NULL */
} TarePlot;

/* Lays the plot out, or else the reason why there is none. @plot must outlive the scene. */
TareScene *tare_plot_lay_out (const TarePlot *plot, const TarePlotStyle *style, double width, double height);

/* Why the view has nothing to show, as a sentence; NULL if it has. */
const char *tare_plot_explain_absence (const TarePlot *plot);

/* What the plot shows, for someone who cannot see it. */
char *tare_plot_summarize (const TarePlot *plot);

/* Whether a log scale is possible, and whether there are outliers that the usual axis leaves out. */
gboolean tare_plot_allows_log (const TarePlot *plot);
gboolean tare_plot_has_outliers (const TarePlot *plot);
