/* SPDX-License-Identifier: GPL-3.0-or-later */

#include <glib/gi18n.h>

#include "cli/commands.h"
#include "cli/console.h"
#include "cli/invocation.h"
#include "fleet/options.h"
#include "workspace/remote.h"

static int
become_server (const GOptionEntry *entries)
{
  g_autoptr (GError) error = NULL;
  g_autofree char *program = tare_remote_find_program (&error);
  g_autoptr (GStrvBuilder) builder = g_strv_builder_new ();

  if (program == NULL)
    return tare_console_fail (error);

  for (const GOptionEntry *entry = entries; entry->long_name != NULL; entry++)
    if (*(char **) entry->arg_data != NULL)
      {
        g_autofree char *option = g_strconcat ("--", entry->long_name, "=", *(char **) entry->arg_data, NULL);

        g_strv_builder_add (builder, option);
      }

  g_auto (GStrv) arguments = g_strv_builder_end (builder);

  return tare_console_become (program, (const char *const *) arguments);
}

int
tare_command_serve (char **argv)
{
  g_auto (TareServeOptions) options = { 0 };
  g_autofree GOptionEntry *entries = tare_serve_options_list (&options);
  const TareUsage usage = {
    .summary =
        N_ ("Collects the run summaries that devices upload, and prints its address when it is ready.\n"
            "That address is a source. Any address but loopback needs a token to upload and another\n"
            "to read."),
    .examples = "  tare serve\n"
                "  tare compare http://127.0.0.1:8470 --baseline-build 1.4.0 --candidate-build 1.5.0\n"
                "  tare serve --listen 0.0.0.0:8470 --upload-token-file upload --read-token-file read\n",
    .entries = entries,
  };
  int status;
  g_autoptr (TareInvocation) invocation = tare_invocation_parse (&usage, argv, &status);

  if (invocation == NULL)
    return status;
  if (options.inbox == NULL)
    {
      g_autofree char *folder = g_path_get_dirname (tare_store_get_path (invocation->workspace->store));

      options.inbox = g_build_filename (folder, "inbox.db", NULL);
    }
  return become_server (entries);
}
