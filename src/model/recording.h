/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "model/result-set.h"

/* Facts that carry a recording's provenance through an export. */
#define TARE_FACT_MACHINE "machine"
#define TARE_FACT_UNCOMMITTED "uncommitted-changes" /* "yes" or "no" */

/* What tells one file from another. */
typedef struct
{
  guint64 text;       /* the digest of its text; 0 if that was not taken */
  guint64 file;       /* of its device, inode and modification time; a pipe has another each time */
  gint64 modified_at; /* in Unix microseconds; 0 for a pipe */
} TareSourceMark;

/* Whether the code differed from its commit. The values are stored, so they never change. */
typedef enum
{
  TARE_TREE_UNKNOWN = 0,
  TARE_TREE_CLEAN = 1,
  TARE_TREE_DIRTY = 2,
} TareTreeState;

/* Who says which commit was measured. */
typedef enum
{
  TARE_WITNESS_SOURCE,
  TARE_WITNESS_CHECKOUT,
  TARE_WITNESS_USER, /* who gave a commit, a branch, a date or a machine */
} TareWitness;

/* One result file as it was read, one delivery, or one arm of an experiment. Whoever creates it fills it;
 * once handed on it never changes. It owns all that it points to; what is unknown is NULL or 0. */
typedef struct
{
  /* It has one of the two: a recording that comes from the store leaves its results there. */
  TareResultSet *results;
  gint64 stored_id;

  /* The digest of its text and of what was read from that; 0 if only its values identify it. */
  guint64 source;
  guint64 key;        /* equal for a repeat of the same measurement */
  char *path;         /* absolute */
  gint64 modified_at; /* of that file, in Unix microseconds */
  gint64 experiment;  /* shared by the arms of a stored experiment, and the scope of their pairs' names */

  char *commit;
  char *branch;
  TareTreeState tree;
  char *code;    /* the digest of the code that it measured */
  char *edits;   /* how that code differed from the commit, as vcs/code.h lists it */
  char *machine; /* the name that the user gave, or else a key made from the facts that affect results */
  gint64 date; /* when it was measured, or else when its file was written or its pipe read, in Unix seconds */
  TareWitness witness;
} TareRecording;

/* Returns a recording of @results without a source, whose provenance is what they say themselves. */
TareRecording *tare_recording_new (const TareResultSet *results);

/* Likewise for @results that were read from a file. @path is NULL for standard input. Identical text gives
 * the same key if the results hold a date or vary; otherwise only the same, untouched file does. */
TareRecording *tare_recording_new_for_source (const TareResultSet *results, const char *path,
                                              const TareSourceMark *mark);

/* Returns a recording of the same source that holds @results, and has the provenance that they say. */
TareRecording *tare_recording_derive (const TareRecording *recording, const TareResultSet *results);

/* Returns one that is all unknown, to be filled. */
TareRecording *tare_recording_new_empty (void);
TareRecording *tare_recording_ref (const TareRecording *recording);
void tare_recording_unref (TareRecording *recording);

/* Returns an empty array that owns a reference to each recording added. */
GPtrArray *tare_recording_array_new (void);

/* Returns the machine of a recording that has these facts, or NULL. */
char *tare_environment_identify_machine (const TareEnvironment *environment);

/* Either may be NULL, which can be any machine that has no name. */
gboolean tare_machines_differ (const char *machine, const char *other);

/* Whether the machine of a recording is a key rather than a name. */
gboolean tare_machine_is_key (const char *machine);

/* Whether its file was written before @time, in Unix microseconds. */
static inline gboolean
tare_recording_is_older (const TareRecording *recording, gint64 time)
{
  return recording->modified_at != 0 && recording->modified_at < time;
}

/* Whether the two are known to have measured different code, or the same. */
gboolean tare_recording_has_other_code (const TareRecording *recording, const TareRecording *other);
gboolean tare_recording_has_same_code (const TareRecording *recording, const TareRecording *other);

/* Appends @recording, which it takes, to those of @set. */
void tare_result_set_take_recording (TareResultSet *set, TareRecording *recording);

static inline guint
tare_result_set_count_recordings (const TareResultSet *set)
{
  return set->recordings != NULL ? set->recordings->len : 0;
}

static inline const TareRecording *
tare_result_set_get_recording (const TareResultSet *set, guint index)
{
  return g_ptr_array_index (set->recordings, index);
}

/* Whether measuring again would hardly give the very same values: some series has values that differ, or the
 * timings have more digits than noise leaves alone. Sizes, counts and a lone "12 ms" do not vary. */
gboolean tare_result_set_varies (const TareResultSet *set);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TareRecording, tare_recording_unref)
