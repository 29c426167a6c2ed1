/* SPDX-License-Identifier: GPL-3.0-or-later */

#include <glib/gi18n.h>

#include "cli/commands.h"
#include "cli/console.h"
#include "cli/invocation.h"
#include "cli/storing.h"
#include "workspace/rivals.h"

typedef struct
{
  char *by;
  char *over;
  char *build;
} Options;

static TareRanking *
rank_sources (const TareInvocation *invocation, const Options *options, GError **error)
{
  g_autoptr (GPtrArray) sources = g_ptr_array_new_with_free_func ((GDestroyNotify) tare_source_unref);
  TareReadContext context = { .options = invocation->config->read_options, .builds = { options->build } };
  TareRankKeys keys = { options->by, options->over };

  if (!tare_output_check_ranking (invocation->output, error))
    return NULL;
  for (char **text = invocation->arguments; *text != NULL; text++)
    {
      TareSource *source = tare_source_load (invocation->workspace, *text, &context, error);

      if (source == NULL)
        return NULL;
      g_ptr_array_add (sources, source);
      tare_source_tell_skipped (source);
    }

  g_autoptr (GPtrArray) sets = tare_sources_choose_rivals (sources, keys.by, options->build, error);

  return sets != NULL ? tare_ranking_new (sets, keys, invocation->config->policy, NULL, error) : NULL;
}

int
tare_command_rank (char **argv)
{
  Options options = { 0 };
  const GOptionEntry entries[] = {
    { "by", 0, 0, G_OPTION_ARG_FILENAME, &options.by,
      N_ ("The parameter whose values are the variants, or name, or source"), N_ ("KEY") },
    { "over", 0, 0, G_OPTION_ARG_FILENAME, &options.over,
      N_ ("The parameter to follow them over, such as a size"), N_ ("KEY") },
    { "build", 0, 0, G_OPTION_ARG_FILENAME, &options.build, N_ ("The build to take from each source"),
      N_ ("BUILD") },
    G_OPTION_ENTRY_NULL,
  };
  const TareUsage usage = {
    .parameters = N_ ("SOURCE..."),
    .summary =
        N_ ("Tells which variant is best. The variants are several sources, the builds or commands of\n"
            "one, or the values of a parameter. With --by, several sources are runs of the same code."),
    .examples = N_ ("  go test -bench . -count 10 | tare rank -\n"
                    "  tare rank runs/ --by impl --over size --plots plots\n"
                    "  tare rank gcc.json clang.json msvc.json -o ranking.md"),
    .min_arguments = 1,
    .max_arguments = G_MAXUINT,
    .groups = TARE_OPTIONS_INPUT | TARE_OPTIONS_POLICY | TARE_OPTIONS_RANKING,
    .entries = entries,
  };
  int status;
  g_autoptr (TareInvocation) invocation = tare_invocation_parse (&usage, argv, &status);

  if (invocation != NULL)
    {
      g_autoptr (GError) error = NULL;
      g_autoptr (TareRanking) ranking = rank_sources (invocation, &options, &error);

      status = ranking != NULL ? tare_output_emit_ranking (invocation->output, ranking)
                               : tare_console_fail (error);
    }
  g_free (options.by);
  g_free (options.over);
  g_free (options.build);
  return status;
}
