/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <adwaita.h>

#include "workspace/session/state.h"

/* Where and how the two sides were measured, fact by fact. */
void tare_environment_dialog_present (GtkWindow *parent, TareState *state);
