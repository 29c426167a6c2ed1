/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <gio/gio.h>
#include <sys/stat.h>

#include "formats/options.h"
#include "model/result-set.h"

/* Files to result sets. Every function here may run on any thread, and on several at once. */

typedef struct
{
  char *path;
  char *reason; /* a translated sentence that names the file */
} TareSkippedFile;

/* What one source holds. It owns all that it points to. */
typedef struct
{
  /* TareResultSet, one per build in the order met; never empty. Each is labelled with its build, or else with
   * the name of the file or folder. */
  GPtrArray *sets;

  const char *format; /* the id of the file's format, "tare" for an exported set; NULL for a plain folder */
  char *batch_id;     /* of a delivered batch of run summaries; else NULL, as always for a folder */
  char *batch_digest; /* of that batch's content, whatever its layout and order */
  GPtrArray *skipped; /* TareSkippedFile: what a folder holds beside results */
} TareReading;

/* Called on the reading thread with the share done so far. */
typedef void (*TareReadProgress) (double fraction, gpointer user_data);

/* How to read. Any member may be NULL, and so may the whole. */
typedef struct
{
  const TareReadOptions *options;
  GCancellable *cancellable;
  TareReadProgress progress;
  gpointer user_data;
  gboolean records; /* give the sets their recordings, which takes time and memory that only storing repays */
  const char *builds[2]; /* the ones to fetch, where the source is an address */
} TareReadContext;

/* Reads a file, a folder, or standard input for "-". Errors name the file: TARE_ERROR_UNRECOGNISED,
 * NO_RESULTS, DAMAGED, AMBIGUOUS, LIMIT or CONFLICT, or a G_IO_ERROR. */
TareReading *tare_read_path (const char *path, const TareReadContext *context, GError **error);

/* Likewise for the content of a file. @name stands for its path in labels and errors. */
TareReading *tare_read_data (const void *data, gsize size, const char *name, const TareReadContext *context,
                             GError **error);

/* Likewise, with the recordings that reading @path would have given when it had @status. */
TareReading *tare_read_copy (const char *path, GBytes *bytes, const struct stat *status,
                             const TareReadContext *context, GError **error);

/* Returns one without sets, to be filled. */
TareReading *tare_reading_new (void);
void tare_reading_free (TareReading *reading);

static inline TareResultSet *
tare_reading_get_set (const TareReading *reading, guint index)
{
  return g_ptr_array_index (reading->sets, index);
}

/* Whether @path is a folder that one format reads as a whole, such as a Criterion tree. */
gboolean tare_folder_is_one_result (const char *path);

/* Returns the paths of the regular files directly in @folder in natural order ("run2" before "run10"), the
 * same in every locale, without hidden ones. Anything else in it is added to @skipped, an array of
 * TareSkippedFile, unless that is NULL. */
GPtrArray *tare_folder_list_files (const char *folder, GPtrArray *skipped, GError **error);

/* Returns an empty array that owns each TareSkippedFile added. */
GPtrArray *tare_skipped_files_new (void);

/* Whether @error says that a file is no result file, so that a folder goes on without it. */
gboolean tare_read_error_is_skippable (const GError *error);

/* If @set holds several benchmarks, all incidentally named (the commands of a hyperfine file), returns one
 * set for each, in order, with that name as its build and label. Otherwise returns NULL. */
GPtrArray *tare_split_into_builds (const TareResultSet *set);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TareReading, tare_reading_free)
