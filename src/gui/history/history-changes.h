/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <adwaita.h>

#include "workspace/session/state.h"

/* Changes to the store of a state's project. Once one has had its turn in the queue, the state
 * refreshes, or an alert over @parent says what went wrong. */

/* An empty @name takes the name away. */
void tare_history_rename (GtkWindow *parent, TareState *state, gint64 id, const char *name);

void tare_history_delete (GtkWindow *parent, TareState *state, gint64 id);

/* Returns a toast whose Undo button restores the deleted sets in @ids (gint64), to which it keeps a
 * reference.
 * @title is markup. */
AdwToast *tare_history_undo_toast_new (TareState *state, GArray *ids, const char *title);
