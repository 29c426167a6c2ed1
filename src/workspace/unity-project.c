/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "workspace/unity-project.h"

#include <glib/gstdio.h>
#include <json-glib/json-glib.h>
#include <string.h>

#include "workspace/project.h"

#define DATA_FOLDER "/unity3d/"
#define RESULTS_NAME "PerformanceTestResults.json"
#define RESULTS_DEPTH 2 /* the company, then the product */
#define SEARCH_DEPTH 2
#define MOST_FOLDERS 500
#define MOST_LOG_BYTES 65536

/* Returns the company, the product and perhaps more, or NULL. A sandbox has a configuration folder of its
 * own, so only the end of Unity's is looked at. */
static GStrv
split_path (const char *path)
{
  g_autofree char *own = g_build_filename (g_get_user_config_dir (), DATA_FOLDER, NULL);
  const char *start = g_str_has_prefix (path, own) ? path + strlen (own) - strlen (DATA_FOLDER)
                                                   : strstr (path, "/.config" DATA_FOLDER);
  g_auto (GStrv) parts =
      start != NULL ? g_strsplit (strstr (start, DATA_FOLDER) + strlen (DATA_FOLDER), "/", 3) : NULL;

  return parts != NULL && g_strv_length (parts) >= 2 ? g_steal_pointer (&parts) : NULL;
}

gboolean
tare_unity_is_data_path (const char *path)
{
  g_auto (GStrv) parts = split_path (path);

  return parts != NULL;
}

/* YAML quotes and escapes some names, and Unity replaces what a folder cannot be called, so only letters and
 * digits count. */
static char *
reduce (const char *name)
{
  g_autoptr (JsonNode) quoted = *name == '"' ? json_from_string (name, NULL) : NULL;
  GString *letters = g_string_new (NULL);

  for (const char *c = quoted != NULL ? json_node_get_string (quoted) : name; *c != '\0'; c++)
    if (g_ascii_isalnum (*c) || (guchar) *c > 0x7f)
      g_string_append_c (letters, *c);
  return g_string_free (letters, FALSE);
}

static gboolean
has_setting (const char *settings, const char *line_start, const char *name)
{
  const char *line = strstr (settings, line_start);

  if (line == NULL)
    return FALSE;
  line += strlen (line_start);

  g_autofree char *value = g_strndup (line, strcspn (line, "\r\n"));
  g_autofree char *found = reduce (value);
  g_autofree char *wanted = reduce (name);

  return g_str_equal (found, wanted);
}

static char *
search (const char *folder, guint depth, char *const *names, guint *budget)
{
  g_autofree char *path = g_build_filename (folder, "ProjectSettings", "ProjectSettings.asset", NULL);
  g_autofree char *settings = NULL;

  if (g_file_test (path, G_FILE_TEST_IS_REGULAR) && g_file_get_contents (path, &settings, NULL, NULL))
    return has_setting (settings, "\n  companyName: ", names[0])
                   && has_setting (settings, "\n  productName: ", names[1])
               ? g_strdup (folder)
               : NULL;

  g_autoptr (GDir) children = depth > 0 ? g_dir_open (folder, 0, NULL) : NULL;
  const char *name;
  char *found = NULL;

  while (found == NULL && children != NULL && *budget > 0 && (name = g_dir_read_name (children)) != NULL)
    {
      g_autofree char *child = g_build_filename (folder, name, NULL);

      if (name[0] == '.' || !g_file_test (child, G_FILE_TEST_IS_DIR))
        continue;
      --*budget;
      found = search (child, depth - 1, names, budget);
    }
  return found;
}

static char *
search_hub (const char *hub, char *const *names)
{
  g_autofree char *path = g_build_filename (g_get_user_config_dir (), hub, "projects-v1.json", NULL);
  g_autoptr (JsonParser) parser = json_parser_new ();

  if (!json_parser_load_from_file (parser, path, NULL) || json_parser_get_root (parser) == NULL)
    return NULL;

  g_autoptr (JsonReader) reader = json_reader_new (json_parser_get_root (parser));
  g_auto (GStrv) folders =
      json_reader_read_member (reader, "data") ? json_reader_list_members (reader) : NULL;
  char *newest = NULL;
  gint64 newest_time = G_MININT64;

  for (guint i = 0; folders != NULL && folders[i] != NULL; i++)
    {
      g_autofree char *found = search (folders[i], 0, names, &(guint){ 0 });
      gint64 time = 0;

      json_reader_read_member (reader, folders[i]);
      if (json_reader_read_member (reader, "lastModified"))
        time = json_reader_get_int_value (reader);
      json_reader_end_member (reader);
      json_reader_end_member (reader);
      if (found == NULL || time <= newest_time)
        continue;
      g_free (newest);
      newest = g_steal_pointer (&found);
      newest_time = time;
    }
  return newest;
}

/* The editor's log names its project near the start. */
static char *
search_editor_log (char *const *names)
{
  static const char words[] = "Successfully changed project path to: ";
  g_autoptr (GFile) log =
      g_file_new_build_filename (g_get_user_config_dir (), DATA_FOLDER, "Editor.log", NULL);
  g_autoptr (GFileInputStream) stream = g_file_read (log, NULL, NULL);
  g_autofree char *text = g_malloc0 (MOST_LOG_BYTES + 1);

  if (stream != NULL)
    g_input_stream_read_all (G_INPUT_STREAM (stream), text, MOST_LOG_BYTES, NULL, NULL, NULL);

  char *folder = strstr (text, words);

  if (folder == NULL)
    return NULL;
  folder += strlen (words);
  folder[strcspn (folder, "\r\n")] = '\0';
  return search (folder, 0, names, &(guint){ 0 });
}

char *
tare_unity_find_project (const char *path, const char *const *folders)
{
  static const char *const hubs[] = { "unityhub", "UnityHub" };
  g_auto (GStrv) names = split_path (path);
  char *found = names != NULL ? search_editor_log (names) : NULL;

  for (gsize i = 0; names != NULL && found == NULL && i < G_N_ELEMENTS (hubs); i++)
    found = search_hub (hubs[i], names);
  for (guint i = 0; names != NULL && found == NULL && folders[i] != NULL; i++)
    found = search (folders[i], SEARCH_DEPTH, names, &(guint){ MOST_FOLDERS });
  return found;
}

char *
tare_unity_get_config_path (const char *folder)
{
  g_auto (GStrv) names = split_path (folder);

  return g_build_filename (g_get_user_config_dir (), "tare", "unity", names[0], names[1], TARE_CONFIG_NAME,
                           NULL);
}

static void
gather_results (const char *folder, guint depth, GPtrArray *paths)
{
  g_autofree char *results = g_build_filename (folder, RESULTS_NAME, NULL);
  g_autoptr (GDir) children = depth > 0 ? g_dir_open (folder, 0, NULL) : NULL;
  const char *name;

  if (g_file_test (results, G_FILE_TEST_IS_REGULAR))
    g_ptr_array_add (paths, g_steal_pointer (&results));
  while (children != NULL && (name = g_dir_read_name (children)) != NULL)
    {
      g_autofree char *child = g_build_filename (folder, name, NULL);

      gather_results (child, depth - 1, paths);
    }
}

static int
compare_newest_first (gconstpointer first, gconstpointer second)
{
  GStatBuf a = { 0 }, b = { 0 };

  g_stat (*(char *const *) first, &a);
  g_stat (*(char *const *) second, &b);
  return (a.st_mtime < b.st_mtime) - (a.st_mtime > b.st_mtime);
}

GStrv
tare_unity_find_results (void)
{
  g_autofree char *folder = g_build_filename (g_get_user_config_dir (), "unity3d", NULL);
  GPtrArray *paths = g_ptr_array_new ();

  gather_results (folder, RESULTS_DEPTH, paths);
  g_ptr_array_sort (paths, compare_newest_first);
  g_ptr_array_add (paths, NULL);
  return (GStrv) g_ptr_array_free (paths, FALSE);
}
