/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "workspace/renames.h"

#include "compare/policy/policy.h"
#include "model/counterparts.h"
#include "model/recording.h"
#include "workspace/config/config.h"

static const char *
find_old_name (const TarePolicy *policy, const TareSeries *series)
{
  TareSettings settings;

  tare_series_resolve_settings (series, policy, &settings);
  return settings.was;
}

/* Describes @candidate with the old names of what @found lacks. Returns NULL if it has none. */
static TareResultSet *
restore_names (const TarePolicy *policy, const TareResultSet *candidate, const TareResultSet *found)
{
  g_autoptr (TareResultSet) wanted = tare_result_set_copy_description (candidate);
  g_autoptr (GHashTable) counterparts = found != NULL ? tare_result_set_find_counterparts (candidate, found)
                                                      : g_hash_table_new (g_str_hash, g_str_equal);
  gboolean has_old_names = FALSE;

  for (guint i = 0; i < candidate->series->len; i++)
    {
      const TareSeries *series = tare_result_set_get_series (candidate, i);
      const char *old =
          g_hash_table_contains (counterparts, series->name) ? NULL : find_old_name (policy, series);
      TareSeries *copy = tare_series_copy_description (series);

      if (old != NULL && tare_result_set_find_series (candidate, old, series->metric) == NULL
          && tare_result_set_find_series (wanted, old, series->metric) == NULL)
        {
          tare_series_set_name (copy, old);
          g_clear_pointer (&copy->identity, tare_identity_unref);
          has_old_names |= found == NULL || tare_result_set_find_series (found, old, series->metric) == NULL;
        }
      tare_result_set_take_series (wanted, copy);
    }
  for (guint i = 0; i < tare_result_set_count_recordings (candidate); i++)
    tare_result_set_take_recording (wanted,
                                    tare_recording_ref (tare_result_set_get_recording (candidate, i)));
  return has_old_names ? g_steal_pointer (&wanted) : NULL;
}

TareBaseline *
tare_workspace_look_up_baseline (const TareWorkspace *workspace, const TareResultSet *candidate,
                                 GError **error)
{
  g_autoptr (TareBaseline) baseline = tare_store_look_up_baseline (workspace->store, candidate, error);
  /* A fault in tare.ini is for whoever reads the results to report. */
  g_autoptr (TareConfig) config = tare_config_load (workspace->config_path, FALSE, NULL);
  g_autoptr (TareResultSet) wanted =
      baseline != NULL && config != NULL ? restore_names (config->policy, candidate, baseline->set) : NULL;

  return wanted != NULL ? tare_store_look_up_baseline (workspace->store, wanted, error)
                        : g_steal_pointer (&baseline);
}
