/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "store/collection.h"
#include "workspace/session/inputs.h"

/* What a window knows of the runs of its watched candidate. */
typedef struct
{
  char *source;      /* under which the store keeps them; NULL, and the rest 0, if it keeps none */
  guint n_collected; /* recordings; 0 if baselines hold them all */
  TareRunMarks marks;
  gint64 newest;
  gboolean has_reruns; /* and not just different benchmarks */
  gboolean has_earlier;
  gboolean is_code_known;

  guint far_run;        /* one that stands far from those before it, counted from 1; or 0 */
  guint n_missed;       /* overwritten before they could be read, since the window saw this candidate begin */
  gint64 remembered_id; /* under which the history keeps the last results, or 0 */
} TareRuns;

/* What there is to gather from. */
typedef struct
{
  const TareRequest *request;
  const TareInputs *inputs;
  const TareResultSet *latest; /* chosen from the candidate's source; NULL if that has never been read */
  const TareRuns *earlier;     /* of the outcome before; may be NULL */
} TareGathering;

/* Hands what is new to the history and to the collection, fills zeroed @runs, and returns the candidate,
 * which is NULL if there is none. If the store fails, that is the latest results, and @setback is set. It
 * enters the queue. */
TareResultSet *tare_runs_gather (TareRuns *runs, const TareGathering *gathering, GError **setback);
void tare_runs_clear (TareRuns *runs);
