/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "compare/comparison.h"
#include "plot/samples.h"

/* A row as widgets show it, with what keeps it alive and what has been prepared of it. */
typedef struct
{
  TareComparison *comparison;
  const TareRow *source;
  TareRow row;          /* a copy of the source in which a set shown alone has moved to its side */
  TareSamples *samples; /* NULL until its owner prepares them */
} TareSubject;

TareSubject *tare_subject_new (const TareComparison *comparison, const TareRow *row, TareSide lone_side);
void tare_subject_free (TareSubject *subject);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TareSubject, tare_subject_free)
