/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "gui/window/window-size.h"

#include "base/program-path.h"
#include "config.h"

/* A program that runs from its build folder has the compiled schema beside it. */
static GSettingsSchema *
find_schema (void)
{
  GSettingsSchemaSource *installed = g_settings_schema_source_get_default ();
  g_autofree char *schemas = tare_find_beside_program ("data/schemas", G_FILE_TEST_IS_DIR);
  g_autoptr (GSettingsSchemaSource) built =
      schemas != NULL ? g_settings_schema_source_new_from_directory (schemas, installed, FALSE, NULL) : NULL;
  GSettingsSchemaSource *source = built != NULL ? built : installed;

  return source != NULL ? g_settings_schema_source_lookup (source, TARE_APP_ID, TRUE) : NULL;
}

static GSettings *
open_settings (void)
{
  g_autoptr (GSettingsSchema) schema = find_schema ();

  return schema != NULL ? g_settings_new_full (schema, NULL, NULL) : NULL;
}

void
tare_window_size_restore (GtkWindow *window)
{
  g_autoptr (GSettings) settings = open_settings ();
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
  g_autoptr (GSettings) settings = open_settings ();
  int width;
  int height;

  if (settings == NULL)
    return;
  gtk_window_get_default_size (window, &width, &height);
  g_settings_set (settings, "window-size", "(ii)", width, height);
  g_settings_set_boolean (settings, "window-maximized", gtk_window_is_maximized (window));
}
