/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "plot/samples.h"
#include "plot/scene/scene.h"
#include "wording/set.h"

/* The furniture that plots share. */

/* Besides their colours, the baseline has circles and dashed lines, and the candidate diamonds and solid
 * ones. */
TarePen tare_side_get_line_pen (const TareScene *scene, TareSide side);
TarePen tare_side_get_dot_pen (const TareScene *scene, TareSide side, double width);

/* The pen for a side's samples where @n of them share a plot: the more, the smaller and fainter. */
TarePen tare_side_get_sample_pen (const TareScene *scene, TareSide side, gsize n, gboolean is_trimmed);

/* Entries flow from the top left of a scene. Start from zeros; @bottom is where the plot may begin. */
typedef struct
{
  double x;
  double y;
  double bottom;
} TareLegend;

/* Adds a dot drawn with @pen, unless it has no width, and its name. Takes @tooltip. */
void tare_legend_add (TareLegend *legend, TareScene *scene, TarePen pen, const char *name, char *tooltip);

/* These add an entry for each side of the row, and one for hollow dots if there are any. */
void tare_legend_add_sides (TareLegend *legend, TareScene *scene, const TareSamples *samples);
void tare_legend_add_trimmed (TareLegend *legend, TareScene *scene, const TareSamples *samples);

/* The top of the labels of a horizontal axis at the foot of @scene. */
double tare_get_axis_top (const TareScene *scene);

/* Adds labels at the foot of @scene, and grid lines from @top down to them unless @top is NAN. */
void tare_add_horizontal_axis (TareScene *scene, const TareScale *scale, TareMeasure measure, double top);

/* Adds labels at the left of @scene and grid lines across it. Returns where the lines begin. */
double tare_add_vertical_axis (TareScene *scene, const TareScale *scale, TareMeasure measure);

/* The line that curves, bars or dots stand on. */
void tare_add_floor (TareScene *scene, double left, double right, double y);

/* Fills @area with a sentence that says why there is nothing else. */
void tare_add_message (TareScene *scene, TareRect area, const char *message);

/* Counts, on a line at @y, a side's samples beyond each end of a horizontal @scale. */
void tare_add_overflow (TareScene *scene, const TareSamples *samples, TareSide side, const TareScale *scale,
                        double y);

/* The tooltip of the sample at @index in the order measured. */
char *tare_describe_sample (const TareSamples *samples, TareSide side, gsize index);

/* A tooltip that says how much of each side lies at or below @value. */
char *tare_describe_position (const TareSamples *samples, double value);

/* "Baseline: typically 2.10 ms, from 2.00 ms to 2.41 ms." and the same for the candidate. */
char *tare_summarize_sides (const TareRow *row);
