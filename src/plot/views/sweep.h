/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "plot/scene/scene.h"

/* Lines over a parameter, with an interval at each point. Each axis is logarithmic where its values allow. */

typedef struct
{
  double value; /* NAN leaves a gap in the line, which is marked at the foot */
  double low;
  double high;
  gboolean is_ringed;
} TareSweepPoint;

/* It owns nothing. */
typedef struct
{
  const char *key;
  const char *unit;
  const char **labels;
  const double *sizes; /* ascending; NULL where the labels are no numbers, whose points are then not joined */
  guint n_sizes;

  const TarePen *pens; /* of each line, with the glyph of its dots */
  guint n_lines;
  const TareSweepPoint *points; /* all lines of the first size, then of the second */

  TareDescribeFunc describe; /* a mark's index is that of its point */
  TareClick click;
  const guint *shaded; /* the index of a size, or NULL */
} TareSweep;

/* Fills the scene from @top down. Returns the horizontal scale, which maps indices where there are no sizes.
 */
TareScale tare_add_sweep (TareScene *scene, const TareSweep *sweep, double top);
