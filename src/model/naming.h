/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "model/result-set.h"

/* Gives the benchmarks of a set the shortest names that tell them apart. */

/* Returns the name under which to add the series of the benchmark @identity, which then carry it. An equal
 * identity gives the same name again, and any other gives another. It is valid until the names are settled.
 *
 * The benchmark ends up as @short_name if no other wants that, and else as @long_name. Both may be NULL, for
 * the plain name, and for that followed by the parameters in which its namesakes differ. */
const char *tare_result_set_name_benchmark (TareResultSet *set, const TareIdentity *identity,
                                            const char *short_name, const char *long_name);

/* Renames the benchmarks that wanted the same name. Reading and merging do this when they finish. */
void tare_result_set_settle_names (TareResultSet *set);

/* For result-set.c. */
void tare_naming_identify (const TareNaming *naming, TareSeries *series);
void tare_naming_free (TareNaming *naming);
