/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "model/bisection.h"
#include "plot/scene/scene.h"

/* A search drawn over its commits, oldest at the left: a lane between the ends, and one for each merge that
 * was looked into. @bisection must outlive the scene. */
TareScene *tare_commit_lanes_lay_out (const TareBisection *bisection, const TarePlotStyle *style,
                                      double width, double height);

/* The height that they need, in lines of text. */
double tare_commit_lanes_count_lines (const TareBisection *bisection);
