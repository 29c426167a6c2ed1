/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "base/translation.h"

#include <config.h>
#include <glib.h>
#include <libintl.h>
#include <locale.h>

#include "base/program-path.h"

void
tare_translation_init (void)
{
  /* A program that runs from its build folder has its catalogs beside it. */
  g_autofree char *built = tare_find_beside_program ("po", G_FILE_TEST_IS_DIR);

  setlocale (LC_ALL, "");
  bindtextdomain (GETTEXT_PACKAGE, built != NULL ? built : TARE_LOCALEDIR);
  bind_textdomain_codeset (GETTEXT_PACKAGE, "UTF-8");
  textdomain (GETTEXT_PACKAGE);

  /* Where there is no catalog, gettext looks for one anew for each message, except in this locale. */
  if (*gettext ("") == '\0')
    setlocale (LC_MESSAGES, "C");
}
