/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "formats/export.h"

#include <glib/gi18n.h>

#include "cli/commands.h"
#include "cli/console.h"
#include "cli/invocation.h"
#include "cli/storing.h"
#include "workspace/stamper.h"

static char *
export_source (const TareInvocation *invocation, const char *build, TareExportFlags flags, GError **error)
{
  g_autoptr (TareSource) source =
      tare_invocation_load_source (invocation, invocation->arguments[0], build, error);
  g_autoptr (TareResultSet) set =
      source != NULL ? tare_source_pick (source, build, TARE_BUILD_OPTION, error) : NULL;

  if (set == NULL)
    return NULL;

  g_autoptr (TareStamper) stamper =
      tare_stamper_new (invocation->workspace, invocation->config->not_code, NULL, NULL);
  g_autoptr (TareResultSet) stamped =
      source->stored_id == 0 ? tare_stamper_stamp (stamper, set) : tare_result_set_ref (set);

  return tare_export_set (stamped, flags);
}

int
tare_command_export (char **argv)
{
  g_autofree char *path = NULL;
  g_autofree char *build = NULL;
  gboolean keep_private = FALSE;
  const GOptionEntry entries[] = {
    { "output", 'o', 0, G_OPTION_ARG_FILENAME, &path, N_ ("Write to this file instead of standard output"),
      N_ ("FILE") },
    { "build", 0, 0, G_OPTION_ARG_FILENAME, &build, N_ ("Take this build from a source that holds several"),
      N_ ("BUILD") },
    { "include-private", 0, 0, G_OPTION_ARG_NONE, &keep_private, N_ ("Keep host names and paths") },
    G_OPTION_ENTRY_NULL,
  };
  const TareUsage usage = {
    .parameters = N_ ("SOURCE"),
    .summary = N_ ("Writes a stored set, or any other source, as a portable file that is itself a source."),
    .examples = "  tare export @baseline -o baseline.json\n"
                "  tare export @v1.4 | gzip > v1.4.json.gz\n",
    .min_arguments = 1,
    .max_arguments = 1,
    .groups = TARE_OPTIONS_INPUT,
    .entries = entries,
  };
  int status;
  g_autoptr (TareInvocation) invocation = tare_invocation_parse (&usage, argv, &status);

  if (invocation == NULL)
    return status;

  g_autoptr (GError) error = NULL;
  g_autofree char *text =
      export_source (invocation, build, keep_private ? TARE_EXPORT_PRIVATE : TARE_EXPORT_DEFAULT, &error);

  return text != NULL && tare_console_write (path, text, &error) ? TARE_EXIT_DONE : tare_console_fail (error);
}
