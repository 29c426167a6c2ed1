/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "rank/members.h"
#include "rank/ranking.h"

/* Finds out which benchmarks are variants of one another, and by which keys. It looks at no samples. */

/* Benchmarks that differ only in their parameters. */
typedef struct
{
  const char *name;
  const char *by;
  const char *over; /* may be NULL */
  gboolean is_sweep;
  GPtrArray *other_keys; /* that vary too, sorted */
  GArray *members;       /* TareMember */
} TareFamily;

/* It borrows from its sets, and keeps other texts in the chunk that it was given. */
typedef struct
{
  GPtrArray *list;     /* TareFamily */
  gboolean is_evident; /* they were surely written as variants, and are not only the best guess */
  guint n_benchmarks;  /* that the policy selects, in a family or not */
} TareFamilies;

/* Without a @policy it takes every series. Fails with TARE_ERROR_NOT_FOUND or TARE_ERROR_USAGE over @keys. */
TareFamilies *tare_families_new (const GPtrArray *sets, TareRankKeys keys, const TarePolicy *policy,
                                 GStringChunk *names, GError **error);
void tare_families_free (TareFamilies *families);

/* Appends the family's name and the other keys of @series: "Sort/order=random". */
void tare_family_append_name (const TareFamily *family, const TareSeries *series, GString *out);

/* Returns an identity with the size and the other keys of @series. */
TareIdentity *tare_family_identify (const TareFamily *family, const TareSeries *series,
                                    const char *plain_name);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TareFamilies, tare_families_free)
