/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "model/recording.h"
#include "store/addition.h"
#include "store/sqlite/sql.h"

/* Recordings to rows and back, within a transaction. Private to the store. */

/* Returns @set with recordings that can be stored: each has a key, and its results at hand or in the store,
 * and none repeats another. A set that lacks them becomes one recording. Returns NULL if the transaction
 * fails. */
TareResultSet *tare_recordings_prepare (TareTransaction *transaction, const TareResultSet *set);

/* Counts the recordings of @set that @prepared, which may be NULL, has kept and left out. */
TareAddition tare_recordings_count (const TareResultSet *set, const TareResultSet *prepared);

/* The keys and the sources of a set's recordings in order, starting from zero. Those of a single recording
 * are its own, with its key in place of a source that it lacks. */
typedef struct
{
  guint64 key;
  guint64 source;
} TareSetDigests;

TareSetDigests tare_set_digests_add (TareSetDigests digests, const TareRecording *recording);

/* Makes a prepared recording the last member of a set, storing it if need be, and returns its id. */
gint64 tare_recordings_add_member (TareTransaction *transaction, gint64 set_id,
                                   const TareRecording *recording);

/* A query of recordings starts with this, and may go on to join the members. */
#define TARE_SQL_SELECT_RECORDINGS                                                                           \
  "SELECT recordings.id, recordings.source, recordings.key, path, experiment, commit_id, branch, tree,"      \
  " code, edits, machine, date "

/* These return an array of TareRecording. */
GPtrArray *tare_recordings_read (TareTransaction *transaction, sqlite3_stmt *rows);
GPtrArray *tare_recordings_list (TareTransaction *transaction, gint64 set_id);

/* Returns the results of @recording, as a set whose only recording it is; NULL if the transaction fails. */
TareResultSet *tare_recording_load (TareTransaction *transaction, const TareRecording *recording);

/* Returns a set of the runs of @recordings, which starts from @description; NULL if the transaction fails. */
TareResultSet *tare_recordings_merge (TareTransaction *transaction, const GPtrArray *recordings,
                                      const TareResultSet *description);
