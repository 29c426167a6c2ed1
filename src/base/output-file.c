/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "base/output-file.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gi18n.h>
#include <glib/gstdio.h>
#include <poll.h>
#include <stdlib.h>
#include <string.h>

#define MAX_LINKS 40

/* The helpers return 0 or an errno value. */

gboolean
tare_output_descriptor_write (int descriptor, const char *contents, gsize length)
{
  while (length > 0)
    {
      ssize_t written = write (descriptor, contents, length);

      if (written >= 0)
        {
          contents += written;
          length -= written;
        }
      else if (errno == EAGAIN)
        poll (&(struct pollfd){ .fd = descriptor, .events = POLLOUT }, 1, -1);
      else if (errno != EINTR)
        return FALSE;
    }
  return TRUE;
}

/* Returns the descriptor of this process that @path names, as /dev/fd/3 does, or -1. */
static int
find_own_descriptor (const char *path)
{
  g_autofree char *folder = g_path_get_dirname (path);
  g_autofree char *name = g_path_get_basename (path);
  g_autofree char *real_folder = realpath (folder, NULL);
  g_autofree char *own_folder = realpath ("/dev/fd", NULL);
  gint64 descriptor;

  if (real_folder == NULL || g_strcmp0 (real_folder, own_folder) != 0
      || !g_ascii_string_to_signed (name, 10, 0, G_MAXINT, &descriptor, NULL))
    return -1;
  return descriptor;
}

/* Unlike realpath(), this also follows a link to a file that does not exist yet. */
static char *
follow_links (const char *path)
{
  char *current = g_strdup (path);

  for (guint i = 0; i < MAX_LINKS && find_own_descriptor (current) < 0; i++)
    {
      g_autofree char *target = g_file_read_link (current, NULL);

      if (target == NULL)
        break;

      g_autofree char *folder = g_path_get_dirname (current);

      g_free (current);
      current =
          g_path_is_absolute (target) ? g_steal_pointer (&target) : g_build_filename (folder, target, NULL);
    }
  return current;
}

static int
close_after (int descriptor, gboolean succeeded)
{
  int code = succeeded ? 0 : errno;

  return close (descriptor) != 0 && code == 0 ? errno : code;
}

static int
write_in_place (const char *path, const char *contents, gsize length)
{
  int descriptor = g_open (path, O_WRONLY | O_CLOEXEC | O_NOCTTY, 0);

  if (descriptor < 0)
    return errno;
  return close_after (descriptor, tare_output_descriptor_write (descriptor, contents, length));
}

static gboolean
copy_access (int descriptor, const GStatBuf *previous)
{
  /* Only root may give a file away, and some file systems have neither owners nor modes. */
  if (fchown (descriptor, previous->st_uid, previous->st_gid) != 0)
    g_debug ("Could not keep the owner: %s", g_strerror (errno));
  return fchmod (descriptor, previous->st_mode & ACCESSPERMS) == 0 || errno == EPERM || errno == ENOTSUP;
}

/* g_file_set_contents() would lose the permissions, and its errors name the temporary file. */
static int
replace (const char *path, const GStatBuf *previous, const char *contents, gsize length)
{
  g_autofree char *folder = g_path_get_dirname (path);
  g_autofree char *temporary = g_build_filename (folder, ".tare-XXXXXX", NULL);
  int descriptor = g_mkstemp_full (temporary, O_WRONLY | O_CLOEXEC, DEFFILEMODE);

  if (descriptor < 0)
    return errno;

  int code = close_after (descriptor, (previous == NULL || copy_access (descriptor, previous))
                                          && tare_output_descriptor_write (descriptor, contents, length)
                                          && g_fsync (descriptor) == 0);

  if (code == 0 && g_rename (temporary, path) != 0)
    code = errno;
  if (code != 0)
    g_unlink (temporary);
  return code;
}

static int
write_file (const char *path, const char *contents, gsize length)
{
  g_autofree char *target = follow_links (path);
  int descriptor = find_own_descriptor (target);
  GStatBuf previous;

  if (descriptor >= 0)
    return tare_output_descriptor_write (descriptor, contents, length) ? 0 : errno;
  if (g_stat (target, &previous) != 0)
    return errno == ENOENT ? replace (target, NULL, contents, length) : errno;
  if (!S_ISREG (previous.st_mode))
    return write_in_place (target, contents, length);
  if (g_access (target, W_OK) != 0)
    return errno;
  return replace (target, &previous, contents, length);
}

gboolean
tare_output_file_write (const char *path, const char *contents, gssize length, GError **error)
{
  int code = write_file (path, contents, length < 0 ? strlen (contents) : (gsize) length);

  if (code == 0)
    return TRUE;

  g_autofree char *shown = g_filename_display_name (path);

  g_set_error (error, G_FILE_ERROR, g_file_error_from_errno (code), _ ("Could not write “%s”: %s."), shown,
               g_strerror (code));
  return FALSE;
}
