/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "base/output-file.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gi18n.h>
#include <glib/gstdio.h>
#include <poll.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define MAX_LINKS 40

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

static gboolean
write_in_place (const char *path, const char *contents, gsize length)
{
  int descriptor = g_open (path, O_WRONLY | O_CLOEXEC | O_NOCTTY, 0);

  if (descriptor < 0)
    return FALSE;

  gboolean is_written = tare_output_descriptor_write (descriptor, contents, length);

  return close (descriptor) == 0 && is_written;
}

/* Takes the cause from errno, unless GLib has given @cause. */
static gboolean
fail (const char *path, const GError *cause, GError **error)
{
  int code = errno;
  g_autofree char *shown = g_filename_display_name (path);
  /* GLib's message names its temporary file, and then gives the reason. */
  const char *colon = cause != NULL ? g_strrstr (cause->message, ": ") : NULL;
  const char *reason = colon != NULL ? colon + 2 : cause != NULL ? cause->message : g_strerror (code);

  g_set_error (error, G_FILE_ERROR, cause != NULL ? cause->code : (int) g_file_error_from_errno (code),
               _ ("Could not write “%s”: %s."), shown, reason);
  return FALSE;
}

gboolean
tare_output_file_write (const char *path, const char *contents, gssize length, GError **error)
{
  g_autofree char *target = follow_links (path);
  g_autoptr (GError) cause = NULL;
  gsize size = length < 0 ? strlen (contents) : (gsize) length;
  int descriptor = find_own_descriptor (target);
  GStatBuf previous;
  gboolean exists = g_stat (target, &previous) == 0;

  if (descriptor >= 0)
    return tare_output_descriptor_write (descriptor, contents, size) || fail (path, NULL, error);
  if (exists && !S_ISREG (previous.st_mode))
    return write_in_place (target, contents, size) || fail (path, NULL, error);
  if (exists ? g_access (target, W_OK) != 0 : errno != ENOENT)
    return fail (path, NULL, error);

  int mode = exists ? previous.st_mode & ACCESSPERMS : DEFFILEMODE;

  if (!g_file_set_contents_full (target, contents, (gssize) size,
                                 G_FILE_SET_CONTENTS_CONSISTENT | G_FILE_SET_CONTENTS_DURABLE, mode, &cause))
    return fail (path, cause, error);

  /* Only root may give a file away, and some file systems have neither owners nor modes. */
  if (exists && (g_chmod (target, mode) | lchown (target, previous.st_uid, previous.st_gid)) != 0)
    g_debug ("Could not keep the mode or the owner: %s", g_strerror (errno));
  return TRUE;
}

/* Unlike SIG_IGN, a handler is not inherited through exec. */
static void
do_nothing (int number)
{
}

void
tare_output_file_survive_size_limit (void)
{
  signal (SIGXFSZ, do_nothing);
}
