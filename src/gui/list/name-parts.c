/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "gui/list/name-parts.h"

const char *
tare_name_skip_namespace (const char *name)
{
  const char *end = name + strcspn (name, ".: (<[=");
  const char *rest = NULL;

  if (*end == '.')
    rest = end + 1;
  else if (g_str_has_prefix (end, "::"))
    rest = end + 2;
  return rest != NULL && *rest != '\0' && !g_ascii_isdigit (*rest) ? rest : NULL;
}

const char *
tare_name_shorten_metric (const char *name, const char *metric)
{
  for (; name != NULL; name = tare_name_skip_namespace (name))
    if (g_str_has_prefix (metric, name))
      {
        const char *rest = metric + strlen (name);
        gsize n_separators = strspn (rest, ":._-/ ");

        if (n_separators > 0 && rest[n_separators] != '\0')
          return rest + n_separators;
      }
  return metric;
}
