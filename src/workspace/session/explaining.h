/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "workspace/session/work.h"

/* Whether profiles belong to what is on show: those of an experiment, or the demo's. @outcome may be NULL. */
gboolean tare_outcome_has_profiles (const TareOutcome *outcome);

/* The `run` of work that needs no store, and gives a TareCallTree: of the profiles of its outcome, or of
 * those at the two paths in its `data`, a GStrv. */
void tare_explain_outcome (TareWork *work);
void tare_explain_paths (TareWork *work);
