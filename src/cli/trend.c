/* SPDX-License-Identifier: GPL-3.0-or-later */

#include <glib/gi18n.h>

#include "base/error.h"
#include "cli/claims.h"
#include "cli/commands.h"
#include "cli/console.h"
#include "cli/invocation.h"
#include "cli/search-offer.h"
#include "wording/history.h"
#include "workspace/history/history.h"

typedef struct
{
  char *branch;
  char *machine;
  char *since;
  char *threshold;
  GStrv filters;
  gboolean all_metrics;
} Options;

static void
clear_options (Options *options)
{
  g_free (options->branch);
  g_free (options->machine);
  g_free (options->since);
  g_free (options->threshold);
  g_strfreev (options->filters);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Options, clear_options)

static TareHistory *
load (const TareInvocation *invocation, const Options *options, GError **error)
{
  gint64 date = options->since != NULL ? tare_parse_date_option (options->since) : 0;
  TareHistoryQuery query = { (const char *const *) invocation->arguments, options->branch, options->machine,
                             date == 0 ? options->since : NULL, date };

  if (options->branch != NULL && invocation->n_arguments > 0)
    {
      g_set_error_literal (error, TARE_ERROR, TARE_ERROR_USAGE,
                           _ ("--branch chooses among stored results, so it cannot go with files."));
      return NULL;
    }
  if (!tare_invocation_override (invocation, "threshold", options->threshold, error))
    return NULL;
  tare_invocation_choose_rows (invocation, options->filters, options->all_metrics);
  return tare_workspace_load_history (invocation->workspace, invocation->config, &query, NULL, error);
}

static int
explain_absence (const TareHistory *history)
{
  g_autofree char *absence = tare_history_explain_absence (history);

  tare_console_tell ("tare: %s", absence);
  return TARE_EXIT_ERROR;
}

int
tare_command_trend (char **argv)
{
  g_auto (Options) options = { 0 };
  const GOptionEntry entries[] = {
    { "branch", 0, 0, G_OPTION_ARG_FILENAME, &options.branch,
      N_ ("Follow this branch in place of the one that is checked out"), N_ ("NAME") },
    { "machine", 0, 0, G_OPTION_ARG_FILENAME, &options.machine,
      N_ ("Follow this machine in place of the newest result's; all gives each a line"), N_ ("NAME") },
    { "since", 0, 0, G_OPTION_ARG_FILENAME, &options.since,
      N_ ("Report only changes from this commit, file or date on"), N_ ("REV|DATE") },
    { "threshold", 0, 0, G_OPTION_ARG_FILENAME, &options.threshold,
      N_ ("Report only changes of this size or more"), N_ ("PERCENT") },
    { "filter", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &options.filters,
      N_ ("Keep only benchmarks that match; may be repeated"), N_ ("GLOB") },
    { "all-metrics", 0, 0, G_OPTION_ARG_NONE, &options.all_metrics, N_ ("Include extra metrics") },
    G_OPTION_ENTRY_NULL,
  };
  const TareUsage usage = {
    .parameters = N_ ("[SOURCE...]"),
    .summary =
        N_ ("Tells since when something is slower or faster. It finds steps and slow creeps in the stored\n"
            "history of this branch and machine, or takes each file given, or each file of a folder, as one\n"
            "point."),
    .examples = "  tare trend\n"
                "  tare trend nightly/ --plots plots\n"
                "  tare trend --since v1.4 --fail-on regression -o trend.md\n",
    .max_arguments = G_MAXUINT,
    .groups = TARE_OPTIONS_INPUT | TARE_OPTIONS_HISTORY,
    .entries = entries,
  };
  int status;
  g_autoptr (TareInvocation) invocation = tare_invocation_parse (&usage, argv, &status);
  g_autoptr (GError) error = NULL;

  if (invocation == NULL)
    return status;

  g_autoptr (TareHistory) history = load (invocation, &options, &error);

  if (history == NULL)
    return tare_console_fail (error);
  for (guint i = 0; i < history->skipped->len; i++)
    tare_console_tell ("tare: %s", (char *) history->skipped->pdata[i]);

  g_autoptr (GHashTable) searches =
      tare_output_is_text (invocation->output) ? tare_search_offer_for_history (
          (const char *const *) invocation->output->words, invocation->workspace, history)
                                               : NULL;

  invocation->output->report.search_commands = searches;
  return history->trends->len > 0 ? tare_output_emit_history (invocation->output, history)
                                  : explain_absence (history);
}
