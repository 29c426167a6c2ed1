/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <gtk/gtk.h>

#include "workspace/session/state.h"

/* Opens the dialog that sets up an experiment for the project of @state. Nothing runs until the user starts
 * it. When it finishes, both sets are stored and @state compares them. */
void tare_measure_dialog_present (GtkWindow *parent, TareState *state);
