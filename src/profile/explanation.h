/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "profile/rule.h"

/* Why the candidate is slower, as far as profiles can tell. It is data, which wording/explanation.h puts into
 * words. It is reference-counted and never changes, so a worker thread can hand it over. */

/* Start from { 0 }. Nothing in it is kept. */
typedef struct
{
  const char *const *own; /* globs for the names or places of the project's functions; NULL to go by paths */
  const char *const *filters; /* likewise for the functions to judge; NULL for all */
  double rate;                /* of profiles that state none, in samples a second; 0 if unknown */

  /* Where a verdict found the candidate slower: its times in ns, for the same work on both sides. 0 if
   * unknown. */
  double wall[TARE_N_SIDES];
  double cpu[TARE_N_SIDES];
} TareExplainOptions;

typedef enum
{
  TARE_CAUSE_FUNCTION,   /* the first of the changes */
  TARE_CAUSE_SPREAD_OUT, /* that explains under a third of the growth */
  TARE_CAUSE_NO_SYMBOLS, /* it, or most of everything, has no name */
  TARE_CAUSE_NO_SAMPLES,
  TARE_CAUSE_WAITING,    /* wall time grew and CPU time did not */
  TARE_CAUSE_FIXED_TIME, /* the verdict's time grew, and the profiles did not */
  TARE_CAUSE_UNCLEAR,    /* they grew, but no function stands out */
  TARE_CAUSE_NONE,
} TareCause;

typedef struct
{
  TareMatchedProfiles *profiles;
  TareProfileOrder order;
  TareProfileTest test;
  gboolean is_provisional;
  TareCause cause;

  TareFunctionChange total;
  GArray *changes; /* TareFunctionChange, in the order of tare_profile_rule_apply() */
  guint n_named;   /* the first so many are slower */
  guint n_faster;

  /* Where the changes charge the project's functions for others' code, and else NULL. */
  guint8 *is_own;
  GArray *self_changes; /* without that charging */

  /* What deserves a note. */
  double unknown_share;      /* of all samples, in functions without a name */
  double waited;             /* ns that were added to a run without CPU time; else 0 */
  gboolean may_be_timed;     /* as by a harness that runs for a fixed time */
  gboolean was_timed_slower; /* by Tare itself, which also saw the CPU time */
  gboolean is_own_unused;    /* the globs for own code had nothing to act on */
  gboolean is_filtered;
  guint n_cut;                    /* profiles that may be cut short */
  GPtrArray *skipped, *unmatched; /* see TareProfileRuns */
} TareExplanation;

/* Each side of @runs needs a profile. Fails as tare_profiles_match() does. Any thread may call this. */
TareExplanation *tare_explain (const TareProfileRuns *runs, const TareExplainOptions *options,
                               GError **error);
TareExplanation *tare_explanation_ref (const TareExplanation *explanation);
void tare_explanation_unref (TareExplanation *explanation);

static inline const TareFunctionChange *
tare_explanation_get_change (const TareExplanation *explanation, guint index)
{
  return &g_array_index (explanation->changes, TareFunctionChange, index);
}

/* Returns up to @most of the changes with @shift, which it borrows: the largest first, and of the steady ones
 * those that added most. */
GPtrArray *tare_explanation_list_changes (const TareExplanation *explanation, TareFunctionShift shift,
                                          guint most);

/* The part of the total growth that @change added. It is above 1 where others shrank, and NAN unless both
 * grew, or where a fixed time hides the total. */
double tare_explanation_get_share (const TareExplanation *explanation, const TareFunctionChange *change);

/* "function", "spread-out", "no-symbols", "no-samples", "waiting", "fixed-time", "unclear" or "none". */
const char *tare_cause_to_id (TareCause cause);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TareExplanation, tare_explanation_unref)
