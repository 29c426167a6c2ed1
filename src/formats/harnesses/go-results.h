/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "formats/harnesses/go-line.h"
#include "formats/input.h"

/* Gathers what the lines of Go's benchmark format say. Names, directions and builds are settled only at the
 * end, since each depends on the whole file. */
typedef struct TareGoResults TareGoResults;

TareGoResults *tare_go_results_new (void);
void tare_go_results_free (TareGoResults *results);

/* A "key: value" line, which applies to later results. */
void tare_go_results_configure (TareGoResults *results, const char *key, const char *value);

/* One "key=value" of a Unit line. Returns FALSE if it contradicts an earlier one. */
gboolean tare_go_results_describe_unit (TareGoResults *results, const char *unit, const char *key,
                                        const char *value);

/* Later values belong to new runs. */
void tare_go_results_start_process (TareGoResults *results);

/* Adds a result line of the benchmark @name. Returns FALSE if that has more than TARE_GO_MAX_UNITS. */
gboolean tare_go_results_add (TareGoResults *results, const char *name,
                              const TareGoMeasurements *measurements);

/* Fails if the results have outgrown the limits, or the reading was cancelled. */
gboolean tare_go_results_check (const TareGoResults *results, const TareInput *input, GError **error);

/* Marks a benchmark of @package, or of the configured package if that is NULL, as failed. */
void tare_go_results_add_failure (TareGoResults *results, const char *package, const char *name,
                                  const char *message);

/* See TareCaveat. */
void tare_go_results_add_caveat (TareGoResults *results, const char *sentence, const char *detail);

/* Fills the sets of @input. Returns FALSE if there is nothing to fill them with. */
gboolean tare_go_results_finish (TareGoResults *results, TareInput *input, gint64 date);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TareGoResults, tare_go_results_free)
