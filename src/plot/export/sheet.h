/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "plot/export/export.h"
#include "plot/flame.h"
#include "plot/plot.h"

/* Plots with what they need to stand alone, encoded as images. They are light on white, whatever the
 * desktop's style, since they go into documents. Unless @keep_private, they write home folders as reports do.
 * These return NULL on failure. */

/* One plot under the row's name and verdict, over each method's interval. */
GBytes *tare_sheet_render_plot (const TareComparison *comparison, const TarePlot *plot, gboolean keep_private,
                                TareImageFormat format, GError **error);

/* A flame graph under its explanation's headline. In SVG, its frames keep their tooltips. */
GBytes *tare_sheet_render_flame (const TareFlame *flame, TareImageFormat format, GError **error);

/* One line for each of @rows (const TareRow), as far as an image can hold them. */
GBytes *tare_sheet_render_overview (const TareComparison *comparison, const GPtrArray *rows,
                                    gboolean keep_private, TareImageFormat format, GError **error);

/* A contest under its answer: over its cases or, if it has only one, as distributions. */
GBytes *tare_sheet_render_contest (const TareRanking *ranking, const TareContest *contest,
                                   gboolean keep_private, TareImageFormat format, GError **error);

/* A trend of a history under its findings, and a line on the @scope of that history. */
GBytes *tare_sheet_render_trend (const TareTrend *trend, const char *scope, gboolean keep_private,
                                 TareImageFormat format, GError **error);
