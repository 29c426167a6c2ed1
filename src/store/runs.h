/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "model/recording.h"
#include "store/point.h"
#include "store/store.h"

/* The points of a whole history at once. No samples are read, unless the store is still of version 1. */

/* A recording in the project's history, with the newest set that holds it. */
typedef struct
{
  TareRecording *recording;   /* it has a date, and neither its path nor its edits */
  TareResultSet *description; /* of some recording from the same machine */
  gint64 set_id;
  char *name;  /* of that set, or else its build; may be NULL */
  char *label; /* may be NULL */
  gboolean is_experiment;
  gboolean was_baseline;
  guint64 shape; /* equal for runs that have the same series in the same order; 0 if unknown */
} TareStoredRun;

/* Returns each TareStoredRun once, by date and then in the order stored. */
GPtrArray *tare_store_list_runs (TareStore *store, GError **error);

/* Receives the @points of the run at @index, which may lack p10 and the count of samples. @names has a series
 * without runs for each of them, with its flags and direction and marked as failed if it has no values; or is
 * NULL if an earlier call had the same shape. The arguments last only for the call, which must not use the
 * store. */
typedef void (*TareRunVisitor) (guint index, const TareResultSet *names, const GArray *points,
                                gpointer user_data);

/* Calls @visit for each TareStoredRun of @runs that is still there, last to first. */
gboolean tare_store_visit_runs (TareStore *store, const GPtrArray *runs, TareRunVisitor visit,
                                gpointer user_data, GError **error);
