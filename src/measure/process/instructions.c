/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "measure/process/instructions.h"

#include <glib/gi18n.h>
#include <string.h>

#include "base/error.h"
#include "base/remove-tree.h"

#define TOTAL_PREFIX "\nsummary: "

/* The folder reaches Valgrind as a pattern, in which %p is the id of each process. */
GStrvBuilder *
tare_valgrind_begin_words (const char *tool, const char *folder)
{
  GStrvBuilder *builder = g_strv_builder_new ();
  g_autoptr (GString) pattern = g_string_new (folder);

  g_string_replace (pattern, "%", "%%", 0);

  g_autofree char *choice = g_strconcat ("--tool=", tool, NULL);
  g_autofree char *output = g_strconcat ("--", tool, "-out-file=", pattern->str, "/%p", NULL);

  g_strv_builder_add_many (builder, "valgrind", choice, "--cache-sim=no", "--trace-children=yes", "--vgdb=no",
                           "--quiet", output, "--", NULL);
  return builder;
}

static GStrv
build_words (const char *folder, const char *const *words)
{
  g_autoptr (GStrvBuilder) builder = tare_valgrind_begin_words ("cachegrind", folder);

  g_strv_builder_addv (builder, (const char **) words);
  return g_strv_builder_end (builder);
}

static double
add_up_totals (const char *folder)
{
  g_autoptr (GDir) files = g_dir_open (folder, 0, NULL);
  const char *name;
  double sum = 0;

  while (files != NULL && (name = g_dir_read_name (files)) != NULL)
    {
      g_autofree char *path = g_build_filename (folder, name, NULL);
      g_autofree char *text = NULL;
      const char *total =
          g_file_get_contents (path, &text, NULL, NULL) ? g_strrstr (text, TOTAL_PREFIX) : NULL;

      if (total != NULL)
        sum += g_ascii_strtod (total + strlen (TOTAL_PREFIX), NULL);
    }
  return sum;
}

gboolean
tare_count_instructions (TareProcess *process, const TareCommand *command, double *count,
                         GCancellable *cancellable, GError **error)
{
  g_autofree char *valgrind = g_find_program_in_path ("valgrind");

  if (valgrind == NULL)
    {
      g_set_error_literal (error, TARE_ERROR, TARE_ERROR_COMMAND,
                           _ ("Valgrind counts the instructions, and there is no program “valgrind” in PATH. "
                              "Install it, or choose another --clock."));
      return FALSE;
    }

  g_autofree char *folder = g_dir_make_tmp ("tare-counts-XXXXXX", error);

  if (folder == NULL)
    return FALSE;

  g_auto (GStrv) words = build_words (folder, command->words);
  TareCommand counted = *command;

  counted.words = (const char *const *) words;

  gboolean has_run = tare_process_run (process, &counted, cancellable, error);

  *count = add_up_totals (folder);
  tare_remove_tree (folder);
  if (has_run && *count == 0)
    g_set_error (error, TARE_ERROR, TARE_ERROR_COMMAND,
                 _ ("Valgrind counted no instructions in “%s”. Choose another --clock."), command->title);
  return has_run && *count > 0;
}
