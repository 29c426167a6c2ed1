/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "compare/notes/note.h"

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

void
tare_notes_remove (GArray **notes, TareNoteKind kind)
{
  const TareNote *note = tare_notes_find (*notes, kind);

  if (note == NULL)
    return;
  g_array_remove_index (*notes, note - &g_array_index (*notes, TareNote, 0));
  if ((*notes)->len == 0)
    g_clear_pointer (notes, g_array_unref);
}
