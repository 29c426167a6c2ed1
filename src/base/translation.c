/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "base/translation.h"

#include <config.h>
#include <glib.h>
#include <libintl.h>
#include <locale.h>

/* A program that runs from its build folder has its catalogs beside it. */
static char *
find_catalogs (void)
{
  g_autofree char *program = g_file_read_link ("/proc/self/exe", NULL);
  g_autofree char *folder = program != NULL ? g_path_get_dirname (program) : NULL;
  g_autofree char *beside = folder != NULL ? g_build_filename (folder, "po", NULL) : NULL;

  if (beside != NULL && g_file_test (beside, G_FILE_TEST_IS_DIR))
    return g_steal_pointer (&beside);
  return g_strdup (TARE_LOCALEDIR);
}

void
tare_translation_init (void)
{
  g_autofree char *catalogs = find_catalogs ();

  setlocale (LC_ALL, "");
  bindtextdomain (GETTEXT_PACKAGE, catalogs);
  bind_textdomain_codeset (GETTEXT_PACKAGE, "UTF-8");
  textdomain (GETTEXT_PACKAGE);
}
