/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "rank/members.h"

GArray *
tare_members_select (const GPtrArray *sets, const TarePolicy *policy, guint *n_benchmarks)
{
  GArray *members = g_array_new (FALSE, FALSE, sizeof (TareMember));

  for (guint i = 0; i < sets->len; i++)
    {
      const TareResultSet *set = sets->pdata[i];
      g_autoptr (GHashTable) benchmarks = g_hash_table_new (g_str_hash, g_str_equal);

      for (guint k = 0; k < set->series->len; k++)
        {
          TareMember member = { tare_result_set_get_series (set, k), i };
          TareSettings settings;

          if (policy != NULL && !tare_series_resolve_settings (member.series, policy, &settings))
            continue;
          g_array_append_val (members, member);
          *n_benchmarks += g_hash_table_add (benchmarks, member.series->name);
        }
    }
  return members;
}
