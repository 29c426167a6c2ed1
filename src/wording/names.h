/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "compare/comparison.h"

/* What can be left out of a benchmark's name. Texts that are const are tails of those given. */

/* Skips the first namespace, as in "App.Sort", "app::sort" or "app/sort.BenchmarkSort". Returns NULL if there
 * is none, or if too little would be left to tell benchmarks apart. Dots in arguments and numbers do not
 * count. */
const char *tare_name_skip_namespace (const char *name);

/* Returns the length, at most @limit, of the namespaces and groups ("Sort/size=10") that both names start
 * with. */
gsize tare_name_measure_shared (const char *name, const char *other, gsize limit);

/* The row's metric without the name that it repeats: "Time" for "App.Sort" and "Sort:Time". NULL where name
 * and unit say enough. */
const char *tare_row_get_telling_metric (const TareRow *row);

/* The whole name, and the metric where the benchmark has several: "App.Sort · Time". Free it. */
char *tare_row_format_title (const TareRow *row);

/* Long names without their namespaces, for where the whole would push the figures out of view. */
typedef GHashTable TareShortNames;

/* @comparison must outlive the result. */
TareShortNames *tare_short_names_new (const TareComparison *comparison);

/* Returns the end of the row's name: "Suite.Sort" of "Company.Product.Benchmarks.Collections.Suite.Sort".
 * NULL if the name is short as it is, has no namespaces, or needs them to differ from another. */
const char *tare_short_names_get (TareShortNames *names, const TareRow *row);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TareShortNames, g_hash_table_unref)
