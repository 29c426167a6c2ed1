/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "formats/harnesses/go-names.h"

#include <string.h>

/* A larger number at the end of a sub-benchmark is taken for part of its name, as in "size-1024". */
#define MAX_PROCESSORS 511

struct TareGoNames
{
  guint n_added;
  guint processors;
  GHashTable *prefixes; /* import path to its last element */
  GHashTable *packages; /* short name to its package, or to NULL where several packages share it */
};

TareGoNames *
tare_go_names_new (void)
{
  TareGoNames *names = g_new0 (TareGoNames, 1);

  names->prefixes = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free);
  names->packages = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  return names;
}

void
tare_go_names_free (TareGoNames *names)
{
  g_hash_table_unref (names->prefixes);
  g_hash_table_unref (names->packages);
  g_free (names);
}

/* Go leaves out a GOMAXPROCS of 1. */
static guint
get_suffix (const char *printed)
{
  const char *hyphen = strrchr (printed, '-');
  guint64 most = strchr (printed, '/') != NULL ? MAX_PROCESSORS : G_MAXINT;
  guint64 number;

  return hyphen != NULL && g_ascii_string_to_unsigned (hyphen + 1, 10, 2, most, &number, NULL) ? number : 1;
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
  if (!g_hash_table_contains (names->prefixes, package))
    g_hash_table_insert (names->prefixes, g_strdup (package), shorten_package (package));
  return g_hash_table_lookup (names->prefixes, package);
}

static char *
qualify (const char *prefix, const char *printed, gsize length)
{
  g_autofree char *name = g_strndup (printed, length);

  return g_strconcat (prefix, ".", name, NULL);
}

/* The same with any GOMAXPROCS, which the line that reports a failure may lack. */
static char *
make_key (TareGoNames *names, const char *package, const char *printed)
{
  return qualify (get_prefix (names, package), printed, strcspn (printed, "/-"));
}

void
tare_go_names_add (TareGoNames *names, const char *package, const char *printed)
{
  guint suffix = get_suffix (printed);
  char *key = make_key (names, package, printed);
  gpointer owner;
  gboolean is_shared =
      g_hash_table_lookup_extended (names->packages, key, NULL, &owner) && g_strcmp0 (owner, package) != 0;

  g_hash_table_insert (names->packages, key, is_shared ? NULL : (gpointer) package);
  names->processors = names->n_added++ == 0 || suffix == names->processors ? suffix : 0;
}

guint
tare_go_names_get_processors (const TareGoNames *names)
{
  return names->processors;
}

char *
tare_go_names_get (TareGoNames *names, const char *package, const char *printed)
{
  guint suffix = get_suffix (printed);
  gboolean is_common = names->n_added > 0 ? suffix == names->processors : strchr (printed, '/') == NULL;
  gsize length = suffix > 1 && is_common ? (gsize) (strrchr (printed, '-') - printed) : strlen (printed);

  if (*package == '\0')
    return g_strndup (printed, length);

  g_autofree char *key = make_key (names, package, printed);
  gpointer owner;
  gboolean is_shared = g_hash_table_lookup_extended (names->packages, key, NULL, &owner) && owner == NULL;

  return qualify (is_shared ? package : get_prefix (names, package), printed, length);
}
