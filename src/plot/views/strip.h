/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "compare/assessment.h"
#include "plot/scene/scene.h"

/* An interval over its threshold, small enough for a list. Every strip has the same scale, on which halving
 * and doubling lie equally far from the middle, and which is compressed towards its ends: a change of a few
 * percent and a twentyfold one both have a place. @assessment must outlive the scene. */
TareScene *tare_strip_lay_out (const TareAssessment *assessment, const TarePlotStyle *style, double width,
                               double height);

/* Where a change lies on that scale, from −1 to 1 unless it is beyond the upper end. */
double tare_strip_compress (double change);
