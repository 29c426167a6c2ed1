/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "model/result-set.h"

/* Finds which benchmark of @other each benchmark of @set is. Returns a table from the names of @set to a
 * series of @other, all borrowed. No benchmark is used twice.
 *
 * Namesakes are matched by the parameters that tell them apart on either side. A circumstance that differs
 * only between the sides, such as the number of processors, therefore does not part them. What has no
 * namesake on the other side, or no identity, is matched by name. */
GHashTable *tare_result_set_find_counterparts (const TareResultSet *set, const TareResultSet *other);

/* Why benchmarks that share a plain name have no counterparts. */
typedef enum
{
  TARE_OBSTACLE_NONE,
  TARE_OBSTACLE_NUMBER,       /* only their order tells them apart, and the sides have unequally many */
  TARE_OBSTACLE_UNIDENTIFIED, /* one side has no identity to say which of the other's it holds */
} TareObstacle;

/* For sets without any counterparts. Unless there is no such obstacle, @name borrows the plain name. */
TareObstacle tare_result_set_find_obstacle (const TareResultSet *set, const TareResultSet *other,
                                            const char **name);

/* The number of series of @set whose benchmark has that metric in @other too. */
guint tare_result_set_count_shared (const TareResultSet *set, const TareResultSet *other);
