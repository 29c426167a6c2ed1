/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "compare/comparison.h"
#include "store/entry.h"
#include "workspace/workspace.h"

/* Finds the stored experiment that has measured what @comparison with a stored baseline leaves in doubt: on
 * the candidate's code, against the baseline's commit. Of several it takes the one with the most runs of
 * those rows. Returns the entry of its candidate, or NULL. */
TareEntry *tare_workspace_find_precedent (const TareWorkspace *workspace, const TareComparison *comparison);
