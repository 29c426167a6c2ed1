/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "gui/app/about-dialog.h"

#include <adwaita.h>
#include <glib/gi18n.h>
#include <gsl/gsl_version.h>

#include "store/store.h"

static char *
describe_libraries (void)
{
  return g_strdup_printf ("Tare %s\nGLib %u.%u.%u\nGTK %u.%u.%u\nlibadwaita %u.%u.%u\nSQLite %s\nGSL %s\n",
                          TARE_VERSION, glib_major_version, glib_minor_version, glib_micro_version,
                          gtk_get_major_version (), gtk_get_minor_version (), gtk_get_micro_version (),
                          adw_get_major_version (), adw_get_minor_version (), adw_get_micro_version (),
                          tare_store_get_sqlite_version (), gsl_version);
}

void
tare_about_dialog_present (GtkWindow *parent)
{
  AdwAboutWindow *about = ADW_ABOUT_WINDOW (adw_about_window_new ());
  g_autofree char *libraries = describe_libraries ();

  adw_about_window_set_application_name (about, _ ("Tare"));
  adw_about_window_set_application_icon (about, TARE_APP_ID);
  adw_about_window_set_version (about, TARE_VERSION);
  adw_about_window_set_comments (about, _ ("Tare compares benchmark results. It tells you whether a change "
                                           "made your code slower, and how far to believe it."));
  adw_about_window_set_license_type (about, GTK_LICENSE_GPL_3_0);
  /* Translators: your names, one on each line. */
  adw_about_window_set_translator_credits (about, _ ("translator-credits"));
  adw_about_window_set_debug_info (about, libraries);
  adw_about_window_set_debug_info_filename (about, "tare-versions.txt");

  gtk_window_set_transient_for (GTK_WINDOW (about), parent);
  gtk_window_present (GTK_WINDOW (about));
}
