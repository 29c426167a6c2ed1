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

#define GIT(...)                                                                                             \
  ((const char *const[]){ "git", "--no-optional-locks", "-c", "core.hooksPath=/dev/null", __VA_ARGS__, NULL })

#define FOLDER_PREFIX "tare-worktree-"
/* A file of this name lies beside each worktree, locked for as long as its experiment runs. */
#define LOCK_SUFFIX ".tare-lock"

/* Returns what git printed, without the last newline. */
static char *
run_git (const char *const *words, const char *folder, TareProcess *process, GCancellable *cancellable,
         GError **error)
{
  const TareCommand command = { "git", words, folder, .n_repeats = 1, .keeps_output = TRUE };

  if (!tare_process_run (process, &command, cancellable, error))
    return NULL;
  tare_process_forget_tail (process);
  return g_strndup (process->output->str,
                    process->output->len - g_str_has_suffix (process->output->str, "\n"));
}

/* Puts the cause and the mend in place of git's exit status. Failing to run git at all says enough. */
static gboolean
explain_refusal (const TareProcess *process, GError **error, char *message)
{
  g_autofree char *owned_message = message;

  if (error != NULL && g_error_matches (*error, TARE_ERROR, TARE_ERROR_COMMAND) && process->laps->len > 0
      && g_array_index (process->laps, TareLap, 0).end == TARE_LAP_EXITED)
    {
      g_clear_error (error);
      g_set_error_literal (error, TARE_ERROR, TARE_ERROR_COMMAND, message);
    }
  return FALSE;
}

static gboolean
find_commit (TareWorktree *worktree, const char *revision, TareProcess *process, GError **error)
{
  g_autofree char *peeled = g_strconcat (revision, "^{commit}", NULL);

  worktree->origin_root =
      run_git (GIT ("rev-parse", "--show-toplevel"), worktree->origin, process, NULL, error);
  if (worktree->origin_root == NULL)
    return explain_refusal (process, error,
                            g_strdup_printf (_ ("%s is not in a git checkout, so there is no “%s” to measure "
                                                "against. Give two commands instead."),
                                             worktree->origin, revision));

  worktree->commit = run_git (GIT ("rev-parse", "--verify", "--quiet", "--end-of-options", peeled),
                              worktree->origin, process, NULL, error);
  if (worktree->commit == NULL)
    return explain_refusal (process, error,
                            g_strdup_printf (_ ("The repository has no branch, tag or commit “%s”. Check the "
                                                "spelling, or fetch it first."),
                                             revision));
  return TRUE;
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
  g_free (run_git (GIT ("worktree", "remove", "--force", "--force", root), origin, process, NULL, NULL));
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

/* A Tare that was killed outright could not remove its own. */
static void
discard_abandoned (const char *origin)
{
  g_autoptr (TareProcess) process = tare_process_new ();
  g_autofree char *listing = run_git (GIT ("worktree", "list", "--porcelain"), origin, process, NULL, NULL);
  g_auto (GStrv) lines = g_strsplit (listing != NULL ? listing : "", "\n", -1);

  for (GStrv line = lines; *line != NULL; line++)
    {
      const char *root = g_str_has_prefix (*line, "worktree ") ? *line + strlen ("worktree ") : NULL;
      int lock = root != NULL && is_named_as_ours (root) ? take_lock (root, 0) : -1;

      if (lock >= 0)
        discard (root, lock, origin);
    }
}

static gboolean
check_out (TareWorktree *worktree, const char *revision, TareProcess *process, GCancellable *cancellable,
           GError **error)
{
  g_autofree char *prefix =
      run_git (GIT ("rev-parse", "--show-prefix"), worktree->origin, process, NULL, error);

  if (prefix == NULL || (worktree->root = g_dir_make_tmp (FOLDER_PREFIX "XXXXXX", error)) == NULL)
    return FALSE;
  worktree->lock = take_lock (worktree->root, O_CREAT | O_EXCL);
  discard_abandoned (worktree->origin);

  g_autofree char *printed = run_git (GIT ("worktree", "add", "--detach", worktree->root, worktree->commit),
                                      worktree->origin, process, cancellable, error);
  if (printed == NULL)
    return explain_refusal (
        process, error,
        g_strdup_printf (_ ("Git could not check out “%s” in %s."), revision, worktree->root));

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
  g_free (worktree->commit);
  g_free (worktree);
}
