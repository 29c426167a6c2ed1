/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <adwaita.h>

#include "history/trend.h"
#include "workspace/session/state.h"

/* One benchmark of a history: its plot, one of its findings, and the next steps from that. */
#define TARE_TYPE_TREND_PANE (tare_trend_pane_get_type ())
G_DECLARE_FINAL_TYPE (TareTrendPane, tare_trend_pane, TARE, TREND_PANE, AdwBin)

/* @trend, which may be NULL, is borrowed until the next call has returned. While the benchmark stays the
 * same, so do the zoom and the finding. */
void tare_trend_pane_show (TareTrendPane *self, TareState *state, const TareTrend *trend);
