/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "plot/scene/scene.h"
#include "profile/call-tree.h"

/* A flame graph that hangs from its root, under a legend. Only the functions whose change is beyond noise,
 * and the frames that lead to them, have a colour. Paint it with tare_scene_paint(). */

/* What to show. It owns nothing; start from { tree }. */
typedef struct
{
  TareCallTree *tree;
  guint32 zoom;        /* the frame that fills the width, under its callers */
  guint32 focus;       /* a frame to outline; the root is none */
  const char *search;  /* underlines the frames that tare_function_matches(); may be NULL */
  guint first_row;     /* scrolls */
  gboolean labels_all; /* otherwise only the widest frames, which is quick enough for a screen */
} TareFlame;

/* The tree must outlive the scene, whose marks give the tooltips. */
TareScene *tare_flame_lay_out (const TareFlame *flame, const TarePlotStyle *style, double width,
                               double height);

/* The rows that are wide enough to be drawn at @width, whatever is scrolled away, and the height that holds
 * them. */
guint tare_flame_count_rows (const TareFlame *flame, double width);
double tare_flame_measure_height (const TareFlame *flame, const TarePlotStyle *style, double width);

/* How many rows fit under the legend; at least 1. */
guint tare_flame_count_shown_rows (const TareFlame *flame, const TarePlotStyle *style, double width,
                                   double height);

/* The frame at a point of @scene, or TARE_NO_INDEX. A stretch of frames too narrow to draw stands for the
 * widest. */
guint32 tare_flame_find_frame (const TareScene *scene, double x, double y);

/* What the graph shows, for someone who cannot see it. */
char *tare_flame_summarize (const TareFlame *flame);
