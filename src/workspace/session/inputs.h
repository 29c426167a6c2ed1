/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "workspace/config/config.h"
#include "workspace/session/catcher.h"
#include "workspace/session/request.h"
#include "workspace/source.h"

/* What the files and stored sets of a request hold. Where a file that was once read has gone bad, this is
 * what it last held, with the error beside it. It owns all that it points to. */
typedef struct
{
  TareConfig config; /* without the request's overrides */
  GError *config_error;

  TareSource *sources[TARE_N_SIDES]; /* NULL for a side that has none */
  GError *errors[TARE_N_SIDES];
  gboolean is_candidate_new; /* it was read just now, and not from the store */

  /* What became of the candidate's files since they were last read. */
  GPtrArray *caught;      /* a TareSource for each that was finished and has been overwritten, oldest first */
  guint n_missed;         /* more that were gone too soon */
  gboolean saw_closing;   /* of any */
  GHashTable *unfinished; /* paths; may be NULL */
  gboolean is_being_written; /* one of those holds results, or will */
} TareInputs;

/* What was read before, which is used again where nothing has changed. */
typedef struct
{
  const TareRequest *request; /* NULL, like the inputs, if there is nothing to go by */
  const TareInputs *inputs;
  gboolean is_stale;    /* the files have changed since */
  TareCatcher *catcher; /* of the candidate's path; may be NULL */
} TareEarlierInputs;

/* Fills zeroed @inputs, which must be cleared even on failure. A stored set that has been deleted meanwhile
 * is taken out of @request. The options of @context are ignored. */
gboolean tare_inputs_load (TareInputs *inputs, TareRequest *request, const TareEarlierInputs *earlier,
                           const TareReadContext *context, GError **error);
void tare_inputs_clear (TareInputs *inputs);
