/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "cli/search-offer.h"

#include "cli/line.h"
#include "measure/process/words.h"
#include "model/commit.h"
#include "store/history.h"
#include "wording/advice.h"
#include "workspace/confirmation.h"
#include "workspace/recipes.h"

/* The command of @plan may come from a file, so its words are quoted anew. */
static char *
format_search (const char *const *words, const TarePlan *plan, const char *name, const char *good,
               const char *bad)
{
  const char *command = plan->arms[TARE_ARM_CANDIDATE].command;
  g_auto (GStrv) command_words = plan->use_shell ? NULL : tare_words_split (command, FALSE, NULL);
  g_autofree char *short_good = tare_format_commit (good);
  g_autofree char *short_bad = tare_format_commit (bad);
  GString *line = g_string_new ("tare bisect");

  tare_line_append_word (line, short_good);
  tare_line_append_word (line, short_bad);
  tare_line_append_options (line, words, (const char *[]){ "--config", "--timeout", NULL }, "--");
  if (plan->clock != TARE_CLOCK_WALL)
    tare_line_append_word (g_string_append (line, " --clock"), tare_clock_to_id (plan->clock));
  if (plan->build != NULL)
    tare_line_append_word (g_string_append (line, " --build"), plan->build);
  if (plan->results != NULL)
    {
      tare_line_append_word (g_string_append (line, " --filter"), name);
      tare_line_append_word (g_string_append (line, " --results"), plan->results);
    }
  g_string_append (line, command_words != NULL ? " --" : " --shell --");
  if (command_words == NULL)
    tare_line_append_word (line, command);
  for (char **word = command_words; word != NULL && *word != NULL; word++)
    tare_line_append_word (line, *word);
  return g_string_free (line, FALSE);
}

char *
tare_search_offer_for_comparison (const char *const *words, const TareComparison *comparison)
{
  const TareRow *row = tare_comparison_find_pressing_row (comparison);
  const TareResultSet *candidate = comparison->sets[TARE_SIDE_CANDIDATE];
  g_autoptr (TarePlan) plan = tare_plan_new (".");

  if (row == NULL || !tare_search_suits (comparison, row) || !tare_confirmation_recall (plan, candidate))
    return NULL;
  tare_confirmation_recall_clock (plan, candidate);
  return format_search (words, plan, row->name, tare_confirmation_get_commit (comparison, row),
                        tare_search_get_bad_commit (comparison));
}

/* Returns a plan without commands if the stored set @id does not tell what wrote it. */
static TarePlan *
recall_stored (const TareWorkspace *workspace, gint64 id)
{
  g_autoptr (TareResultSet) set = tare_store_load (workspace->store, id, NULL);
  TarePlan *plan = tare_plan_new (".");

  if (set != NULL && tare_confirmation_recall (plan, set))
    tare_confirmation_recall_clock (plan, set);
  else if (set != NULL)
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
