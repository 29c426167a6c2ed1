/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "compare/comparison.h"
#include "plot/scene/scene.h"

/* Two empty sets, and a light style with text. Use it as a GTest fixture. */
typedef struct
{
  TareResultSet *sets[TARE_N_SIDES];
  TarePolicy *policy;
  TareComparison *comparison;
  TarePlotStyle style;
} TestPlots;

void test_plots_add (const char *path, void (*test) (TestPlots *plots, gconstpointer data));

/* Compares the sets, and returns the row named @name. */
const TareRow *test_plots_compare (TestPlots *plots, const char *name);

/* The first mark whose tooltip holds @words, or NULL. */
const TareMark *test_find_mark (const TareScene *scene, const char *words);

/* Asserts that pointing at a place gives a tooltip that holds @words. */
void test_assert_tooltip (const TareScene *scene, double x, double y, const char *words);
