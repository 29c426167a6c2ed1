/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <glib.h>

/* The ways to look at one row. */
typedef enum
{
  TARE_VIEW_DISTRIBUTION,
  TARE_VIEW_PERCENTILES,
  TARE_VIEW_RUN_ORDER,
  TARE_VIEW_PAIRS,
  TARE_VIEW_SCALING,
  TARE_VIEW_TREND,
  TARE_N_VIEWS,
} TareView;

/* "distribution", "percentiles", "run-order", "pairs", "scaling" or "trend". */
const char *tare_view_to_id (TareView view);

/* Returns FALSE, leaving @view alone, if @id names none. */
gboolean tare_view_from_id (const char *id, TareView *view);

const char *tare_view_get_title (TareView view);
