/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "model/caveat.h"
#include "model/environment.h"
#include "model/series.h"

/* The format of a set whose commands Tare timed itself. It is stored, so it never changes. */
#define TARE_FORMAT_MEASURE "measure"

typedef struct TareNaming TareNaming;

/* The results of one build: series and their environment. Whoever creates a set fills it; once handed on it
 * never changes, so threads may share it. It owns all that it points to; absent strings are NULL. */
typedef struct
{
  char *label;  /* what to call it: a stored name, a build or a file name */
  char *build;  /* the build's name, where the source names it */
  char *origin; /* the path that it was read from */
  char *format; /* the id of the format that it was read from */
  gint64 date;  /* when it was measured, in Unix seconds; 0 if unknown */

  char *samples_flag; /* the harness option that gives samples, or more of them */
  TareEnvironment *environment;
  GPtrArray *series;  /* TareSeries, in the order first met; name and metric together are unique */
  GPtrArray *caveats; /* TareCaveat */

  /* TareRecording, in order, whose runs together are those of the series. NULL unless the set came from the
   * store or was read to be stored. No copy has them. */
  GPtrArray *recordings;

  /* GBytes: what a profiler recorded of the same experiment, as profile/packing.h writes it; else NULL. Only
   * a copy that shares the series has them. */
  GPtrArray *profiles;

  /* Where the store chose it as a baseline: the set that gave most of its series. No copy has it. */
  TareBaselineOrigin *baseline_origin;

  /*< private >*/
  GHashTable *index;
  TareNaming *naming;
} TareResultSet;

TareResultSet *tare_result_set_new (void);

/* Returns a set that the caller may change: a copy of everything but the series. */
TareResultSet *tare_result_set_copy_description (const TareResultSet *set);

/* Returns a copy whose description the caller may change. Its series are those of @set, not copies. */
TareResultSet *tare_result_set_share_series (const TareResultSet *set);

TareResultSet *tare_result_set_ref (const TareResultSet *set);
void tare_result_set_unref (TareResultSet *set);

/* Returns an empty array that owns a reference to each set added. */
GPtrArray *tare_result_set_array_new (void);

/* The name of its build, or else its label, which may be NULL. */
static inline const char *
tare_result_set_get_name (const TareResultSet *set)
{
  return set->build != NULL ? set->build : set->label;
}

void tare_result_set_set_label (TareResultSet *set, const char *label);

/* Takes @series, whose name and metric must be new to the set and must not change afterwards. */
void tare_result_set_take_series (TareResultSet *set, TareSeries *series);

/* Returns the series of that name and metric, adding it if it is new. @unit is as the source writes it, and
 * @factor receives what to multiply the source's values by. If the series exists in a unit of another kind
 * that is NAN, so such values are dropped and counted rather than mixed in. */
TareSeries *tare_result_set_ensure_series (TareResultSet *set, const char *name, const char *metric,
                                           const char *unit, TareBetter better, double *factor);

/* Returns NULL if there is no such series. */
TareSeries *tare_result_set_find_series (const TareResultSet *set, const char *name, const char *metric);

static inline const TareSeries *
tare_result_set_get_series (const TareResultSet *set, guint index)
{
  return g_ptr_array_index (set->series, index);
}

void tare_result_set_take_profile (TareResultSet *set, GBytes *profile);

/* Adds a caveat unless the set has it already. See TareCaveat. */
void tare_result_set_add_caveat (TareResultSet *set, const char *sentence, const char *detail);
gboolean tare_result_set_has_caveat (const TareResultSet *set, const char *sentence, const char *detail);

/* Adds the caveats of @other that @set lacks. */
void tare_result_set_add_caveats (TareResultSet *set, const TareResultSet *other);

/* Returns the name of the only benchmark if the set has just one and its name is incidental; else NULL. */
const char *tare_result_set_get_incidental_name (const TareResultSet *set);

/* The most runs that any series has. */
guint tare_result_set_count_runs (const TareResultSet *set);

gsize tare_result_set_count_samples (const TareResultSet *set);
gboolean tare_result_set_is_synthetic (const TareResultSet *set);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TareResultSet, tare_result_set_unref)
