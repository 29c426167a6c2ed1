/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "gui/history/history-item.h"

struct _TareHistoryItem
{
  GObject parent_instance;

  TareEntry *entry;
};

G_DEFINE_FINAL_TYPE (TareHistoryItem, tare_history_item, G_TYPE_OBJECT)

static guint changed_signal;

const TareEntry *
tare_history_item_get_entry (TareHistoryItem *self)
{
  return self->entry;
}

static void
set_entry (TareHistoryItem *self, const TareEntry *entry)
{
  g_autoptr (TareEntry) old_entry = self->entry;

  self->entry = tare_entry_ref (entry);
  g_signal_emit (self, changed_signal, 0);
}

static void
remove_missing (GListStore *items, GPtrArray *entries)
{
  g_autoptr (GHashTable) ids = g_hash_table_new (g_int64_hash, g_int64_equal);

  for (guint i = 0; i < entries->len; i++)
    g_hash_table_add (ids, &((TareEntry *) g_ptr_array_index (entries, i))->id);

  for (guint i = g_list_model_get_n_items (G_LIST_MODEL (items)); i-- > 0;)
    {
      g_autoptr (TareHistoryItem) item = g_list_model_get_item (G_LIST_MODEL (items), i);

      if (!g_hash_table_contains (ids, &item->entry->id))
        g_list_store_remove (items, i);
    }
}

void
tare_history_items_update (GListStore *items, GPtrArray *entries)
{
  guint n_items;

  remove_missing (items, entries);
  for (guint i = 0; i < entries->len; i++)
    {
      const TareEntry *entry = g_ptr_array_index (entries, i);
      g_autoptr (TareHistoryItem) item = g_list_model_get_item (G_LIST_MODEL (items), i);
      gboolean is_new = item == NULL || item->entry->id != entry->id;

      if (is_new)
        {
          g_clear_object (&item);
          item = g_object_new (TARE_TYPE_HISTORY_ITEM, NULL);
        }
      set_entry (item, entry);
      if (is_new)
        g_list_store_insert (items, i, item);
    }

  /* What is left are the old places of sets that moved up. */
  n_items = g_list_model_get_n_items (G_LIST_MODEL (items));
  g_list_store_splice (items, entries->len, n_items - entries->len, NULL, 0);
}

static void
tare_history_item_finalize (GObject *object)
{
  tare_entry_unref (TARE_HISTORY_ITEM (object)->entry);

  G_OBJECT_CLASS (tare_history_item_parent_class)->finalize (object);
}

static void
tare_history_item_class_init (TareHistoryItemClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = tare_history_item_finalize;

  changed_signal = g_signal_new ("changed", TARE_TYPE_HISTORY_ITEM, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                                 G_TYPE_NONE, 0);
}

static void
tare_history_item_init (TareHistoryItem *self)
{
}
