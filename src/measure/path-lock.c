/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "measure/path-lock.h"

#include <fcntl.h>
#include <glib/gi18n.h>
#include <string.h>
#include <unistd.h>

#include "base/error.h"

struct TarePathLock
{
  GArray *folders; /* their descriptors */
};

/* A byte of the folder stands for @name. A folder takes only shared locks, so the way to learn of another
 * holder is to ask what an exclusive one would run into. */
static gboolean
lock_name (int folder, const char *name)
{
  struct flock ours = { .l_type = F_RDLCK, .l_start = g_str_hash (name) & G_MAXINT32, .l_len = 1 };
  struct flock other = { .l_type = F_WRLCK, .l_start = ours.l_start, .l_len = 1 };

  return fcntl (folder, F_OFD_SETLK, &ours) != 0 || fcntl (folder, F_OFD_GETLK, &other) != 0
         || other.l_type == F_UNLCK;
}

TarePathLock *
tare_path_lock_take (const char *path, GError **error)
{
  g_autoptr (TarePathLock) lock = g_new (TarePathLock, 1);

  lock->folders = g_array_new (FALSE, FALSE, sizeof (int));

  /* Every folder above it is marked, since commands may create and remove the nearer ones. */
  for (const char *slash = path; slash != NULL; slash = strchr (slash + 1, '/'))
    {
      g_autofree char *above = g_strndup (path, slash - path + 1);
      int folder = open (above, O_RDONLY | O_DIRECTORY | O_CLOEXEC);

      if (folder < 0)
        continue;
      g_array_append_val (lock->folders, folder);
      if (!lock_name (folder, slash + 1))
        {
          g_set_error (error, TARE_ERROR, TARE_ERROR_CONFLICT,
                       _ ("Another experiment is already using %s. Wait until it has ended."), path);
          return NULL;
        }
    }
  return g_steal_pointer (&lock);
}

void
tare_path_lock_release (TarePathLock *lock)
{
  for (guint i = 0; i < lock->folders->len; i++)
    close (g_array_index (lock->folders, int, i));
  g_array_unref (lock->folders);
  g_free (lock);
}
