/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "compare/row.h"
#include "history/trend.h"

#define TARE_SPARKLINE_WIDTH 12

/* Draws each side's samples as a histogram of block characters, both on one axis. An empty bin is a space. A
 * side without samples gets NULL, and so do both where neither side varies. Free the lines. */
void tare_sparklines_draw (const TareRow *row, char *lines[TARE_N_SIDES]);

/* Draws the course of @trend, oldest first. Free it. */
char *tare_sparkline_draw_trend (const TareTrend *trend);
