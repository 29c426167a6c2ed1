/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "model/baseline-origin.h"
#include "model/identity.h"
#include "model/run.h"
#include "model/unit.h"

/* The values are stored and exported, so they never change. */
typedef enum
{
  TARE_SERIES_EXTRA = 1 << 0,             /* restates another metric, or is a counter: hidden by default */
  TARE_SERIES_EXACT = 1 << 1,             /* free of noise, by declaration or because it counts allocations */
  TARE_SERIES_FRAMES = 1 << 2,            /* frame times or run summaries: p95 and mean are the defaults */
  TARE_SERIES_INCIDENTAL_NAME = 1 << 3,   /* named after a command, file or capture rather than a benchmark */
  TARE_SERIES_OUTLIERS_REMOVED = 1 << 4,  /* by the harness */
  TARE_SERIES_SYNTHETIC = 1 << 5,         /* generated rather than measured */
  TARE_SERIES_UNORDERED = 1 << 6,         /* the samples of a run are not in the order measured */
  TARE_SERIES_ASSUMED_DIRECTION = 1 << 7, /* neither the source nor its unit says that lower is better */
} TareSeriesFlags;

/* One side of pairs measured in ABBABAAB batches. Each run is one slot. */
typedef struct
{
  gboolean is_logged;       /* read from a calibrated record, so the calibrated rules decide */
  gboolean has_diagnostics; /* the slots were disturbed by recording diagnostics */
  guint32 seed;
  double iterations; /* calls per slot; a sample is the slot's time divided by this */

  /* What the record itself claims, to be checked against its slots. NAN where it has no such figure. */
  double logged_ratio;
  double logged_low;
  double logged_high;
  double logged_spread; /* this and the rest describe this side, in ns for a whole slot */
  double logged_median;
  double logged_p95;
  double logged_mad;
} TareCalibration;

/* The runs of one benchmark and one metric. It owns all that it points to; absent strings are NULL. */
typedef struct
{
  char *name;             /* as short as its set allows */
  TareIdentity *identity; /* NULL where the name says all */
  char *metric;
  char *unit; /* as tare_unit_normalize() gives it */
  TareBetter better;
  TareSeriesFlags flags;
  GPtrArray *runs; /* TareRun, in the order measured */

  char *failure;       /* set if the harness marks the benchmark as failed: its message, which may be empty */
  char *skip_reason;   /* set if the harness skipped it on purpose; may be empty */
  char *version;       /* the author's revision label; results of different versions are not comparable */
  double budget;       /* a limit that the source states, or NAN */
  double frame_budget; /* the time that one frame may take, or NAN */
  double resolution;   /* the harness cannot tell values apart that differ by less; NAN if it does not say */
  double work;         /* what one iteration is declared to get done, in work_unit; or NAN */
  char *work_unit;
  gint64 exit_status; /* with which every run ended, where the harness tolerated that */
  TareCalibration *calibration;
  TareBaselineOrigin *baseline_origin; /* set where the store chose it as a baseline; never stored */
} TareSeries;

TareSeries *tare_series_new (const char *name, const char *metric, const char *unit, TareBetter better);

/* Returns a copy of everything but the runs. */
TareSeries *tare_series_copy_description (const TareSeries *series);

/* Returns a deep copy in @unit, whose values are multiplied by @factor. */
TareSeries *tare_series_copy (const TareSeries *series, const char *unit, double factor);

/* Returns @series in @unit: a copy, which @owner then owns, or else @series itself if it is NULL, has that
 * unit or cannot be converted. */
const TareSeries *tare_series_convert (const TareSeries *series, const char *unit, GPtrArray *owner);
void tare_series_free (TareSeries *series);

/* A set finds its series by name, so this is not for one that a set has indexed. */
void tare_series_set_name (TareSeries *series, const char *name);

/* These return the new part, which the series owns, to be filled. */
TareRun *tare_series_add_run (TareSeries *series);
TareCalibration *tare_series_add_calibration (TareSeries *series);

/* Returns the last run, adding one if there is none: for formats that record a single process. */
TareRun *tare_series_ensure_run (TareSeries *series);

/* Marks the benchmark as failed, keeping the first message given. @message may be NULL. */
void tare_series_mark_failed (TareSeries *series, const char *message);

/* Likewise for a deliberate skip. */
void tare_series_mark_skipped (TareSeries *series, const char *reason);

static inline const TareRun *
tare_series_get_run (const TareSeries *series, guint index)
{
  return g_ptr_array_index (series->runs, index);
}

/* What its benchmark is called when it has no namesakes. */
static inline const char *
tare_series_get_plain_name (const TareSeries *series)
{
  return series->identity != NULL ? series->identity->plain_name : series->name;
}

gsize tare_series_count_samples (const TareSeries *series);

/* Returns the samples of all runs in the order measured, or NULL if there are none. Free with g_free(). */
double *tare_series_copy_samples (const TareSeries *series, gsize *n_samples);

/* Whether any run has values. */
gboolean tare_series_has_values (const TareSeries *series);

/* Whether both hold the same values, run by run. */
gboolean tare_series_has_same_values (const TareSeries *series, const TareSeries *other);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TareSeries, tare_series_free)
