/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "workspace/demo/demo.h"

#include <glib/gi18n.h>

#include "cli/commands.h"
#include "cli/console.h"
#include "cli/invocation.h"
#include "cli/window.h"

int
tare_command_demo (char **argv)
{
  g_autofree char *folder = NULL;
  const GOptionEntry entries[] = {
    { "write", 0, 0, G_OPTION_ARG_FILENAME, &folder, N_ ("Write the data into this folder instead"),
      N_ ("DIR") },
    G_OPTION_ENTRY_NULL,
  };
  const TareUsage usage = {
    .summary = N_ ("Opens the window on synthetic data that shows every kind of verdict. Your own store is\n"
                   "not used."),
    .examples = "  tare demo\n"
                "  tare demo --write demo && cd demo && tare compare baseline candidate\n",
    .entries = entries,
  };
  int status;
  g_autoptr (TareInvocation) invocation = tare_invocation_parse (&usage, argv, &status);
  g_autoptr (GError) error = NULL;

  if (invocation == NULL)
    return status;
  if (folder == NULL)
    return tare_window_launch ((const char *const[]){ "--demo", NULL });
  if (!tare_demo_write (folder, &error))
    return tare_console_fail (error);

  tare_console_tell (_ ("Wrote synthetic results into %s. There, try “tare compare baseline candidate”, "
                        "“tare compare pairs.json”, “tare trend nightly” and "
                        "“tare explain profiles/before profiles/after”."),
                     folder);
  return TARE_EXIT_DONE;
}
