/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "gui/detail/detail-pane.h"
#include "gui/state/state.h"

/* Fetches the history of @row, which belongs to the state's comparison, on a thread, and hands it to @pane
 * unless @cancellable is cancelled first. */
void tare_trend_feed (TareDetailPane *pane, TareState *state, const TareRow *row, GCancellable *cancellable);
