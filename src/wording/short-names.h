/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "compare/comparison.h"

/* Long names without their namespaces, for where the whole would push the figures out of view. */
typedef GHashTable TareShortNames;

/* @comparison must outlive the result. */
TareShortNames *tare_short_names_new (const TareComparison *comparison);

/* Returns the end of the row's name: "Suite.Sort" of "Company.Product.Benchmarks.Collections.Suite.Sort".
 * NULL if the name is short as it is, has no namespaces, or needs them to differ from another. */
const char *tare_short_names_get (TareShortNames *names, const TareRow *row);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TareShortNames, g_hash_table_unref)
