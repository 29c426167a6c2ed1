/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <gio/gio.h>

#include "history/history.h"
#include "workspace/config/config.h"
#include "workspace/workspace.h"

#define TARE_ALL_MACHINES "all"

/* Which history to load. Any member may be NULL. */
typedef struct
{
  /* SOURCE texts, of which each file is one point; the store is read without them. */
  const char *const *sources;

  const char *branch; /* in place of the one that is checked out */

  /* A machine's id, or TARE_ALL_MACHINES for a line each. Without it, files give every machine, and the store
   * gives each benchmark on the machine of its newest point. */
  const char *machine;

  /* Only changes from a revision or label on, or from a date in Unix seconds, are findings. */
  const char *since;
  gint64 since_date;
} TareHistoryQuery;

/* Reads and judges a history, which has no trends if nothing is stored or selected. A branch, machine or
 * revision that it does not know is TARE_ERROR_NOT_FOUND. It never writes to the store. */
TareHistory *tare_workspace_load_history (const TareWorkspace *workspace, const TareConfig *config,
                                          const TareHistoryQuery *query, GCancellable *cancellable,
                                          GError **error);
