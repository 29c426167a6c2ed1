/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "history/history.h"
#include "store/runs.h"
#include "vcs/checkout.h"

/* Which stored runs belong to a branch, and in what order. Private to workspace/history/. */
typedef struct
{
  GPtrArray *runs; /* TareStoredRun, oldest first; they are borrowed */
  GArray *moments; /* the index of each one's moment */
} TareChronology;

/* Gives @history, which names its branch or NULL, the moments of @runs, and counts what is left out or placed
 * by date. @checkout is NULL outside a repository. @tip is the branch's last commit, and git's order reaches
 * back at least to the commit @since. Either may be NULL. */
TareChronology tare_chronology_new (TareHistory *history, const GPtrArray *runs, const TareCheckout *checkout,
                                    const char *tip, const char *since);
void tare_chronology_clear (TareChronology *chronology);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (TareChronology, tare_chronology_clear)
