/* SPDX-License-Identifier: GPL-3.0-or-later */

#include <glib/gi18n.h>

#include "cli/claims.h"
#include "cli/commands.h"
#include "cli/console.h"
#include "cli/invocation.h"
#include "cli/storing.h"
#include "store/baselines.h"
#include "store/lookup.h"
#include "wording/baselines.h"

typedef struct
{
  char *name;
  char *build;
  gboolean add;
  TareClaimOptions claims;
} Options;

static gboolean
load_sources (const TareInvocation *invocation, const char *build, GPtrArray *sources, GError **error)
{
  for (char **text = invocation->arguments; *text != NULL; text++)
    {
      TareSource *source = tare_invocation_load_source (invocation, *text, build, error);

      if (source == NULL)
        return FALSE;
      g_ptr_array_add (sources, source);
    }
  return TRUE;
}

static gboolean
replace_baseline (const TareWorkspace *workspace, TareStamper *stamper, const GPtrArray *sources,
                  const Options *options, GError **error)
{
  const TareSource *first = g_ptr_array_index (sources, 0);
  g_autoptr (TareResultSet) set = tare_sources_merge (sources, options->build, TARE_BUILD_OPTION, error);
  TarePromotion promotion;

  if (set == NULL)
    return FALSE;

  gboolean is_stored = set == tare_reading_get_set (first->reading, 0) && first->stored_id != 0
                       && !tare_claim_options_are_given (&options->claims);
  g_autoptr (TareResultSet) stamped = is_stored ? NULL : tare_stamper_stamp (stamper, set);

  if (!(is_stored
            ? tare_store_promote_stored (workspace->store, first->stored_id, options->name, &promotion, error)
            : tare_store_promote (workspace->store, stamped, options->name, &promotion, error)))
    return FALSE;

  g_autofree char *current = tare_stored_set_describe (workspace->store, promotion.set_id);

  if (promotion.previous_set_id == promotion.set_id)
    {
      tare_console_tell (_ ("These results are the baseline already: %s."), current);
      return TRUE;
    }

  tare_console_tell (_ ("The baseline is now %s."), current);
  if (promotion.previous_set_id != 0)
    {
      g_autofree char *previous = tare_stored_set_describe (workspace->store, promotion.previous_set_id);

      tare_console_tell (_ ("It succeeds %s, which stays in the history."), previous);
    }
  if (promotion.n_kept > 0)
    {
      g_autofree char *update = tare_describe_update (promotion.n_updated, promotion.n_kept);

      tare_console_tell ("%s", update);
    }
  tare_addition_tell (&promotion.addition, stamper, workspace->store, promotion.set_id);
  return TRUE;
}

static void
tell_overtaken (TareStore *store, const TareResultSet *set, gint64 set_id)
{
  guint n;

  if (tare_store_count_overtaken (store, set, set_id, &n, NULL) && n > 0)
    tare_console_tell (ngettext ("%u of these benchmarks has a newer baseline, which gained no run.",
                                 "%u of these benchmarks have newer baselines, which gained no run.", n),
                       n);
}

static gboolean
extend_baseline (const TareWorkspace *workspace, TareStamper *stamper, const TareSource *source,
                 const Options *options, GError **error)
{
  g_autoptr (TareResultSet) set = tare_source_pick (source, options->build, TARE_BUILD_OPTION, error);
  g_autoptr (TareResultSet) stamped = set != NULL ? tare_stamper_stamp (stamper, set) : NULL;
  TareAddition addition;
  gint64 id;

  if (set == NULL
      || !tare_store_extend_baseline (workspace->store, stamped, options->name, &id, &addition, error))
    return FALSE;

  g_autofree char *current = tare_stored_set_describe (workspace->store, id);

  if (addition.n_added > 0)
    tare_console_tell (_ ("The baseline is now %s."), current);
  else
    /* Translators: the first is a file, and the second describes a stored set. */
    tare_console_tell (_ ("Nothing was added: %s repeats timings that the baseline %s already has."),
                       source->text, current);
  tare_addition_tell (&addition, stamper, workspace->store, id);
  if (addition.n_added > 0)
    tell_overtaken (workspace->store, stamped, id);
  return TRUE;
}

static gboolean
store_baseline (const TareInvocation *invocation, const Options *options, GError **error)
{
  g_autoptr (GPtrArray) sources = g_ptr_array_new_with_free_func ((GDestroyNotify) tare_source_unref);
  g_autoptr (TareStamper) stamper = tare_invocation_create_stamper (invocation, &options->claims, error);

  if (stamper == NULL || !load_sources (invocation, options->build, sources, error))
    return FALSE;
  tare_stamper_expect_sources (stamper, sources);
  if (!options->add && !replace_baseline (invocation->workspace, stamper, sources, options, error))
    return FALSE;
  for (guint i = 0; options->add && i < sources->len; i++)
    if (!extend_baseline (invocation->workspace, stamper, g_ptr_array_index (sources, i), options, error))
      return FALSE;
  tare_stamper_tell_outdated (stamper);
  return TRUE;
}

int
tare_command_baseline (char **argv)
{
  Options options = { 0 };
  const GOptionEntry entries[] = {
    { "name", 0, 0, G_OPTION_ARG_FILENAME, &options.name, N_ ("Name the set, so that @NAME gives it"),
      N_ ("NAME") },
    { "add", 0, 0, G_OPTION_ARG_NONE, &options.add,
      N_ ("Append the runs to the baseline instead of succeeding it") },
    { "build", 0, 0, G_OPTION_ARG_FILENAME, &options.build,
      N_ ("Take this build from a source that holds several"), N_ ("BUILD") },
    { "baseline-build", 0, G_OPTION_FLAG_HIDDEN, G_OPTION_ARG_FILENAME, &options.build },
    TARE_CLAIM_ENTRIES (options.claims),
    G_OPTION_ENTRY_NULL,
  };
  const TareUsage usage = {
    .parameters = N_ ("SOURCE..."),
    .summary =
        N_ ("Stores results as the baseline of their benchmarks on this branch. Other benchmarks keep\n"
            "theirs. Several sources become the runs of one set."),
    .examples = "  tare baseline results.json\n"
                "  tare baseline run1.json run2.json run3.json --name v1.4\n"
                "  tare baseline rerun.json --add\n"
                "  tare baseline @v1.3\n",
    .min_arguments = 1,
    .max_arguments = G_MAXUINT,
    .groups = TARE_OPTIONS_INPUT,
    .entries = entries,
  };
  int status = TARE_EXIT_DONE;
  g_autoptr (TareInvocation) invocation = tare_invocation_parse (&usage, argv, &status);
  g_autoptr (GError) error = NULL;

  if (invocation != NULL)
    status = store_baseline (invocation, &options, &error) ? TARE_EXIT_DONE : tare_console_fail (error);
  g_free (options.name);
  g_free (options.build);
  tare_claim_options_clear (&options.claims);
  return status;
}
