/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "measure/results-file.h"

#include <errno.h>
#include <glib/gi18n.h>
#include <glib/gstdio.h>

#include "base/error.h"
#include "base/remove-tree.h"
#include "formats/read.h"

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

  g_autofree char *new_path = g_strdup_printf ("%s.tare-kept-%08x", path, g_random_int ());

  if (g_rename (path, new_path) != 0)
    return fail_to_clear (path, error);
  *kept_path = g_steal_pointer (&new_path);
  return TRUE;
}

TareResultsFile *
tare_results_file_claim (const char *name, const char *folder, GError **error)
{
  g_autofree char *path = g_canonicalize_filename (name, folder);
  char *kept_path = NULL;

  if (!set_aside (path, folder, &kept_path, error))
    return NULL;

  TareResultsFile *file = g_new (TareResultsFile, 1);

  *file = (TareResultsFile){ g_steal_pointer (&path), kept_path };

  /* This leaves an empty folder in place of a folder, which the other side's claim has to see. */
  if (!tare_results_file_clear (file, error))
    g_clear_pointer (&file, tare_results_file_release);
  return file;
}

void
tare_results_file_release (TareResultsFile *file)
{
  tare_remove_tree (file->path);
  if (file->kept_path != NULL)
    g_rename (file->kept_path, file->path);
  g_free (file->path);
  g_free (file->kept_path);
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
