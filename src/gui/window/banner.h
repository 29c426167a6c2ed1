/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <adwaita.h>

#include "workspace/session/state.h"

/* Shows the state's error, and the progress of any work that takes long enough to notice. */
#define TARE_TYPE_BANNER (tare_banner_get_type ())
G_DECLARE_FINAL_TYPE (TareBanner, tare_banner, TARE, BANNER, GtkBox)

void tare_banner_follow (TareBanner *self, TareState *state);
