/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <adwaita.h>

#include "workspace/session/state.h"

/* The project's stored sets: to name, export, delete or put on a side. */
void tare_history_dialog_present (GtkWindow *parent, TareState *state);
