/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "workspace/session/state.h"

/* Store as Baseline, and its Undo, for one window. */
#define TARE_TYPE_PROMOTER (tare_promoter_get_type ())
G_DECLARE_FINAL_TYPE (TarePromoter, tare_promoter, TARE, PROMOTER, GObject)

/* Adds the actions "store-baseline" and "undo" to @actions, which are the window's, and keeps them enabled
 * when they apply. */
TarePromoter *tare_promoter_new (TareState *state, GActionMap *actions);
