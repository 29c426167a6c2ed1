/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "model/result-set.h"

/* Telling a new measurement from one seen before. Extra metrics are not looked at, since those that a reader
 * derives change as a file grows. */

/* Whether @known has every value of @set, run by run, perhaps among other runs. */
gboolean tare_result_set_holds (const TareResultSet *known, const TareResultSet *set);

/* Whether @set is a measurement that @known holds, or that one grown longer: they share a series, and in each
 * that they share, the same values come back. */
gboolean tare_result_set_repeats (const TareResultSet *set, const TareResultSet *known);

/* Whether the two share a series, taking single benchmarks with incidental names to be the same. */
gboolean tare_result_set_is_same_suite (const TareResultSet *set, const TareResultSet *other);
