/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "compare/comparison.h"
#include "store/entry.h"
#include "workspace/session/runs.h"

/* A request, carried out: all that a window shows. It never changes, so threads may share it. */
typedef struct
{
  TareRequest *request;
  TareInputs inputs;
  TarePolicy *policy; /* with the request's overrides */
  GPtrArray *entries; /* the project's TareEntry, newest first */

  /* The sides as they are seen, after any swap. With a baseline and no candidate, the window is waiting for
   * new results, and the comparison describes the baseline alone. */
  TareResultSet *sets[TARE_N_SIDES];
  gint64 stored_ids[TARE_N_SIDES]; /* 0 for a side that is not from the store */
  TareComparison *comparison;      /* NULL if both sides are empty */

  /* The candidate as it was asked for, or else the baseline that waits for one. Where the request names two
   * variants, the sides are parts of this. */
  TareResultSet *whole;
  gint64 whole_id;
  gboolean is_whole_candidate;

  gboolean is_within_source;     /* both sides are builds of one source */
  gboolean has_same_code;        /* as the stored baseline */
  TareEarlierRuns *earlier_runs; /* from before that baseline; may be NULL */
  TareEntry *precedent; /* the candidate of the experiment that has measured what is in doubt, or NULL */
  TareRuns runs;
  GError *setback; /* what went wrong without keeping the results from being shown */
} TareOutcome;

/* Carries out @request, keeping the history and the collected runs up to date. It is slow, and enters the
 * queue for its store work. @previous, which may be NULL, supplies the files that need no reading unless they
 * are @stale. @catcher, which may be NULL, is that of the candidate's path. */
TareOutcome *tare_outcome_new (const TareRequest *request, const TareOutcome *previous, gboolean stale,
                               TareCatcher *catcher, const TareReadContext *context, GError **error);
TareOutcome *tare_outcome_ref (const TareOutcome *outcome);
void tare_outcome_unref (TareOutcome *outcome);

/* The most pressing of its errors, or NULL. */
const GError *tare_outcome_get_problem (const TareOutcome *outcome);

/* The source whose builds can be put on @side, or NULL. */
const TareSource *tare_outcome_get_source (const TareOutcome *outcome, TareSide side);

/* Returns the request that puts one of those builds on @side. If it is on the other side now, the two change
 * places. */
TareRequest *tare_outcome_request_build (const TareOutcome *outcome, TareSide side, const char *build);

/* Returns the sets to rank: the builds of the candidate's source, or the whole. Two builds give way to
 * variants within the whole. There must be a comparison. */
GPtrArray *tare_outcome_list_rivals (const TareOutcome *outcome);

/* Whether there are surely variants, and not just two builds. It takes a pass over the benchmarks. */
gboolean tare_outcome_has_rivals (const TareOutcome *outcome);

static inline gboolean
tare_outcome_is_waiting (const TareOutcome *outcome)
{
  return outcome->sets[TARE_SIDE_BASELINE] != NULL && outcome->sets[TARE_SIDE_CANDIDATE] == NULL;
}

/* Whether there are watched results whose runs Tare cannot collect unasked, not knowing their code. */
static inline gboolean
tare_outcome_can_collect (const TareOutcome *outcome)
{
  return outcome->runs.source != NULL && !outcome->runs.is_code_known;
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TareOutcome, tare_outcome_unref)
