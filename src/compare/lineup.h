/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "compare/groups.h"
#include "compare/row-filter.h"
#include "compare/row-order.h"

/* A comparison as the lines of a list: sorted, grouped by benchmark, and with what is no news folded away.
 * Under a filter or a search nothing is folded. Folds go by name, so they outlast a comparison. */
typedef struct TareLineup TareLineup;

typedef enum
{
  TARE_LINE_SECTION, /* the fold of a whole section */
  TARE_LINE_HEAD,    /* a benchmark's name with its first row, and the fold of its lesser rows */
  TARE_LINE_METRIC,  /* a further row */
} TareLineKind;

typedef struct
{
  TareLineKind kind;
  const TareGroup *group; /* these two are a section's first */
  const TareRow *row;
  guint n_folded; /* the benchmarks or rows that its fold holds, open or not; 0 without a fold */
  gboolean is_open;
} TareLine;

TareLineup *tare_lineup_new (void);
void tare_lineup_free (TareLineup *lineup);

/* Each of these makes the lines anew. The lineup keeps a reference to @comparison. */
void tare_lineup_set_comparison (TareLineup *lineup, const TareComparison *comparison);
void tare_lineup_set_order (TareLineup *lineup, TareRowOrder order);
void tare_lineup_set_filter (TareLineup *lineup, guint filter);

/* Keeps the rows whose name or metric holds every word of @text, in any letter case. */
void tare_lineup_set_search (TareLineup *lineup, const char *text);

/* Keeps the rows that have each of @labels that is not NULL. */
void tare_lineup_set_labels (TareLineup *lineup, const char *const labels[TARE_N_LABELS]);

/* Opens or closes the fold of the line at @position. Until then a section is open only if it is the first,
 * so that the list is never bare. One that holds every benchmark has no fold. */
void tare_lineup_set_open (TareLineup *lineup, guint position, gboolean is_open);

/* Opens the folds that hide @row. */
void tare_lineup_reveal (TareLineup *lineup, const TareRow *row);

/* NULL until a comparison is set. */
const TareGroups *tare_lineup_get_groups (const TareLineup *lineup);

guint tare_lineup_count_lines (const TareLineup *lineup);

/* Returns NULL beyond the end. */
const TareLine *tare_lineup_get_line (const TareLineup *lineup, guint position);

/* These return FALSE if there is no such line. */
gboolean tare_lineup_find_row (const TareLineup *lineup, const TareRow *row, guint *position);
gboolean tare_lineup_find_section (const TareLineup *lineup, TareGroupSection section, guint *position);

/* Finds the nearest open fold that the line at @position has or lies under. */
gboolean tare_lineup_find_open_fold (const TareLineup *lineup, guint position, guint *fold);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TareLineup, tare_lineup_free)
