/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "gui/app/preferences.h"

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

GSettings *
tare_preferences_open (void)
{
  g_autoptr (GSettingsSchema) schema = find_schema ();

  return schema != NULL ? g_settings_new_full (schema, NULL, NULL) : NULL;
}
