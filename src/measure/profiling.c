/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "measure/profiling.h"

#include <glib/gi18n.h>
#include <glib/gstdio.h>

#include "base/error.h"
#include "base/hash.h"
#include "measure/process/profilers.h"
#include "profile/packing.h"
#include "profile/read.h"

static gboolean
uses (const TareProfiling *profiling, const char *profiler)
{
  return g_strcmp0 (profiling->plan->profiler, profiler) == 0;
}

static gboolean
reads_file (const TareProfiling *profiling)
{
  return profiling->plan->profiler != NULL && !uses (profiling, TARE_PROFILER_PERF)
         && !uses (profiling, TARE_PROFILER_CALLGRIND);
}

void
tare_profiling_clear (TareProfiling *profiling)
{
  for (int i = 0; i < TARE_N_ARMS; i++)
    g_clear_pointer (&profiling->packed[i], g_ptr_array_unref);
}

gboolean
tare_profiling_check_profiler (TareProfiling *profiling, TareProcess *process, GCancellable *cancellable,
                               GError **error)
{
  if (uses (profiling, TARE_PROFILER_CALLGRIND))
    return tare_callgrind_check_installed (error);
  if (!uses (profiling, TARE_PROFILER_PERF))
    return TRUE;
  profiling->event = tare_perf_choose_event (process, profiling->plan->folder, cancellable, error);
  if (profiling->event != NULL)
    tare_process_forget_tail (process);
  return profiling->event != NULL;
}

static char *
locate_file (const TareMeasuredSide *side)
{
  return g_canonicalize_filename (side->plan->profiler, side->folder);
}

/* Changes whenever the file is written; 0 if there is no regular one. */
static guint64
take_mark (const TareMeasuredSide *side)
{
  g_autofree char *path = locate_file (side);
  GStatBuf status;

  if (g_lstat (path, &status) != 0 || !S_ISREG (status.st_mode))
    return 0;
  return tare_hash_word (tare_hash_word (status.st_ino, status.st_ctim.tv_sec), status.st_ctim.tv_nsec);
}

/* Reads and removes what the command has just written. */
static TareProfile *
take_file (const TareMeasuredSide *side, guint64 older_mark, GError **error)
{
  g_autofree char *path = locate_file (side);
  guint64 mark = take_mark (side);

  if (mark == 0 || mark == older_mark)
    {
      g_set_error (error, TARE_ERROR, TARE_ERROR_COMMAND,
                   _ ("“%s” did not write the profile %s. The profiler is perf, callgrind, or a file that "
                      "every execution writes anew."),
                   side->command, side->plan->profiler);
      return NULL;
    }

  TareProfile *profile = tare_profile_read_file (path, side->cancellable, error);

  if (profile != NULL)
    g_unlink (path);
  return profile;
}

void
tare_profiling_mark_file (TareProfiling *profiling, const TareMeasuredSide *side)
{
  if (reads_file (profiling))
    profiling->file_mark = take_mark (side);
}

gboolean
tare_profiling_check_file (TareProfiling *profiling, const TareMeasuredSide *side, GError **error)
{
  if (!reads_file (profiling))
    return TRUE;

  g_autoptr (TareProfile) profile = take_file (side, profiling->file_mark, error);

  profiling->is_exact = profile != NULL && tare_profile_is_counted (profile);
  return profile != NULL;
}

guint
tare_profiling_count_slots (const TareProfiling *profiling)
{
  gboolean is_exact = profiling->is_exact || uses (profiling, TARE_PROFILER_CALLGRIND);

  return TARE_N_ARMS * (is_exact ? 1 : profiling->plan->n_profile_pairs);
}

static TareProfile *
run_profiler (const TareProfiling *profiling, const TareMeasuredSide *side, double duration, GError **error)
{
  TareCommand command = tare_measured_side_describe_command (side, 1);

  command.keeps_output = FALSE;
  if (side->results != NULL && !tare_results_file_clear (side->results, error))
    return NULL;
  if (uses (profiling, TARE_PROFILER_PERF))
    return tare_perf_record (side->process, &command, profiling->event, duration, side->cancellable, error);
  if (uses (profiling, TARE_PROFILER_CALLGRIND))
    return tare_callgrind_record (side->process, &command, side->cancellable, error);

  g_autofree char *path = locate_file (side);

  g_unlink (path);
  return tare_process_run (side->process, &command, side->cancellable, error) ? take_file (side, 0, error)
                                                                              : NULL;
}

gboolean
tare_profiling_record (TareProfiling *profiling, const TareMeasuredSide sides[TARE_N_ARMS], int arm,
                       GError **error)
{
  double duration = MAX (tare_conduct_get_duration (&sides[TARE_ARM_BASELINE].conduct),
                         tare_conduct_get_duration (&sides[TARE_ARM_CANDIDATE].conduct));
  g_autoptr (TareProfile) profile = run_profiler (profiling, &sides[arm], duration, error);

  if (profile == NULL)
    return FALSE;
  if (profiling->plan->own != NULL)
    tare_profile_choose_own (profile, (const char *const *) profiling->plan->own);
  if (profiling->packed[arm] == NULL)
    profiling->packed[arm] = g_ptr_array_new_with_free_func ((GDestroyNotify) g_bytes_unref);
  g_ptr_array_add (profiling->packed[arm], tare_profile_pack (profile));
  return TRUE;
}
