/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "model/baseline-origin.h"

typedef enum
{
  TARE_SIDE_BASELINE,
  TARE_SIDE_CANDIDATE,
  TARE_N_SIDES,
} TareSide;

/* Each kind lists what its figures and words hold. Shares and changes are fractions. */
typedef enum
{
  /* On a row */
  TARE_NOTE_TAIL,        /* a level, the candidate's samples beyond it, the baseline's */
  TARE_NOTE_SLOW_FRAMES, /* the 1% low fell; the summaries hold the figures */
  TARE_NOTE_STRAY_COST,  /* how many of the candidate's samples, all trimmed, cost anything */
  TARE_NOTE_CANNOT_TELL, /* the change in the median, the screen's limit on that side */
  TARE_NOTE_LOGARITHMS,
  TARE_NOTE_THROUGHPUT,      /* the factor by which the baseline was scaled to the candidate's work */
  TARE_NOTE_EXIT_STATUS,     /* the status that both sides share */
  TARE_NOTE_PARTLY_SKIPPED,  /* side; word: the reason */
  TARE_NOTE_TWO_MODES,       /* side; the lower mode, the upper mode */
  TARE_NOTE_DRIFT,           /* side; the change from the start of a run to its end */
  TARE_NOTE_DROPPED,         /* side; how many samples */
  TARE_NOTE_LEFT_OUT,        /* how many slots */
  TARE_NOTE_LOGGED_MISMATCH, /* the logged figure, the recomputed one; word: its key in the record */
  TARE_NOTE_BUDGET_UNIT,     /* a budget whose unit does not fit the row; word: that unit */
  TARE_NOTE_GROWS,           /* the change at the smallest size; words: the key, that size, the row's own */
  TARE_NOTE_LIKELY_RENAME,   /* words: the old name, the new name */
  TARE_NOTE_CREEP,           /* the change over the last runs, how many they are */

  /* On a comparison, or on a row where the others do not share it */
  TARE_NOTE_IDENTICAL,
  TARE_NOTE_SYNTHETIC,
  TARE_NOTE_ASSUMED_DIRECTION,
  TARE_NOTE_SUMMARY_ONLY, /* word: the harness flag, or NULL */
  TARE_NOTE_ALWAYS_FIRST, /* side */

  /* On a comparison */
  TARE_NOTE_CONTROL_MOVED, /* always first: the largest change, how many moved; words: its name, its metric */
  TARE_NOTE_OUTLIERS_REMOVED,
  TARE_NOTE_SUITE_SHIFT, /* the median change for the worse, the rows that moved, the rows counted */
  TARE_NOTE_CREEPS, /* as the largest TARE_NOTE_CREEP, then the rows that have one; word: its row's name */
  TARE_NOTE_ENVIRONMENT,  /* words: the fact's key, the baseline's value, the candidate's */
  TARE_NOTE_CIRCUMSTANCE, /* the rows concerned; words: a parameter, its value in the baseline, in the
                             candidate */
  TARE_NOTE_CAVEAT,       /* side; 1 if the other has it too; words: a TareCaveat's sentence and detail */
  TARE_NOTE_BUILDS,       /* words: the build taken as baseline, the one taken as candidate */

  /* About a stored baseline, whose origin they hold. The first is on a row. */
  TARE_NOTE_OWN_BASELINE,
  TARE_NOTE_OTHER_MACHINE,
  TARE_NOTE_OTHER_BRANCH,
  TARE_NOTE_UNCOMMITTED,
  TARE_NOTE_SAME_CODE,
} TareNoteKind;

/* A caveat as data. It never changes a verdict. The comparison keeps the words alive. */
typedef struct
{
  TareNoteKind kind;
  TareSide side;
  double figures[3];
  const char *words[3];
  const TareBaselineOrigin *origin;
} TareNote;

/* Appends @note to a list of TareNote, creating the list if it is NULL. */
void tare_notes_add (GArray **notes, TareNote note);

static inline guint
tare_notes_count (const GArray *notes)
{
  return notes != NULL ? notes->len : 0;
}

/* Returns the first note of @kind, or NULL. */
const TareNote *tare_notes_find (const GArray *notes, TareNoteKind kind);

/* Removes the first note of @kind, and frees the list if that empties it. */
void tare_notes_remove (GArray **notes, TareNoteKind kind);
