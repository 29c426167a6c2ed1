/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "compare/comparison.h"

/* The rows of a comparison, by benchmark. */

typedef enum
{
  TARE_SECTION_NEWS, /* everything, where there is no baseline */
  TARE_SECTION_UNCHANGED,
  TARE_SECTION_NOT_RUN,
  TARE_N_SECTIONS,
} TareGroupSection;

/* One benchmark. The rows worth a glance come first: its timing, whatever needs attention, and a little of
 * the other news. A timing that did not change is the last of those. */
typedef struct
{
  const char *name;
  const TareRow **rows;
  guint n_rows;
  guint n_prominent; /* at least 1 */
  TareGroupSection section;
} TareGroup;

typedef struct
{
  TareComparison *comparison;
  TareGroup *groups; /* in the order of their first rows */
  guint n_groups;

  /*< private >*/
  guint *group_of_row;
  const TareRow **rows;
} TareGroups;

/* Keeps a reference to @comparison. */
TareGroups *tare_groups_new (const TareComparison *comparison);
void tare_groups_free (TareGroups *groups);

static inline const TareGroup *
tare_groups_find (const TareGroups *groups, const TareRow *row)
{
  return &groups->groups[groups->group_of_row[row - groups->comparison->rows]];
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TareGroups, tare_groups_free)
