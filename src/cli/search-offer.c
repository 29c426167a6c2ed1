/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "cli/search-offer.h"

#include "cli/line.h"
#include "model/commit.h"
#include "store/history.h"
#include "vcs/checkout.h"
#include "wording/advice.h"
#include "workspace/confirmation.h"
#include "workspace/recipes.h"

static char *
format_search (const char *const *words, const TarePlan *plan, const char *name, const char *good,
               const char *bad)
{
  g_auto (GStrv) running = tare_line_spell_plan (plan, name);
  g_autofree char *short_good = tare_format_commit (good);
  g_autofree char *short_bad = tare_format_commit (bad);
  GString *line = g_string_new ("tare bisect");

  tare_line_append_word (line, short_good);
  tare_line_append_word (line, short_bad);
  tare_line_append_options (line, words, (const char *[]){ "--config", "--timeout", NULL }, "--");
  for (char **word = running; *word != NULL; word++)
    tare_line_append_word (line, *word);
  return g_string_free (line, FALSE);
}

static gboolean
is_parent (const char *parent, const char *commit)
{
  g_autoptr (TareCheckout) checkout = tare_checkout_open (".");
  g_autofree char *revision = g_strconcat (commit, "^", NULL);
  g_autofree char *found = checkout != NULL ? tare_checkout_resolve (checkout, revision) : NULL;

  return found != NULL && g_str_has_prefix (found, parent);
}

char *
tare_search_offer_for_comparison (const char *const *words, const TareComparison *comparison)
{
  const TareRow *row = tare_comparison_find_pressing_row (comparison);
  const TareResultSet *candidate = comparison->sets[TARE_SIDE_CANDIDATE];
  g_autoptr (TarePlan) plan = tare_plan_new (".");

  if (row == NULL || !tare_search_suits (comparison, row) || !tare_confirmation_recall (plan, candidate))
    return NULL;

  const char *good = tare_confirmation_get_commit (comparison, row),
             *bad = tare_search_get_bad_commit (comparison);

  return is_parent (good, bad) ? NULL : format_search (words, plan, row->name, good, bad);
}

/* Returns a plan without commands if the stored set @id does not tell what wrote it. */
static TarePlan *
recall_stored (const TareWorkspace *workspace, gint64 id)
{
  g_autoptr (TareResultSet) set = tare_store_load (workspace->store, id, NULL);
  TarePlan *plan = tare_plan_new (".");

  if (set != NULL && !tare_confirmation_recall (plan, set))
    tare_recipe_propose (plan, set);
  return plan;
}

GHashTable *
tare_search_offer_for_history (const char *const *words, const TareWorkspace *workspace,
                               const TareHistory *history)
{
  GHashTable *commands = g_hash_table_new_full (NULL, NULL, NULL, g_free);
  g_autoptr (GHashTable) plans = g_hash_table_new_full (NULL, NULL, NULL, (GDestroyNotify) tare_plan_free);

  for (guint i = 0; i < history->trends->len; i++)
    for (guint k = 0; k < tare_history_get_trend (history, i)->findings->len; k++)
      {
        const TareTrend *trend = tare_history_get_trend (history, i);
        const TareTrendFinding *finding = tare_trend_get_finding (trend, k);
        const TareMoment *bad = tare_trend_get_moment (trend, finding->bad);

        if (bad->set_id == 0 || !tare_trend_can_search (trend, finding))
          continue;
        if (!g_hash_table_contains (plans, bad))
          g_hash_table_insert (plans, (gpointer) bad, recall_stored (workspace, bad->set_id));

        const TarePlan *plan = g_hash_table_lookup (plans, bad);

        if (plan->arms[TARE_ARM_CANDIDATE].command != NULL)
          g_hash_table_insert (commands, (gpointer) finding,
                               format_search (words, plan, trend->name,
                                              tare_trend_get_moment (trend, finding->good)->commit,
                                              bad->commit));
      }
  return commands;
}
