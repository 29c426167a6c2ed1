/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "compare/comparison.h"
#include "gui/charts/canvas.h"

/* A small picture of one row, for a list, with its own tooltips and accessible text. It asks for little room
 * (64 by 24 px) and fills what it is given. Nothing is computed until it is drawn, so binding is cheap. */

typedef enum
{
  TARE_ROW_CHART_SAMPLES,  /* both distributions on one axis */
  TARE_ROW_CHART_INTERVAL, /* the deciding interval over its threshold, on a scale shared by all rows */
} TareRowChartKind;

#define TARE_TYPE_ROW_CHART (tare_row_chart_get_type ())
G_DECLARE_FINAL_TYPE (TareRowChart, tare_row_chart, TARE, ROW_CHART, TareCanvas)

/* In a template, set the property "shows-interval" in place of @kind. */
GtkWidget *tare_row_chart_new (TareRowChartKind kind);

/* Keeps a reference to @comparison, which owns @row. Both are NULL to show nothing. */
void tare_row_chart_set_row (TareRowChart *self, const TareComparison *comparison, const TareRow *row);

/* The side whose colour and title a set has while it is shown alone: the candidate unless set, before the
 * row. */
void tare_row_chart_set_lone_side (TareRowChart *self, TareSide side);
