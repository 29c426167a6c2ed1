/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <gtk/gtk.h>

#include "workspace/session/state.h"

/* The dialog that measures benchmarks against their baseline's commit until each is settled. What it measures
 * is stored, and @state compares it. An experiment that is on show and unsettled can be continued. */

/* For all that the comparison of @state leaves in doubt, which must be something. */
void tare_confirm_dialog_present (GtkWindow *parent, TareState *state);

/* For the benchmark of one flagged @row of that @comparison. */
void tare_confirm_dialog_present_row (GtkWindow *parent, TareState *state, const TareComparison *comparison,
                                      const TareRow *row);
