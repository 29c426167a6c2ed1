/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <adwaita.h>

#include "workspace/session/state.h"

/* The comparison in each report format, to preview, copy or save. */
void tare_export_dialog_present (GtkWindow *parent, TareState *state);
