/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <gtk/gtk.h>

#include "history/trend.h"

/* A benchmark in the list of a history: its name, the finding that matters most, and a sketch. */
#define TARE_TYPE_TREND_ROW (tare_trend_row_get_type ())
G_DECLARE_FINAL_TYPE (TareTrendRow, tare_trend_row, TARE, TREND_ROW, GtkBox)

/* @trend, which may be NULL, is borrowed until the next call. */
void tare_trend_row_show (TareTrendRow *self, const TareTrend *trend);
