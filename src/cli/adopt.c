/* SPDX-License-Identifier: GPL-3.0-or-later */

#include <glib/gi18n.h>
#include <stdlib.h>

#include "cli/commands.h"
#include "cli/console.h"
#include "cli/invocation.h"
#include "store/projects.h"

/* The store has paths with their links resolved. The folder may be gone, and what is left of its path not. */
static char *
resolve_links (const char *path)
{
  char *resolved = realpath (path, NULL);

  if (resolved != NULL || g_str_equal (path, "/"))
    return resolved;

  g_autofree char *parent = g_path_get_dirname (path);
  g_autofree char *name = g_path_get_basename (path);
  g_autofree char *resolved_parent = resolve_links (parent);

  return g_build_filename (resolved_parent, name, NULL);
}

static gboolean
adopt (TareStore *store, const char *argument, GError **error)
{
  g_autofree char *path = g_canonicalize_filename (argument, NULL);
  g_autofree char *resolved = resolve_links (path);
  g_autofree char *name = g_filename_display_name (path);
  guint n_sets;

  /* A link may have been left in the place of the folder. */
  if (!tare_store_adopt (store, path, &n_sets, NULL) && !tare_store_adopt (store, resolved, &n_sets, error))
    return FALSE;
  if (n_sets == 0)
    tare_console_tell (_ ("This project already has all that was stored from %s."), name);
  else
    tare_console_tell (ngettext ("This project has gained %u set that was stored from %s.",
                                 "This project has gained %u sets that were stored from %s.", n_sets),
                       n_sets, name);
  return TRUE;
}

int
tare_command_adopt (char **argv)
{
  const TareUsage usage = {
    .parameters = N_ ("OLD-PATH"),
    .summary =
        N_ ("Takes over the history of the project that was stored from another folder, which need not\n"
            "exist any more. “tare list --all-projects” shows those folders."),
    .examples = "  tare adopt ~/old/engine\n",
    .min_arguments = 1,
    .max_arguments = 1,
  };
  int status;
  g_autoptr (TareInvocation) invocation = tare_invocation_parse (&usage, argv, &status);
  g_autoptr (GError) error = NULL;

  if (invocation == NULL)
    return status;
  return adopt (invocation->workspace->store, invocation->arguments[0], &error) ? TARE_EXIT_DONE
                                                                                : tare_console_fail (error);
}
