/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <glib.h>
#include <math.h>

/* Larger magnitudes are dropped like infinities, so that sums of squares cannot overflow. */
#define TARE_LARGEST_SAMPLE 1e100

/* FALSE for NAN too. */
static inline gboolean
tare_sample_is_usable (double value)
{
  return fabs (value) <= TARE_LARGEST_SAMPLE;
}

/* The pairs in one ABBABAAB batch. */
#define TARE_PAIRS_PER_BATCH 4

/* What a harness recorded in place of samples, in the unit of the series. Unknown figures are NAN. */
typedef struct
{
  gsize count; /* 0 if unknown */
  double mean;
  double deviation; /* of the samples, divided by n - 1 */
  double median;
  double min;
  double max;
} TareRecordedSummary;

/* One execution: a process, a fork, a capture. It owns all that it points to; absent strings are NULL. */
typedef struct
{
  double *samples; /* finite, in the order measured */
  gsize n_samples;
  gsize n_dropped;              /* non-finite or absent samples */
  TareRecordedSummary *summary; /* only where the source has no samples */

  /* Coverage is captured over expected. Both are 0 when unstated; n_captured is stated where one sample,
   * such as a recorded p95, stands for many. */
  gsize n_captured;
  gsize n_expected;

  char *pair;      /* names the slot that this run shares with one run of the other side */
  char *batch;     /* names the balanced block that the pair belongs to */
  gint64 order;    /* when it ran relative to its partner, lowest first, from 1; 0 if unknown */
  double duration; /* wall time of the whole slot in ns, where Tare measured it; else NAN */

  char *event_id;     /* identifies a delivered run summary */
  char *event_digest; /* of that record's content, to tell a retry from a conflict */

  /*< private >*/
  gsize capacity;
} TareRun;

TareRun *tare_run_new (void);

/* Returns a deep copy whose values are multiplied by @factor. */
TareRun *tare_run_copy (const TareRun *run, double factor);
void tare_run_free (TareRun *run);

/* These append samples. What is not finite is dropped and counted. */
void tare_run_add_sample (TareRun *run, double value);
void tare_run_add_samples (TareRun *run, const double *values, gsize n_values, double factor);

/* Gives @run a summary in which everything is unknown, and returns it to be filled. */
TareRecordedSummary *tare_run_add_summary (TareRun *run);

/* Whether @run holds samples, or a summary with a mean or a median. */
gboolean tare_run_has_values (const TareRun *run);

/* Whether both hold the same samples in the same order, or the same summary. */
gboolean tare_run_has_same_values (const TareRun *run, const TareRun *other);

/* The share of its expected samples that @run holds; 1 where none were stated. */
double tare_run_get_coverage (const TareRun *run);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TareRun, tare_run_free)
