/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <adwaita.h>

#include "workspace/workspace.h"

/* What a window without results shows: how Tare is used, and ways to begin. */
#define TARE_TYPE_EMPTY_STATE (tare_empty_state_get_type ())
G_DECLARE_FINAL_TYPE (TareEmptyState, tare_empty_state, TARE, EMPTY_STATE, AdwBin)

/* Looks, on a thread, for the other projects of @workspace's store and for Unity's results. */
void tare_empty_state_suggest (TareEmptyState *self, const TareWorkspace *workspace);
