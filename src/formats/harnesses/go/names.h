/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "formats/harnesses/go/processors.h"
#include "model/identity.h"

/* Identifies the Go benchmarks of one build, and names them "package.BenchmarkName". Add all that have
 * results before asking anything. A package is an import path, or empty; a printed name is as on a result
 * line. Both must outlive the names. */
typedef struct TareGoNames TareGoNames;

TareGoNames *tare_go_names_new (void);
void tare_go_names_free (TareGoNames *names);

void tare_go_names_add (TareGoNames *names, const char *package, const char *printed);

const TareGoProcessors *tare_go_names_get_processors (TareGoNames *names);

/* @name has no GOMAXPROCS at its end, and @count is that number, or 0 if unknown. @shown receives what to
 * call the benchmark: with its count where the build has several, and with its import path where the last
 * element would be ambiguous. */
TareIdentity *tare_go_names_identify (TareGoNames *names, const char *package, const char *name, guint count,
                                      char **shown);
