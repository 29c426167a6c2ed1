/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "compare/worst-first.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/natural-order.h"

/* Rows are large, so what they are sorted by is gathered first. */
typedef struct
{
  guint8 rank;
  guint8 is_accepted;
  guint8 certainty;
  double weight;
  TareRow *row;
} Key;

/* A failed budget, and then a worse tail, rank between the failures and the improvements. */
static int
get_rank (const TareRow *row)
{
  int rank = 3 * (int) (tare_row_is_failed (row) ? TARE_VERDICT_FAILED : row->verdict);

  if (tare_row_fails_budget (row))
    return MIN (rank, 3 * TARE_VERDICT_FAILED + 1);
  return tare_row_is_led_by_tail (row) ? 3 * TARE_VERDICT_FAILED + 2 : rank;
}

/* Within a rank, larger comes first. */
static double
get_weight (const TareRow *row)
{
  double worse = tare_row_orient (row, row->shown).change;

  if (row->verdict == TARE_VERDICT_REGRESSION)
    return isnan (worse) ? INFINITY : worse;
  if (tare_row_fails_budget (row))
    return isnan (row->budget.used) ? INFINITY : row->budget.used;
  if (isnan (worse))
    return -INFINITY;
  return row->verdict == TARE_VERDICT_IMPROVEMENT ? -worse : worse;
}

static Key
make_key (TareRow *row)
{
  int rank = get_rank (row);

  return (Key){ rank, row->is_accepted, rank == 3 * (int) row->verdict ? row->certainty : TARE_CERTAINTY_NONE,
                get_weight (row), row };
}

static int
compare_keys (const void *first, const void *second)
{
  const Key *a = first, *b = second;
  int order = a->rank - b->rank;

  if (order == 0)
    order = a->is_accepted - b->is_accepted;
  if (order == 0)
    order = a->certainty - b->certainty;
  if (order == 0)
    order = (a->weight < b->weight) - (a->weight > b->weight);
  if (order == 0)
    order = tare_compare_naturally (a->row->name, b->row->name);
  return order != 0 ? order : strcmp (a->row->metric, b->row->metric);
}

void
tare_rows_put_worst_first (TareRow *rows, guint n_rows)
{
  g_autofree Key *keys = g_new (Key, n_rows);

  for (guint i = 0; i < n_rows; i++)
    keys[i] = make_key (&rows[i]);
  if (n_rows > 0)
    qsort (keys, n_rows, sizeof (Key), compare_keys);

  /* Each cycle of the permutation moves its rows once. A key whose row is in its place points there. */
  for (guint start = 0; start < n_rows; start++)
    if (keys[start].row != &rows[start])
      {
        TareRow displaced = rows[start];

        for (guint i = start, next; keys[i].row != &rows[i]; i = next)
          {
            next = keys[i].row - rows;
            rows[i] = next != start ? rows[next] : displaced;
            keys[i].row = &rows[i];
          }
      }
}
