/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "store/baselines.h"
#include "workspace/session/state.h"

/* What one window can do with its candidate's runs, and the Undo of that. */
#define TARE_TYPE_PROMOTER (tare_promoter_get_type ())
G_DECLARE_FINAL_TYPE (TarePromoter, tare_promoter, TARE, PROMOTER, GObject)

typedef enum
{
  TARE_DEED_STORE_BASELINE,
  TARE_DEED_ADD_TO_BASELINE,
  TARE_DEED_START_OVER, /* keeps only the newest run */
  TARE_DEED_ADD_RUN,    /* joins the candidate to the one before it */
  TARE_N_DEEDS,
} TareDeed;

/* Adds the actions "store-baseline", "add-to-baseline", "start-over", "add-run" and "undo" to @actions, which
 * are the window's, and keeps them enabled when they apply. The signal "done" follows each deed. */
TarePromoter *tare_promoter_new (TareState *state, GActionMap *actions);

/* What Undo would take back. The promotion is all zero unless a baseline was changed. */
TareDeed tare_promoter_get_deed (TarePromoter *self);
const TarePromotion *tare_promoter_get_promotion (TarePromoter *self);

gboolean tare_deed_applies (TareDeed deed, const TareOutcome *outcome);
