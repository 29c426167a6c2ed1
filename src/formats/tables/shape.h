/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "formats/tables/columns.h"

/* Where a table of measurements lies in a text, as its first lines show. */
typedef struct
{
  char delimiter;
  guint header_line; /* 0 if there is no header */
  guint first_line;  /* of the header, or else of the figures */
  int n_columns;
  gboolean is_header_commented; /* as NumPy writes it: "# a,b" */
} TareTableShape;

/* Returns FALSE if the text looks like no table and no list of numbers. */
gboolean tare_table_shape_find (const TareInput *input, TareTableShape *shape);

/* Moves @table to just before the figures, taking the header if there is one. */
void tare_table_shape_enter (const TareTableShape *shape, TareTable *table);

/* Returns what the rows after the current one hold in each column. Free with g_free(). */
TareContent *tare_table_find_contents (const TareTable *entered, int n_columns);
