/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "formats/harnesses/go/names.h"

#include <string.h>

#include "formats/describe.h"

/* Any further parts of a name stay together in its last parameter. */
#define MAX_PARTS 32

struct TareGoNames
{
  GHashTable *printed;
  GHashTable *prefixes; /* import path to its last element */
  GHashTable *packages; /* function to its package, or to NULL where several packages share it */
  TareGoProcessors *processors;
};

TareGoNames *
tare_go_names_new (void)
{
  TareGoNames *names = g_new0 (TareGoNames, 1);

  names->printed = g_hash_table_new (g_str_hash, g_str_equal);
  names->prefixes = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free);
  names->packages = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  return names;
}

void
tare_go_names_free (TareGoNames *names)
{
  g_clear_pointer (&names->processors, tare_go_processors_free);
  g_hash_table_unref (names->printed);
  g_hash_table_unref (names->prefixes);
  g_hash_table_unref (names->packages);
  g_free (names);
}

/* The last element of an import path, other than a major version such as "v3". */
static char *
shorten_package (const char *package)
{
  g_autofree char *last = g_path_get_basename (package);
  g_autofree char *parent = g_path_get_dirname (package);
  gboolean is_version = last[0] == 'v' && g_ascii_string_to_unsigned (last + 1, 10, 2, 99, NULL, NULL);

  return is_version && strchr (package, '/') != NULL ? g_path_get_basename (parent) : g_steal_pointer (&last);
}

static const char *
get_prefix (TareGoNames *names, const char *package)
{
  if (*package == '\0')
    return package;
  if (!g_hash_table_contains (names->prefixes, package))
    g_hash_table_insert (names->prefixes, g_strdup (package), shorten_package (package));
  return g_hash_table_lookup (names->prefixes, package);
}

static char *
qualify (const char *prefix, const char *name)
{
  return *prefix != '\0' ? g_strconcat (prefix, ".", name, NULL) : g_strdup (name);
}

static char *
qualify_function (TareGoNames *names, const char *package, const char *name)
{
  g_autofree char *function = g_strndup (name, strcspn (name, "/-"));

  return qualify (get_prefix (names, package), function);
}

void
tare_go_names_add (TareGoNames *names, const char *package, const char *printed)
{
  char *function = qualify_function (names, package, printed);
  gpointer owner;
  gboolean is_shared = g_hash_table_lookup_extended (names->packages, function, NULL, &owner)
                       && g_strcmp0 (owner, package) != 0;

  g_hash_table_insert (names->packages, function, is_shared ? NULL : (gpointer) package);
  g_hash_table_add (names->printed, (gpointer) printed);
}

const TareGoProcessors *
tare_go_names_get_processors (TareGoNames *names)
{
  if (names->processors == NULL)
    names->processors = tare_go_processors_new (names->printed);
  return names->processors;
}

static gboolean
is_shared (TareGoNames *names, const char *package, const char *name)
{
  if (g_hash_table_size (names->prefixes) < 2)
    return FALSE;

  g_autofree char *function = qualify_function (names, package, name);
  gpointer owner;

  return g_hash_table_lookup_extended (names->packages, function, NULL, &owner) && owner == NULL;
}

static void
add_parts (TareIdentity *identity, const char *name)
{
  g_auto (GStrv) parts = g_strsplit (name, "/", MAX_PARTS);
  guint n_unnamed = 0;

  tare_identity_set (identity, TARE_PARAMETER_NAME, parts[0]);
  for (guint i = 1; parts[i] != NULL; i++)
    {
      char *sign = strchr (parts[i], '=');

      if (sign == NULL || sign == parts[i])
        {
          tare_identity_set_argument (identity, ++n_unnamed, parts[i]);
          continue;
        }
      *sign = '\0';
      tare_add_parameter (identity, parts[i], sign + 1);
    }
}

TareIdentity *
tare_go_names_identify (TareGoNames *names, const char *package, const char *name, guint count, char **shown)
{
  const TareGoProcessors *processors = tare_go_names_get_processors (names);
  const char *prefix = get_prefix (names, package);
  const char *shown_prefix = is_shared (names, package, name) ? package : prefix;
  g_autofree char *plain_name = qualify (prefix, name);
  TareIdentity *identity = tare_identity_new (plain_name);
  char number[16];

  g_snprintf (number, sizeof number, "%u", count);
  tare_identity_set (identity, "processors", count > 0 ? number : NULL);
  tare_identity_set (identity, "package", *package != '\0' ? package : NULL);
  add_parts (identity, name);

  g_autofree char *printed = count > 1 ? g_strconcat (name, "-", number, NULL) : g_strdup (name);

  *shown = qualify (shown_prefix, processors->counts->len > 1 ? printed : name);
  if (processors->is_doubtful && strchr (name, '/') != NULL)
    identity->other_name = count > 1 ? qualify (shown_prefix, printed) : tare_go_cut_ending (*shown);
  return identity;
}
