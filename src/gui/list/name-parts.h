/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <glib.h>

/* What can be left out of a benchmark's name where room is short. Texts that are returned are tails of those
 * given. */

/* Skips the first namespace, as in "App.Sort", "app::sort" or "app/sort.BenchmarkSort". Returns NULL if there
 * is none, or if too little would be left to tell benchmarks apart. Dots in arguments and numbers do not
 * count. */
const char *tare_name_skip_namespace (const char *name);

/* Returns the length, at most @limit, of the namespaces and groups ("Sort/size=10") that both names start
 * with. */
gsize tare_name_measure_shared (const char *name, const char *other, gsize limit);

/* Skips the benchmark's own name where the metric repeats it: "Time" for "App.Sort" and "Sort:Time". */
const char *tare_name_shorten_metric (const char *name, const char *metric);
