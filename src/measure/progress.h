/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <glib.h>

typedef enum
{
  TARE_STAGE_PREPARING,
  TARE_STAGE_BUILDING_REVISION,
  TARE_STAGE_BUILDING,
  TARE_STAGE_CHECKING,
  TARE_STAGE_WARMING_UP,
  TARE_STAGE_CALIBRATING,
  TARE_STAGE_MEASURING,
  TARE_STAGE_PROFILING, /* its slots are counted anew */
  TARE_STAGE_CLEANING_UP,
} TareStage;

/* How far an experiment has come. Times are those of g_get_monotonic_time(). */
typedef struct
{
  TareStage stage;
  guint n_ranked; /* the arms of a ranking, or 0 */
  guint n_slots_done;
  guint n_slots; /* these two are 0 until measuring begins; this stays so while a referee says when to stop */
  gint64 expected_end;
  guint n_settled;
  guint n_rows; /* that the referee waits for; 0 before its first look */
} TareProgress;

typedef void (*TareProgressFunc) (const TareProgress *progress, gpointer user_data);

/* The share of the slots that are done, or of the rows that are settled. */
double tare_progress_get_fraction (const TareProgress *progress);

/* "Warming up", "Measuring pair 7 of 32". Free it. */
char *tare_progress_describe (const TareProgress *progress);

/* "1:05 spent". Free it. */
char *tare_progress_describe_time_spent (GTimeSpan time);

/* "About 2 minutes left" at the time @now, or NULL if that is unknown. Free it. */
char *tare_progress_describe_time_left (const TareProgress *progress, gint64 now);
