/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "store/trend.h"

#include "store/sqlite/rows.h"

gboolean
tare_store_visit_trend (TareStore *store, const TareSeries *like, TareTrendVisitor visit, gpointer user_data,
                        GError **error)
{
  TareTransaction transaction = tare_transaction_begin_reading (store);
  g_autoptr (GPtrArray) entries = tare_rows_list_entries (&transaction, 0);

  for (guint i = entries != NULL ? entries->len : 0; i > 0; i--)
    {
      const TareEntry *entry = g_ptr_array_index (entries, i - 1);
      g_autoptr (TareSeries) series =
          tare_rows_load_series (&transaction, entry->id, like->name, like->metric);

      if (series != NULL)
        visit (entry, series, user_data);
    }
  return tare_transaction_finish (&transaction, error);
}
