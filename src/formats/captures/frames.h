/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "formats/describe.h"

/* What the readers of frame captures share, so that the captures of different tools compare. */

extern const TareMetric tare_frame_time;
extern const TareMetric tare_frame_gpu_time;
extern const TareMetric tare_frame_display_time;

/* Adds a copy of @frames to @name's series of @metric, with the values multiplied as its unit asks. Tools
 * fill what they did not measure with zeros, so if no value is above 0 nothing is added and NULL is returned.
 */
TareSeries *tare_frames_add_run (TareResultSet *set, const char *name, const TareMetric *metric,
                                 const TareRun *frames);

/* Appends a duration. One that is not above 0 stands for a missing one, and is dropped and counted. */
void tare_frames_add_duration (TareRun *frames, double duration);

/* Appends how long the display showed one picture. A frame that it never showed has no such time, and that
 * is no gap in the capture. */
void tare_frames_add_display_time (TareRun *intervals, double duration);

/* Warns if most of @n_frames waited for the display. */
void tare_frames_check_vsync (TareResultSet *set, gsize n_synchronised, gsize n_frames);

/* Whether the current row is one that the tool was still writing, when the row before had @n_cells. */
gboolean tare_frames_is_row_cut (const TareTable *table, int n_cells);

/* Whether the current row starts with a word such as "Total" or "Average", as one that a spreadsheet adds. */
gboolean tare_frames_is_summary_row (const TareTable *table);
