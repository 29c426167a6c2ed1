/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "history/trend.h"
#include "plot/scene/scene.h"

/* What judging a trend has found, drawn behind its points. @x numbers the points from 1. */

/* Adds each level with its band of usual noise. */
void tare_add_trend_levels (TareScene *scene, const TareTrend *trend, const TareScale *x, const TareScale *y);

/* Adds a band over each finding's suspects, with a mark, and its size in the line of text above @y. The
 * scene's subject must be a TarePlot. */
void tare_add_trend_findings (TareScene *scene, const TareTrend *trend, const TareScale *x,
                              const TareScale *y);

/* The whole of @trend, small enough for a list. It needs no text, and has no marks. */
TareScene *tare_trend_thumbnail_lay_out (const TareTrend *trend, const TarePlotStyle *style, double width,
                                         double height);
