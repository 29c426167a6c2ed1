/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "measure/process/worktree.h"

#include <fcntl.h>
#include <glib/gi18n.h>
#include <glib/gstdio.h>
#include <string.h>
#include <sys/file.h>
#include <unistd.h>

#include "base/error.h"
#include "base/remove-tree.h"
#include "measure/process/git.h"

#define SUBMODULE_MODE "160000"
#define FOLDER_PREFIX "tare-worktree-"
/* A file of this name lies beside each worktree, locked for as long as its experiment runs. */
#define LOCK_SUFFIX ".tare-lock"

static gboolean
find_commit (TareWorktree *worktree, const char *revision, TareProcess *process, GError **error)
{
  worktree->origin_root =
      tare_git_ask (TARE_GIT ("rev-parse", "--show-toplevel"), worktree->origin, process, NULL, error);
  if (worktree->origin_root == NULL)
    return tare_git_explain_refusal (
        process, error,
        g_strdup_printf (_ ("%s is not in a git checkout, so there is no “%s” to measure "
                            "against. Give two commands instead."),
                         worktree->origin, revision));

  worktree->commit = tare_git_find_commit (revision, worktree->origin, process, &worktree->revision, error);
  return worktree->commit != NULL;
}

/* Returns the locked file, or -1 if there is none or another process holds it. */
static int
take_lock (const char *root, int flags)
{
  g_autofree char *path = g_strconcat (root, LOCK_SUFFIX, NULL);
  int lock = open (path, O_RDWR | O_CLOEXEC | O_NOFOLLOW | flags, 0600);

  if (lock < 0 || flock (lock, LOCK_EX | LOCK_NB) == 0)
    return lock;
  close (lock);
  return -1;
}

static void
discard (const char *root, int lock, const char *origin)
{
  g_autoptr (TareProcess) process = tare_process_new ();
  g_autofree char *lock_path = g_strconcat (root, LOCK_SUFFIX, NULL);

  /* Git gives up on read-only folders and on a worktree that a build has damaged, but forgets a missing one.
   */
  tare_remove_tree (root);
  tare_git_run (TARE_GIT ("worktree", "remove", "--force", "--force", root), origin, process, NULL, NULL);
  if (lock >= 0)
    {
      g_unlink (lock_path);
      close (lock);
    }
}

static gboolean
is_named_as_ours (const char *root)
{
  g_autofree char *name = g_path_get_basename (root);

  return g_str_has_prefix (name, FOLDER_PREFIX);
}

void
tare_worktree_discard_abandoned (const char *folder)
{
  g_autoptr (TareProcess) process = tare_process_new ();
  g_autofree char *listing =
      tare_git_ask (TARE_GIT ("worktree", "list", "--porcelain"), folder, process, NULL, NULL);
  g_auto (GStrv) lines = g_strsplit (listing != NULL ? listing : "", "\n", -1);

  for (GStrv line = lines; *line != NULL; line++)
    {
      const char *root = g_str_has_prefix (*line, "worktree ") ? *line + strlen ("worktree ") : NULL;

      if (root == NULL || !is_named_as_ours (root))
        continue;

      /* A restart may have taken both the worktree and its lock from the temporary folder. */
      int lock = take_lock (root, 0);

      if (lock >= 0 || !g_file_test (root, G_FILE_TEST_EXISTS))
        discard (root, lock, folder);
    }
}

static gboolean add_submodules (const char *root, const char *origin_root, TareProcess *process,
                                GCancellable *cancellable, GError **error);

/* A clone that borrows the objects of the user's submodule needs no network, has commits that were never
 * pushed, and shares nothing that a build could change. */
static gboolean
add_submodule (const char *root, const char *origin_root, const char *path, const char *commit,
               TareProcess *process, GCancellable *cancellable, GError **error)
{
  g_autofree char *folder = g_build_filename (root, path, NULL);
  g_autofree char *origin = g_build_filename (origin_root, path, NULL);
  g_autoptr (GDir) origin_files = g_dir_open (origin, 0, NULL);

  /* What a sparse checkout leaves out, or the user has not initialised, is absent on both sides. */
  if (!g_file_test (folder, G_FILE_TEST_IS_DIR)
      || (origin_files != NULL && g_dir_read_name (origin_files) == NULL))
    return TRUE;
  if (tare_git_run (TARE_GIT ("clone", "--shared", "--no-checkout", origin, folder), root, process,
                    cancellable, NULL)
      && tare_git_run (TARE_GIT ("reset", "--hard", "--no-recurse-submodules", commit), folder, process,
                       cancellable, NULL))
    return add_submodules (folder, origin, process, cancellable, error);

  /* With --init, git would write to the settings that a worktree shares with the user's checkout. */
  g_autofree char *pathspec = g_strconcat (":(literal)", path, NULL);

  tare_remove_tree (folder);
  return tare_git_run (TARE_GIT ("-c", "submodule.active=.", "submodule", "update", "--checkout",
                                 "--recursive", "--", pathspec),
                       root, process, cancellable, error)
         || tare_git_explain_refusal (
             process, error,
             g_strdup_printf (
                 _ ("The revision needs the commit %s of the submodule %s, and git could not fetch it."),
                 commit, origin));
}

/* Fills in the submodules of the checkout at @root, whose counterpart the user has at @origin_root. */
static gboolean
add_submodules (const char *root, const char *origin_root, TareProcess *process, GCancellable *cancellable,
                GError **error)
{
  if (!tare_git_run (TARE_GIT ("ls-files", "--stage", "-z"), root, process, cancellable, error))
    return FALSE;

  g_autoptr (GString) listing = g_string_new_len (process->output->str, process->output->len);

  /* An entry is "MODE COMMIT STAGE\tPATH". */
  for (const char *entry = listing->str; entry < listing->str + listing->len; entry += strlen (entry) + 1)
    {
      g_auto (GStrv) fields =
          g_str_has_prefix (entry, SUBMODULE_MODE) ? g_strsplit_set (entry, " \t", 4) : NULL;

      if (fields != NULL && g_strv_length (fields) == 4
          && !add_submodule (root, origin_root, fields[3], fields[1], process, cancellable, error))
        return FALSE;
    }
  return TRUE;
}

static gboolean
check_out (TareWorktree *worktree, const char *revision, TareProcess *process, GCancellable *cancellable,
           GError **error)
{
  g_autofree char *prefix =
      tare_git_ask (TARE_GIT ("rev-parse", "--show-prefix"), worktree->origin, process, NULL, error);

  if (prefix == NULL || (worktree->root = g_dir_make_tmp (FOLDER_PREFIX "XXXXXX", error)) == NULL)
    return FALSE;
  worktree->lock = take_lock (worktree->root, O_CREAT | O_EXCL);

  if (!tare_git_run (TARE_GIT ("worktree", "add", "--detach", worktree->root, worktree->commit),
                     worktree->origin, process, cancellable, error))
    return tare_git_explain_refusal (
        process, error,
        g_strdup_printf (_ ("Git could not check out “%s” in %s."), revision, worktree->root));
  if (!add_submodules (worktree->root, worktree->origin_root, process, cancellable, error))
    return FALSE;

  worktree->folder = g_canonicalize_filename (prefix, worktree->root);
  if (g_file_test (worktree->folder, G_FILE_TEST_IS_DIR))
    return TRUE;
  g_set_error (error, TARE_ERROR, TARE_ERROR_NOT_FOUND,
               _ ("“%s” has no folder %s. Measure from a folder that both revisions have."), revision,
               prefix);
  return FALSE;
}

TareWorktree *
tare_worktree_add (const char *folder, const char *revision, TareProcess *process, GCancellable *cancellable,
                   GError **error)
{
  g_autoptr (TareWorktree) worktree = g_new0 (TareWorktree, 1);

  worktree->origin = g_strdup (folder);
  if (!find_commit (worktree, revision, process, error)
      || !check_out (worktree, revision, process, cancellable, error))
    return NULL;
  return g_steal_pointer (&worktree);
}

void
tare_worktree_remove (TareWorktree *worktree)
{
  if (worktree->root != NULL)
    discard (worktree->root, worktree->lock, worktree->origin);
  g_free (worktree->origin);
  g_free (worktree->origin_root);
  g_free (worktree->root);
  g_free (worktree->folder);
  g_free (worktree->revision);
  g_free (worktree->commit);
  g_free (worktree);
}
