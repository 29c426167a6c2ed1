/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "gui/charts/canvas.h"
#include "plot/flame.h"

/* A flame graph to explore with pointer and keyboard. It emits "changed" when its zoom or its focus moves. */
#define TARE_TYPE_FLAME_AREA (tare_flame_area_get_type ())
G_DECLARE_FINAL_TYPE (TareFlameArea, tare_flame_area, TARE, FLAME_AREA, TareCanvas)

/* Borrows @tree, which may be NULL, and shows all of it. */
void tare_flame_area_set_tree (TareFlameArea *self, TareCallTree *tree);

/* What is on show. */
const TareFlame *tare_flame_area_get_flame (TareFlameArea *self);

/* In rows, for a scrollbar. */
GtkAdjustment *tare_flame_area_get_adjustment (TareFlameArea *self);

void tare_flame_area_set_search (TareFlameArea *self, const char *text);
void tare_flame_area_zoom (TareFlameArea *self, guint32 frame);
void tare_flame_area_zoom_out (TareFlameArea *self);

/* Outlines @frame, scrolling and zooming as far as it takes to see it. */
void tare_flame_area_reveal (TareFlameArea *self, guint32 frame);
