/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "compare/groups.h"

#include "model/unit.h"

/* Good or undecided news fills a benchmark up to so many prominent rows, so that it does not push the next
 * benchmark's regression out of view. */
#define MOST_PROMINENT 3

typedef enum
{
  PLACE_TIMING,
  PLACE_NEWS,
  PLACE_STEADY_TIMING,
  PLACE_FOLDED,
} Place;

/* Whether @row must never be out of view: it may have got worse, or it casts doubt on the rest. */
static gboolean
needs_attention (const TareRow *row)
{
  return row->verdict == TARE_VERDICT_REGRESSION || tare_row_is_failed (row) || row->is_moved_control
         || tare_row_fails_budget (row) || tare_row_hides_worse_tail (row);
}

static gboolean
is_steady (const TareRow *row)
{
  return row->verdict == TARE_VERDICT_NO_CHANGE && !needs_attention (row);
}

/* How well @row stands for its benchmark's speed. Harnesses that record several times call the whole "Time",
 * alone or after the benchmark's name. */
static int
rate_as_timing (const TareRow *row)
{
  const char *colon = strrchr (row->metric, ':');

  if (row->nature != TARE_NATURE_TIMING)
    return 0;
  return 1 + 4 * !row->is_extra
         + 2 * (g_ascii_strcasecmp (colon != NULL ? colon + 1 : row->metric, "time") == 0)
         + g_str_equal (row->unit, TARE_UNIT_TIME);
}

static const TareRow *
find_timing (const TareGroup *group)
{
  const TareRow *best = group->rows[0];

  for (guint i = 1; i < group->n_rows; i++)
    if (rate_as_timing (group->rows[i]) > rate_as_timing (best))
      best = group->rows[i];
  return best;
}

static TareGroupSection
choose_section (const TareGroup *group)
{
  guint n_steady = 0, n_absent = 0;

  for (guint i = 0; i < group->n_rows; i++)
    {
      n_steady += is_steady (group->rows[i]);
      n_absent += group->rows[i]->verdict == TARE_VERDICT_REMOVED;
    }
  if (n_absent == group->n_rows)
    return TARE_SECTION_NOT_RUN;
  return n_steady == group->n_rows ? TARE_SECTION_UNCHANGED : TARE_SECTION_NEWS;
}

/* That a benchmark is new, gone or without a baseline is said once, by its timing. */
static gboolean
adds_news (const TareRow *row, const TareRow *timing)
{
  gboolean is_one_sided = row->verdict == TARE_VERDICT_ADDED || row->verdict == TARE_VERDICT_REMOVED
                          || row->verdict == TARE_VERDICT_NONE;

  return !is_steady (row) && !(is_one_sided && row->verdict == timing->verdict);
}

static void
arrange (TareGroup *group)
{
  const TareRow *timing = find_timing (group);
  g_autofree const TareRow **worst_first = g_memdup2 (group->rows, group->n_rows * sizeof (TareRow *));
  g_autofree Place *places = g_new (Place, group->n_rows);
  guint n_placed = 0;

  for (guint i = 0; i < group->n_rows; i++)
    {
      const TareRow *row = worst_first[i];

      if (row == timing)
        places[i] = is_steady (row) ? PLACE_STEADY_TIMING : PLACE_TIMING;
      else if (needs_attention (row) || (adds_news (row, timing) && group->n_prominent < MOST_PROMINENT))
        places[i] = PLACE_NEWS;
      else
        places[i] = PLACE_FOLDED;
      group->n_prominent += places[i] == PLACE_NEWS;
    }

  for (Place place = 0; place <= PLACE_FOLDED; place++)
    for (guint i = 0; i < group->n_rows; i++)
      if (places[i] == place)
        group->rows[n_placed++] = worst_first[i];
}

static void
count_rows (TareGroups *self)
{
  g_autoptr (GHashTable) by_name = g_hash_table_new (g_str_hash, g_str_equal);

  for (guint i = 0; i < self->comparison->n_rows; i++)
    {
      const char *name = self->comparison->rows[i].name;
      TareGroup *group = g_hash_table_lookup (by_name, name);

      if (group == NULL)
        {
          group = &self->groups[self->n_groups++];
          *group = (TareGroup){ .name = name, .n_prominent = 1 };
          g_hash_table_insert (by_name, (gpointer) name, group);
        }
      group->n_rows++;
      self->group_of_row[i] = group - self->groups;
    }
}

TareGroups *
tare_groups_new (const TareComparison *comparison)
{
  TareGroups *self = g_new0 (TareGroups, 1);
  guint end = 0;

  self->comparison = tare_comparison_ref (comparison);
  self->groups = g_new0 (TareGroup, comparison->n_rows);
  self->group_of_row = g_new0 (guint, comparison->n_rows);
  self->rows = g_new0 (const TareRow *, comparison->n_rows);
  count_rows (self);

  /* Each group's share of the rows is filled from its end. */
  for (guint i = 0; i < self->n_groups; i++)
    {
      end += self->groups[i].n_rows;
      self->groups[i].rows = self->rows + end;
    }
  for (guint i = comparison->n_rows; i-- > 0;)
    *--self->groups[self->group_of_row[i]].rows = &comparison->rows[i];

  for (TareGroup *group = self->groups; group < self->groups + self->n_groups; group++)
    {
      group->section = choose_section (group);
      if (group->n_rows > 1)
        arrange (group);
    }
  return self;
}

void
tare_groups_free (TareGroups *groups)
{
  tare_comparison_unref (groups->comparison);
  g_free (groups->groups);
  g_free (groups->group_of_row);
  g_free (groups->rows);
  g_free (groups);
}
