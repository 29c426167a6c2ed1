/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <adwaita.h>

#include "history/history.h"

/* The benchmarks of a history: those that changed, and the steady ones on request or when searched for.
 *
 * Signals:
 *   "selected" ()   another trend is selected, or none */
#define TARE_TYPE_TREND_LIST (tare_trend_list_get_type ())
G_DECLARE_FINAL_TYPE (TareTrendList, tare_trend_list, TARE, TREND_LIST, AdwBin)

/* @history, which may be NULL, is borrowed until the next call has returned. The selection stays with its
 * benchmark. */
void tare_trend_list_show (TareTrendList *self, const TareHistory *history);

/* NULL while nothing is listed. */
const TareTrend *tare_trend_list_get_selected (TareTrendList *self);

void tare_trend_list_focus_search (TareTrendList *self);
