/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "workspace/session/outcome.h"

/* One request, being carried out on a thread. */
typedef struct TareJob TareJob;

/* Called on the main thread with either an outcome or an error. The job ends when this returns. */
typedef void (*TareJobDone) (TareOutcome *outcome, const GError *error, gpointer user_data);

/* See tare_outcome_new(). */
TareJob *tare_job_start (const TareRequest *request, const TareOutcome *previous, gboolean stale,
                         TareJobDone done, gpointer user_data);

/* Ends the job at once, without a call. Its thread stops when it can. */
void tare_job_abandon (TareJob *job);

const TareRequest *tare_job_get_request (const TareJob *job);

/* What it does, in words. */
const char *tare_job_get_title (const TareJob *job);
double tare_job_get_progress (const TareJob *job);
