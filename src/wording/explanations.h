/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "compare/row.h"

/* For the reasons that are worded whole, rather than as a finding and a next step: returns the explanation,
 * or NULL for any other reason. Free it. */
char *tare_row_explain_whole (const TareRow *row);

/* The p99 and the 1% low of a row of frame times, as a sentence; NULL for other rows. Free it. */
char *tare_row_describe_frames (const TareRow *row);

/* A side's declared work, such as "2.05 kB". Free it. */
char *tare_row_format_work (const TareRow *row, TareSide side);
