/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "measure/process/git.h"

#include <glib/gi18n.h>
#include <string.h>

#include "base/error.h"

#define BRANCH_PREFIX "refs/heads/"

gboolean
tare_git_run (const char *const *words, const char *folder, TareProcess *process, GCancellable *cancellable,
              GError **error)
{
  const TareCommand command = { "git", words, folder, .n_repeats = 1, .keeps_output = TRUE };

  if (!tare_process_run (process, &command, cancellable, error))
    return FALSE;
  tare_process_forget_tail (process);
  return TRUE;
}

char *
tare_git_ask (const char *const *words, const char *folder, TareProcess *process, GCancellable *cancellable,
              GError **error)
{
  if (!tare_git_run (words, folder, process, cancellable, error))
    return NULL;
  return g_strndup (process->output->str,
                    process->output->len - g_str_has_suffix (process->output->str, "\n"));
}

gboolean
tare_git_explain_refusal (const TareProcess *process, GError **error, char *message)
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

static char *
resolve (const char *revision, const char *folder, TareProcess *process, GError **error)
{
  g_autofree char *peeled = g_strconcat (revision, "^{commit}", NULL);

  return tare_git_ask (TARE_GIT ("rev-parse", "--verify", "--quiet", "--end-of-options", peeled), folder,
                       process, NULL, error);
}

/* A checkout for CI has no branches of its own. Returns @revision as "origin" has it, or else as the only
 * remote that has it; NULL if it starts from anything that the repository has itself. */
static char *
find_on_remote (const char *revision, const char *folder, TareProcess *process)
{
  const char *name = revision + (g_str_has_prefix (revision, BRANCH_PREFIX) ? strlen (BRANCH_PREFIX) : 0);
  g_autofree char *start = g_strndup (name, strcspn (name, "~^@:"));
  g_autofree char *local = resolve (*start != '\0' ? start : "HEAD", folder, process, NULL);
  g_autofree char *listing =
      local == NULL ? tare_git_ask (TARE_GIT ("remote"), folder, process, NULL, NULL) : NULL;
  g_auto (GStrv) remotes = g_strsplit (listing != NULL ? listing : "", "\n", -1);
  g_autoptr (GPtrArray) found = g_ptr_array_new_with_free_func (g_free);

  for (GStrv remote = remotes; *remote != NULL; remote++)
    {
      g_autofree char *tracking = g_strconcat (*remote, "/", name, NULL);
      g_autofree char *commit = resolve (tracking, folder, process, NULL);

      if (commit != NULL && g_str_equal (*remote, "origin"))
        return g_steal_pointer (&tracking);
      if (commit != NULL)
        g_ptr_array_add (found, g_steal_pointer (&tracking));
    }
  return found->len == 1 ? g_ptr_array_steal_index (found, 0) : NULL;
}

char *
tare_git_find_commit (const char *revision, const char *folder, TareProcess *process, char **spelling,
                      GError **error)
{
  g_autofree char *tracking = find_on_remote (revision, folder, process);
  char *commit = resolve (tracking != NULL ? tracking : revision, folder, process, error);

  if (commit == NULL)
    tare_git_explain_refusal (
        process, error,
        g_strdup_printf (_ ("The repository has no branch, tag or commit “%s”. Check the spelling, name its "
                            "remote, or fetch it first: a shallow clone holds only the tip of one branch."),
                         revision));
  if (spelling != NULL)
    *spelling = g_strdup (tracking != NULL ? tracking : revision);
  return commit;
}
