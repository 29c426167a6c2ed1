/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <adwaita.h>

#include "workspace/session/state.h"

/* Returns a factory of rows for TareHistoryItem, which mark the sets that @state shows. */
GtkListItemFactory *tare_history_row_factory_new (TareState *state);
