/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <gio/gio.h>

#include "compare/policy/policy.h"
#include "compare/row.h"
#include "model/earlier-runs.h"
#include "model/result-set.h"

/* Two sets judged under a policy. It never changes, so threads may share it, and it keeps its sets alive. */
typedef struct
{
  TareResultSet *sets[TARE_N_SIDES]; /* the baseline is NULL when one set is only shown */
  TarePolicy *policy;

  TareRow *rows; /* worst first; by name when there is no baseline */
  guint n_rows;
  guint counts[TARE_N_VERDICTS];
  guint regressions[TARE_N_CERTAINTIES]; /* accepted ones included */
  guint improvements[TARE_N_CERTAINTIES];
  guint n_moved_controls; /* even if a filter hides them; the first note names the one that moved most */
  guint n_skipped;        /* with a baseline, these are among the removed */
  guint n_worse_tails;    /* that no regression accounts for */
  guint n_budgets;
  guint n_budgets_failed;
  guint n_hidden_extra; /* rows that all metrics would add */

  /* The geometric mean of the changes, direction applied so that positive is worse. NAN if it covers no row.
   */
  double overall_change;
  guint n_overall_rows;

  TareEvidence shared_evidence; /* the level of every row that has one, or NONE if they differ */
  GArray *notes;                /* TareNote; NULL if there are none */

  /*< private >*/
  GArray *unlisted_rows; /* TareRow: what a filter hides still tells of the noise */
  GPtrArray *converted_series;
  GPtrArray *rule_settings;
  GPtrArray *scalings;
  GStringChunk *names;
} TareComparison;

/* Compares two sets, or describes @candidate alone, budgets included, if @baseline is NULL. Fails with
 * TARE_ERROR_DISJOINT if they have nothing in common, TARE_ERROR_NO_RESULTS if the policy selects no row, or
 * G_IO_ERROR_CANCELLED. The result does not depend on the number of threads, which TARE_THREADS limits. */
TareComparison *tare_comparison_new (const TareResultSet *baseline, const TareResultSet *candidate,
                                     const TarePolicy *policy, GCancellable *cancellable, GError **error);

/* What a comparison may know beyond its sets and its policy. It is not kept. */
typedef struct
{
  const TareEarlierRuns *earlier_runs; /* NULL for two files, so that they give the same answer everywhere */
  gboolean
      order_needs_enough_runs; /* rows with too few runs ignore “pair-by = order”, and keep their verdict */
} TareComparisonContext;

TareComparison *tare_comparison_new_in_context (const TareResultSet *baseline, const TareResultSet *candidate,
                                                const TarePolicy *policy,
                                                const TareComparisonContext *context,
                                                GCancellable *cancellable, GError **error);

TareComparison *tare_comparison_ref (const TareComparison *comparison);
void tare_comparison_unref (TareComparison *comparison);

/* Returns NULL if there is no such row. */
const TareRow *tare_comparison_find_row (const TareComparison *comparison, const char *name,
                                         const char *metric);

/* The rows of that verdict and certainty, without accepted regressions: what headlines, counts and chips all
 * say. */
guint tare_comparison_count_changes (const TareComparison *comparison, TareVerdict verdict,
                                     TareCertainty certainty);
guint tare_comparison_count_accepted (const TareComparison *comparison);

/* The rows that were removed or did not run, without those that were skipped. */
guint tare_comparison_count_missing (const TareComparison *comparison);

/* Whether tare_row_is_open() holds for any row. */
gboolean tare_comparison_has_open_rows (const TareComparison *comparison);

/* Whether some row has enough runs, and no named pairs, for pairing by order to decide it. */
gboolean tare_comparison_can_pair_by_order (const TareComparison *comparison);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TareComparison, tare_comparison_unref)
