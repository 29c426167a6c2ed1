/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "measure/results-file.h"

#include <errno.h>
#include <glib/gi18n.h>
#include <glib/gstdio.h>
#include <string.h>

#include "base/error.h"
#include "base/remove-tree.h"
#include "formats/read.h"

#define KEPT_INFIX ".tare-kept-"
#define STAMP_SUFFIX ".tare-stamp"

static gboolean
is_empty_folder (const char *path)
{
  g_autoptr (GDir) folder = g_dir_open (path, 0, NULL);

  return folder != NULL && g_dir_read_name (folder) == NULL;
}

static gboolean
holds_folder (const char *path, const char *folder)
{
  g_autofree char *real_path = realpath (path, NULL);
  g_autofree char *real_folder = realpath (folder, NULL);
  g_autoptr (GFile) outer = g_file_new_for_path (real_path != NULL ? real_path : path);
  g_autoptr (GFile) inner = g_file_new_for_path (real_folder != NULL ? real_folder : folder);

  return g_file_equal (inner, outer) || g_file_has_prefix (inner, outer);
}

static gboolean
can_be_results (const char *path, mode_t mode, const char *folder)
{
  if (!S_ISDIR (mode))
    return S_ISREG (mode);
  return !holds_folder (path, folder) && (is_empty_folder (path) || tare_folder_is_one_result (path));
}

static gboolean
fail_to_clear (const char *path, GError **error)
{
  int problem = errno;

  g_set_error (
      error, G_IO_ERROR, g_io_error_from_errno (problem),
      _ ("The old results in %s cannot be moved out of the way: %s. Have the command write elsewhere."), path,
      g_strerror (problem));
  return FALSE;
}

static gboolean
set_aside (const char *path, const char *folder, char **kept_path, GError **error)
{
  GStatBuf status;

  if (g_lstat (path, &status) != 0)
    return TRUE;
  if (!can_be_results (path, status.st_mode, folder))
    {
      g_set_error (
          error, TARE_ERROR, TARE_ERROR_USAGE,
          _ ("%s is neither a plain file nor a folder of one harness’s results. Name the file that the "
             "command writes, or “-” for its output."),
          path);
      return FALSE;
    }

  g_autofree char *new_path = g_strdup_printf ("%s" KEPT_INFIX "%08x", path, g_random_int ());

  if (g_rename (path, new_path) != 0)
    return fail_to_clear (path, error);
  *kept_path = g_steal_pointer (&new_path);
  return TRUE;
}

static gint64
to_ns (struct timespec time)
{
  return time.tv_sec * G_GINT64_CONSTANT (1000000000) + time.tv_nsec;
}

/* When @path or anything in it was last written or moved, in ns; 0 if there is no such thing. */
static gint64
find_last_change (const char *path)
{
  GStatBuf status;

  if (g_lstat (path, &status) != 0)
    return 0;

  gint64 time = to_ns (status.st_ctim);
  g_autoptr (GDir) folder = S_ISDIR (status.st_mode) ? g_dir_open (path, 0, NULL) : NULL;
  const char *name;

  while (folder != NULL && (name = g_dir_read_name (folder)) != NULL)
    {
      g_autofree char *inner = g_build_filename (path, name, NULL);
      gint64 inner_time = find_last_change (inner);

      time = MAX (time, inner_time);
    }
  return time;
}

static int
compare_newest_first (gconstpointer first, gconstpointer second)
{
  gint64 a = find_last_change (*(const char *const *) first),
         b = find_last_change (*(const char *const *) second);

  return (a < b) - (a > b);
}

static GPtrArray *
list_kept (const char *path)
{
  GPtrArray *kept = g_ptr_array_new_with_free_func (g_free);
  g_autofree char *parent = g_path_get_dirname (path);
  g_autofree char *prefix = g_strconcat (path, KEPT_INFIX, NULL);
  g_autoptr (GDir) folder = g_dir_open (parent, 0, NULL);
  const char *name;

  while (folder != NULL && (name = g_dir_read_name (folder)) != NULL)
    {
      g_autofree char *sibling = g_build_filename (parent, name, NULL);

      if (g_str_has_prefix (sibling, prefix)
          && g_regex_match_simple ("^[0-9a-f]{8}$", sibling + strlen (prefix), 0, 0))
        g_ptr_array_add (kept, g_steal_pointer (&sibling));
    }
  g_ptr_array_sort (kept, compare_newest_first);
  return kept;
}

char *
tare_results_file_recover (const char *path)
{
  g_autofree char *stamp_path = g_strconcat (path, STAMP_SUFFIX, NULL);
  g_autoptr (GPtrArray) kept = list_kept (path);
  const char *left = NULL;
  GStatBuf stamp;

  /* What is no newer than the last execution is that experiment's own. */
  if (kept->len > 0 && g_lstat (stamp_path, &stamp) == 0 && find_last_change (path) <= to_ns (stamp.st_mtim))
    tare_remove_tree (path);
  g_unlink (stamp_path);

  for (guint i = 0; i < kept->len; i++)
    {
      const char *kept_path = g_ptr_array_index (kept, i);
      gboolean is_vacant = !g_file_test (path, G_FILE_TEST_EXISTS) || is_empty_folder (path);

      /* Of two sides in one folder, the second has set aside an empty folder. */
      if ((!is_vacant || g_rename (kept_path, path) != 0) && g_rmdir (kept_path) != 0)
        left = kept_path;
    }
  return left != NULL ? g_filename_display_basename (left) : NULL;
}

TareResultsFile *
tare_results_file_claim (const char *name, const char *folder, GError **error)
{
  g_autofree char *path = g_canonicalize_filename (name, folder);
  char *kept_path = NULL;

  if (!set_aside (path, folder, &kept_path, error))
    return NULL;

  TareResultsFile *file = g_new (TareResultsFile, 1);

  *file = (TareResultsFile){ .stamp_path = g_strconcat (path, STAMP_SUFFIX, NULL), .kept_path = kept_path };
  file->path = g_steal_pointer (&path);
  if (kept_path != NULL)
    g_file_set_contents_full (file->stamp_path, "", 0, G_FILE_SET_CONTENTS_NONE, 0666, NULL);

  /* This leaves an empty folder in place of a folder, which the other side's claim has to see. */
  if (!tare_results_file_clear (file, error))
    g_clear_pointer (&file, tare_results_file_release);
  return file;
}

void
tare_results_file_release (TareResultsFile *file)
{
  tare_remove_tree (file->path);
  g_unlink (file->stamp_path);
  if (file->kept_path != NULL)
    g_rename (file->kept_path, file->path);
  g_free (file->path);
  g_free (file->kept_path);
  g_free (file->stamp_path);
  g_free (file);
}

gboolean
tare_results_file_clear (const TareResultsFile *file, GError **error)
{
  /* A command may count on the folder that it fills being there. */
  gboolean is_folder = file->kept_path != NULL && g_file_test (file->kept_path, G_FILE_TEST_IS_DIR);

  return (tare_remove_tree (file->path) && (!is_folder || g_mkdir (file->path, 0777) == 0))
         || fail_to_clear (file->path, error);
}
