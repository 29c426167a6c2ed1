/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "wording/headings.h"

/* The lines of a lineup; see compare/lineup.h for what each change does.
 *
 * As a GListModel its items are bare places, and "items-changed" tells only how the length changed.
 * "rows-changed" follows when places hold other lines. So a list keeps its widgets and its scroll position
 * through a reload or a search, where replacing the items would have it build some 200 rows anew. */
#define TARE_TYPE_ROW_MODEL (tare_row_model_get_type ())
G_DECLARE_FINAL_TYPE (TareRowModel, tare_row_model, TARE, ROW_MODEL, GObject)

TareRowModel *tare_row_model_new (void);

/* @lone_side says whose results they are, if @comparison describes one set alone. */
void tare_row_model_set_comparison (TareRowModel *self, const TareComparison *comparison, TareSide lone_side);
TareSide tare_row_model_get_lone_side (TareRowModel *self);

/* These two are NULL until a comparison is set. */
const TareComparison *tare_row_model_get_comparison (TareRowModel *self);
const TareHeadings *tare_row_model_get_headings (TareRowModel *self);

const TareLineup *tare_row_model_get_lineup (TareRowModel *self);

void tare_row_model_set_order (TareRowModel *self, TareRowOrder order);
void tare_row_model_set_filter (TareRowModel *self, guint filter);
void tare_row_model_set_search (TareRowModel *self, const char *text);
void tare_row_model_set_labels (TareRowModel *self, const char *const labels[TARE_N_LABELS]);
void tare_row_model_set_open (TareRowModel *self, guint position, gboolean is_open);

/* Chooses the row that every change but folding keeps out of the folds. @row is NULL for none. It goes by
 * name, so it holds for later comparisons, and need not be listed. */
void tare_row_model_follow (TareRowModel *self, const TareRow *row);

/* That row in the current comparison, or NULL. */
const TareRow *tare_row_model_get_followed (TareRowModel *self);
