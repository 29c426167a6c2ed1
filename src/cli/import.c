/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "workspace/import.h"

#include <glib/gi18n.h>

#include "cli/commands.h"
#include "cli/console.h"
#include "cli/invocation.h"
#include "cli/storing.h"

static gboolean
load_sources (const TareInvocation *invocation, GPtrArray *sources, GError **error)
{
  TareReadContext context = { .options = invocation->config->read_options };
  g_autoptr (GPtrArray) skipped = g_ptr_array_new_with_free_func (g_free);

  for (char **text = invocation->arguments; *text != NULL; text++)
    if (!tare_import_load (invocation->workspace, *text, &context, sources, skipped, error))
      return FALSE;
  for (guint i = 0; i < skipped->len; i++)
    tare_console_tell ("tare: %s", (char *) g_ptr_array_index (skipped, i));
  return TRUE;
}

static void
tell_outcome (TareStore *store, const TareImportOutcome *outcome)
{
  g_autofree char *set = tare_stored_set_describe (store, outcome->set_id);

  if (outcome->effect == TARE_IMPORT_CREATED)
    tare_console_tell (_ ("Stored %s."), set);
  else if (outcome->effect == TARE_IMPORT_EXTENDED)
    tare_console_tell (_ ("Added runs to %s."), set);
  else
    tare_console_tell (_ ("Already stored as %s; nothing changed."), set);
}

/* Many batches may fill one set, which gets one line: that it is new, else that it grew, else that it did
 * not. */
static void
tell_outcomes (TareStore *store, const GArray *outcomes)
{
  g_autoptr (GHashTable) telling = g_hash_table_new (g_int64_hash, g_int64_equal);

  for (guint i = 0; i < outcomes->len; i++)
    {
      TareImportOutcome *outcome = &g_array_index (outcomes, TareImportOutcome, i);
      const TareImportOutcome *earlier = g_hash_table_lookup (telling, &outcome->set_id);

      if (earlier == NULL || earlier->effect == TARE_IMPORT_UNCHANGED)
        g_hash_table_insert (telling, &outcome->set_id, outcome);
    }
  for (guint i = 0; i < outcomes->len; i++)
    {
      const TareImportOutcome *outcome = &g_array_index (outcomes, TareImportOutcome, i);

      if (g_hash_table_lookup (telling, &outcome->set_id) == outcome)
        tell_outcome (store, outcome);
    }
}

static int
import (const TareInvocation *invocation, const TareImportRequest *request)
{
  g_autoptr (GPtrArray) sources = g_ptr_array_new_with_free_func ((GDestroyNotify) tare_source_unref);
  g_autoptr (GArray) outcomes = g_array_new (FALSE, FALSE, sizeof (TareImportOutcome));
  g_autoptr (GError) error = NULL;

  if (load_sources (invocation, sources, &error))
    tare_import_store (invocation->workspace, sources, request, outcomes, &error);
  tell_outcomes (invocation->workspace->store, outcomes);
  return error == NULL ? TARE_EXIT_DONE : tare_console_fail (error);
}

int
tare_command_import (int argc, char **argv)
{
  g_autofree char *name = NULL;
  g_autofree char *build = NULL;
  gboolean add = FALSE;
  const GOptionEntry entries[] = {
    { "name", 0, 0, G_OPTION_ARG_FILENAME, &name, N_ ("Name the set, so that @NAME gives it"), N_ ("NAME") },
    { "add", 0, 0, G_OPTION_ARG_NONE, &add, N_ ("Append the runs if a set has that name already") },
    { "build", 0, 0, G_OPTION_ARG_FILENAME, &build, N_ ("Take this build from a source that holds several"),
      N_ ("BUILD") },
    G_OPTION_ENTRY_NULL,
  };
  const TareUsage usage = {
    .parameters = N_ ("SOURCE..."),
    .summary =
        N_ ("Stores results without making them the baseline. Each build becomes a set of its name, and\n"
            "importing the same again changes nothing."),
    .examples = "  tare import results.json --name before-pooling\n"
                "  tare import batch-0412.json\n"
                "  tare import deliveries/\n",
    .min_arguments = 1,
    .max_arguments = G_MAXUINT,
    .groups = TARE_OPTIONS_INPUT,
    .entries = entries,
  };
  int status;
  g_autoptr (TareInvocation) invocation = tare_invocation_parse (&usage, argc, argv, &status);

  if (invocation == NULL)
    return status;
  return import (invocation, &(TareImportRequest){ name, build, TARE_BUILD_OPTION, add });
}
