/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "measure/progress.h"

#include <glib/gi18n.h>

double
tare_progress_get_fraction (const TareProgress *progress)
{
  if (progress->n_rows > 0)
    return (double) progress->n_settled / progress->n_rows;
  return progress->n_slots > 0 ? (double) progress->n_slots_done / progress->n_slots : 0;
}

char *
tare_progress_describe (const TareProgress *progress)
{
  static const char *const titles[] = {
    [TARE_STAGE_PREPARING] = N_ ("Preparing"),
    [TARE_STAGE_BUILDING_REVISION] = N_ ("Building the revision"),
    [TARE_STAGE_BUILDING] = N_ ("Building"),
    [TARE_STAGE_CHECKING] = N_ ("Checking correctness"),
    [TARE_STAGE_WARMING_UP] = N_ ("Warming up"),
    [TARE_STAGE_CALIBRATING] = N_ ("Calibrating"),
    [TARE_STAGE_CLEANING_UP] = N_ ("Cleaning up"),
  };

  if (progress->stage == TARE_STAGE_PROFILING)
    return g_strdup_printf (_ ("Profiling pair %u of %u"), progress->n_slots_done / 2 + 1,
                            progress->n_slots / 2);
  if (progress->stage != TARE_STAGE_MEASURING)
    return g_strdup (_ (titles[progress->stage]));
  if (progress->n_ranked > 0)
    return g_strdup_printf (_ ("Measuring round %u of %u"), progress->n_slots_done / progress->n_ranked + 1,
                            progress->n_slots / progress->n_ranked);
  if (progress->n_rows > 1)
    return g_strdup_printf (_ ("Measuring pair %u, %u of %u settled"), progress->n_slots_done / 2 + 1,
                            progress->n_settled, progress->n_rows);
  if (progress->n_slots == 0)
    return g_strdup_printf (_ ("Measuring pair %u"), progress->n_slots_done / 2 + 1);
  return g_strdup_printf (_ ("Measuring pair %u of %u"), progress->n_slots_done / 2 + 1,
                          progress->n_slots / 2);
}

char *
tare_progress_describe_time_left (const TareProgress *progress, gint64 now)
{
  if (progress->stage != TARE_STAGE_MEASURING || progress->n_slots == 0)
    return NULL;

  guint seconds = MAX (progress->expected_end - now, 0) / G_USEC_PER_SEC + 1;
  guint minutes = (seconds + 30) / 60;
  guint hours = (minutes + 30) / 60;

  if (seconds < 90)
    return g_strdup_printf (ngettext ("About %u second left", "About %u seconds left", seconds), seconds);
  if (minutes < 120)
    return g_strdup_printf (ngettext ("About %u minute left", "About %u minutes left", minutes), minutes);
  return g_strdup_printf (ngettext ("About %u hour left", "About %u hours left", hours), hours);
}

char *
tare_progress_describe_time_spent (GTimeSpan time)
{
  guint seconds = time / G_USEC_PER_SEC;

  /* Translators: minutes and seconds. */
  return g_strdup_printf (_ ("%u:%02u spent"), seconds / 60, seconds % 60);
}
