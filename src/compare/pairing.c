/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "compare/pairing.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/natural-order.h"

/* A run that has values, waiting for its partner. */
typedef struct
{
  const char *batch;
  const char *pair;
  TareSide side;
  int index;
} Member;

static gboolean
names_pairs (const TareSeries *series, gboolean with_batches)
{
  for (guint i = 0; i < series->runs->len; i++)
    {
      const TareRun *run = tare_series_get_run (series, i);

      if (run->pair != NULL && (!with_batches || run->batch != NULL))
        return TRUE;
    }
  return FALSE;
}

/* Every experiment numbers its pairs from 1, so equal names mean nothing between two of them. */
static gboolean
are_separate_experiments (const TareCalibration *a, const TareCalibration *b)
{
  if (a == NULL || b == NULL)
    return a != b;
  return a->seed != b->seed || a->iterations != b->iterations
         || islessgreater (a->logged_ratio, b->logged_ratio);
}

/* Names sort naturally, "2" before "10", which is the order measured wherever they are numbered. */
static int
compare_names (const char *a, const char *b)
{
  if (a == NULL || b == NULL)
    return (a == NULL) - (b == NULL);
  return tare_compare_naturally (a, b);
}

static int
compare_slot_names (const Member *a, const Member *b)
{
  int order = compare_names (a->batch, b->batch);

  return order != 0 ? order : compare_names (a->pair, b->pair);
}

static int
compare_members (const void *first, const void *second)
{
  const Member *a = first, *b = second;
  int order = compare_slot_names (a, b);

  return order != 0 ? order : a->index - b->index;
}

static TareSlot
describe_slot (const TareObservations sides[TARE_N_SIDES], const Member *members, guint n_members)
{
  TareSlot slot = { .pair = members->pair,
                    .batch = members->batch,
                    .run = { -1, -1 },
                    .value = { NAN, NAN },
                    .change = NAN,
                    .coverage = NAN };
  gboolean is_duplicate = FALSE;

  for (const Member *member = members; member < members + n_members; member++)
    {
      const TareRun *run = tare_series_get_run (sides[member->side].series, member->index);

      is_duplicate |= slot.run[member->side] >= 0;
      slot.run[member->side] = member->index;
      slot.value[member->side] = sides[member->side].value_of_run[member->index];
      if (run->n_expected > 0)
        slot.coverage = fmin (slot.coverage, tare_run_get_coverage (run));
    }

  double baseline = slot.value[TARE_SIDE_BASELINE];
  double change = tare_share_of (slot.value[TARE_SIDE_CANDIDATE] - baseline, baseline);

  if (is_duplicate)
    slot.status = TARE_SLOT_DUPLICATE;
  else if (slot.run[TARE_SIDE_BASELINE] < 0)
    slot.status = TARE_SLOT_NO_BASELINE;
  else if (slot.run[TARE_SIDE_CANDIDATE] < 0)
    slot.status = TARE_SLOT_NO_CANDIDATE;
  else if (isnan (change))
    slot.status = TARE_SLOT_NO_RATIO;
  else
    slot.change = change;
  return slot;
}

static GArray *
pair_by_name (const TareObservations sides[TARE_N_SIDES])
{
  const TareSeries *baseline = sides[TARE_SIDE_BASELINE].series,
                   *candidate = sides[TARE_SIDE_CANDIDATE].series;

  if (!names_pairs (baseline, FALSE) || !names_pairs (candidate, FALSE)
      || are_separate_experiments (baseline->calibration, candidate->calibration))
    return NULL;

  gboolean has_batches = names_pairs (baseline, TRUE) && names_pairs (candidate, TRUE);
  g_autofree Member *members = g_new (Member, baseline->runs->len + candidate->runs->len);
  GArray *slots = g_array_new (FALSE, FALSE, sizeof (TareSlot));
  guint n_members = 0;

  for (TareSide side = 0; side < TARE_N_SIDES; side++)
    for (guint i = 0; i < sides[side].series->runs->len; i++)
      {
        const TareRun *run = tare_series_get_run (sides[side].series, i);

        if (!isnan (sides[side].value_of_run[i]))
          members[n_members++] = (Member){ has_batches ? run->batch : NULL, run->pair, side, (int) i };
      }
  qsort (members, n_members, sizeof *members, compare_members);

  for (guint start = 0, end; start < n_members; start = end)
    {
      for (end = start + 1; end < n_members && members[start].pair != NULL; end++)
        if (compare_slot_names (&members[start], &members[end]) != 0)
          break;

      TareSlot slot = describe_slot (sides, members + start, end - start);

      g_array_append_val (slots, slot);
    }
  return slots;
}

static GArray *
pair_by_order (const TareObservations sides[TARE_N_SIDES])
{
  GArray *slots = g_array_new (FALSE, FALSE, sizeof (TareSlot));
  guint n_slots =
      MAX (sides[TARE_SIDE_BASELINE].series->runs->len, sides[TARE_SIDE_CANDIDATE].series->runs->len);

  for (guint i = 0; i < n_slots; i++)
    {
      Member members[TARE_N_SIDES];
      guint n_members = 0;

      for (TareSide side = 0; side < TARE_N_SIDES; side++)
        if (i < sides[side].series->runs->len && !isnan (sides[side].value_of_run[i]))
          members[n_members++] = (Member){ .side = side, .index = (int) i };
      if (n_members == 0)
        continue;

      TareSlot slot = describe_slot (sides, members, n_members);

      g_array_append_val (slots, slot);
    }
  return slots;
}

static guint
count_complete_slots (const GArray *slots)
{
  guint count = 0;

  for (guint i = 0; slots != NULL && i < slots->len; i++)
    count += g_array_index (slots, TareSlot, i).status == TARE_SLOT_USED;
  return count;
}

static void
count_slots (TareBootstrapResult *bootstrap)
{
  const char *last_batch = NULL;

  for (guint i = 0; i < bootstrap->slots->len; i++)
    {
      const TareSlot *slot = &g_array_index (bootstrap->slots, TareSlot, i);

      if (slot->status != TARE_SLOT_USED)
        {
          bootstrap->n_excluded++;
          continue;
        }
      bootstrap->n_pairs++;
      bootstrap->coverage = fmin (bootstrap->coverage, slot->coverage);
      if (slot->batch != NULL && g_strcmp0 (slot->batch, last_batch) != 0)
        bootstrap->n_batches++;
      last_batch = slot->batch;
    }
}

gboolean
tare_pairing_apply (TareRow *row, const TareObservations sides[TARE_N_SIDES],
                    gboolean order_needs_enough_runs)
{
  g_autoptr (GArray) named = pair_by_name (sides);
  /* Order is only a guess at what belongs together, so names that match take precedence. */
  gboolean wants_order = row->settings->pair_by == TARE_PAIR_BY_ORDER && count_complete_slots (named) == 0;
  g_autoptr (GArray) ordered = wants_order ? pair_by_order (sides) : NULL;
  gboolean by_order =
      wants_order && (!order_needs_enough_runs || count_complete_slots (ordered) >= row->settings->min_pairs);

  row->bootstrap.slots = by_order ? g_steal_pointer (&ordered) : g_steal_pointer (&named);
  row->bootstrap.is_paired = row->bootstrap.slots != NULL;
  if (row->bootstrap.is_paired)
    count_slots (&row->bootstrap);
  return row->bootstrap.is_paired && !by_order;
}
