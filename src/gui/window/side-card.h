/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <gtk/gtk.h>

#include "workspace/session/outcome.h"

/* Says what is on one side, and opens the chooser for it. */
#define TARE_TYPE_SIDE_CARD (tare_side_card_get_type ())
G_DECLARE_FINAL_TYPE (TareSideCard, tare_side_card, TARE, SIDE_CARD, GtkWidget)

void tare_side_card_show (TareSideCard *self, const TareOutcome *outcome, TareSide side);
void tare_side_card_open_chooser (TareSideCard *self);
TareSide tare_side_card_get_side (TareSideCard *self);
