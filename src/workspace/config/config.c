/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "workspace/config/config.h"

#include <errno.h>
#include <glib/gi18n.h>
#include <string.h>

#include "base/output-file.h"
#include "formats/decode/problem.h"
#include "formats/decode/stream.h"
#include "formats/decode/text-file.h"
#include "formats/decode/text.h"
#include "workspace/config/ini.h"

#define MAX_CONFIG_SIZE (10 * 1000 * 1000)

typedef enum
{
  SECTION_NONE,
  SECTION_DEFAULTS,
  SECTION_RULE,
  SECTION_INPUT,
} Section;

static Section
begin_section (TareConfig *config, const char *title, GError **error)
{
  g_autofree char *word = g_ascii_strdown (title, strcspn (title, " \t"));
  const char *name = title + strlen (word) + strspn (title + strlen (word), " \t");
  gboolean is_rule = g_str_equal (word, "rule") && *name != '\0';

  if (g_str_equal (word, "input") && *name == '\0')
    return SECTION_INPUT;
  if (is_rule || (g_str_equal (word, "defaults") && *name == '\0'))
    {
      tare_policy_begin_section (config->policy, is_rule ? name : NULL);
      return is_rule ? SECTION_RULE : SECTION_DEFAULTS;
    }

  g_autofree char *excerpt = tare_excerpt (title);

  g_set_error (
      error, TARE_ERROR, TARE_ERROR_USAGE,
      _ ("There is no section [%s]. Write [defaults], [input], or [rule NAME] with a name of your choice."),
      excerpt);
  return SECTION_NONE;
}

static gboolean
add_not_code (TareConfig *config, const char *glob, GError **error)
{
  if (*glob == '\0')
    g_set_error_literal (error, TARE_ERROR, TARE_ERROR_USAGE,
                         _ ("not-code needs a pattern of paths, such as “docs/*” or “*.md”."));
  else
    g_ptr_array_add (config->not_code, g_strdup (glob));
  return *glob != '\0';
}

static gboolean
set_project (TareConfig *config, const char *name, GError **error)
{
  if (*name == '\0')
    g_set_error_literal (error, TARE_ERROR, TARE_ERROR_USAGE,
                         _ ("project needs a name. Folders with the same one share a history."));
  g_free (config->project);
  config->project = g_strdup (name);
  return *name != '\0';
}

static gboolean
apply_line (TareConfig *config, Section *section, const char *text, GError **error)
{
  g_auto (TareIniLine) line = tare_ini_line_parse (text);

  if (line.kind == TARE_INI_BLANK)
    return TRUE;
  if (line.kind == TARE_INI_SECTION)
    {
      *section = begin_section (config, line.name, error);
      return *section != SECTION_NONE;
    }
  if (line.kind == TARE_INI_MALFORMED || *section == SECTION_NONE)
    {
      g_set_error_literal (
          error, TARE_ERROR, TARE_ERROR_USAGE,
          line.kind == TARE_INI_MALFORMED
              ? _ ("This line cannot be read. Write “key = value”, “[section]” or “# comment”.")
              : _ ("This key stands before any section. Put a line “[defaults]” above it."));
      return FALSE;
    }

  g_autofree char *key = g_ascii_strdown (line.name, -1);

  /* These are about the whole project, so either section that is no rule may hold them. */
  if (*section != SECTION_RULE && g_str_equal (key, "not-code"))
    return add_not_code (config, line.value, error);
  if (*section != SECTION_RULE && g_str_equal (key, "project"))
    return set_project (config, line.value, error);
  if (*section == SECTION_INPUT)
    return tare_read_options_set (config->read_options, key, line.value, error);
  return tare_policy_set (config->policy, key, line.value, error);
}

TareConfig *
tare_config_parse (const char *text, gsize length, const char *name, GError **error)
{
  g_autoptr (TareConfig) config = g_new (TareConfig, 1);
  g_autoptr (GInputStream) stream = g_memory_input_stream_new_from_data (text, length, NULL);
  g_autofree char *decoded = tare_read_text (stream, length, name, &length, NULL, NULL);
  Section section = SECTION_NONE;

  *config =
      (TareConfig){ tare_policy_new (), tare_read_options_new (), g_ptr_array_new_with_free_func (g_free) };
  if (decoded == NULL)
    {
      tare_fail_at (error, TARE_ERROR_USAGE, name, 0, "%s", _ ("This is not a text file. Save it as UTF-8."));
      return NULL;
    }

  for (TareLines lines = tare_lines_begin (decoded, length); tare_lines_next (&lines);)
    {
      g_autofree char *line = g_strndup (lines.start, lines.end - lines.start);
      g_autoptr (GError) problem = NULL;

      if (!apply_line (config, &section, line, &problem))
        {
          tare_fail_at (error, TARE_ERROR_USAGE, name, lines.number, "%s", problem->message);
          return NULL;
        }
    }
  return g_steal_pointer (&config);
}

static GString *
read_file (const char *path, gboolean is_required, GError **error)
{
  g_autoptr (GError) problem = NULL;
  gsize size = 0;
  g_autoptr (GInputStream) stream = tare_stream_open (path, &size, &problem);
  g_autofree char *bytes =
      stream != NULL ? tare_stream_read (stream, size, MAX_CONFIG_SIZE, path, &size, NULL, &problem) : NULL;

  if (bytes != NULL || (!is_required && g_error_matches (problem, G_IO_ERROR, G_IO_ERROR_NOT_FOUND)))
    return g_string_new_len (bytes, (gssize) size);
  if (problem->domain == TARE_ERROR && problem->code != TARE_ERROR_LIMIT)
    tare_fail_at (error, TARE_ERROR_USAGE, path, 0, "%s", _ ("This is not a text file. Save it as UTF-8."));
  else
    tare_fail_at (error, TARE_ERROR_USAGE, path, 0,
                  _ ("The settings cannot be read: %s. Check the path and the file."),
                  problem->domain == TARE_ERROR ? g_strerror (EFBIG) : problem->message);
  return NULL;
}

TareConfig *
tare_config_load (const char *path, gboolean is_required, GError **error)
{
  g_autoptr (GString) text = read_file (path, is_required, error);

  return text != NULL ? tare_config_parse (text->str, text->len, path, error) : NULL;
}

void
tare_config_free (TareConfig *config)
{
  tare_policy_unref (config->policy);
  tare_read_options_free (config->read_options);
  g_ptr_array_unref (config->not_code);
  g_free (config->project);
  g_free (config);
}

gboolean
tare_config_save_defaults (const char *path, GHashTable *values, GError **error)
{
  g_autoptr (GString) text = read_file (path, FALSE, error);

  if (text == NULL)
    return FALSE;
  if (strlen (text->str) != text->len)
    return tare_fail_at (error, TARE_ERROR_USAGE, path, 0, "%s",
                         _ ("Settings can be saved only into a UTF-8 file. Save it as UTF-8 first."));

  g_autoptr (GList) keys = g_list_sort (g_hash_table_get_keys (values), (GCompareFunc) g_strcmp0);

  for (GList *key = keys; key != NULL; key = key->next)
    {
      g_autofree char *changed =
          tare_ini_set (text->str, "defaults", key->data, g_hash_table_lookup (values, key->data));

      g_string_assign (text, changed);
    }

  g_autoptr (TareConfig) check = tare_config_parse (text->str, text->len, path, error);

  return check != NULL && tare_output_file_write (path, text->str, -1, error);
}
