/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "report/synopsis.h"

#define TARE_MAX_FIGURES 4

/* In a table that compares, the two sides' figures are followed by the change in the unit and as a share. */
#define TARE_DIFFERENCE_FIGURE TARE_N_SIDES
#define TARE_CHANGE_FIGURE (TARE_DIFFERENCE_FIGURE + 1)

/* What a table says about a row, as plain text that is yet to be escaped. It owns all that is not const;
 * what does not apply is NULL. */
typedef struct
{
  const TareRow *row;
  char *name;
  const char *rest;   /* of the name, after the prefix that all share; it may be the whole */
  const char *end;    /* of a name that is long even so; see wording/names.h */
  const char *metric; /* only where the name and the unit leave it open */
  char *figures[TARE_MAX_FIGURES];
  char *intervals[2]; /* each after its method's label; the first decides */
  char *evidence;     /* what it rests on, unless all rows share that, and the rule that applied */
  char *shapes[TARE_N_SIDES];
  GPtrArray *remarks; /* sentences: a reason that the figures do not give, and notes */
} TareCells;

/* The heading of a column of figures, or NULL if @table has no such column. */
const char *tare_table_get_heading (TareTableKind table, guint column);

/* Whether a column holds the news of @section: a change, or how a budget fared. */
gboolean tare_section_stresses_figure (const TareSection *section, guint column);

TareCells *tare_cells_new (const TareSynopsis *synopsis, const TareRow *row, TareTableKind table);
void tare_cells_free (TareCells *cells);

/* Maps each remark of the first @n_lines TareCells to an array of those that make it. The lines must
 * outlive the result. */
GHashTable *tare_cells_index_remarks (const GPtrArray *lines, guint n_lines);
