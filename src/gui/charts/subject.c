/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "gui/charts/subject.h"

TareSubject *
tare_subject_new (const TareComparison *comparison, const TareRow *row, TareSide lone_side)
{
  TareSubject *subject = g_new (TareSubject, 1);

  *subject = (TareSubject){ tare_comparison_ref (comparison), row, *row };
  if (comparison->sets[TARE_SIDE_BASELINE] == NULL && lone_side == TARE_SIDE_BASELINE)
    for (TareSide side = 0; side < TARE_N_SIDES; side++)
      {
        subject->row.series[side] = row->series[TARE_N_SIDES - 1 - side];
        subject->row.summary[side] = row->summary[TARE_N_SIDES - 1 - side];
      }
  return subject;
}

void
tare_subject_free (TareSubject *subject)
{
  g_clear_pointer (&subject->samples, tare_samples_free);
  tare_comparison_unref (subject->comparison);
  g_free (subject);
}
