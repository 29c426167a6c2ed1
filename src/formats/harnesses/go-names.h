/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <glib.h>

/* Names Go benchmarks so that they match between files and machines, as "package.BenchmarkName". Add all the
 * results of a file before asking for any name. */
typedef struct TareGoNames TareGoNames;

TareGoNames *tare_go_names_new (void);
void tare_go_names_free (TareGoNames *names);

/* @package is an import path, or empty; it must outlive @names. @printed is as on a result line. */
void tare_go_names_add (TareGoNames *names, const char *package, const char *printed);

/* Returns the GOMAXPROCS that all names share, which is then left out of them; 0 if their endings differ. */
guint tare_go_names_get_processors (const TareGoNames *names);

char *tare_go_names_get (TareGoNames *names, const char *package, const char *printed);
