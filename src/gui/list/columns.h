/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <gtk/gtk.h>

#include "compare/lineup.h"

/* Where the parts of a list row lie. Rows and the header share this, so they line up without measuring any
 * text. */

typedef enum
{
  TARE_CELL_NAME,
  TARE_CELL_FOLD,
  TARE_CELL_ARROW,
  TARE_CELL_SYMBOL,
  TARE_CELL_LEVELS,
  TARE_CELL_NOTES,
  TARE_CELL_SAMPLES,
  TARE_CELL_EXACT, /* stands in for the samples */
  TARE_CELL_INTERVAL,
  TARE_CELL_FIGURE,
  TARE_CELL_DIFFERENCE,
  TARE_N_CELLS,
} TareListCell;

typedef struct
{
  GdkRectangle cells[TARE_N_CELLS]; /* without width where a part has no place */
} TareListColumns;

/* All lengths follow the size of @widget's font. */
int tare_columns_get_min_width (GtkWidget *widget);
int tare_columns_get_row_height (GtkWidget *widget, TareLineKind kind);

/* Without a baseline the verdict and the interval take no room. */
TareListColumns tare_columns_lay_out (GtkWidget *widget, int width, TareLineKind kind, gboolean has_baseline);

/* Gives @child the place @cell, or as much more around it as it needs. */
void tare_columns_allocate (GtkWidget *child, GdkRectangle cell);
