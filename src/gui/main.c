/* SPDX-License-Identifier: GPL-3.0-or-later */

#include <glib/gi18n.h>
#include <locale.h>

#include "config.h"
#include "gui/application.h"

int
main (int argc, char **argv)
{
  g_autoptr (TareApplication) application = NULL;

  setlocale (LC_ALL, "");
  bindtextdomain (GETTEXT_PACKAGE, TARE_LOCALEDIR);
  bind_textdomain_codeset (GETTEXT_PACKAGE, "UTF-8");
  textdomain (GETTEXT_PACKAGE);
  g_set_application_name (_ ("Tare"));

  application = tare_application_new ();
  return g_application_run (G_APPLICATION (application), argc, argv);
}
