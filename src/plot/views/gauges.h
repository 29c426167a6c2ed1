/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "compare/assessment.h"
#include "compare/comparison.h"
#include "plot/samples.h"
#include "plot/scene/scene.h"

/* The small plots: intervals over their threshold bands, thumbnails and the budget bar. */

/* How far from zero any part of @interval lies. */
double tare_interval_get_reach (TareInterval interval);

/* One range for all the assessments of a row, and one for all the rows of a comparison. An interval or a
 * change so large that it would shrink the rest to nothing is left to run off the end. */
TareRange tare_assessments_find_range (const TareAssessment *assessments, guint n_assessments);
TareRange tare_comparison_find_change_range (const TareComparison *comparison);

/* The thresholds are labelled if @style has text. @assessment must outlive the scene. */
TareScene *tare_assessment_lay_out (const TareAssessment *assessment, TareRange range,
                                    const TarePlotStyle *style, double width, double height);

/* The labels to go below assessments laid out with the same range and width. */
TareScene *tare_change_axis_lay_out (TareRange range, const TarePlotStyle *style, double width,
                                     double height);

/* Both distributions on one axis. It needs no text. @samples must outlive the scene. */
TareScene *tare_thumbnail_lay_out (const TareSamples *samples, const TarePlotStyle *style, double width,
                                   double height);

/* For a row that has a budget. The description is its tooltip and its spoken summary. */
TareScene *tare_budget_lay_out (const TareRow *row, const TarePlotStyle *style, double width, double height);
char *tare_budget_describe (const TareRow *row);

/* The pieces of an assessment, for other plots. Only the one that decides has a colour. */
TareColor tare_assessment_get_color (const TareAssessment *assessment, const TarePalette *palette);
void tare_add_band (TareScene *scene, const TareAssessment *assessment, const TareScale *scale, double top,
                    double bottom);
TareRect tare_add_interval (TareScene *scene, const TareAssessment *assessment, const TareScale *scale,
                            double y);
