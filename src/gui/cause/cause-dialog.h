/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <gtk/gtk.h>

#include "workspace/session/state.h"

/* Names the function that got slower, from the profiles of the comparison on show. If that has none, it
 * offers to record some or to open the user's own. */
void tare_cause_dialog_present (GtkWindow *parent, TareState *state);

/* The same as the next step from a @row of @comparison, which is then what a recording runs. */
gboolean tare_cause_dialog_suits (const TareComparison *comparison, const TareRow *row);
void tare_cause_dialog_present_row (GtkWindow *parent, TareState *state, const TareComparison *comparison,
                                    const TareRow *row);

/* The same for the profiles in two files or folders. */
void tare_cause_dialog_present_files (GtkWindow *parent, TareState *state, const char *before,
                                      const char *after);
