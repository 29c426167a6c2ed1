/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <adwaita.h>

#include "workspace/session/state.h"

/* Thresholds and methods. They apply at once, and can be saved to tare.ini. */
void tare_settings_dialog_present (GtkWindow *parent, TareState *state);
