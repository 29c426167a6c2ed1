/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "compare/comparison.h"

/* The rows of a comparison, filtered and sorted.
 *
 * As a GListModel its items are bare places, and "items-changed" tells only how the length changed.
 * "rows-changed" follows when places hold other rows. So a list keeps its widgets and its scroll position
 * through a reload or a search, where replacing the items would have it build some 200 rows anew. */
#define TARE_TYPE_ROW_MODEL (tare_row_model_get_type ())
G_DECLARE_FINAL_TYPE (TareRowModel, tare_row_model, TARE, ROW_MODEL, GObject)

typedef enum
{
  TARE_ROW_ORDER_VERDICT, /* worst first */
  TARE_ROW_ORDER_NAME,
  TARE_ROW_ORDER_CHANGE, /* from the greatest change for the worse to the greatest for the better */
} TareRowOrder;

/* A filter is a TareVerdict or one of these. As in the headline, a regression that is accepted counts as
 * that and not as a regression, and a skipped row not as removed. */
enum
{
  TARE_ROW_FILTER_OVER_BUDGET = TARE_N_VERDICTS,
  TARE_ROW_FILTER_ACCEPTED,
  TARE_ROW_FILTER_SKIPPED,
  TARE_ROW_FILTER_WORSE_TAIL,
  TARE_ROW_FILTER_ALL,
  TARE_N_ROW_FILTERS,
};

/* How many rows of @comparison pass @filter. */
guint tare_row_filter_count (guint filter, const TareComparison *comparison);

TareRowModel *tare_row_model_new (void);

/* @lone_side says whose results they are, if @comparison describes one set alone. */
void tare_row_model_set_comparison (TareRowModel *self, const TareComparison *comparison, TareSide lone_side);
TareSide tare_row_model_get_lone_side (TareRowModel *self);

/* NULL until one is set. */
const TareComparison *tare_row_model_get_comparison (TareRowModel *self);

/* The length of the namespaces that all names start with. */
gsize tare_row_model_get_shared_length (TareRowModel *self);

void tare_row_model_set_order (TareRowModel *self, TareRowOrder order);
void tare_row_model_set_filter (TareRowModel *self, guint filter);

/* Keeps the rows whose name or metric holds every word of @text, in any letter case. */
void tare_row_model_set_search (TareRowModel *self, const char *text);

/* Returns NULL beyond the end. */
const TareRow *tare_row_model_get_row (TareRowModel *self, guint position);

/* Returns FALSE if no such row is listed. */
gboolean tare_row_model_find (TareRowModel *self, const char *name, const char *metric, guint *position);
