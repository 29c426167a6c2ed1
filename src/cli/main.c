/* SPDX-License-Identifier: GPL-3.0-or-later */

#include <glib/gi18n.h>
#include <malloc.h>
#include <string.h>

#include "base/output-file.h"
#include "base/spelling.h"
#include "base/translation.h"
#include "cli/commands.h"
#include "cli/console.h"
#include "cli/invocation.h"
#include "cli/window.h"
#include "config.h"
#include "workspace/source.h"

#define HEAP_STEP (16 * 1024 * 1024)

typedef struct
{
  const char *name;
  int (*run) (char **argv);
  const char *summary;
} Command;

static const Command commands[] = {
  { "compare", tare_command_compare, N_ ("Compare two sets of results, or one with the baseline") },
  { "show", tare_command_show, N_ ("Describe one set of results, with its budgets") },
  { "measure", tare_command_measure, N_ ("Run two commands or revisions interleaved, and compare them") },
  { "rank", tare_command_rank, N_ ("Tell which of several variants is best") },
  { "bisect", tare_command_bisect, N_ ("Find the commit that made a benchmark worse") },
  { "explain", tare_command_explain, N_ ("Name the function that got slower, from profiles") },
  { "backfill", tare_command_backfill, N_ ("Measure past commits, to fill in the history") },
  { "trend", tare_command_trend, N_ ("Find the steps and slow creeps in a history") },
  { "baseline", tare_command_baseline, N_ ("Store results as the baseline") },
  { "import", tare_command_import, N_ ("Store results without making them the baseline") },
  { "list", tare_command_list, N_ ("List the stored sets of this project") },
  { "remove", tare_command_remove, N_ ("Remove a stored set") },
  { "adopt", tare_command_adopt, N_ ("Take over the history that was stored from another folder") },
  { "export", tare_command_export, N_ ("Write a stored set as a portable file") },
  { "serve", tare_command_serve, N_ ("Collect the runs that devices upload") },
  { "demo", tare_command_demo, N_ ("Open the window on synthetic data") },
};

static const Command *
find_command (const char *name)
{
  for (guint i = 0; name != NULL && i < G_N_ELEMENTS (commands); i++)
    if (g_str_equal (commands[i].name, name))
      return &commands[i];
  return NULL;
}

static int
run_command (const Command *command, char **argv)
{
  g_autofree char *name = g_strconcat ("tare ", command->name, NULL);

  g_set_prgname (name);
  return command->run (argv);
}

static char *
describe_program (void)
{
  GString *text =
      g_string_new (_ ("Tare tells whether a change made your code slower. Without a command it opens the\n"
                       "window, on a candidate to watch or on a baseline and a candidate."));

  g_string_append_printf (text, "\n\n%s\n", _ ("Commands, each with its own --help:"));
  for (guint i = 0; i < G_N_ELEMENTS (commands); i++)
    g_string_append_printf (text, "  %-10s %s\n", commands[i].name, _ (commands[i].summary));
  g_string_append_printf (text, "\n%s",
                          _ ("Exit status: 0 done; 1 a --fail-on condition holds; 2 bad usage or input."));
  return g_string_free (text, FALSE);
}

/* A first word that is no source is likely a mistyped command, which should not open a window. */
static gboolean
check_first_word (const char *word)
{
  TareNearestWord nearest = { 0 };

  if (!tare_source_is_path (word) || strpbrk (word, "./") != NULL || g_file_test (word, G_FILE_TEST_EXISTS))
    return TRUE;

  for (guint i = 0; i < G_N_ELEMENTS (commands); i++)
    tare_nearest_word_offer (&nearest, word, commands[i].name);
  if (nearest.distance <= TARE_MAX_TYPOS)
    tare_console_tell (_ ("tare: There is no command or file “%s”. Did you mean “tare %s”?"), word,
                       nearest.word);
  else
    tare_console_tell (_ ("tare: There is no command or file “%s”. See “tare --help”."), word);
  return FALSE;
}

static int
run_without_command (char **argv)
{
  g_autofree char *summary = describe_program ();
  g_autofree char *config_path = NULL;
  gboolean wants_version = FALSE;
  const GOptionEntry entries[] = {
    { "version", 0, 0, G_OPTION_ARG_NONE, &wants_version, N_ ("Show the version") },
    { "config", 0, 0, G_OPTION_ARG_FILENAME, &config_path,
      N_ ("Read this in place of the project's tare.ini"), N_ ("FILE") },
    G_OPTION_ENTRY_NULL,
  };
  const TareUsage usage = {
    .parameters = N_ ("[COMMAND … | SOURCE [SOURCE]]"),
    .summary = summary,
    .examples = N_ ("  tare demo\n"
                    "  tare results.json\n"
                    "  tare baseline results.json\n"
                    "  tare compare results.json --fail-on regression\n"
                    "  tare measure --against main -- ./bench"),
    .max_arguments = 2,
    .entries = entries,
  };
  int status;
  g_autoptr (TareInvocation) invocation = tare_invocation_parse (&usage, argv, &status);

  if (invocation == NULL)
    return status;
  if (wants_version)
    return tare_console_print ("tare " TARE_VERSION "\n");
  return tare_window_launch ((const char *const *) argv + 1);
}

/* Returns the index of the first word that is neither a common option nor its value. */
static int
skip_common_options (int argc, char **argv)
{
  int i = 1;

  while (i < argc && (g_str_has_prefix (argv[i], "--store") || g_str_has_prefix (argv[i], "--config")))
    i += strchr (argv[i], '=') != NULL ? 1 : 2;
  return MIN (i, argc);
}

static int
run_help (const char *topic)
{
  const Command *command = find_command (topic);
  char name[] = "tare";
  char option[] = "--help";
  char *argv[] = { name, option, NULL };

  return command != NULL ? run_command (command, argv) : run_without_command (argv);
}

int
main (int argc, char **argv)
{
#ifdef M_TOP_PAD
  /* The heaps of threads otherwise grow by a system call for every few pages. */
  mallopt (M_TOP_PAD, HEAP_STEP);
#endif
  tare_translation_init ();
  tare_output_file_survive_size_limit ();
  g_set_prgname ("tare");

  int index = skip_common_options (argc, argv);
  char *word = argv[index];
  const Command *command = find_command (word);

  if (command != NULL)
    {
      memmove (argv + 2, argv + 1, (index - 1) * sizeof *argv);
      argv[1] = word;
      return run_command (command, argv + 1);
    }
  if (g_strcmp0 (word, "help") == 0)
    return run_help (argv[index + 1]);
  if (word != NULL && *word != '-' && !check_first_word (word))
    return TARE_EXIT_ERROR;
  return run_without_command (argv);
}
