/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "workspace/import.h"

#include <glib/gi18n.h>

#include "base/error.h"
#include "cli/claims.h"
#include "cli/commands.h"
#include "cli/console.h"
#include "cli/invocation.h"
#include "cli/storing.h"

static gboolean
load_sources (const TareInvocation *invocation, const TareImportRequest *request, GPtrArray *sources,
              GError **error)
{
  TareReadContext context = { .options = invocation->config->read_options,
                              .records = TRUE,
                              .builds = { request->build } };
  g_autoptr (GPtrArray) skipped = g_ptr_array_new_with_free_func (g_free);

  for (char **text = invocation->arguments; *text != NULL; text++)
    if (!tare_import_load (invocation->workspace, *text, &context, request->stores_each, sources, skipped,
                           error))
      return FALSE;
  for (guint i = 0; i < skipped->len; i++)
    tare_console_tell ("tare: %s", (char *) g_ptr_array_index (skipped, i));
  return TRUE;
}

static void
tell_outcome (TareStore *store, TareStamper *stamper, const TareImportOutcome *outcome)
{
  g_autofree char *set = tare_stored_set_describe (store, outcome->set_id);

  if (outcome->effect == TARE_IMPORT_CREATED)
    tare_console_tell (_ ("Stored %s."), set);
  else if (outcome->effect == TARE_IMPORT_EXTENDED)
    tare_console_tell (_ ("Added runs to %s."), set);
  else
    tare_console_tell (_ ("Already stored as %s; nothing changed."), set);
  tare_addition_tell (&outcome->addition, stamper, store, outcome->set_id);
}

/* Many batches may fill one set, which gets one line: that it is new, else that it grew, else that it did
 * not. */
static void
tell_outcomes (TareStore *store, TareStamper *stamper, const GArray *outcomes)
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
        tell_outcome (store, stamper, outcome);
    }
}

static gboolean
has_effect (const GArray *outcomes)
{
  for (guint i = 0; i < outcomes->len; i++)
    if (g_array_index (outcomes, TareImportOutcome, i).effect != TARE_IMPORT_UNCHANGED)
      return TRUE;
  return FALSE;
}

static int
import (const TareInvocation *invocation, TareImportRequest *request, const TareClaimOptions *claims)
{
  g_autoptr (GPtrArray) sources = g_ptr_array_new_with_free_func ((GDestroyNotify) tare_source_unref);
  g_autoptr (GArray) outcomes = g_array_new (FALSE, FALSE, sizeof (TareImportOutcome));
  g_autoptr (TareStamper) stamper = NULL;
  g_autoptr (GError) error = NULL;

  if (request->stores_each && (request->name != NULL || request->may_append))
    g_set_error_literal (&error, TARE_ERROR, TARE_ERROR_USAGE,
                         _ ("--each makes a set of every file, so it does not go with --name or --add."));
  else
    request->stamper = stamper = tare_invocation_create_stamper (invocation, claims, &error);

  if (stamper != NULL && load_sources (invocation, request, sources, &error))
    tare_import_store (invocation->workspace, sources, request, outcomes, &error);
  tell_outcomes (invocation->workspace->store, stamper, outcomes);
  if (has_effect (outcomes))
    tare_stamper_tell_outdated (stamper);
  else if (error == NULL && tare_claim_options_are_given (claims))
    tare_console_tell (_ (
        "Stored results keep their commit, branch, date and machine. To change those, remove them first."));
  return error == NULL ? TARE_EXIT_DONE : tare_console_fail (error);
}

int
tare_command_import (char **argv)
{
  g_autofree char *name = NULL;
  g_autofree char *build = NULL;
  gboolean add = FALSE, each = FALSE;
  g_auto (TareClaimOptions) claims = { 0 };
  const GOptionEntry entries[] = {
    { "name", 0, 0, G_OPTION_ARG_FILENAME, &name, N_ ("Name the set, so that @NAME gives it"), N_ ("NAME") },
    { "add", 0, 0, G_OPTION_ARG_NONE, &add, N_ ("Append the runs if a set has that name already") },
    { "build", 0, 0, G_OPTION_ARG_FILENAME, &build, N_ ("Take this build from a source that holds several"),
      N_ ("BUILD") },
    { "each", 0, 0, G_OPTION_ARG_NONE, &each, N_ ("Store every file as a set of its own") },
    TARE_CLAIM_ENTRIES (claims),
    G_OPTION_ENTRY_NULL,
  };
  const TareUsage usage = {
    .parameters = N_ ("SOURCE..."),
    .summary =
        N_ ("Stores results without making them the baseline. Each build becomes a set of its name, and\n"
            "importing the same again changes nothing."),
    .examples = "  tare import results.json --name before-pooling\n"
                "  tare import batch-0412.json\n"
                "  tare import deliveries/\n"
                "  tare import nightly/ --each --machine ci\n"
                "  tare import old.json --commit v1.3 --date 2025-03-14\n",
    .min_arguments = 1,
    .max_arguments = G_MAXUINT,
    .groups = TARE_OPTIONS_INPUT,
    .entries = entries,
  };
  int status;
  g_autoptr (TareInvocation) invocation = tare_invocation_parse (&usage, argv, &status);

  if (invocation == NULL)
    return status;
  return import (invocation, &(TareImportRequest){ name, build, TARE_BUILD_OPTION, add, each }, &claims);
}
