/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "base/join.h"

char *
tare_join_array (const char *separator, const char *const *parts, gsize n_parts)
{
  g_autoptr (GStrvBuilder) builder = g_strv_builder_new ();

  for (gsize i = 0; i < n_parts; i++)
    if (parts[i] != NULL && *parts[i] != '\0')
      g_strv_builder_add (builder, parts[i]);

  g_auto (GStrv) kept = g_strv_builder_end (builder);

  return kept[0] != NULL ? g_strjoinv (separator, kept) : NULL;
}
