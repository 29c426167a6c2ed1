/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "store/store.h"

/* The runs that a window has seen of one watched source, which is known by any string. They are kept in the
 * store, so they survive a restart. A run is one recording.
 *
 * Runs that a baseline holds, or once held, are not the candidate's. So storing a baseline changes nothing
 * here, and undoing that gives the runs back. */

/* Divides the runs, by their ids. */
typedef struct
{
  gint64 earlier; /* from here on they belonged to the candidate before this one */
  gint64 first;   /* and from here on to this one */
} TareRunMarks;

/* It owns all that it points to. */
typedef struct
{
  GPtrArray *runs;   /* the candidate's, a TareResultSet each; if baselines hold them all, the newest alone */
  gboolean is_spent; /* which is the case */
  TareRunMarks marks;
  gint64 newest;        /* the id of the last of them */
  gboolean has_earlier; /* runs that could be of the same code */
} TareCollection;

/* Results that have been read from the source. */
typedef struct
{
  const TareResultSet *set; /* stamped */
  GHashTable *unfinished;   /* paths whose recordings are no runs yet; may be NULL */
  gboolean is_folder;       /* each of whose files is a run, whatever its code, for as long as it is there */
  gboolean is_part;         /* of that folder */
  gboolean saw_closing;     /* its writer was seen to finish, so it is known where this run ends */
  gboolean joins_unknown;   /* where it cannot be told whether the code is the same */
} TareArrival;

/* Adds the recordings that the last arrival did not have. They join the candidate's runs if they measured the
 * same code on the same machine, and else take their place. A repeat counts once. Of a file that has grown, a
 * rerun that was appended is one more run; otherwise it replaces its shorter self. */
gboolean tare_store_collect (TareStore *store, const char *source, const TareArrival *arrival,
                             GError **error);

TareCollection *tare_store_load_collection (TareStore *store, const char *source, GError **error);
void tare_collection_free (TareCollection *collection);

/* Changes which runs are the candidate's. It does nothing unless the marks are still @from. */
gboolean tare_store_move_run_marks (TareStore *store, const char *source, TareRunMarks from, TareRunMarks to,
                                    GError **error);

typedef enum
{
  TARE_LIKENESS_UNKNOWN,
  TARE_LIKENESS_SAME,  /* code and machine */
  TARE_LIKENESS_OTHER, /* code or machine */
} TareLikeness;

/* Relates the last recordings of two sets. */
TareLikeness tare_result_set_get_likeness (const TareResultSet *set, const TareResultSet *other);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TareCollection, tare_collection_free)
