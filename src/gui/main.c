/* SPDX-License-Identifier: GPL-3.0-or-later */

#include <glib/gi18n.h>

#include "base/output-file.h"
#include "base/translation.h"
#include "gui/app/application.h"

int
main (int argc, char **argv)
{
  g_autoptr (TareApplication) application = NULL;

  tare_translation_init ();
  tare_output_file_survive_size_limit ();
  g_set_application_name (_ ("Tare"));

  application = tare_application_new ();
  return g_application_run (G_APPLICATION (application), argc, argv);
}
