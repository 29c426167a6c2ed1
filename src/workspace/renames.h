/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "store/lookup.h"
#include "workspace/workspace.h"

/* As tare_store_look_up_baseline(), but a benchmark without a baseline is also sought under the name that
 * "was" in tare.ini gives it. */
TareBaseline *tare_workspace_look_up_baseline (const TareWorkspace *workspace, const TareResultSet *candidate,
                                               GError **error);
