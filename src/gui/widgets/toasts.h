/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <adwaita.h>

#include "workspace/session/promoter.h"

/* Shows the toasts of @state in @overlay, and one that offers Undo after each deed of @promoter. */
void tare_toasts_follow (AdwToastOverlay *overlay, TareState *state, TarePromoter *promoter);

/* Shows @toast in the state's window. Takes it; its title is markup. */
void tare_toasts_show (TareState *state, AdwToast *toast);
