/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "profile/runs.h"

#include <glib/gi18n.h>
#include <math.h>

#include "base/natural-order.h"
#include "base/parallel.h"
#include "formats/decode/problem.h"
#include "profile/read.h"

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
