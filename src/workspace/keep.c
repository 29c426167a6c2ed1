/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "workspace/keep.h"

#include "store/history.h"
#include "workspace/config/config.h"
#include "workspace/stamper.h"

TareResultSet *
tare_workspace_stamp_commit (const TareWorkspace *workspace, const TareResultSet *set)
{
  g_autoptr (TareStamper) stamper = tare_stamper_new_for_commit (workspace);

  return tare_stamper_stamp (stamper, set);
}

TareResultSet *
tare_workspace_stamp (const TareWorkspace *workspace, const TareResultSet *set)
{
  /* A fault in tare.ini is for whoever reads the results to report. */
  g_autoptr (TareConfig) config = tare_config_load (workspace->config_path, FALSE, NULL);
  g_autoptr (TareStamper) stamper =
      tare_stamper_new (workspace, config != NULL ? config->not_code : NULL, NULL, NULL);

  return tare_stamper_stamp (stamper, set);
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
