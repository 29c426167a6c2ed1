/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "compare/notes/origins.h"

static void
add_note (GArray **notes, TareNoteKind kind, const TareBaselineOrigin *origin)
{
  tare_notes_add (notes, (TareNote){ kind, TARE_SIDE_BASELINE, .origin = origin });
}

void
tare_comparison_note_origins (TareComparison *comparison)
{
  const TareBaselineOrigin *origin = comparison->sets[TARE_SIDE_BASELINE]->baseline_origin;

  if (origin == NULL)
    return;

  gboolean has_same_code = origin->has_same_code;

  for (TareRow *row = comparison->rows; row < comparison->rows + comparison->n_rows; row++)
    {
      const TareSeries *series = row->series[TARE_SIDE_BASELINE];

      if (series == NULL || series->baseline_origin == NULL || series->baseline_origin == origin)
        continue;
      add_note (&row->notes, TARE_NOTE_OWN_BASELINE, series->baseline_origin);
      has_same_code &= series->baseline_origin->has_same_code;
    }

  if (origin->is_other_machine)
    add_note (&comparison->notes, TARE_NOTE_OTHER_MACHINE, origin);
  if (origin->kinship == TARE_KINSHIP_NONE
      || (origin->kinship == TARE_KINSHIP_UNKNOWN && origin->is_other_branch))
    add_note (&comparison->notes, TARE_NOTE_OTHER_BRANCH, origin);
  if (origin->has_edits)
    add_note (&comparison->notes, TARE_NOTE_UNCOMMITTED, origin);
  if (has_same_code)
    add_note (&comparison->notes, TARE_NOTE_SAME_CODE, origin);
}
