/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "measure/process/profilers.h"

#include <glib/gi18n.h>
#include <glib/gstdio.h>
#include <math.h>
#include <string.h>

#include "base/error.h"
#include "base/remove-tree.h"
#include "profile/read.h"
#include "profile/sum.h"

/* Each sample holds a copy of the stack, so a long run is sampled more slowly. */
#define HIGHEST_RATE 4000
#define LOWEST_RATE 10
#define MOST_SAMPLES 2000
#define LEAST_DURATION 100e6 /* in ns */
#define MOST_REPEATS 200
#define CALLGRIND_SLOWDOWN 100
#define TOTAL_PREFIX "\nsummary: "

#define REPEAT_SCRIPT "n=$1; shift; while [ $n -gt 0 ]; do \"$@\" || exit; n=$((n - 1)); done"

/* The path of a temporary folder, which goes with it. */
typedef char Scratch;

static void
discard_scratch (Scratch *scratch)
{
  tare_remove_tree (scratch);
  g_free (scratch);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (Scratch, discard_scratch)

static gboolean
check_installed (const char *program, TareError code, const char *problem, GError **error)
{
  g_autofree char *path = g_find_program_in_path (program);

  if (path == NULL)
    g_set_error_literal (error, TARE_ERROR, code, problem);
  return path != NULL;
}

/* Runs @command as the argument of what @wrapper holds. */
static gboolean
run_wrapped (TareProcess *process, GStrvBuilder *wrapper, const TareCommand *command,
             GCancellable *cancellable, GError **error)
{
  TareCommand wrapped = *command;

  g_strv_builder_addv (wrapper, (const char **) command->words);

  g_auto (GStrv) words = g_strv_builder_end (wrapper);

  wrapped.words = (const char *const *) words;
  return tare_process_run (process, &wrapped, cancellable, error);
}

/* Frame pointers lose callers, and most programs are built without them. Without -N, perf fills a cache in
 * the home folder. */
static GStrvBuilder *
begin_perf_record (const char *event, guint rate, const char *path)
{
  GStrvBuilder *words = g_strv_builder_new ();
  g_autofree char *frequency = g_strdup_printf ("%u", rate);

  g_strv_builder_add_many (words, "perf", "record", "-N", "--no-bpf-event", "--call-graph", "dwarf", "-e",
                           event, "-F", frequency, "-o", path, "--", NULL);
  return words;
}

const char *
tare_perf_choose_event (TareProcess *process, const char *folder, GCancellable *cancellable, GError **error)
{
  /* An ordinary user is often allowed to sample outside the kernel only. */
  static const char *const events[] = { "cpu-clock", "cpu-clock:u" };
  const TareCommand trial = { "perf", (const char *[]){ "true", NULL }, folder, .n_repeats = 1 };

  if (!check_installed ("perf", TARE_ERROR_NO_PROFILER,
                        _ ("There is no program “perf” in PATH. Install it, or choose callgrind "
                           "(--profile callgrind), which counts instructions instead."),
                        error))
    return NULL;

  g_autoptr (Scratch) scratch = g_dir_make_tmp ("tare-profile-XXXXXX", error);

  if (scratch == NULL)
    return NULL;

  g_autofree char *path = g_build_filename (scratch, "perf.data", NULL);

  for (gsize i = 0; i < G_N_ELEMENTS (events); i++)
    {
      g_autoptr (GStrvBuilder) words = begin_perf_record (events[i], HIGHEST_RATE, path);

      if (run_wrapped (process, words, &trial, cancellable, NULL))
        return events[i];
      if (g_cancellable_set_error_if_cancelled (cancellable, error))
        return NULL;
    }
  g_set_error_literal (
      error, TARE_ERROR, TARE_ERROR_NO_PROFILER,
      _ ("perf refuses to record here. Choose callgrind (--profile callgrind), which needs no "
         "permission and counts instructions instead."));
  return NULL;
}

static TareProfile *
read_perf_data (TareProcess *process, const char *scratch, GCancellable *cancellable, GError **error)
{
  const char *words[] = { "/bin/sh", "-c", "exec perf script -i perf.data >script", NULL };
  const TareCommand command = { "perf script", words, scratch, .n_repeats = 1 };
  g_autofree char *path = g_build_filename (scratch, "script", NULL);
  GStatBuf status;

  if (!tare_process_run (process, &command, cancellable, error))
    return NULL;
  if (g_stat (path, &status) != 0 || status.st_size > 0)
    return tare_profile_read_file (path, cancellable, error);
  return tare_profile_new (TARE_PROFILE_PERF);
}

TareProfile *
tare_perf_record (TareProcess *process, const TareCommand *command, const char *event, double duration,
                  GCancellable *cancellable, GError **error)
{
  g_autoptr (Scratch) scratch = g_dir_make_tmp ("tare-profile-XXXXXX", error);

  if (scratch == NULL)
    return NULL;

  guint rate = (guint) CLAMP (MOST_SAMPLES * 1e9 / duration, LOWEST_RATE, HIGHEST_RATE);
  guint n_repeats = (guint) CLAMP (round (LEAST_DURATION / duration), 1, MOST_REPEATS);
  g_autofree char *count = g_strdup_printf ("%u", n_repeats);
  g_autofree char *path = g_build_filename (scratch, "perf.data", NULL);
  g_autoptr (GStrvBuilder) words = begin_perf_record (event, rate, path);

  if (n_repeats > 1)
    g_strv_builder_add_many (words, "/bin/sh", "-c", REPEAT_SCRIPT, "sh", count, NULL);

  TareProfile *profile = run_wrapped (process, words, command, cancellable, error)
                             ? read_perf_data (process, scratch, cancellable, error)
                             : NULL;

  if (profile == NULL)
    return NULL;
  if (profile->total == 0)
    {
      g_free (profile->unit);
      profile->unit = g_strdup ("ns");
      profile->worth = 1e9 / rate;
    }
  profile->worth /= n_repeats;
  profile->duration /= n_repeats;
  return profile;
}

/* The folder reaches Valgrind as a pattern, in which %p is the id of each process. */
static GStrvBuilder *
begin_valgrind (const char *tool, const char *folder)
{
  GStrvBuilder *builder = g_strv_builder_new ();
  g_autoptr (GString) pattern = g_string_new (folder);

  g_string_replace (pattern, "%", "%%", 0);

  g_autofree char *choice = g_strconcat ("--tool=", tool, NULL);
  g_autofree char *output = g_strconcat ("--", tool, "-out-file=", pattern->str, "/%p", NULL);

  g_strv_builder_add_many (builder, "valgrind", choice, "--cache-sim=no", "--trace-children=yes", "--vgdb=no",
                           "--quiet", output, "--", NULL);
  return builder;
}

gboolean
tare_callgrind_check_installed (GError **error)
{
  return check_installed ("valgrind", TARE_ERROR_NO_PROFILER,
                          _ ("Callgrind is a part of Valgrind, and there is no program “valgrind” in PATH. "
                             "Install it, or choose perf (--profile perf)."),
                          error);
}

/* A process that is replaced by a program which Valgrind cannot follow leaves an empty file. */
static TareProfile *
sum_processes (const char *scratch, const char *title, GCancellable *cancellable, GError **error)
{
  g_autoptr (GPtrArray) profiles = tare_profile_list_new ();
  g_autoptr (GDir) files = g_dir_open (scratch, 0, NULL);

  for (const char *name; files != NULL && (name = g_dir_read_name (files)) != NULL;)
    {
      g_autofree char *path = g_build_filename (scratch, name, NULL);
      GStatBuf status;

      if (g_stat (path, &status) == 0 && status.st_size == 0)
        continue;

      TareProfile *profile = tare_profile_read_file (path, cancellable, error);

      if (profile == NULL)
        return NULL;
      g_ptr_array_add (profiles, profile);
    }
  if (profiles->len > 0)
    return tare_profiles_sum (profiles, title, error);
  g_set_error (error, TARE_ERROR, TARE_ERROR_COMMAND,
               _ ("Callgrind counted no instructions in “%s”. Use another profiler."), title);
  return NULL;
}

TareProfile *
tare_callgrind_record (TareProcess *process, const TareCommand *command, GCancellable *cancellable,
                       GError **error)
{
  g_autoptr (Scratch) scratch = g_dir_make_tmp ("tare-profile-XXXXXX", error);

  if (scratch == NULL)
    return NULL;

  g_autoptr (GStrvBuilder) words = begin_valgrind ("callgrind", scratch);
  TareCommand patient = *command;

  /* The limit was meant for the program's own speed. */
  patient.timeout *= CALLGRIND_SLOWDOWN;
  return run_wrapped (process, words, &patient, cancellable, error)
             ? sum_processes (scratch, command->title, cancellable, error)
             : NULL;
}

static double
add_up_totals (const char *folder)
{
  g_autoptr (GDir) files = g_dir_open (folder, 0, NULL);
  const char *name;
  double sum = 0;

  while (files != NULL && (name = g_dir_read_name (files)) != NULL)
    {
      g_autofree char *path = g_build_filename (folder, name, NULL);
      g_autofree char *text = NULL;
      const char *total =
          g_file_get_contents (path, &text, NULL, NULL) ? g_strrstr (text, TOTAL_PREFIX) : NULL;

      if (total != NULL)
        sum += g_ascii_strtod (total + strlen (TOTAL_PREFIX), NULL);
    }
  return sum;
}

gboolean
tare_count_instructions (TareProcess *process, const TareCommand *command, double *count,
                         GCancellable *cancellable, GError **error)
{
  if (!check_installed ("valgrind", TARE_ERROR_COMMAND,
                        _ ("Valgrind counts the instructions, and there is no program “valgrind” in PATH. "
                           "Install it, or choose another --clock."),
                        error))
    return FALSE;

  g_autoptr (Scratch) scratch = g_dir_make_tmp ("tare-counts-XXXXXX", error);
  g_autoptr (GStrvBuilder) words = scratch != NULL ? begin_valgrind ("cachegrind", scratch) : NULL;

  if (words == NULL || !run_wrapped (process, words, command, cancellable, error))
    return FALSE;
  *count = add_up_totals (scratch);
  if (*count == 0)
    g_set_error (error, TARE_ERROR, TARE_ERROR_COMMAND,
                 _ ("Valgrind counted no instructions in “%s”. Choose another --clock."), command->title);
  return *count > 0;
}
