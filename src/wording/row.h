/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "compare/row.h"

/* A row's figures, for every place that shows them. Free the results, which are NULL where there is no such
 * figure. */

/* Before or after: "2.10 ms". */
char *tare_row_format_level (const TareRow *row, TareSide side);

/* The change as a percentage or, where there is none, in the row's unit. */
char *tare_row_format_change (const TareRow *row);
char *tare_row_format_interval (const TareRow *row);

/* The change in the row's unit: "+460 µs". */
char *tare_row_format_difference (const TareRow *row);

/* The change in another figure of @row, such as its p95; a dash where the sides cannot be compared. */
char *tare_format_figure_change (const TareRow *row, double before, double after);

/* The work that one side declares. */
char *tare_row_format_work (const TareRow *row, TareSide side);

/* A sentence with the p99 and the 1% low of frame times. */
char *tare_row_describe_frames (const TareRow *row);

/* Before and after, then whatever qualifies the verdict: "2.10 ms → 2.56 ms · likely". */
char *tare_row_summarize (const TareRow *row);

/* The same without "provisional", for a list that would repeat it on every line and has it in a tooltip. */
char *tare_row_summarize_briefly (const TareRow *row);

/* The whole row, for a screen reader. */
char *tare_row_speak (const TareRow *row);

/* What the levels and the change mean, for tooltips. */
char *tare_row_explain_levels (const TareRow *row);
char *tare_row_explain_change (const TareRow *row);
