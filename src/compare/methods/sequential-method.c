/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "compare/methods/sequential-method.h"

#include "compare/nature.h"

gboolean
tare_sequential_method_suits (const TareRow *row)
{
  return row->settings->method == TARE_METHOD_SEQUENTIAL && row->series[TARE_SIDE_BASELINE] != NULL
         && row->series[TARE_SIDE_CANDIDATE] != NULL && tare_row_find_nature (row) != TARE_NATURE_EXACT;
}

static double
get_duration (const TareRow *row, const TareSlot *slot)
{
  double duration = 0;

  for (TareSide side = 0; side < TARE_N_SIDES; side++)
    duration += tare_series_get_run (row->series[side], slot->run[side])->duration;
  return duration;
}

static double
to_change (double difference, double sign)
{
  return isfinite (difference) ? tare_share_of (expm1 (sign * difference), 1) : NAN;
}

void
tare_sequential_method_apply (TareRow *row, guint n_rows)
{
  const GArray *slots = row->bootstrap.slots;
  double sign = row->better == TARE_BETTER_HIGHER ? -1 : 1;
  double target = log1p (row->settings->find), duration = 0;
  g_autofree double *differences = g_new (double, slots->len);
  TareSequential rule;

  tare_sequential_init (&rule, target, (double) TARE_SEQUENTIAL_LIMIT * MAX (n_rows, 1));
  for (guint i = 0;
       i < slots->len && rule.state == TARE_SEQUENTIAL_OPEN && rule.n_pairs < row->settings->max_pairs; i++)
    {
      const TareSlot *slot = &g_array_index (slots, TareSlot, i);

      if (slot->status == TARE_SLOT_NO_RATIO || slot->change <= -1)
        return;
      if (slot->status != TARE_SLOT_USED)
        continue;
      differences[rule.n_pairs] = sign * log1p (slot->change);
      duration += get_duration (row, slot);
      tare_sequential_feed (&rule, differences[rule.n_pairs]);
    }
  if (rule.n_pairs == 0 || row->better == TARE_BETTER_UNKNOWN)
    return;

  TareSequentialEstimate estimate = tare_sequential_estimate (differences, rule.n_pairs, target);

  row->sequential = (TareSequentialResult){
    .n_pairs = rule.n_pairs,
    .state = rule.state,
    .relative = { to_change (estimate.median, sign),
                  to_change (sign > 0 ? estimate.low : estimate.high, sign),
                  to_change (sign > 0 ? estimate.high : estimate.low, sign) },
    .duration = duration,
    .looks_worse =
        rule.state == TARE_SEQUENTIAL_OPEN && estimate.median >= target && tare_score_get (&rule.up) > 1,
  };
}
