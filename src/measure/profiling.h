/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "measure/side.h"

/* The profiles of a running experiment, which are recorded apart from the runs that decide its verdict. With
 * a plan that names no profiler, nothing here does anything. Start from { plan }. */
typedef struct
{
  const TarePlan *plan;
  GPtrArray *packed[TARE_N_ARMS]; /* GBytes; NULL before the first */

  /*< private >*/
  gboolean is_exact;
  const char *event;
  guint64 file_mark;
} TareProfiling;

void tare_profiling_clear (TareProfiling *profiling);

/* Finds out before anything is built whether the profiler can run. */
gboolean tare_profiling_check_profiler (TareProfiling *profiling, TareProcess *process,
                                        GCancellable *cancellable, GError **error);

/* Call these around a side's first executions. They find out whether it writes a profile where the plan says,
 * before which Tare would not dare to remove that file. */
void tare_profiling_mark_file (TareProfiling *profiling, const TareMeasuredSide *side);
gboolean tare_profiling_check_file (TareProfiling *profiling, const TareMeasuredSide *side, GError **error);

/* How many profiles it takes of both sides together. One pair says all where instructions are counted. */
guint tare_profiling_count_slots (const TareProfiling *profiling);

/* Records one more profile of @arm. */
gboolean tare_profiling_record (TareProfiling *profiling, const TareMeasuredSide sides[TARE_N_ARMS], int arm,
                                GError **error);
