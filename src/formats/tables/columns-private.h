/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "formats/tables/columns.h"

/* Between columns.c, which gives columns their roles, and layouts.c, which finds the values among the rest.
 */

typedef struct
{
  char *word;
  char *unit; /* may be NULL */
  TareContent content;
  gboolean is_taken; /* by a role */
  gboolean is_value;
} TareHeader;

static inline TareHeader *
tare_headers_get (GArray *headers, int index)
{
  return &g_array_index (headers, TareHeader, index);
}

/* Returns the first column that has that word and no role, or -1. */
int tare_headers_find (GArray *headers, const char *word);

/* An @index of -1 gives @role to no column. */
void tare_columns_assign (TareColumns *columns, GArray *headers, TareRole role, int index);

/* Fills in the values and the spares of @columns, whose roles are assigned. */
gboolean tare_columns_choose_layout (const TareInput *input, const TareTable *table, TareColumns *columns,
                                     GArray *headers, GError **error);
