/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "gui/window/window-size.h"

#include "gui/app/preferences.h"

void
tare_window_size_restore (GtkWindow *window)
{
  g_autoptr (GSettings) settings = tare_preferences_open ();
  int width;
  int height;

  if (settings == NULL)
    return;
  g_settings_get (settings, "window-size", "(ii)", &width, &height);
  if (width > 0 && height > 0)
    gtk_window_set_default_size (window, width, height);
  if (g_settings_get_boolean (settings, "window-maximized"))
    gtk_window_maximize (window);
}

void
tare_window_size_save (GtkWindow *window)
{
  g_autoptr (GSettings) settings = tare_preferences_open ();
  int width;
  int height;

  if (settings == NULL)
    return;
  gtk_window_get_default_size (window, &width, &height);
  g_settings_set (settings, "window-size", "(ii)", width, height);
  g_settings_set_boolean (settings, "window-maximized", gtk_window_is_maximized (window));
}
