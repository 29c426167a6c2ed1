/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "formats/harnesses/go/configuration.h"
#include "formats/harnesses/go/line.h"
#include "formats/harnesses/go/units.h"

/* Gathers what the lines of Go's benchmark format say. Names, directions and builds each depend on the whole
 * file, so they are left to builds.h. Strings are interned: they compare by address and need no freeing. */

typedef struct
{
  const char *unit;
  GPtrArray *runs; /* TareRun, whose order is the number of its process */
} TareGoColumn;

/* The lines of one printed name under one configuration. */
typedef struct
{
  const char *label;
  const char *package;
  const char *name;
  const TareGoSettings *settings;
  const char *failure;
  const char *skip_reason;
  GArray *columns; /* TareGoColumn */
  gboolean is_timed;
  gboolean is_bare; /* the name is known to lack its GOMAXPROCS */
} TareGoBenchmark;

typedef struct
{
  GPtrArray *benchmarks; /* TareGoBenchmark, in the order first met */
  TareGoConfiguration *configuration;
  TareGoUnits *units;
  TareResultSet *description; /* facts and caveats */

  /*< private >*/
  GStringChunk *strings;
  GHashTable *index;  /* of TareGoBenchmark */
  GHashTable *labels; /* key to value */
  TareGoBenchmark *current;
  const char *package;
  const char *label;
  guint process;
  gsize n_series;
  gsize n_runs;
} TareGoResults;

/* A benchmark that gave no result. */
typedef struct
{
  char *name;
  char *message;
  gboolean is_skip;
  gboolean is_bare;
} TareGoOutcome;

TareGoResults *tare_go_results_new (void);
void tare_go_results_free (TareGoResults *results);

/* A "key: value" line, which applies to later results. */
void tare_go_results_configure (TareGoResults *results, const char *key, const char *value,
                                TareGoPlace place);

/* Later values belong to new runs. */
void tare_go_results_start_process (TareGoResults *results);

/* Adds a result line of the benchmark @name. Returns FALSE if that has more than TARE_GO_MAX_UNITS. */
gboolean tare_go_results_add (TareGoResults *results, const char *name,
                              const TareGoMeasurements *measurements);

/* Fails if the results have outgrown the limits, or the reading was cancelled. */
gboolean tare_go_results_check (const TareGoResults *results, const TareInput *input, GError **error);

/* Marks a benchmark of @package, or of the configured package if that is NULL, as failed or skipped. */
void tare_go_results_add_outcome (TareGoResults *results, const char *package, const TareGoOutcome *outcome);

/* See TareCaveat. */
void tare_go_results_add_caveat (TareGoResults *results, const char *sentence, const char *detail);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TareGoResults, tare_go_results_free)
