/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "gui/list/name-parts.h"

/* A shorter end, such as a file's extension, does not tell benchmarks apart. */
#define SHORTEST_END 6

static const char *
skip_part (const char *name, gboolean slash_ends_part)
{
  const char *end = name + strcspn (name, slash_ends_part ? ".: (<[=/" : ".: (<[=");
  const char *rest = NULL;

  if (*end == '.' || *end == '/')
    rest = end + 1;
  else if (g_str_has_prefix (end, "::"))
    rest = end + 2;
  return rest != NULL && *rest != '\0' && !g_ascii_isdigit (*rest) ? rest : NULL;
}

static gboolean
is_telling (const char *end)
{
  return end != NULL && strlen (end) >= SHORTEST_END;
}

const char *
tare_name_skip_namespace (const char *name)
{
  const char *rest = skip_part (name, FALSE);

  return is_telling (rest) ? rest : NULL;
}

gsize
tare_name_measure_shared (const char *name, const char *other, gsize limit)
{
  gsize shared = 0;

  for (const char *rest = skip_part (name, TRUE); rest != NULL; rest = skip_part (rest, TRUE))
    {
      gsize length = rest - name;

      if (length > limit || strncmp (name, other, length) != 0 || !is_telling (other + length))
        break;
      shared = length;
    }
  return shared;
}

const char *
tare_name_shorten_metric (const char *name, const char *metric)
{
  for (; name != NULL; name = skip_part (name, FALSE))
    if (g_str_has_prefix (metric, name))
      {
        const char *rest = metric + strlen (name);
        gsize n_separators = strspn (rest, ":._-/ ");

        if (n_separators > 0 && rest[n_separators] != '\0')
          return rest + n_separators;
      }
  return metric;
}
