/* SPDX-License-Identifier: GPL-3.0-or-later */

#include <glib/gi18n.h>

#include "base/error.h"
#include "base/keyword.h"
#include "cli/commands.h"
#include "cli/console.h"
#include "cli/invocation.h"
#include "cli/storing.h"
#include "formats/decode/number.h"
#include "plot/export/sheet.h"
#include "profile/recorded.h"
#include "report/explanation-report.h"
#include "workspace/source.h"

#define HIGHEST_RATE 1e9

typedef struct
{
  GStrv own;
  GStrv filters;
  char *rate;
  char *flame_path;
  char *fail_on;
  gboolean in_blocks;
  gboolean verbose;
} ExplainFlags;

typedef struct
{
  const TareExplanation *explanation;
  gboolean verbose;
} ExplainSubject;

static void
clear_flags (ExplainFlags *flags)
{
  g_strfreev (flags->own);
  g_strfreev (flags->filters);
  g_free (flags->rate);
  g_free (flags->flame_path);
  g_free (flags->fail_on);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (ExplainFlags, clear_flags)

static gboolean
parse_flags (const ExplainFlags *flags, TareExplainOptions *options, int *gate, TareImageFormat *format,
             GError **error)
{
  static const TareKeyword gates[] = { { "regression", TARE_GATE_REGRESSION },
                                       { "confirmed", TARE_GATE_CONFIRMED },
                                       { NULL } };
  const char *extension = flags->flame_path != NULL ? strrchr (flags->flame_path, '.') : NULL;

  options->own = (const char *const *) flags->own;
  options->filters = (const char *const *) flags->filters;
  options->rate = flags->rate != NULL ? tare_number_parse (flags->rate) : 0;
  if (flags->rate != NULL && !(options->rate >= 1 && options->rate <= HIGHEST_RATE))
    return tare_refuse_value ("--rate", flags->rate, _ ("Give the number of samples a second, such as 4000."),
                              error);
  if (flags->flame_path != NULL
      && (extension == NULL || !tare_image_format_parse (extension + 1, format, NULL)))
    return tare_refuse_value ("--flame", flags->flame_path, _ ("Give a file that ends in .svg or .png."),
                              error);
  return flags->fail_on == NULL || tare_keywords_parse (gates, "--fail-on", flags->fail_on, gate, error);
}

static void
render (GString *out, gconstpointer data, const TareReportOptions *options)
{
  const ExplainSubject *subject = data;
  TareReportOptions chosen = *options;

  chosen.verbose = subject->verbose;
  tare_render_explanation (out, subject->explanation, &chosen);
}

static gboolean
write_flame (const TareExplanation *explanation, const char *path, TareImageFormat format, GError **error)
{
  g_autoptr (TareCallTree) tree = tare_call_tree_new (explanation);
  g_autoptr (GBytes) image = tare_sheet_render_flame (&(TareFlame){ tree }, format, error);

  return image != NULL
         && tare_console_write_bytes (path, g_bytes_get_data (image, NULL), g_bytes_get_size (image), error);
}

static TareResultSet *
load_stored (const TareInvocation *invocation, TareSide side, TareProfileRuns *runs, GError **error)
{
  g_autoptr (TareSource) source =
      tare_source_load (invocation->workspace, invocation->arguments[side], NULL, error);
  g_autoptr (TareResultSet) set =
      source != NULL ? tare_source_pick (source, NULL, TARE_BUILD_OPTION, error) : NULL;

  return set != NULL && tare_result_set_unpack_profiles (set, runs->profiles[side], error)
             ? g_steal_pointer (&set)
             : NULL;
}

/* Stored sets also tell @options their verdict. */
static TareProfileRuns *
read_runs (const TareInvocation *invocation, TareExplainOptions *options, GError **error)
{
  if (*invocation->arguments[0] != '@' && *invocation->arguments[1] != '@')
    return tare_profile_runs_read (invocation->arguments[0], invocation->arguments[1], NULL, error);
  if (*invocation->arguments[0] != *invocation->arguments[1])
    {
      g_set_error_literal (error, TARE_ERROR, TARE_ERROR_USAGE,
                           _ ("Give two stored sets, or two files or folders. Write “./@name” for a file."));
      return NULL;
    }

  g_autoptr (TareProfileRuns) runs = tare_profile_runs_new ();
  g_autoptr (TareResultSet) before = load_stored (invocation, TARE_SIDE_BASELINE, runs, error);
  g_autoptr (TareResultSet) after =
      before != NULL ? load_stored (invocation, TARE_SIDE_CANDIDATE, runs, error) : NULL;

  if (after == NULL)
    return NULL;
  if (!tare_result_sets_share_profiling (before, after))
    {
      runs->order = TARE_PROFILES_IN_BLOCKS;
      return g_steal_pointer (&runs);
    }

  g_autoptr (TareConfig) config = tare_config_load (invocation->workspace->config_path, FALSE, error);

  if (config == NULL)
    return NULL;

  g_autoptr (TareComparison) comparison = tare_comparison_new (before, after, config->policy, NULL, NULL);

  if (comparison != NULL)
    tare_explain_options_take_verdict (options, comparison);
  return g_steal_pointer (&runs);
}

static int
explain (const TareInvocation *invocation, const ExplainFlags *flags)
{
  g_autoptr (GError) error = NULL;
  TareExplainOptions options = { 0 };
  TareImageFormat format = TARE_IMAGE_SVG;
  int gate = 0;

  if (!parse_flags (flags, &options, &gate, &format, &error)
      || !tare_output_spare_files (invocation->output, (const char *const *) invocation->arguments, &error))
    return tare_console_fail (error);

  g_autoptr (TareProfileRuns) runs = read_runs (invocation, &options, &error);

  if (runs == NULL)
    return tare_console_fail (error);
  if (flags->in_blocks)
    runs->order = TARE_PROFILES_IN_BLOCKS;

  g_autoptr (TareExplanation) explanation = tare_explain (runs, &options, &error);

  if (explanation == NULL
      || (flags->flame_path != NULL && !write_flame (explanation, flags->flame_path, format, &error))
      || !tare_output_write (invocation->output, render, &(ExplainSubject){ explanation, flags->verbose },
                             &error))
    return tare_console_fail (error);
  if (gate == 0 || explanation->n_named == 0 || (gate == TARE_GATE_CONFIRMED && explanation->is_provisional))
    return TARE_EXIT_DONE;
  tare_console_tell (
      ngettext ("tare: %'u function took longer.", "tare: %'u functions took longer.", explanation->n_named),
      explanation->n_named);
  return TARE_EXIT_GATE;
}

int
tare_command_explain (char **argv)
{
  g_auto (ExplainFlags) flags = { NULL };
  const GOptionEntry entries[] = {
    { "own", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &flags.own,
      N_ ("Functions or files that are the project’s, and are charged for what they call; may be repeated"),
      N_ ("GLOB") },
    { "filter", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &flags.filters,
      N_ ("Judge only functions that match; may be repeated"), N_ ("GLOB") },
    { "rate", 0, 0, G_OPTION_ARG_FILENAME, &flags.rate,
      N_ ("The sampling rate of folded stacks in hertz, to show time"), "N" },
    { "not-interleaved", 0, 0, G_OPTION_ARG_NONE, &flags.in_blocks,
      N_ ("One side was profiled after the other") },
    { "flame", 0, 0, G_OPTION_ARG_FILENAME, &flags.flame_path,
      N_ ("Draw a flame graph into an SVG or PNG file"), N_ ("FILE") },
    { "verbose", 0, 0, G_OPTION_ARG_NONE, &flags.verbose,
      N_ ("Also list the largest changes that are within noise") },
    { "fail-on", 0, 0, G_OPTION_ARG_FILENAME, &flags.fail_on,
      N_ ("Exit with 1 if a function took longer; confirmed needs 5 pairs"), "regression|confirmed" },
    G_OPTION_ENTRY_NULL,
  };
  const TareUsage usage = {
    .parameters = N_ ("BEFORE AFTER"),
    .summary = N_ ("Names the function that got slower, from two profiles or two folders of them. Files of\n"
                   "the same name are a pair. It reads folded stacks, perf script, pprof, callgrind, V8 and "
                   "speedscope.\nThe stored sides of “tare measure --profile” are given as @NAME."),
    .examples = "  tare explain before/ after/\n"
                "  tare explain before/ after/ --flame flame.svg -o cause.md\n"
                "  tare explain old.folded new.folded --rate 4000 --own 'shop_*'\n"
                "  tare explain @fix-baseline @fix-candidate --flame flame.svg\n",
    .min_arguments = 2,
    .max_arguments = 2,
    .groups = TARE_OPTIONS_REPORT,
    .entries = entries,
  };
  int status;
  g_autoptr (TareInvocation) invocation = tare_invocation_parse (&usage, argv, &status);

  return invocation != NULL ? explain (invocation, &flags) : status;
}
