/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "store/entry.h"
#include "store/store.h"

/* One series in one stored set. Figures are over all its samples, or from its recorded summaries. */
typedef struct
{
  TareEntry *entry;
  double median;
  double low; /* the quartiles; NAN where there are no samples */
  double high;
  guint n_runs;
  gsize n_samples;
} TareTrendPoint;

/* Returns a TareTrendPoint for each set of the history that has values for the name and metric of @series,
 * oldest first and in the unit of @series. It reads no other series. The array owns the entries. */
GArray *tare_store_load_trend (TareStore *store, const TareSeries *series, GError **error);
