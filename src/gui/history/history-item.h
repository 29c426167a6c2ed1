/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <gio/gio.h>

#include "store/entry.h"

/* A stored set in a list model. It emits "changed" when its entry is replaced. */
#define TARE_TYPE_HISTORY_ITEM (tare_history_item_get_type ())
G_DECLARE_FINAL_TYPE (TareHistoryItem, tare_history_item, TARE, HISTORY_ITEM, GObject)

const TareEntry *tare_history_item_get_entry (TareHistoryItem *self);

/* Makes @items list @entries (TareEntry), keeping the item of each set that stays, so that a view keeps its
 * selection, focus and scroll position. */
void tare_history_items_update (GListStore *items, GPtrArray *entries);
