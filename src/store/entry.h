/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <glib.h>

/* Spells the source that names a stored set by its id. */
#define TARE_ID_REFERENCE_FORMAT "@#%" G_GINT64_FORMAT

/* How a set came to be stored. The values are stored, so they never change. */
typedef enum
{
  TARE_ENTRY_STORED = 0,    /* on request: as a baseline, or imported */
  TARE_ENTRY_WATCHED = 1,   /* seen by the window; dropped in time unless named or made a baseline */
  TARE_ENTRY_MEASURED = 2,  /* one side of an experiment */
  TARE_ENTRY_COLLECTED = 3, /* one of the runs being collected; never listed */
} TareEntryKind;

/* What the history says of a stored set, without its samples. It never changes; absent strings are NULL. */
typedef struct
{
  gint64 id;
  TareEntryKind kind;
  char *name;      /* unique among the sets of one folder */
  char *label;     /* the name, or else the label that the set was stored with; never NULL */
  char *reference; /* the SOURCE that gives it: "@NAME", or else "@#ID" */
  char *origin;
  char *format;
  char *branch;
  char *commit;
  gint64 date;      /* when it was measured, in Unix seconds; 0 if unknown */
  gint64 stored_at; /* in Unix seconds */
  guint n_recordings;
  guint n_series;
  guint n_runs; /* the most that any series has */
  guint64 n_samples;
  gboolean has_edits; /* that were not committed */
  gboolean is_synthetic;
  gboolean is_baseline;  /* nothing has wholly succeeded it */
  gboolean was_baseline; /* now or ever */

  /* Both sides of an experiment name both its sets, so that either reopens it. Otherwise these are 0. */
  gint64 measured_baseline_id;
  gint64 measured_candidate_id;
} TareEntry;

TareEntry *tare_entry_ref (const TareEntry *entry);
void tare_entry_unref (TareEntry *entry);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TareEntry, tare_entry_unref)
