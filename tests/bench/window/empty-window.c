/* SPDX-License-Identifier: GPL-3.0-or-later */

/* The yardstick for start-up: a libadwaita window of Tare's size, with a header bar and nothing else. */

#include <adwaita.h>

#include "frames.h"

static void
on_activate (GtkApplication *application)
{
  GtkWidget *box = gtk_box_new (GTK_ORIENTATION_VERTICAL, 0);

  gtk_box_append (GTK_BOX (box), adw_header_bar_new ());
  gtk_window_present (g_object_new (ADW_TYPE_APPLICATION_WINDOW, "application", application, "title", "Empty",
                                    "default-width", 1280, "default-height", 820, "content", box, NULL));
}

int
main (int argc, char **argv)
{
  g_autoptr (AdwApplication) application = adw_application_new ("app.tare.Empty", G_APPLICATION_NON_UNIQUE);

  g_signal_connect (application, "activate", G_CALLBACK (on_activate), NULL);
  return bench_run (GTK_APPLICATION (application), NULL, argc, argv);
}
