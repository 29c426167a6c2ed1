/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "compare/row.h"
#include "plot/scene/ticks.h"

typedef struct
{
  gsize start;       /* the index of its first sample among the side's */
  double trim_limit; /* anything worse is trimmed */
  double median;     /* NAN for a run without samples */
} TareRunSpan;

typedef struct
{
  gboolean is_shown; /* it has samples or a summary, in the row's unit */
  gsize n;           /* 0 for a summary */
  double *sorted;
  double *logs; /* of the sorted samples, where a log scale is possible */

  /* A sketch has none of these. */
  double *ordered;    /* as measured */
  guint8 *is_trimmed; /* of each sorted sample */
  gsize n_trimmed;
  TareRunSpan *runs; /* followed by one that starts at n */
  guint n_runs;
} TareSideSamples;

/* A row's samples, prepared once so that each frame costs little however many they are. */
typedef struct
{
  const TareRow *row; /* must outlive this */
  TareSideSamples sides[TARE_N_SIDES];
  TareMeasure measure;
  TareRange whole;  /* of everything shown; empty if nothing is */
  TareRange bulk;   /* the same without far outliers */
  double bandwidth; /* the one for both densities; 0 if nothing varies */
  double log_bandwidth;

  double *estimates; /* those behind the bootstrap interval, sorted; NULL until resampled */
  gsize n_estimates;
  double *changes_in_order; /* where that interval is over pairs in order; they come with the estimates */
  gsize n_changes_in_order;
} TareSamples;

/* Both may be called on any thread. A sketch draws a few hundred samples a side, which is enough for a
 * thumbnail.
 */
TareSamples *tare_samples_new (const TareRow *row);
TareSamples *tare_samples_new_sketch (const TareRow *row);
void tare_samples_free (TareSamples *samples);

/* Adds the estimates, which only the Pairs view needs, unless they are there. */
void tare_samples_resample (TareSamples *samples);

/* Takes the index of a sorted sample to its index in the order measured. */
gsize tare_samples_locate (const TareSamples *samples, TareSide side, gsize rank);

/* These take an index in the order measured. */
guint tare_samples_find_run (const TareSamples *samples, TareSide side, gsize index);
gboolean tare_samples_is_trimmed (const TareSamples *samples, TareSide side, gsize index);

/* A sample or a place on the axis, with enough digits to tell it from its neighbours. */
char *tare_samples_format (const TareSamples *samples, double value);

static inline gboolean
tare_side_samples_vary (const TareSideSamples *side)
{
  return side->n > 1 && side->sorted[0] < side->sorted[side->n - 1];
}

/* A number from 0 up to 1 that looks random, but is always the same for @index. */
double tare_scatter (gsize index);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TareSamples, tare_samples_free)
