/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "workspace/keep.h"

#include "store/history.h"
#include "workspace/project.h"

TareResultSet *
tare_workspace_stamp (const TareWorkspace *workspace, const TareResultSet *set)
{
  g_autofree char *branch = NULL;
  g_autofree char *commit = NULL;

  if (set->build == NULL && tare_environment_get (set->environment, TARE_FACT_COMMIT) == NULL
      && tare_environment_get (set->environment, TARE_FACT_BRANCH) == NULL)
    tare_project_read_checkout (workspace->root, &branch, &commit);
  if (branch == NULL && commit == NULL)
    return tare_result_set_ref (set);

  TareResultSet *stamped = tare_result_set_copy (set);

  tare_environment_set (stamped->environment, TARE_FACT_BRANCH, branch);
  tare_environment_set (stamped->environment, TARE_FACT_COMMIT, commit);
  return stamped;
}

gboolean
tare_workspace_promote (const TareWorkspace *workspace, const TareResultSet *set, gint64 stored_id,
                        const char *name, TarePromotion *promotion, GError **error)
{
  if (stored_id != 0)
    return tare_store_promote_stored (workspace->store, stored_id, name, promotion, error);

  g_autoptr (TareResultSet) stamped = tare_workspace_stamp (workspace, set);

  return tare_store_promote (workspace->store, stamped, name, promotion, error);
}

gint64
tare_workspace_remember (const TareWorkspace *workspace, const TareResultSet *set, GError **error)
{
  g_autoptr (TareResultSet) stamped = tare_workspace_stamp (workspace, set);

  return tare_store_remember (workspace->store, stamped, error);
}
