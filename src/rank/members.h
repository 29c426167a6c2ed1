/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "compare/policy/policy.h"
#include "model/parameters.h"
#include "model/result-set.h"

/* The series that take part in a ranking, as arrays of TareMember. */

typedef struct
{
  const TareSeries *series;
  guint set;
  const char *variant; /* NULL if the series lacks the key */
} TareMember;

/* Returns the series of @sets that @policy wants, or all without one, and adds the number of their benchmarks
 * to @n_benchmarks. */
GArray *tare_members_select (const GPtrArray *sets, const TarePolicy *policy, guint *n_benchmarks);

static inline TareMember *
tare_members_get (const GArray *members, guint index)
{
  return &g_array_index (members, TareMember, index);
}

/* The name of its benchmark, without any parameter. */
static inline const char *
tare_members_get_name (const GArray *members, guint index)
{
  return tare_series_get_parameter (tare_members_get (members, index)->series, TARE_PARAMETER_NAME);
}
