/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "formats/describe.h"

/* The units of one file, and what its Unit lines say about them. As in Go's own tools, "ns/frame" and
 * "sec/frame" are one unit, and so are "MB/frame" and "B/frame". */
typedef struct TareGoUnits TareGoUnits;

/* The metric "ns/op". */
extern const TareMetric *const tare_go_time_metric;

TareGoUnits *tare_go_units_new (void);
void tare_go_units_free (TareGoUnits *units);

/* One "key=value" of a Unit line. Returns FALSE if it contradicts an earlier one. */
gboolean tare_go_units_describe (TareGoUnits *units, const char *unit, const char *key, const char *value);

/* Returns the metric of values in @unit, which is interned and outlives @units. @factor receives what takes
 * them to the spelling that was asked for first. Call it once all Unit lines are read. */
TareMetric tare_go_units_get_metric (TareGoUnits *units, const char *unit, double *factor);
