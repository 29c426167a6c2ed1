/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "compare/row-filter.h"

#include "base/natural-order.h"

static guint
classify (const TareRow *row)
{
  gboolean is_worse = row->verdict == TARE_VERDICT_REGRESSION;

  if (tare_row_is_skipped (row))
    return TARE_ROW_FILTER_SKIPPED;
  if (row->is_accepted)
    return TARE_ROW_FILTER_ACCEPTED;
  if (row->certainty == TARE_CERTAINTY_LIKELY)
    return is_worse ? TARE_ROW_FILTER_LIKELY_REGRESSION : TARE_ROW_FILTER_LIKELY_IMPROVEMENT;
  if (row->certainty == TARE_CERTAINTY_POSSIBLE)
    return is_worse ? TARE_ROW_FILTER_POSSIBLE_REGRESSION : TARE_ROW_FILTER_POSSIBLE_IMPROVEMENT;
  return row->verdict;
}

gboolean
tare_row_filter_passes (guint filter, const TareRow *row)
{
  if (filter == TARE_ROW_FILTER_OVER_BUDGET)
    return tare_row_fails_budget (row);
  if (filter == TARE_ROW_FILTER_WORSE_TAIL)
    return tare_row_hides_worse_tail (row);
  return filter == TARE_ROW_FILTER_ALL || filter == classify (row);
}

guint
tare_row_filter_count (guint filter, const TareComparison *comparison)
{
  guint count = 0;

  for (guint i = 0; i < comparison->n_rows; i++)
    count += tare_row_filter_passes (filter, &comparison->rows[i]);
  return count;
}

gboolean
tare_row_has_labels (const TareRow *row, char *const labels[TARE_N_LABELS])
{
  for (TareLabel label = 0; label < TARE_N_LABELS; label++)
    {
      g_autofree char *value =
          labels[label] != NULL ? tare_series_copy_label (tare_row_get_series (row), label) : NULL;

      if (g_strcmp0 (value, labels[label]) != 0)
        return FALSE;
    }
  return TRUE;
}

GStrv
tare_comparison_list_labels (const TareComparison *comparison, TareLabel label)
{
  g_autoptr (GHashTable) seen = g_hash_table_new (g_str_hash, g_str_equal);
  GPtrArray *values = g_ptr_array_new_with_free_func (g_free);
  guint n_labelled = 0;

  for (guint i = 0; i < comparison->n_rows; i++)
    {
      g_autofree char *value = tare_series_copy_label (tare_row_get_series (&comparison->rows[i]), label);

      n_labelled += value != NULL;
      if (value == NULL || g_hash_table_contains (seen, value))
        continue;
      g_hash_table_add (seen, value);
      g_ptr_array_add (values, g_steal_pointer (&value));
    }
  if (2 * n_labelled < comparison->n_rows)
    g_ptr_array_set_size (values, 0);
  tare_sort_naturally (values);
  g_ptr_array_add (values, NULL);
  return (GStrv) g_ptr_array_free (values, FALSE);
}
