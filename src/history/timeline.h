/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "model/result-set.h"

typedef enum
{
  TARE_MOMENT_WAS_BASELINE = 1 << 0, /* is, or once was, the project's baseline */
  TARE_MOMENT_IS_BASELINE = 1 << 1,  /* is the baseline of the comparison on show */
  TARE_MOMENT_IS_CANDIDATE = 1 << 2, /* is its candidate */
  TARE_MOMENT_IS_PAST = 1 << 3,      /* lies before where changes are asked for */
} TareMomentFlags;

/* One commit on one machine, or else one stored set or one file. */
typedef struct
{
  char *label;   /* never NULL */
  char *commit;  /* or NULL */
  gint64 set_id; /* of the newest stored set that it holds; 0 for a file */
  gint64 date;   /* in Unix seconds; 0 if unknown */
  TareMomentFlags flags;
  guint machine;  /* an index of the timeline's machines */
  guint position; /* among the timeline's commits, counted from 1; 0 unless git says where it lies */
} TareMoment;

typedef struct
{
  char *id;                   /* as a recording has it, and --machine takes it; NULL if unknown */
  TareResultSet *description; /* of a result from it, without series */
} TareMachine;

/* What all benchmarks of a history share. Fill it, then share it unchanged. */
typedef struct
{
  GArray *moments;    /* TareMoment, oldest first */
  GArray *machines;   /* TareMachine */
  GPtrArray *commits; /* the full names in git's order, measured or not */
  gboolean is_of_files;
} TareTimeline;

TareTimeline *tare_timeline_new (void);
TareTimeline *tare_timeline_ref (const TareTimeline *timeline);
void tare_timeline_unref (TareTimeline *timeline);

/* Appends @moment, whose strings it takes, and returns its index. */
guint tare_timeline_take_moment (TareTimeline *timeline, TareMoment moment);

/* Returns the index of the machine @id, which is added with the description of @set if it is new. */
guint tare_timeline_ensure_machine (TareTimeline *timeline, const char *id, const TareResultSet *set);

static inline const TareMoment *
tare_timeline_get_moment (const TareTimeline *timeline, guint index)
{
  return &g_array_index (timeline->moments, TareMoment, index);
}

static inline const TareMachine *
tare_timeline_get_machine (const TareTimeline *timeline, guint index)
{
  return &g_array_index (timeline->machines, TareMachine, index);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TareTimeline, tare_timeline_unref)
