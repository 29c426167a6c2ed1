/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "compare/groups.h"
#include "compare/row-filter.h"
#include "compare/row-order.h"

/* A comparison as the lines of a list: sorted, grouped by benchmark, and with what is no news folded away.
 * Under a filter or a search nothing is folded. Folds go by name, so they outlast a comparison. */
typedef struct TareOutline TareOutline;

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

TareOutline *tare_outline_new (void);
void tare_outline_free (TareOutline *outline);

/* Each of these makes the lines anew. The outline keeps a reference to @comparison. */
void tare_outline_set_comparison (TareOutline *outline, const TareComparison *comparison);
void tare_outline_set_order (TareOutline *outline, TareRowOrder order);
void tare_outline_set_filter (TareOutline *outline, guint filter);

/* Keeps the rows whose name or metric holds every word of @text, in any letter case. */
void tare_outline_set_search (TareOutline *outline, const char *text);

/* Opens or closes the fold of the line at @position. Until then a section is open only if it is the first,
 * so that the list is never bare. */
void tare_outline_set_open (TareOutline *outline, guint position, gboolean is_open);

/* Opens the folds that hide @row. */
void tare_outline_reveal (TareOutline *outline, const TareRow *row);

/* NULL until a comparison is set. */
const TareGroups *tare_outline_get_groups (const TareOutline *outline);

guint tare_outline_count_lines (const TareOutline *outline);

/* Returns NULL beyond the end. */
const TareLine *tare_outline_get_line (const TareOutline *outline, guint position);

/* These return FALSE if there is no such line. */
gboolean tare_outline_find_row (const TareOutline *outline, const TareRow *row, guint *position);
gboolean tare_outline_find_section (const TareOutline *outline, TareSection section, guint *position);

/* Finds the nearest open fold that the line at @position has or lies under. */
gboolean tare_outline_find_open_fold (const TareOutline *outline, guint position, guint *fold);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TareOutline, tare_outline_free)
