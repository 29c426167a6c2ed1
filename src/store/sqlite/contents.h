/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "model/result-set.h"
#include "store/point.h"
#include "store/sqlite/sql.h"

/* The description, series and points of a recording or an outline, to rows and back. They are written once.
 * Private to the store. */

/* Returns their id. */
gint64 tare_contents_insert (TareTransaction *transaction, const TareResultSet *set);

/* Returns NULL once the transaction has failed. */
TareResultSet *tare_contents_load (TareTransaction *transaction, gint64 id);

/* These never return NULL. The first has no series. The second has nothing else, and of each only the name,
 * metric, unit and identity; one that lacks values is marked as failed. It appends the TareSeriesPoint of
 * each to @points, unless that is NULL. */
TareResultSet *tare_contents_load_description (TareTransaction *transaction, gint64 id);
TareResultSet *tare_contents_load_names (TareTransaction *transaction, gint64 id, GArray *points);

typedef void (*TareSeriesVisitor) (TareTransaction *transaction, gint64 id, const TareSeries *series);

/* Adds the points of contents that have none, and shows each series to @visit. A damaged one counts as empty.
 */
void tare_contents_add_points (TareTransaction *transaction, gint64 id, TareSeriesVisitor visit);

/* What a query of points must start with, for the two functions below. */
#define TARE_SQL_POINT_COLUMNS                                                                               \
  "points.name, metric, unit, identity, is_failed, points.n_runs, points.n_samples, median, p10, p25, p75, " \
  "workload, content"
#define TARE_SQL_N_POINT_COLUMNS 13

/* Steps to the next point, and returns its series as tare_contents_load_names() has them; or NULL. */
TareSeries *tare_contents_next_point (TareTransaction *transaction, sqlite3_stmt *rows);
TareSeriesPoint tare_contents_read_point (TareTransaction *transaction, sqlite3_stmt *row);
