/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <gtk/gtk.h>

#include "workspace/session/state.h"

/* Sets up an experiment with a profiler, runs it, and has @state show it. Given a @row of @comparison, it
 * proposes to run only that benchmark against its baseline's commit. Both may be NULL. */
void tare_profiling_dialog_present (GtkWindow *parent, TareState *state, const TareComparison *comparison,
                                    const TareRow *row);
