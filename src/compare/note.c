/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "compare/note.h"

void
tare_notes_add (GArray **notes, TareNote note)
{
  if (*notes == NULL)
    *notes = g_array_new (FALSE, FALSE, sizeof (TareNote));
  g_array_append_val (*notes, note);
}

const TareNote *
tare_notes_find (const GArray *notes, TareNoteKind kind)
{
  for (guint i = 0; i < tare_notes_count (notes); i++)
    if (g_array_index (notes, TareNote, i).kind == kind)
      return &g_array_index (notes, TareNote, i);
  return NULL;
}
