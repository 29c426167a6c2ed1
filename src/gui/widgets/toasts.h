/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <adwaita.h>

#include "workspace/session/state.h"

/* Shows the toasts of @state in @overlay, and one that offers @undo whenever a baseline has been stored. */
void tare_toasts_follow (AdwToastOverlay *overlay, TareState *state, GAction *undo);

/* Shows @toast in the state's window. Takes it; its title is markup. */
void tare_toasts_show (TareState *state, AdwToast *toast);
