/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "compare/gate.h"

/* The key whose values are whole sets: sources, builds or commands. */
#define TARE_KEY_SOURCE "source"

/* More could be neither read nor drawn, and a table holds an entry for each variant in each case. */
#define TARE_MAX_VARIANTS 200

/* The parameter whose values are the variants, and the one that they are followed over. NULL leaves the
 * choice to Tare. */
typedef struct
{
  const char *by;
  const char *over;
} TareRankKeys;

typedef enum
{
  TARE_PLACING_MISSING,
  TARE_PLACING_FAILED,
  TARE_PLACING_SKIPPED,
  TARE_PLACING_INCOMPARABLE, /* with the leader: another unit, direction, version or kind of work */
  TARE_PLACING_FIRST,
  TARE_PLACING_BEHIND,
  TARE_N_PLACINGS,
} TarePlacing;

/* One variant in one case. What is undefined is NAN. */
typedef struct
{
  TarePlacing placing;
  const TareSeries *series; /* in the contest's unit unless incomparable; NULL if missing */
  guint place;              /* 1 for all that are first; 0 for a gap */

  double value;
  double value_low; /* how well its own samples or runs fix that */
  double value_high;

  double ratio; /* to the leader's value, or the estimate of that over pairs */
  double low;
  double high;
  double p;             /* after Holm's correction */
  gboolean may_be_luck; /* only the noise screen keeps it in first place */

  /*< private >*/
  double widening; /* of its error, for drift among its runs */
} TareContender;

/* The variants under equal conditions, such as one size. */
typedef struct
{
  const char *label;      /* the size, or else what tells it from the contest's other cases; may be empty */
  double size;            /* NAN unless the contest is a sweep */
  TareIdentity *identity; /* the benchmark's own name, and the parameters that vary apart from the variant */
  TareContender *contenders; /* one for each variant of the contest */
  guint leader;              /* the one with the best value, if any is ranked */
  guint n_ranked;
  guint n_first;
  TareEvidence evidence; /* the weakest of its comparisons; NONE if there was none */
  guint n_runs;          /* the fewest runs, or pairs, behind one of those */
} TareCase;

/* One table: variants by cases, in one metric. */
typedef struct
{
  const char *name; /* with "*" where the variants' names differ; empty if its cases are whole benchmarks */
  const char *metric;
  const char *unit;
  TareBetter better;
  gboolean is_timing;
  const char *by;
  const char *over;  /* NULL where the cases are benchmarks */
  gboolean is_sweep; /* the cases are numbers, in ascending order */

  const char **variants; /* in the order first met */
  guint n_variants;
  TareCase *cases;
  guint n_cases;
} TareContest;

/* It never changes, so threads may share it. It owns all that it points to, and keeps its sets alive. */
typedef struct
{
  GPtrArray *sets;
  TarePolicy *policy;
  TareContest *contests;
  guint n_contests; /* at least 1 */

  gboolean has_chosen_keys; /* Tare picked at least one of them */
  TareEvidence evidence;    /* the weakest of any case */
  guint n_runs;             /* the fewest of any case with that evidence */
  guint counts[TARE_N_PLACINGS];
  guint n_ties;     /* cases whose first place is shared */
  guint n_left_out; /* benchmarks that the policy selects, but that have no rival or no direction */

  /*< private >*/
  GStringChunk *names;
  GPtrArray *converted_series;
} TareRanking;

/* Ranks several @sets (TareResultSet) against each other under their builds or labels, by pairs where their
 * runs name them; or else the variants within one set. Fails with TARE_ERROR_NOT_FOUND for an unknown key,
 * TARE_ERROR_NO_RESULTS if nothing has a rival, TARE_ERROR_USAGE, TARE_ERROR_LIMIT or G_IO_ERROR_CANCELLED.
 */
TareRanking *tare_ranking_new (const GPtrArray *sets, TareRankKeys keys, const TarePolicy *policy,
                               GCancellable *cancellable, GError **error);
TareRanking *tare_ranking_ref (const TareRanking *ranking);
void tare_ranking_unref (TareRanking *ranking);

static inline gboolean
tare_contender_is_ranked (const TareContender *contender)
{
  return contender->placing >= TARE_PLACING_FIRST;
}

/* Fills @order with the variants of @subject, the leader first and the gaps last. */
void tare_case_order_variants (const TareContest *contest, const TareCase *subject,
                               guint order[TARE_MAX_VARIANTS]);

/* Cases in a row with the same variants in first place. Those without two to rank do not count. */
typedef struct
{
  const TareCase *first;
  const TareCase *last;
} TareLead;

/* Returns the TareLead of @contest in order. */
GArray *tare_contest_find_leads (const TareContest *contest);

/* The conditions of --fail-on that mean something for a ranking. "inconclusive" is a shared first place. */
#define TARE_RANKING_GATES                                                                                   \
  (TARE_GATE_MISSING | TARE_GATE_FAILED | TARE_GATE_INCONCLUSIVE | TARE_GATE_INCOMPARABLE)

/* How often one such condition holds. */
guint tare_ranking_count_for_gate (const TareRanking *ranking, TareGate condition);

/* The id that machine formats use. */
const char *tare_placing_to_id (TarePlacing placing);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TareRanking, tare_ranking_unref)
