/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "formats/read.h"
#include "workspace/workspace.h"

/* A SOURCE, read: a file, a folder, "-" for standard input, "@NAME", "@#ID" or "@baseline" for a stored
 * set, "@baselines" for the baseline of every benchmark, or the address of a server. It never changes, so
 * threads may share it. */
typedef struct
{
  char *text; /* as it was given */
  TareReading *reading;
  gint64 stored_id;            /* 0 unless it is a stored set */
  gboolean is_newest_baseline; /* it was asked for as "@baseline" */
  GStrv skipped;               /* the reading's reasons for skipping files; never NULL */
} TareSource;

/* @context may be NULL. It never writes to the store. */
TareSource *tare_source_load (const TareWorkspace *workspace, const char *text,
                              const TareReadContext *context, GError **error);
TareSource *tare_source_load_stored (const TareWorkspace *workspace, gint64 id, GError **error);

/* Reads what a file held when it had @status, or returns NULL if that is no results. */
TareSource *tare_source_load_copy (const char *path, GBytes *bytes, const struct stat *status,
                                   const TareReadContext *context);

/* Wraps a set that is at hand, such as collected runs. */
TareSource *tare_source_new_for_set (const TareResultSet *set);

/* Likewise for several (TareResultSet), which are its builds. */
TareSource *tare_source_new_for_builds (const char *text, const GPtrArray *sets);

TareSource *tare_source_ref (const TareSource *source);
void tare_source_unref (TareSource *source);

/* Whether @text names a path that could be watched, rather than a stored set, standard input or an address.
 */
gboolean tare_source_is_path (const char *text);

/* Whether it names a folder whose files are results each by itself, unlike those of Criterion's. */
gboolean tare_source_is_folder_of_runs (const char *text);

/* Returns the sets that can be chosen within @source, in the order of tare_source_list_builds(). */
GPtrArray *tare_source_list_choices (const TareSource *source);

/* Returns the names that can be chosen within @source: its builds, or else the commands of a hyperfine file.
 * It is empty where there is no choice. */
GStrv tare_source_list_builds (const TareSource *source);

/* Returns the set of one such name, or of its position counted from 1, else TARE_ERROR_NOT_FOUND. For NULL it
 * returns the only set, or fails with TARE_ERROR_AMBIGUOUS, naming @option as the mend. */
TareResultSet *tare_source_pick (const TareSource *source, const char *build, const char *option,
                                 GError **error);

/* Returns the runs of all @sources as one set, picking @build in each as tare_source_pick() does. */
TareResultSet *tare_sources_merge (const GPtrArray *sources, const char *build, const char *option,
                                   GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TareSource, tare_source_unref)
