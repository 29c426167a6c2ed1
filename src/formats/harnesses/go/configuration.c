/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "formats/harnesses/go/configuration.h"

#include <string.h>

#include "formats/describe.h"

/* Values end up in names, so longer ones are abridged. */
#define MAX_VALUE_LENGTH 120

typedef struct
{
  const char *name;
  gboolean is_adjacent;   /* set in a header, and no other output has followed */
  gboolean is_declared;   /* and then Go's own header or a result did */
  gboolean is_incidental; /* differs between files whose runs belong together */
  gboolean is_output;
  gboolean splits_rows;
} Key;

struct TareGoConfiguration
{
  GStringChunk *strings;
  GHashTable *all_settings;
  const TareGoSettings *settings; /* of the current values; NULL until asked for */
  gboolean has_adjacent_keys;
  guint n_keys;
  Key keys[TARE_GO_MAX_KEYS];
  const char *values[TARE_GO_MAX_KEYS]; /* interned, or NULL where unset */
};

TareGoConfiguration *
tare_go_configuration_new (void)
{
  TareGoConfiguration *configuration = g_new0 (TareGoConfiguration, 1);

  configuration->strings = g_string_chunk_new (1024);
  configuration->all_settings =
      g_hash_table_new_full (g_bytes_hash, g_bytes_equal, (GDestroyNotify) g_bytes_unref, NULL);
  return configuration;
}

void
tare_go_configuration_free (TareGoConfiguration *configuration)
{
  g_hash_table_unref (configuration->all_settings);
  g_string_chunk_free (configuration->strings);
  g_free (configuration);
}

gboolean
tare_go_is_label_key (const char *key)
{
  return g_strv_contains ((const char *const[]){ TARE_GO_LABEL_KEYS, NULL }, key);
}

gboolean
tare_go_is_log_key (const char *key)
{
  static const char *const keys[] = { "go", "panic", "error", "warning", "info", "debug", "testing", NULL };

  return g_strv_contains (keys, key);
}

/* These only say which run it is. */
static gboolean
is_stamp (const char *key, const char *value)
{
  static const char *const keys[] = { "date", "time", "timestamp", "runstamp", "run", NULL };

  return g_strv_contains (keys, key) || tare_text_parse_date (value) != 0;
}

static gboolean
is_incidental (const char *key, const char *value)
{
  static const char *const keys[] = { "cpu", "host", "hostname", "seed", NULL };

  return g_strv_contains (keys, key) || tare_go_is_label_key (key) || g_path_is_absolute (value);
}

static const char *
intern_value (TareGoConfiguration *configuration, const char *value)
{
  if (strlen (value) <= MAX_VALUE_LENGTH)
    return *value != '\0' ? g_string_chunk_insert_const (configuration->strings, value) : NULL;

  g_autofree char *start = g_utf8_make_valid (value, MAX_VALUE_LENGTH);
  g_autofree char *abridged = g_strdup_printf ("%s…%08x", start, g_str_hash (value));

  return g_string_chunk_insert_const (configuration->strings, abridged);
}

static guint
find_key (const TareGoConfiguration *configuration, const char *name)
{
  guint index = 0;

  while (index < configuration->n_keys && !g_str_equal (configuration->keys[index].name, name))
    index++;
  return index;
}

static void
end_header (TareGoConfiguration *configuration, gboolean is_declared)
{
  for (guint i = 0; configuration->has_adjacent_keys && i < configuration->n_keys; i++)
    {
      configuration->keys[i].is_declared |= is_declared && configuration->keys[i].is_adjacent;
      configuration->keys[i].is_adjacent = FALSE;
    }
  configuration->has_adjacent_keys = FALSE;
}

gboolean
tare_go_configuration_set (TareGoConfiguration *configuration, const char *name, const char *value,
                           TareGoPlace place)
{
  /* A colon within the key makes it a place in a source file. */
  if (tare_go_is_log_key (name) || strchr (name, ':') != NULL || is_stamp (name, value))
    return TRUE;

  guint index = find_key (configuration, name);

  if (index == TARE_GO_MAX_KEYS)
    return place == TARE_GO_IN_BENCHMARK;

  Key *key = &configuration->keys[index];

  if (index == configuration->n_keys)
    {
      key->name = g_string_chunk_insert_const (configuration->strings, name);
      configuration->n_keys++;
    }
  key->is_output |= place == TARE_GO_IN_BENCHMARK;
  if (key->is_output)
    return TRUE;

  key->is_incidental |= is_incidental (name, value);
  key->is_adjacent = place == TARE_GO_IN_HEADER;
  configuration->has_adjacent_keys |= key->is_adjacent;
  configuration->values[index] = intern_value (configuration, value);
  configuration->settings = NULL;
  if (g_str_equal (name, "goos") || g_str_equal (name, "goarch"))
    end_header (configuration, TRUE);
  return TRUE;
}

void
tare_go_configuration_interrupt (TareGoConfiguration *configuration)
{
  end_header (configuration, FALSE);
}

const TareGoSettings *
tare_go_configuration_get_settings (TareGoConfiguration *configuration)
{
  if (configuration->settings != NULL)
    return configuration->settings;

  guint length = configuration->n_keys;

  while (length > 0 && configuration->values[length - 1] == NULL)
    length--;

  g_autoptr (GBytes) settings = g_bytes_new (configuration->values, length * sizeof (const char *));

  if (!g_hash_table_contains (configuration->all_settings, settings))
    g_hash_table_add (configuration->all_settings, g_bytes_ref (settings));
  configuration->settings = g_hash_table_lookup (configuration->all_settings, settings);
  end_header (configuration, TRUE);
  return configuration->settings;
}

static const char *
get_value (const TareGoSettings *settings, guint index)
{
  gsize size;
  const char *const *values = g_bytes_get_data ((GBytes *) settings, &size);

  return index < size / sizeof *values ? values[index] : NULL;
}

void
tare_go_configuration_contrast (TareGoConfiguration *configuration, const TareGoSettings *first,
                                const TareGoSettings *second)
{
  for (guint i = 0; i < configuration->n_keys; i++)
    {
      Key *key = &configuration->keys[i];
      const char *a = get_value (first, i), *b = get_value (second, i);

      /* A key that turns up once amid the results is a line of a log. */
      if (a != b && !key->is_output
          && ((a != NULL && b != NULL) || key->is_declared || tare_go_is_label_key (key->name)))
        key->splits_rows = TRUE;
    }
}

gboolean
tare_go_configuration_splits_rows (const TareGoConfiguration *configuration, const char *key)
{
  guint index = find_key (configuration, key);

  return index < configuration->n_keys && configuration->keys[index].splits_rows;
}

gsize
tare_go_configuration_identify (const TareGoConfiguration *configuration, const TareGoSettings *settings,
                                TareIdentity *identity)
{
  gsize size = 0;

  for (guint i = 0; i < configuration->n_keys; i++)
    {
      const Key *key = &configuration->keys[i];
      const char *value = get_value (settings, i);

      if (value == NULL || key->is_output || !(key->splits_rows || (key->is_declared && !key->is_incidental)))
        continue;
      tare_add_parameter (identity, key->name, value);
      size += strlen (key->name) + strlen (value);
    }
  return size;
}
