/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <gtk/gtk.h>

#include "workspace/session/state.h"

/* Find the Commit: searches the commits between two, and offers the next steps for the one that it finds.
 * Nothing runs until the user starts it. */

/* For a row that tare_search_suits() holds for. */
void tare_bisect_dialog_present_row (GtkWindow *parent, TareState *state, const TareComparison *comparison,
                                     const TareRow *row);

/* For the one series of @wanted, which describes a set that had it, between two commits. */
void tare_bisect_dialog_present (GtkWindow *parent, TareState *state, const TareResultSet *wanted,
                                 const char *good, const char *bad);
