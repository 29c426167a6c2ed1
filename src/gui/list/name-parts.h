/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <glib.h>

/* What can be left out of a benchmark's name where room is short. Both return a tail of the text given. */

/* Skips the first namespace, as in "App.Sort", "app::sort" or "app/sort.BenchmarkSort". Returns NULL if there
 * is none. Dots in arguments and numbers do not count. */
const char *tare_name_skip_namespace (const char *name);

/* Skips the benchmark's own name where the metric repeats it: "Time" for "App.Sort" and "Sort:Time". */
const char *tare_name_shorten_metric (const char *name, const char *metric);
