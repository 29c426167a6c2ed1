/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "workspace/precedent.h"

#include "model/recording.h"
#include "store/history.h"
#include "workspace/confirmation.h"
#include "workspace/keep.h"

/* The working tree is read only if there is any experiment against @commit. May return NULL. */
static GArray *
list_experiments (const TareWorkspace *workspace, const char *commit, const TareResultSet *candidate)
{
  g_autoptr (GArray) of_any_code = tare_store_list_experiments (workspace->store, commit, NULL, NULL);

  if (of_any_code == NULL || of_any_code->len == 0)
    return NULL;

  g_autoptr (TareResultSet) stamped = tare_workspace_stamp (workspace, candidate);
  const char *code = tare_result_set_get_recording (stamped, 0)->code;

  return code != NULL ? tare_store_list_experiments (workspace->store, commit, code, NULL) : NULL;
}

static guint
count_runs (TareStore *store, gint64 id, const GPtrArray *rows)
{
  g_autoptr (TareResultSet) set = tare_store_load (store, id, NULL);
  guint n_runs = 0;

  for (guint i = 0; set != NULL && i < rows->len; i++)
    {
      const TareSeries *wanted = tare_row_get_series (g_ptr_array_index (rows, i));
      const TareSeries *series = tare_result_set_find_series (set, wanted->name, wanted->metric);

      n_runs += series != NULL ? series->runs->len : 0;
    }
  return n_runs;
}

TareEntry *
tare_workspace_find_precedent (const TareWorkspace *workspace, const TareComparison *comparison)
{
  const TareResultSet *baseline = comparison->sets[TARE_SIDE_BASELINE];

  if (baseline == NULL || baseline->baseline_origin == NULL)
    return NULL;

  g_autoptr (GPtrArray) rows = tare_confirmation_list_rows (comparison);
  g_autoptr (GArray) ids =
      rows->len > 0 ? list_experiments (workspace, tare_confirmation_get_commit (comparison, rows->pdata[0]),
                                        comparison->sets[TARE_SIDE_CANDIDATE])
                    : NULL;
  guint most_runs = 0;
  gint64 best = 0;

  for (guint i = 0; ids != NULL && i < ids->len; i++)
    {
      guint n_runs = count_runs (workspace->store, g_array_index (ids, gint64, i), rows);

      if (n_runs > most_runs)
        {
          most_runs = n_runs;
          best = g_array_index (ids, gint64, i);
        }
    }
  return best != 0 ? tare_store_get_entry (workspace->store, best, NULL) : NULL;
}
