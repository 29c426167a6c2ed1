/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "compare/comparison.h"

/* Rows of one benchmark and metric that differ only in a numeric parameter. Their comparison owns it. */
struct TareScaling
{
  const char *key;
  GArray *steps; /* TareScalingStep, by ascending size; at least two */
};

typedef struct
{
  const TareRow *row;
  const char *label;
  double size;
} TareScalingStep;

/* Gives the rows of @comparison, which must be in their final places, their scaling. Notes on the largest
 * size where the change grows with it. */
void tare_comparison_find_scalings (TareComparison *comparison);
