/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <math.h>

#include "compare/notes/note.h"
#include "compare/policy/settings.h"
#include "model/series.h"
#include "stats/sequential.h"

/* Throughout, what is undefined is NAN, and a change is a fraction whose sign is that of the raw number. */

/* Worst first, which is the order of a comparison's rows. */
typedef enum
{
  TARE_VERDICT_REGRESSION,
  TARE_VERDICT_FAILED,
  TARE_VERDICT_IMPROVEMENT,
  TARE_VERDICT_INCONCLUSIVE,
  TARE_VERDICT_INCOMPARABLE,
  TARE_VERDICT_REMOVED,
  TARE_VERDICT_ADDED,
  TARE_VERDICT_NO_CHANGE,
  TARE_VERDICT_NONE, /* there is no baseline, or the method does not apply */
  TARE_N_VERDICTS,
} TareVerdict;

typedef enum
{
  TARE_EVIDENCE_NONE,
  TARE_EVIDENCE_SINGLE_RUN, /* shown as provisional */
  TARE_EVIDENCE_REPEATED,
  TARE_EVIDENCE_PAIRED,
  TARE_EVIDENCE_EXACT,
} TareEvidence;

/* How sure a regression or an improvement is. Surest first, which is their order within a verdict. */
typedef enum
{
  TARE_CERTAINTY_NONE, /* the verdict is neither */
  TARE_CERTAINTY_CONFIRMED,
  TARE_CERTAINTY_LIKELY,
  TARE_CERTAINTY_POSSIBLE,
  TARE_N_CERTAINTIES,
} TareCertainty;

/* Why a change is only possible. */
typedef enum
{
  TARE_DOUBT_NONE,
  TARE_DOUBT_NOISE,   /* one run, whose median does not stand out from the other rows or earlier runs */
  TARE_DOUBT_ALONE,   /* one run, with neither to hold it against */
  TARE_DOUBT_CONTROL, /* a control benchmark moved as much, or it is one */
} TareDoubt;

/* What kind of thing a row measures. */
typedef enum
{
  TARE_NATURE_OTHER,
  TARE_NATURE_TIMING,    /* a time or a rate */
  TARE_NATURE_FOOTPRINT, /* peak or resident memory */
  TARE_NATURE_EXACT,     /* allocated bytes, a size or a count of allocations: one value is enough */
  TARE_N_NATURES,
} TareNature;

/* Why a row has its verdict. wording/reason.h puts it into words. */
typedef enum
{
  TARE_REASON_NO_BASELINE,
  TARE_REASON_FAILED,
  TARE_REASON_SKIPPED, /* in the candidate */
  TARE_REASON_SKIPPED_BEFORE,
  TARE_REASON_ONE_SIDE,
  TARE_REASON_NO_VALUES,
  TARE_REASON_UNITS_DIFFER,
  TARE_REASON_DIRECTIONS_DIFFER,
  TARE_REASON_VERSIONS_DIFFER,
  TARE_REASON_WORK_DIFFERS, /* in kind */
  TARE_REASON_DIRECTION_UNKNOWN,
  TARE_REASON_ZERO_COST,
  TARE_REASON_ZERO_TIME, /* a time that was too short to measure has become measurable */
  TARE_REASON_BASELINE_NOT_POSITIVE,
  TARE_REASON_ONE_SAMPLE,
  TARE_REASON_NO_DEVIATION,
  TARE_REASON_RECORDED_CHANGE, /* either of those two, held against the user's threshold */
  TARE_REASON_CONSTANT,
  TARE_REASON_TIMER_TICK,
  TARE_REASON_BELOW_MIN_CHANGE,
  TARE_REASON_BELOW_RESOLUTION,
  TARE_REASON_NO_PAIRS,
  TARE_REASON_TOO_FEW_PAIRS,
  TARE_REASON_TOO_FEW_BATCHES,
  TARE_REASON_LOW_COVERAGE,
  TARE_REASON_DIAGNOSTICS,
  TARE_REASON_INCOMPLETE_BATCH,
  TARE_REASON_INSUFFICIENT_TIMING,
  TARE_REASON_UNSTABLE,
  TARE_REASON_SEQUENTIAL, /* the state of the sequential rule */
  TARE_REASON_INTERVAL,   /* the deciding interval against its limits */
} TareReason;

typedef struct
{
  double change;
  double low;
  double high;
} TareInterval;

/* The band that a method's interval is held against, as raw changes: beyond one end lies an improvement and
 * beyond the other a regression, according to the row's direction. */
typedef struct
{
  double low;
  double high;
} TareBand;

/* Over all of a side's samples, untrimmed; from the recorded summary where there are none. */
typedef struct
{
  guint n_runs;
  gsize n_samples;
  gboolean is_summary_only;
  double min;
  double median;
  double mean;
  double typical; /* the median, or the mean where a harness records nothing else */
  double p95;
  double p99;
  double max;
  double mad;
  double deviation;
  double trimmed_mean;
  double trim_limit;      /* the worst sample that trimming keeps */
  double one_percent_low; /* of frame times only: the frame rate over the slowest 1% */
} TareSideSummary;

typedef struct
{
  TareVerdict verdict; /* the test's own, without the no-change band; NONE if it could not be applied */
  gboolean over_runs;
  gboolean on_logarithms;    /* the changes are then those of the geometric mean */
  gsize n[TARE_N_SIDES];     /* observations after trimming */
  double mean[TARE_N_SIDES]; /* of those */
  double p;
  double df;
  TareInterval relative;
  TareInterval absolute; /* in the row's unit */
} TareWelchResult;

typedef enum
{
  TARE_SLOT_USED,
  TARE_SLOT_NO_BASELINE,
  TARE_SLOT_NO_CANDIDATE,
  TARE_SLOT_DUPLICATE,
  TARE_SLOT_NO_RATIO, /* the baseline's run value is not positive */
} TareSlotStatus;

/* A pair, or the place where one should have been. */
typedef struct
{
  TareSlotStatus status;
  const char *pair; /* NULL when paired by order */
  const char *batch;
  int run[TARE_N_SIDES]; /* index in each side's series, or -1 */
  double value[TARE_N_SIDES];
  double change;
  double coverage; /* the lesser of its two runs' */
} TareSlot;

typedef struct
{
  gboolean is_paired;  /* otherwise the interval is of the change in the median, and never decides */
  gboolean over_runs;  /* of the unpaired interval */
  TareVerdict verdict; /* NONE when unpaired */
  TareReason reason;
  TareInterval relative;
  TareRunValue run_value; /* never AUTO */
  TareEstimate estimate;  /* never AUTO */
  guint n_pairs;
  guint n_batches; /* 0 where the pairs have none */
  guint n_excluded;
  guint n_pairs_needed; /* in all, to settle an inconclusive row; 0 if no likely number would */
  double coverage;      /* the least of any paired run; NAN where none states what it expected */
  GArray *slots;        /* TareSlot in the order measured; NULL when unpaired */
} TareBootstrapResult;

/* The paired bootstrap in order, of a row without named pairs. It informs and never decides. */
typedef struct
{
  gsize n_pairs;         /* 0 where pairs are named or the order is unknown: the row's bootstrap stands in */
  gboolean over_runs;    /* run i with run i; otherwise sample i with sample i */
  TareInterval relative; /* the median of the pairs' changes; one pair has no interval */
} TareInOrderResult;

/* The sequential rule, over the pairs in the order measured until it settled. */
typedef struct
{
  guint n_pairs; /* 0 where it was not applied */
  TareSequentialState state;
  TareInterval relative; /* the median of the pairs' changes; an end is NAN while it is unbounded */
  double duration;       /* of the executions behind those pairs, in ns; NAN unless Tare measured them */
  gboolean looks_worse; /* it is open, but the estimate is worse by the change to find, and the score is up */
} TareSequentialResult;

typedef enum
{
  TARE_SCREEN_TEST_NONE,
  TARE_SCREEN_TEST_SIZE,    /* it moved more than 2.5-fold */
  TARE_SCREEN_TEST_SUITE,   /* further than the other benchmarks */
  TARE_SCREEN_TEST_HISTORY, /* further than its earlier runs */
} TareScreenTest;

/* Whether the median of a single run moved further than luck would take it. It changes no verdict. */
typedef struct
{
  double change;         /* NAN where the row is not screened: on other evidence, or with a median that is not
                            positive */
  TareBand limits;       /* a change beyond these passes, so they are what the comparison could have seen */
  TareScreenTest passed; /* the first that it does */
  gboolean has_suite;    /* it was held against other benchmarks */
  guint n_earlier_runs;  /* and against so many runs before the baseline's last */
  double width[TARE_N_SIDES]; /* of the samples, as the logarithm of p75 over p10 */
} TareScreenResult;

typedef enum
{
  TARE_MARGIN_NONE,
  TARE_MARGIN_MEETS,
  TARE_MARGIN_BELOW,
} TareMargin;

typedef struct
{
  double median; /* these three are in ns for a whole slot */
  double p95;
  double mad;
  double spread;
} TareCalibratedSide;

typedef struct
{
  TareVerdict verdict; /* NONE where the row has no calibrated pairs */
  TareReason reason;
  double ratio; /* of throughputs: above 1 means that the candidate is better */
  double low;
  double high;
  TareInterval relative; /* the same, as a change in the raw number */
  gboolean is_stable;
  TareCalibratedSide side[TARE_N_SIDES];
  guint n_slots;
  double shortest_slot; /* in ns */
  TareMargin margin;
} TareCalibratedResult;

typedef struct
{
  double limit; /* NAN where the row has no budget */
  double value; /* the candidate's median run value */
  double used;
  gboolean passes;
} TareBudgetResult;

typedef struct TareScaling TareScaling;

/* One benchmark and metric, judged. Its comparison owns it and all that it points to. */
typedef struct
{
  const char *name;
  const char *metric;
  const char *unit;
  TareBetter better;
  TareNature nature;
  gboolean is_extra;
  gboolean has_siblings; /* the benchmark has other rows, so the metric is needed to tell them apart */
  const TareSettings *settings;
  const char *rule; /* the last rule of tare.ini that applied, or NULL */

  const TareSeries *series[TARE_N_SIDES]; /* NULL for an absent side; in the row's unit unless incomparable */
  TareSideSummary summary[TARE_N_SIDES];

  TareVerdict verdict;
  TareReason reason;
  TareMethod decided_by;
  TareEvidence evidence;
  TareCertainty certainty;
  TareDoubt doubt;
  gboolean is_moved_control;
  gboolean is_accepted; /* a regression within what tare.ini accepts: shown, but it fails no gate */

  /* The figures to show for the row: those of the deciding method, or else the recorded change. The ends are
   * NAN where there is no interval, and all three where there is no percentage. */
  TareInterval shown;
  double difference; /* the same change in the row's unit */

  /* Before and after, each in its series' unit: what that change is taken from or, without a change, the
   * typical value. NAN for a side that is absent, empty or marked as failed. */
  double level[TARE_N_SIDES];
  gboolean is_over_pairs; /* the change is an estimate over pairs; the levels, their median runs, need not
                             give it */

  TareWelchResult welch;
  TareBootstrapResult bootstrap;
  TareInOrderResult in_order;
  TareSequentialResult sequential;
  TareScreenResult screen;
  TareCalibratedResult calibrated;
  TareBudgetResult budget;
  const TareScaling *scaling; /* the same benchmark at its other sizes, or NULL */
  const char *samples_flag;   /* the harness option that gives more samples, or NULL */
  GArray *notes;              /* TareNote; NULL if there are none */
} TareRow;

/* Makes every result undefined. Only a comparison creates and clears rows. */
void tare_row_init (TareRow *row);
void tare_row_clear (TareRow *row);

/* For TARE_METHOD_NONE, and for the unpaired interval, this is the plain threshold on both sides. */
TareBand tare_row_get_band (const TareRow *row, TareMethod method);

/* Returns @interval with its sign and ends turned so that positive is worse. */
TareInterval tare_row_orient (const TareRow *row, TareInterval interval);

/* Returns the resampled estimates behind the row's bootstrap interval, sorted, or NULL if it has none.
 * They are computed again, since keeping them for every row would outweigh the samples. */
double *tare_row_resample (const TareRow *row, gsize *n_estimates);

/* Likewise for the interval in order. */
double *tare_row_resample_in_order (const TareRow *row, gsize *n_estimates);

/* Returns the changes of the pairs behind that, in the order measured, or NULL if there are none. */
double *tare_row_list_changes_in_order (const TareRow *row, gsize *n_changes);

/* Whether the verdict is one of the two that have a certainty. */
static inline gboolean
tare_row_is_change (const TareRow *row)
{
  return row->verdict == TARE_VERDICT_REGRESSION || row->verdict == TARE_VERDICT_IMPROVEMENT;
}

/* The candidate's series or, if there is none, the baseline's. */
static inline const TareSeries *
tare_row_get_series (const TareRow *row)
{
  return row->series[row->series[TARE_SIDE_CANDIDATE] != NULL ? TARE_SIDE_CANDIDATE : TARE_SIDE_BASELINE];
}

/* Whether either side has @flag. */
gboolean tare_row_has_flag (const TareRow *row, TareSeriesFlags flag);

/* Whether the harness marks that side as failed, or it exits with an error that the other side does not
 * share. */
gboolean tare_row_has_failed_on (const TareRow *row, TareSide side);

/* These hold with or without a baseline. A skipped row is one that the candidate's harness left out. */
static inline gboolean
tare_row_is_failed (const TareRow *row)
{
  return row->reason == TARE_REASON_FAILED;
}

static inline gboolean
tare_row_is_skipped (const TareRow *row)
{
  return row->reason == TARE_REASON_SKIPPED;
}

/* The note that says that the tail, or the 1% low of frames, got worse; or NULL. */
const TareNote *tare_row_find_tail_note (const TareRow *row);
gboolean tare_row_has_worse_tail (const TareRow *row);

/* Likewise, where the verdict is no regression and so does not tell. */
gboolean tare_row_hides_worse_tail (const TareRow *row);

/* Whether that is all the news of the row, which is then no improvement either. */
static inline gboolean
tare_row_is_led_by_tail (const TareRow *row)
{
  return row->verdict != TARE_VERDICT_IMPROVEMENT && tare_row_hides_worse_tail (row);
}

/* The least difference that the harnesses of both sides can tell, or NAN if neither says. */
double tare_row_get_resolution (const TareRow *row);

/* Whether the baseline is positive, so that a change can be a share of it. */
gboolean tare_row_has_percentages (const TareRow *row);

/* Whether measuring in pairs would tell more: it is an unconfirmed change, or cannot be told from one. */
gboolean tare_row_is_flagged (const TareRow *row);

/* Whether further pairs could still settle it, where the sequential rule is the method. */
gboolean tare_row_is_open (const TareRow *row);

/* How many benchmarks the TareRow in @rows belong to. */
guint tare_rows_count_benchmarks (const GPtrArray *rows);

gboolean tare_row_is_confirmed (const TareRow *row);

/* And neither an extra metric nor accepted. */
gboolean tare_row_is_confirmed_regression (const TareRow *row);

gboolean tare_row_fails_budget (const TareRow *row);

/* Returns @part over @whole, or NAN unless @whole is positive and the share is of a usable size. */
static inline double
tare_share_of (double part, double whole)
{
  return whole > 0 && tare_sample_is_usable (part / whole) ? part / whole : NAN;
}

/* Whether @value is above @limit by more than rounding, so that a figure on a limit is on it in any unit.
 * FALSE if either is NAN. */
gboolean tare_exceeds (double value, double limit);

/* The ids that machine formats use; NULL for NONE. */
const char *tare_verdict_to_id (TareVerdict verdict);
const char *tare_evidence_to_id (TareEvidence evidence);
const char *tare_certainty_to_id (TareCertainty certainty);
const char *tare_doubt_to_id (TareDoubt doubt);
const char *tare_screen_test_to_id (TareScreenTest test);
const char *tare_margin_to_id (TareMargin margin);
