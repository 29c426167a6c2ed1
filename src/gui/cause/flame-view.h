/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <gtk/gtk.h>

#include "plot/flame.h"

/* A flame graph with its search, its zoom buttons and a line about the frame that has the focus. */
#define TARE_TYPE_FLAME_VIEW (tare_flame_view_get_type ())
G_DECLARE_FINAL_TYPE (TareFlameView, tare_flame_view, TARE, FLAME_VIEW, GtkBox)

/* Borrows @tree, which may be NULL. */
void tare_flame_view_set_tree (TareFlameView *self, TareCallTree *tree);

/* What is on show. */
const TareFlame *tare_flame_view_get_flame (TareFlameView *self);

void tare_flame_view_focus_search (TareFlameView *self);

/* Searches for @function, and moves the focus to where it changed most. */
void tare_flame_view_show_function (TareFlameView *self, const TareFunction *function);
