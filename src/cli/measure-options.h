/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "cli/invocation.h"
#include "measure/plan.h"

/* What the command line of `tare measure` asks for beside the plan. */
typedef struct
{
  char *name;             /* of the stored sets, or NULL; the caller frees it */
  gboolean is_finding;    /* the sequential rule says when to stop */
  gboolean fails_fast;    /* or the first confirmed regression does */
  gint64 continued_id;    /* a stored set of the experiment to go on from, or 0 */
  guint unsettled_status; /* to exit with if a row is inconclusive */
} TareMeasureRequest;

/* Parses the command line of `tare measure` as tare_invocation_parse() does, and fills @plan and the zeroed
 * @request. It also returns NULL, having said so, if nothing needs measuring. */
TareInvocation *tare_measure_options_parse (char **argv, TarePlan **plan, TareMeasureRequest *request,
                                            int *status);
