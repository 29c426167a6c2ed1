/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "plot/scene/scale.h"

#define TARE_MAX_TICKS 32

/* What an axis measures. */
typedef struct
{
  const char *unit;  /* a row's unit, or NULL for changes, which are written as percentages */
  gboolean is_whole; /* there is nothing between whole numbers */
} TareMeasure;

typedef struct
{
  double values[TARE_MAX_TICKS]; /* ascending */
  guint n_values;
  double step; /* 0 where the ticks are spaced logarithmically */
} TareTicks;

/* The least of 1, 2 or 5 times a power of ten that is at least @size. */
double tare_round_step (double size);

/* Finds at most @most round values within the scale's range. */
TareTicks tare_ticks_find (const TareScale *scale, TareMeasure measure, guint most);

/* The label of one tick. All share their notation, and evenly spaced ones their unit and decimals. */
char *tare_ticks_format (const TareTicks *ticks, guint index, TareMeasure measure);
