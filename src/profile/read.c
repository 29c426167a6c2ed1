/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "profile/read.h"

#include <glib/gi18n.h>
#include <math.h>
#include <string.h>

#include "base/natural-order.h"
#include "base/parallel.h"
#include "formats/decode/limits.h"
#include "formats/decode/stream.h"
#include "formats/decode/text-file.h"
#include "profile/readers/readers.h"

#define LEAST_FILES_PER_THREAD 4 /* each thread holds a whole file */

typedef struct
{
  char *path;
  char *name;
  TareSide side;
  gboolean is_listed; /* found in a folder */
  GCancellable *cancellable;
  TareProfile *profile;
  GError *error;
} ProfileFile;

/* Since a profile is expected, less is enough than tare_profile_recognise_text() asks for. */
static TareProfileFormat
guess_format (const char *text, gsize length)
{
  TareProfileFormat format = tare_profile_recognise_text (text, length);
  const char *start = text + strspn (text, " \t\n");

  if (format != TARE_PROFILE_NONE)
    return format;
  if (start[0] == '{' && start[1 + strspn (start + 1, " \t\n")] == '"')
    return strstr (start, "\"shared\"") != NULL && strstr (start, "\"profiles\"") != NULL
               ? TARE_PROFILE_SPEEDSCOPE
               : TARE_PROFILE_NONE;
  while (*start == '#')
    start = strchrnul (start, '\n') + strspn (strchrnul (start, '\n'), "\n");
  if (*start == '\0')
    return TARE_PROFILE_NONE;
  return tare_profile_find_perf_time (start, strchrnul (start, '\n')) != NULL ? TARE_PROFILE_PERF
                                                                              : TARE_PROFILE_FOLDED;
}

static TareProfile *
parse (GInputStream *stream, gsize size, const char *file, GCancellable *cancellable, GError **error)
{
  static TareProfileReader *const readers[] = {
    [TARE_PROFILE_FOLDED] = tare_profile_read_folded,
    [TARE_PROFILE_PERF] = tare_profile_read_perf,
    [TARE_PROFILE_PPROF] = tare_profile_read_pprof,
    [TARE_PROFILE_CALLGRIND] = tare_profile_read_callgrind,
    [TARE_PROFILE_V8] = tare_profile_read_v8,
    [TARE_PROFILE_SPEEDSCOPE] = tare_profile_read_speedscope,
  };
  gsize length = 0;
  g_autofree char *text =
      tare_stream_read_profile (stream, size, TARE_MAX_FILE_SIZE, file, &length, cancellable, error);
  gboolean is_pprof = text != NULL && tare_profile_is_pprof (text, length);

  if (!is_pprof && (text = tare_text_from_bytes (text, &length, file, error)) == NULL)
    return NULL;

  TareProfileFormat format = is_pprof ? TARE_PROFILE_PPROF : guess_format (text, length);
  g_auto (TareProfileBuilder) builder = tare_profile_builder_begin (format, file, cancellable);

  if (!is_pprof && text[strspn (text, " \t\n")] == '\0')
    tare_profile_damaged (&builder, error, 0,
                          _ ("The file is empty. Check that the profiler took any samples."));
  else if (format == TARE_PROFILE_NONE)
    g_set_error_literal (error, TARE_ERROR, TARE_ERROR_UNRECOGNISED, "");
  else if (readers[format](&builder, text, length, error))
    return g_steal_pointer (&builder.profile);
  return NULL;
}

/* Takes @problem. The decoders speak of benchmark results, and a stream's errors name no file. */
static TareProfile *
report_problem (TareProfile *profile, GError *problem, const char *file, GError **error)
{
  g_autoptr (GError) owned = problem;

  if (g_error_matches (problem, TARE_ERROR, TARE_ERROR_UNRECOGNISED))
    tare_fail_at (
        error, TARE_ERROR_UNRECOGNISED, file, 0,
        _ ("This is not a profile that Tare knows. Give folded stacks, what “perf script” prints, or a "
           "file of pprof, callgrind, V8 or speedscope. Benchmark results are for “tare compare”."));
  else if (problem != NULL && problem->domain == G_IO_ERROR && problem->code != G_IO_ERROR_CANCELLED)
    tare_fail_at (error, TARE_ERROR_NOT_FOUND, file, 0, _ ("It cannot be read: %s."), problem->message);
  else if (problem != NULL)
    g_propagate_error (error, g_steal_pointer (&owned));
  return profile;
}

TareProfile *
tare_profile_read_file (const char *path, GCancellable *cancellable, GError **error)
{
  GError *problem = NULL;
  gsize size = 0;
  g_autoptr (GInputStream) stream = tare_stream_open (path, &size, &problem);
  TareProfile *profile = stream != NULL ? parse (stream, size, path, cancellable, &problem) : NULL;

  return report_problem (profile, problem, path, error);
}

TareProfile *
tare_profile_read_data (const void *data, gsize size, const char *name, GError **error)
{
  GError *problem = NULL;
  g_autoptr (GInputStream) stream =
      g_memory_input_stream_new_from_data (size > 0 ? data : "", (gssize) size, NULL);
  TareProfile *profile = parse (stream, size, name, NULL, &problem);

  return report_problem (profile, problem, name, error);
}

TareProfileRuns *
tare_profile_runs_new (void)
{
  TareProfileRuns *runs = g_new0 (TareProfileRuns, 1);

  for (TareSide side = 0; side < TARE_N_SIDES; side++)
    runs->profiles[side] = tare_profile_list_new ();
  runs->skipped = g_ptr_array_new_with_free_func (g_free);
  runs->unmatched = g_ptr_array_new_with_free_func (g_free);
  return runs;
}

void
tare_profile_runs_free (TareProfileRuns *runs)
{
  for (TareSide side = 0; side < TARE_N_SIDES; side++)
    g_ptr_array_unref (runs->profiles[side]);
  g_ptr_array_unref (runs->skipped);
  g_ptr_array_unref (runs->unmatched);
  g_free (runs);
}

static void
clear_file (gpointer data)
{
  ProfileFile *file = data;

  g_free (file->path);
  g_free (file->name);
  g_clear_pointer (&file->profile, tare_profile_unref);
  g_clear_error (&file->error);
}

static gboolean
list_files (GArray *files, const char *path, TareSide side, GCancellable *cancellable, GError **error)
{
  guint first = files->len;

  if (!g_file_test (path, G_FILE_TEST_IS_DIR))
    {
      ProfileFile file = { g_strdup (path), g_filename_display_basename (path), side, FALSE, cancellable };

      g_array_append_val (files, file);
      return TRUE;
    }

  g_autoptr (GDir) folder = g_dir_open (path, 0, error);

  for (const char *name; folder != NULL && (name = g_dir_read_name (folder)) != NULL;)
    if (*name != '.')
      {
        ProfileFile file = { g_build_filename (path, name, NULL), g_filename_display_name (name), side, TRUE,
                             cancellable };

        g_array_append_val (files, file);
        if (files->len - first > TARE_MAX_PROFILES)
          return tare_fail_at (error, TARE_ERROR_LIMIT, path, 0,
                               _ ("It holds more than the limit of %d files."), TARE_MAX_PROFILES);
      }
  return folder != NULL;
}

static int
compare_files (gconstpointer a, gconstpointer b)
{
  const ProfileFile *first = a, *second = b;
  int order = tare_compare_naturally (first->name, second->name);

  return order != 0 ? order : (int) first->side - (int) second->side;
}

/* Opening a FIFO in a folder would wait for ever. */
static void
read_file (guint index, gpointer files)
{
  ProfileFile *file = &g_array_index ((GArray *) files, ProfileFile, index);

  if (!file->is_listed || g_file_test (file->path, G_FILE_TEST_IS_REGULAR))
    file->profile = tare_profile_read_file (file->path, file->cancellable, &file->error);
}

static gboolean
drop_foreign_files (GArray *files, GPtrArray *skipped, GError **error)
{
  for (guint i = 0; i < files->len;)
    {
      ProfileFile *file = &g_array_index (files, ProfileFile, i);
      gboolean is_foreign = g_error_matches (file->error, TARE_ERROR, TARE_ERROR_UNRECOGNISED)
                            || g_error_matches (file->error, TARE_ERROR, TARE_ERROR_NO_RESULTS);

      if (file->error != NULL && !(file->is_listed && is_foreign))
        {
          g_propagate_error (error, g_steal_pointer (&file->error));
          return FALSE;
        }
      if (file->profile != NULL)
        i++;
      else
        {
          g_ptr_array_add (skipped, g_steal_pointer (&file->name));
          g_array_remove_index (files, i);
        }
    }
  return TRUE;
}

static gboolean
has_partner (const GArray *files, guint index)
{
  const ProfileFile *file = &g_array_index (files, ProfileFile, index);
  guint other = file->side == TARE_SIDE_BASELINE ? index + 1 : index - 1;

  return other < files->len && g_array_index (files, ProfileFile, other).side != file->side
         && g_str_equal (g_array_index (files, ProfileFile, other).name, file->name);
}

static gboolean
ran_in_blocks (const TareProfileRuns *runs)
{
  double first[] = { INFINITY, INFINITY }, last[] = { -INFINITY, -INFINITY };

  for (TareSide side = 0; side < TARE_N_SIDES; side++)
    for (guint i = 0; i < runs->profiles[side]->len; i++)
      {
        const TareProfile *profile = g_ptr_array_index (runs->profiles[side], i);

        if (isnan (profile->start))
          return FALSE;
        first[side] = fmin (first[side], profile->start);
        last[side] = fmax (last[side], profile->start);
      }
  return first[0] < last[0] && (last[0] < first[1] || last[1] < first[0]);
}

/* Pairs are worth leaving out a few files for, but not most. */
static gboolean
pair_files (TareProfileRuns *runs, const GArray *files, const char *const *paths, GError **error)
{
  guint n_files[TARE_N_SIDES] = { 0 }, n_partnered = 0;

  for (guint i = 0; i < files->len; i++)
    {
      n_files[g_array_index (files, ProfileFile, i).side]++;
      n_partnered += has_partner (files, i);
    }
  for (TareSide side = 0; side < TARE_N_SIDES; side++)
    if (n_files[side] == 0)
      return tare_fail_at (
          error, TARE_ERROR_NO_RESULTS, paths[side], 0,
          _ ("This folder holds no profile of time that Tare knows. Give one of its files to see why."));

  gboolean is_paired = 2 * n_partnered > files->len;

  for (guint i = 0; i < files->len; i++)
    {
      const ProfileFile *file = &g_array_index (files, ProfileFile, i);

      if (is_paired && !has_partner (files, i))
        g_ptr_array_add (runs->unmatched, g_strdup (file->name));
      else
        g_ptr_array_add (runs->profiles[file->side], tare_profile_ref (file->profile));
    }
  if (ran_in_blocks (runs))
    runs->order = TARE_PROFILES_IN_BLOCKS;
  else if (!is_paired && files->len > TARE_N_SIDES)
    runs->order = TARE_PROFILES_UNPAIRED;
  return TRUE;
}

TareProfileRuns *
tare_profile_runs_read (const char *before, const char *after, GCancellable *cancellable, GError **error)
{
  const char *paths[] = { before, after };
  g_autoptr (TareProfileRuns) runs = tare_profile_runs_new ();
  g_autoptr (GArray) files = g_array_new (FALSE, FALSE, sizeof (ProfileFile));

  g_array_set_clear_func (files, clear_file);
  for (TareSide side = 0; side < TARE_N_SIDES; side++)
    if (!list_files (files, paths[side], side, cancellable, error))
      return NULL;
  g_array_sort (files, compare_files);
  tare_parallel_for (files->len, LEAST_FILES_PER_THREAD, read_file, files);
  return drop_foreign_files (files, runs->skipped, error) && pair_files (runs, files, paths, error)
             ? g_steal_pointer (&runs)
             : NULL;
}
