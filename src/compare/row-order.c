/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "compare/row-order.h"

#include "model/unit.h"

static int
compare_controls (const TareRow *a, const TareRow *b)
{
  return b->is_moved_control - a->is_moved_control;
}

static int
compare_harm (double a, double b)
{
  return (a < b) - (a > b);
}

static double
get_harm (const TareRow *row, double change)
{
  if (!isnan (change))
    return tare_row_orient (row, (TareInterval){ change, NAN, NAN }).change;
  /* A cost that rose from nothing has no percentage, yet none is greater. */
  return row->verdict == TARE_VERDICT_REGRESSION ? INFINITY : -INFINITY;
}

static int
compare_differences (const TareRow *a, const TareRow *b)
{
  int order = !isnan (b->difference) - !isnan (a->difference);

  if (order == 0)
    order = g_str_equal (b->unit, TARE_UNIT_TIME) - g_str_equal (a->unit, TARE_UNIT_TIME);
  if (order == 0)
    order = strcmp (a->unit, b->unit);
  return order != 0 ? order : compare_harm (get_harm (a, a->difference), get_harm (b, b->difference));
}

typedef struct
{
  TareRowOrder order;
  const TareRow *rows;
  GPtrArray *name_keys; /* by index in the comparison */
} Sorting;

static int
compare_rows (gconstpointer first, gconstpointer second, gpointer user_data)
{
  const TareRow *a = *(const TareRow *const *) first, *b = *(const TareRow *const *) second;
  const Sorting *sorting = user_data;

  switch (sorting->order)
    {
    case TARE_ROW_ORDER_NAME:
      return strcmp (sorting->name_keys->pdata[a - sorting->rows],
                     sorting->name_keys->pdata[b - sorting->rows]);
    case TARE_ROW_ORDER_CHANGE:
      return compare_harm (get_harm (a, a->shown.change), get_harm (b, b->shown.change));
    case TARE_ROW_ORDER_DIFFERENCE:
      return compare_differences (a, b);
    default:
      return compare_controls (a, b);
    }
}

GPtrArray *
tare_comparison_sort_rows (const TareComparison *comparison, TareRowOrder order)
{
  g_autoptr (GPtrArray) name_keys = g_ptr_array_new_with_free_func (g_free);
  GPtrArray *sorted = g_ptr_array_sized_new (comparison->n_rows);

  for (guint i = 0; i < comparison->n_rows; i++)
    {
      g_ptr_array_add (sorted, &comparison->rows[i]);
      if (order == TARE_ROW_ORDER_NAME)
        g_ptr_array_add (name_keys, g_utf8_collate_key_for_filename (comparison->rows[i].name, -1));
    }
  g_ptr_array_sort_with_data (sorted, compare_rows, &(Sorting){ order, comparison->rows, name_keys });
  return sorted;
}
