/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "workspace/rivals.h"

#include <glib/gi18n.h>

#include "base/error.h"
#include "rank/variants.h"

/* Two files of one name, in different folders, go by what was typed. */
static void
part_namesakes (GPtrArray *sets, const GPtrArray *sources)
{
  g_autoptr (GHashTable) names = g_hash_table_new (g_str_hash, g_str_equal);
  gboolean are_distinct = TRUE;

  for (guint i = 0; are_distinct && i < sets->len; i++)
    are_distinct = tare_result_set_get_name (sets->pdata[i]) != NULL
                   && g_hash_table_add (names, (gpointer) tare_result_set_get_name (sets->pdata[i]));
  for (guint i = 0; !are_distinct && i < sets->len; i++)
    {
      g_autoptr (TareResultSet) set = sets->pdata[i];
      TareResultSet *renamed = sets->pdata[i] = tare_result_set_share_series (set);

      g_free (renamed->build);
      renamed->build = g_filename_display_name (((const TareSource *) sources->pdata[i])->text);
    }
}

GPtrArray *
tare_sources_choose_rivals (const GPtrArray *sources, const char *by, const char *build, GError **error)
{
  const TareSource *first = sources->pdata[0];
  gboolean is_by_source = by == NULL || g_str_equal (by, TARE_KEY_SOURCE) || g_str_equal (by, "build");
  g_autoptr (GPtrArray) sets = tare_result_set_array_new ();

  if (is_by_source && sources->len == 1 && build == NULL)
    return g_ptr_array_ref (first->reading->sets);
  for (guint i = 0; i < (is_by_source ? sources->len : 1); i++)
    {
      TareResultSet *set = is_by_source ? tare_source_pick (sources->pdata[i], build, "--build", error)
                                        : tare_sources_merge (sources, build, "--build", error);

      if (set == NULL)
        return NULL;
      g_ptr_array_add (sets, set);
    }
  part_namesakes (sets, sources);
  return g_steal_pointer (&sets);
}

TareSource *
tare_source_split_by (const TareSource *source, const char *by, GError **error)
{
  if (source->reading->sets->len > 1)
    {
      g_autofree char *name = g_filename_display_name (source->text);

      g_set_error (error, TARE_ERROR, TARE_ERROR_AMBIGUOUS,
                   _ ("%s holds several builds, and --by needs the results of one."), name);
      return NULL;
    }

  g_autoptr (GPtrArray) variants =
      tare_result_set_split_by (tare_reading_get_set (source->reading, 0), by, error);

  return variants != NULL ? tare_source_new_for_builds (source->text, variants) : NULL;
}
