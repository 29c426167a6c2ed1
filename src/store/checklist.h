/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "model/result-set.h"

/* Series, without their runs, that are looked for in many stored sets. A look takes time in proportion to the
 * stored set, however long the checklist is. */
typedef struct
{
  TareResultSet *set;

  /*< private >*/
  GHashTable *by_name; /* each name that a benchmark answers to, to an array of its series */
} TareChecklist;

/* How the series of a stored set are those of a checklist. It borrows from both. */
typedef struct
{
  const TareChecklist *checklist;
  GHashTable *benchmarks; /* a name in the stored set to a series of that benchmark in the checklist */
  guint n_akin;           /* series whose benchmark stands alone on one side and has namesakes on the other */
} TareChecklistMatch;

/* Starts with the series of @set, which may be NULL. */
TareChecklist *tare_checklist_new (const TareResultSet *set);
void tare_checklist_free (TareChecklist *checklist);

/* Appends the series of @set that it lacks. */
void tare_checklist_extend (TareChecklist *checklist, const TareResultSet *set);

/* Extends it by @names, and adds what it calls those that are not marked as failed to @benchmarks, a set that
 * borrows them. */
void tare_checklist_note_benchmarks (TareChecklist *checklist, const TareResultSet *names,
                                     GHashTable *benchmarks);

/* Benchmarks are told by their identity. Two that are each alone, under an incidental name, are the same. */
TareChecklistMatch tare_checklist_match (const TareChecklist *checklist, const TareResultSet *set);
void tare_checklist_match_clear (TareChecklistMatch *match);

/* Returns the series of the checklist that the stored @series is, or NULL. */
const TareSeries *tare_checklist_match_find (const TareChecklistMatch *match, const TareSeries *series);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TareChecklist, tare_checklist_free)
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (TareChecklistMatch, tare_checklist_match_clear)
